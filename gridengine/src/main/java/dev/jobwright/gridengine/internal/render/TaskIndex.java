package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.batch.RecordedArrays;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.gridengine.internal.site.Slots;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Puts a task's index into {@code SGE_TASK_ID} where it runs under another number. But {@code qrsh
 * -inherit} finds its job by that variable, so code that may call it must run under its index.
 *
 * @param whole the array as it was first submitted, of which the job may run only some tasks
 */
record TaskIndex(JobSpec job, Slots slots, ArrayPart.Whole whole) {
  private static final String VARIABLE = "SGE_TASK_ID";
  private static final Layout OWN = Layout.load(GridEngineDialect.FILES, "own-index.ftl");

  /** The lines that give a task its index. */
  String code(TaskNumbers numbers) {
    String index = numbers.code(VARIABLE);
    if (!isRenumbered() && Rerun.of(job).isEmpty()) {
      return index;
    }
    Map<String, Object> values =
        Map.of(
            "renumbered",
            isRenumbered(),
            "shown",
            !mayCallQrsh() || isNumberedAsWritten(),
            "first",
            whole.first(),
            "last",
            whole.last(),
            "step",
            whole.step());
    return index + "\n" + OWN.code(values, Shell.BASH);
  }

  /** Whether the tasks of a resumed array keep their numbers only as a job each. */
  boolean needsSingleTasks() {
    return isRenumbered() && mayCallQrsh() && isNumberedAsWritten();
  }

  void check(Report report) {
    if (!isRenumbered() || !mayCallQrsh()) {
      return;
    }
    String field = job.array().isPresent() ? "array" : "rows";
    if (needsSingleTasks() && RecordedArrays.isPaired(job)) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "these paired tasks would run under other numbers than at first, and on several nodes the"
              + " job's own code may need both its index and Grid Engine's number in SGE_TASK_ID",
          "submit the tasks that are left as evenly spaced arrays, or give each step \"mpi\"");
    } else if (!needsSingleTasks() && readsVariable()) {
      report.error(
          CoreCode.CONFLICT,
          field,
          "the job reads SGE_TASK_ID, which is not this array's index: Grid Engine takes one evenly"
              + " spaced range from 1, and on several nodes an mpirun needs its number there",
          "read $" + TaskNumbers.INDEX + ", use such a range, or ask for \"nodes: 1\"");
    }
  }

  private boolean isNumberedAsWritten() {
    return whole.isEven() && whole.first() >= GridEngineRequest.FIRST_TASK;
  }

  private boolean isRenumbered() {
    return Jobs.array(job).filter(all -> !GridEngineRequest.numbers(all).areIndices()).isPresent();
  }

  private boolean mayCallQrsh() {
    return slots.nodes().orElse(2) > 1
        && (job.script().isPresent() || job.steps().stream().anyMatch(TaskIndex::runsByItself));
  }

  private static boolean runsByItself(Step step) {
    return step.launcher() == Launcher.NONE
        || (step.launcher() == Launcher.AUTO && step.mpi().isEmpty());
  }

  private boolean readsVariable() {
    Stream<String> code =
        job.steps().stream()
            .filter(step -> !step.env().containsKey(VARIABLE))
            .flatMap(step -> step.shellCode().stream());
    return !job.env().containsKey(VARIABLE)
        && Stream.of(
                job.script().map(Script::body).stream(),
                code,
                JobWords.of(job).stream().map(Object::toString))
            .flatMap(texts -> texts)
            .anyMatch(text -> text.contains(VARIABLE));
  }
}
