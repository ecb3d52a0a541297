package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.request.Request;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What Slurm has given a job. It is read when the job runs, since a range of nodes, a native option
 * or sbatch's own command line may decide it.
 */
final class SlurmExtent {
  static final ShellFunction NODE_POSITION =
      ShellFunction.load(
          ResourceFiles.of(file -> SlurmExtent.class.getResourceAsStream(file)), "node_position");

  private SlurmExtent() {}

  /**
   * In a heterogeneous job, a step that srun starts has the CPUs of the components that it is on.
   */
  static Optional<Word> cpusOfTasks(StepContext context, Request request) {
    Step step = context.step();
    boolean launched =
        step.launcher() == Launcher.AUTO
            ? context.runningMpi().isPresent() || step.extension(SlurmStep.class).isPresent()
            : step.launcher() == Launcher.SRUN;
    if (request.components().size() == 1 || !launched) {
      return Optional.of(Word.jobCpusPerTask());
    }
    List<String> counts =
        Srun.components(context, request).stream()
            .map(component -> component.options().value("cpus-per-task").orElse("1"))
            .distinct()
            .toList();
    return counts.size() == 1 ? Optional.of(Word.text(counts.get(0))) : Optional.empty();
  }

  static JobExtent of(Request request) {
    boolean several = request.components().size() > 1;
    StringJoiner nodes = new StringJoiner(" + \\\n  ", "$((", "))");
    StringJoiner tasks = new StringJoiner(" + \\\n  ", "$((", "))");
    for (int i = 0; i < request.components().size(); i++) {
      String suffix = several ? "_HET_GROUP_" + i : "";
      String count = "SLURM_JOB_NUM_NODES" + suffix;
      int perNode = request.components().get(i).resources().tasksPerNode().orElse(1);
      nodes.add(count);
      // Slurm sets no task count if the job asks only for nodes.
      tasks.add(
          "${SLURM_NTASKS" + suffix + ":-" + count + (perNode > 1 ? " * " + perNode : "") + "}");
    }
    return new JobExtent(
        Words.shell(several ? nodes.toString() : "$SLURM_JOB_NUM_NODES"),
        Words.shell(tasks.toString()),
        Words.shell("${SLURM_CPUS_PER_TASK" + (several ? "_HET_GROUP_0" : "") + ":-1}"),
        // With --batch, the script may run on another node than the first.
        request.options().find("batch").isPresent()
            ? Words.shell("$(scontrol show hostnames \"$SLURM_JOB_NODELIST\" | sed -n 1p)")
            : Word.nodeName(),
        Optional.of("SLURM_JOB_ID"),
        false);
  }
}
