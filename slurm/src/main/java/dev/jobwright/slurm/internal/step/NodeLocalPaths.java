package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/** Warns of a working directory on a node's own disk, to and from which Slurm moves nothing. */
public final class NodeLocalPaths {
  private static final class Fixed {
    /** The usual names of such disks, and of the variables that sites set for them. */
    static final Pattern LOCAL =
        Pattern.compile(
            "(/tmp|/dev/shm|/local|/lscratch|/localscratch|/scratch[/_-]local)(/|$)"
                + "|\\$\\{(TMPDIR|SLURM_TMPDIR|LOCAL_SCRATCH|LSCRATCH)\\b");
  }

  private NodeLocalPaths() {}

  public static void checkFiles(JobSpec job, Report report) {
    if ((job.inputFiles().isEmpty() && job.outputFiles().isEmpty()) || !isLocal(job.workdir())) {
      return;
    }
    // SharedFiles has warned of the inputs of a directory that the job makes.
    if (!Jobs.makesWorkdir(job) && job.inputFiles().stream().anyMatch(Words::isRelative)) {
      report.warning(
          CoreCode.IGNORED,
          "files.in",
          "the workdir seems to be on the node's own disk, and Slurm copies no file there",
          "use a workdir that all nodes share, and \"scratch: true\" for the node's disk");
    }
    if (job.outputFiles().stream()
        .anyMatch(file -> Words.isRelative(file.destination().orElse(file.path())))) {
      report.warning(
          CoreCode.IGNORED,
          "files.out",
          "the workdir seems to be on the node's own disk, and Slurm brings no file back from it",
          "use \"scratch: true\" in place of this workdir, or give each file an absolute \"to\"");
    }
  }

  /** Checks a step whose tasks may be on several nodes. */
  static void checkTasks(StepContext step) {
    Optional<Word> own = step.step().workdir().filter(path -> !Words.isRelative(path));
    Optional<Word> workdir = own.or(step.job()::workdir);
    if (isLocal(workdir) && workdir.filter(Jobs::isMadeByJob).isPresent()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              own.isPresent() ? step.field("workdir") : "workdir",
              "the folder seems to be on the node's own disk, and is made on the first node only;"
                  + " tasks on other nodes start in /tmp",
              "use a folder that all nodes share, or \"scratch: true\" for one on each node");
    }
  }

  private static boolean isLocal(Optional<Word> path) {
    return path.isPresent() && Fixed.LOCAL.matcher(path.get().toString()).lookingAt();
  }
}
