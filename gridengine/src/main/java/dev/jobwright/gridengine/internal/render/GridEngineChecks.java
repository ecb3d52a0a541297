package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.internal.site.Slots;
import java.util.Optional;

/** Reports what a job says that Grid Engine would not honour. */
final class GridEngineChecks {
  private GridEngineChecks() {}

  static void check(JobSpec job, Slots slots, Optional<TaskNumbers> tasks, Report report) {
    if (job.checkpoint().isPresent() && slots.nodes().orElse(2) > 1) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "checkpoint",
          "Grid Engine 8.1 keeps a job that is queued again off the other nodes that it had, so on"
              + " a small cluster it may wait for ever",
          "ask for one node, or cancel and resume the job if it stays in the state Rq");
    }
    if (job.qos().isPresent()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "qos",
          "Grid Engine has no QOS, so the job runs without one",
          "remove it, or use a queue or gridengine.project");
    }
    job.secrets()
        .forEach(
            (name, secret) -> {
              if (secret.variable().isPresent()) {
                report.error(
                    CoreCode.UNSUPPORTED,
                    Secrets.field(name),
                    "qstat -j shows every user the variables that a job takes from its submitter",
                    "put the value into a file that only you can read, and write {file: PATH}");
              }
            });
    boolean renumbered = tasks.filter(numbers -> !numbers.areIndices()).isPresent();
    boolean differs = renumbered && !job.env().containsKey("SGE_TASK_ID");
    job.script().ifPresent(script -> checkCode("script.body", script.body(), differs, report));
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      String field = Jobs.stepField(i);
      boolean inStep = differs && !step.env().containsKey("SGE_TASK_ID");
      step.shellCode().ifPresent(code -> checkCode(field + "shell", code, inStep, report));
    }
    if (renumbered && JobWords.of(job).toString().contains("SGE_TASK_ID")) {
      warnOfTaskId(job.array().isPresent() ? "array" : "rows", report);
    }
  }

  private static void checkCode(String field, String code, boolean renumbered, Report report) {
    if (code.lines()
        .takeWhile(line -> line.isBlank() || line.stripLeading().startsWith("#"))
        .anyMatch(line -> line.matches("#\\$\\s*-\\w.*"))) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "the code begins with #$ lines, which stay comments and are kept from qsub",
          "move them into the job, or into gridengine.options");
    }
    if (renumbered && code.contains("SGE_TASK_ID")) {
      warnOfTaskId(field, report);
    }
  }

  private static void warnOfTaskId(String field, Report report) {
    report.warning(
        CoreCode.CONFLICT,
        field,
        "Grid Engine numbers tasks in one range from 1, so SGE_TASK_ID is not this array's index",
        "read $" + TaskNumbers.INDEX + " in its place");
  }
}
