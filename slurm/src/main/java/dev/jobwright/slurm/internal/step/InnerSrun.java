package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.request.Request;
import java.util.ArrayList;
import java.util.List;

/** What an {@code srun} needs that the user's own code or program calls. */
final class InnerSrun {
  private InnerSrun() {}

  /** The lines that let it inherit what the job has. */
  static List<String> exports(Request request) {
    JobSpec job = request.job();
    boolean called = false;
    for (Step step : job.steps()) {
      called |= isCalledBy(step);
    }
    List<String> lines = new ArrayList<>(0);
    // The policy carries on to srun, also one that the site sets with SBATCH_EXPORT.
    if ((new SlurmPlatform(request).limitsExport() && !job.steps().isEmpty())
        || !job.secrets().isEmpty()
        || (called && !job.setup().isEmpty())) {
      lines.add("export SLURM_EXPORT_ENV=ALL");
    }
    // In 22.05 and 23.02, srun reads only this. It would also confine the daemons of an mpirun.
    if (called
        && request.components().size() == 1
        && job.resources().cpusPerTask().isPresent()
        && job.steps().stream().noneMatch(InnerSrun::mayUseMpirun)) {
      lines.add("export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK");
    }
    return lines;
  }

  /** Whether the step's own text names it. */
  static boolean isCalledBy(Step step) {
    return mentions(step, "srun");
  }

  private static boolean mayUseMpirun(Step step) {
    return step.launcher() == Launcher.MPIRUN
        || step.mpi().isPresent()
        || step.translation().isPresent()
        || mentions(step, "mpirun")
        || mentions(step, "mpiexec");
  }

  private static boolean mentions(Step step, String program) {
    return step.shellCode().isPresent()
        ? step.shellCode().get().contains(program)
        : Words.leadingText(step.command().get(0)).endsWith(program);
  }
}
