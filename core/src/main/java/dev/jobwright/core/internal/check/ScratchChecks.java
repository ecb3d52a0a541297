package dev.jobwright.core.internal.check;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.Map;

/** The paths that would not work in a job's scratch folder, or would be lost with it. */
final class ScratchChecks {
  private ScratchChecks() {}

  static void check(JobSpec job, Report report) {
    if (job.scratch().isEmpty()) {
      return;
    }
    if (job.script().isPresent()) {
      JobChecks.refuseBesideScript("scratch", report);
      return;
    }
    job.scratch().get().parent().ifPresent(path -> refuseScratch("scratch.under", path, report));
    job.workdir().ifPresent(path -> refuseScratch("workdir", path, report));
    job.stdout().ifPresent(path -> refuseScratch("stdout", path, report));
    job.stderr().ifPresent(path -> refuseScratch("stderr", path, report));
    for (int i = 0; i < job.setup().size(); i++) {
      checkSetup(job, "setup[" + i + "]", SetupAction.from(job.setup().get(i)), report);
    }
    for (int i = 0; i < job.steps().size(); i++) {
      if (job.steps()
          .get(i)
          .debugger()
          .filter(debugger -> debugger.offline() && debugger.report().isEmpty())
          .isPresent()) {
        report.warning(
            CoreCode.MISSING_VALUE,
            Jobs.stepField(i) + "debugger",
            "the report has no name by which to bring it back from the scratch folder",
            "name it in \"report\"");
      }
    }
    Map<String, Word> arrivals = new HashMap<>();
    for (ScratchFile file : ScratchFile.in(job)) {
      checkFile(file, report);
      if (file.role() == ScratchFile.Role.IN) {
        refuseScratch(file.field(), file.path(), report);
        checkArrival(file, arrivals, report);
      }
    }
  }

  private static void checkSetup(JobSpec job, String field, SetupAction action, Report report) {
    if (!Jobs.hasJobContainer(job)) {
      action.words().forEach(word -> refuseScratch(field, word, report));
      return;
    }
    if (action.relativeFolder().isPresent()) {
      report.warning(
          CoreCode.MISSING_VALUE,
          field,
          "set-up runs in the job's container, which starts in the scratch folder, away from "
              + Report.quote(action.words().get(0)),
          "give its absolute path, and add it to the container's mounts");
    }
  }

  private static void checkFile(ScratchFile file, Report report) {
    Word path = file.path();
    file.destination().ifPresent(to -> refuseScratch(file.field(), to, report));
    if (Words.isRelative(path) && ("/" + path + "/").contains("/../")) {
      report.error(
          CoreCode.UNSUPPORTED,
          file.field(),
          "a path with .. would lead out of the job's scratch folder",
          "move the workdir up, or give an absolute path");
    } else if (file.differsByTask() && file.role() == ScratchFile.Role.LOG) {
      report.error(
          CoreCode.MISSING_VALUE,
          file.field(),
          "each task writes its own " + Report.quote(path) + ", which would go with the scratch",
          "put the logs in a folder and add that to files.out, or give an absolute path");
    }
  }

  private static void checkArrival(ScratchFile file, Map<String, Word> arrivals, Report report) {
    Word path = file.path();
    String name = Jobs.plainPath(Words.isRelative(path) ? path : Words.lastName(path));
    Word other = name.isEmpty() ? null : arrivals.putIfAbsent(name, path);
    if (other != null && !Jobs.plainPath(other).equals(Jobs.plainPath(path))) {
      report.error(
          CoreCode.CONFLICT,
          file.field(),
          "in the scratch folder, %s and %s both arrive as %s"
              .formatted(Report.quote(other), Report.quote(path), Report.quote(name)),
          "give them relative paths, which are kept, or rename one");
    }
  }

  private static void refuseScratch(String field, Word path, Report report) {
    if (Words.contains(path, WordPart.Kind.JOB_SCRATCH)) {
      report.error(
          CoreCode.RUN_TIME_VALUE,
          field,
          "${job.scratch} exists only while the steps run",
          "read it in \"env\" or in a step; the steps start in that folder anyway");
    }
  }
}
