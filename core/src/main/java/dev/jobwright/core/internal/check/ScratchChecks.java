package dev.jobwright.core.internal.check;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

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
    List<ScratchFile> files = ScratchFile.in(job);
    ScratchLosses.check(job, files, report);
    files.forEach(file -> checkReferences(file, report));
    List<Integer> rows = TaskPaths.rowsFor(job, files.stream().map(ScratchFile::path).toList());
    if (rows.isEmpty()) {
      checkPaths(files, UnaryOperator.identity(), "", report);
    }
    for (int row : rows) {
      if (!checkPaths(
          files, path -> TaskPaths.inRow(job, path, row), "for task " + row + ", ", report)) {
        return; // The other rows are likely to have the same mistake.
      }
    }
  }

  private static void checkSetup(JobSpec job, String field, SetupAction action, Report report) {
    if (!Jobs.hasJobContainer(job)) {
      action.words().forEach(word -> refuseScratch(field, word, report));
      if (action.words().stream().anyMatch(word -> word.toString().contains("JOBWRIGHT_SCRATCH"))) {
        report.error(
            CoreCode.RUN_TIME_VALUE,
            field,
            "the scratch folder is made only after set-up",
            "move this into a step, or list the files in files.in");
      }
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

  private static void checkReferences(ScratchFile file, Report report) {
    file.destination().ifPresent(to -> refuseScratch(file.field(), to, report));
    if (file.role() == ScratchFile.Role.IN) {
      refuseScratch(file.field(), file.path(), report);
    }
    if (file.differsByTask() && file.role() == ScratchFile.Role.LOG) {
      report.error(
          CoreCode.MISSING_VALUE,
          file.field(),
          "each task writes its own "
              + Report.quote(file.path())
              + ", which would go with the scratch",
          "put the logs in a folder and add that to files.out, or give an absolute path");
    }
  }

  /** Checks the paths as one task has them, and tells whether all are sound. */
  private static boolean checkPaths(
      List<ScratchFile> files, UnaryOperator<Word> ofTask, String task, Report report) {
    boolean sound = true;
    Map<String, Word> arrivals = new HashMap<>();
    for (ScratchFile file : files) {
      Word path = ofTask.apply(file.path());
      boolean isInput = file.role() == ScratchFile.Role.IN;
      String name = Jobs.plainPath(Words.isRelative(path) ? path : Words.lastName(path));
      Word other = isInput && !name.isEmpty() ? arrivals.putIfAbsent(name, path) : null;
      if (Words.parts(path).isEmpty() && (isInput || file.role() == ScratchFile.Role.OUT)) {
        sound = false;
        report.error(
            CoreCode.MISSING_VALUE,
            file.field(),
            task + Report.quote(file.path()) + " is empty, and names no file",
            "fill the cell, or give such rows a job of their own");
      } else if (Words.isRelative(path) && ("/" + path + "/").contains("/../")) {
        sound = false;
        report.error(
            CoreCode.UNSUPPORTED,
            file.field(),
            task
                + "a path with .. would lead out of the job's scratch folder"
                + (task.isEmpty() ? "" : ": " + Report.quote(path)),
            "move the workdir up, or give an absolute path");
      } else if (other != null && !Jobs.plainPath(other).equals(Jobs.plainPath(path))) {
        sound = false;
        report.error(
            CoreCode.CONFLICT,
            file.field(),
            "%sin the scratch folder, %s and %s both arrive as %s"
                .formatted(task, Report.quote(other), Report.quote(path), Report.quote(name)),
            "give them relative paths, which are kept, or rename one");
      }
    }
    return sound;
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
