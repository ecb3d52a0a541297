package dev.jobwright.core.internal.check;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;

/** Warns of files in scratch that the user, a later attempt or another node will not get. */
final class ScratchLosses {
  private ScratchLosses() {}

  static void check(JobSpec job, List<ScratchFile> files, Report report) {
    boolean restarts = job.checkpoint().isPresent();
    if (restarts ? job.outputFiles().isEmpty() : files.stream().noneMatch(ScratchFile::isOutput)) {
      report.warning(
          CoreCode.MISSING_VALUE,
          "scratch",
          "the job names no output, so all that it writes in the scratch folder is removed"
              + (restarts ? ", its saved state too" : ""),
          "list it in files.out, unless the job writes only to its logs or to absolute paths");
    }
    for (ScratchFile file : files) {
      if (restarts
          && file.destination()
              .filter(to -> Words.contains(to, WordPart.Kind.JOB_ATTEMPT))
              .isPresent()) {
        report.warning(
            CoreCode.NOT_ENFORCED,
            file.field(),
            "each attempt has its own destination, so the next one does not get this file",
            "if it is the saved state, take ${job.attempt} out of its \"to\"");
      }
    }
    if (ResourceMath.nodes(job.resources()).orElse(1) > 1) {
      checkPreparation(job, report);
    }
  }

  private static void checkPreparation(JobSpec job, Report report) {
    List<Step> steps = job.steps();
    int first = (int) steps.stream().takeWhile(ScratchLosses::isLaunched).count();
    if (steps.stream().skip(first).anyMatch(ScratchLosses::isLaunched)) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          Jobs.stepField(first) + "launcher",
          "this step runs on the first node, so later tasks on the others do not get its files",
          "make the files in set-up and list them in files.in, or run the step on each node"
              + " with a launcher, if other nodes need them");
    }
  }

  private static boolean isLaunched(Step step) {
    return step.launcher() == Launcher.AUTO
        ? step.mpi().isPresent()
            || step.translation().isPresent()
            || !step.resources().equals(Resources.none())
        : step.launcher() != Launcher.NONE;
  }
}
