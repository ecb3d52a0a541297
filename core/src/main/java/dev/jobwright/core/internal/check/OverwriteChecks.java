package dev.jobwright.core.internal.check;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Warns of a log or an output that several tasks of an array write under one name. */
final class OverwriteChecks {
  private static final String REMEDY = "put ${array.index} or ${job.id} in its name";

  private final JobSpec job;
  private final boolean appendsToLogs;
  private final Report report;

  private OverwriteChecks(JobSpec job, boolean appendsToLogs, Report report) {
    this.job = job;
    this.appendsToLogs = appendsToLogs;
    this.report = report;
  }

  static void check(JobSpec job, boolean appendsToLogs, Report report) {
    if (TaskPaths.hasSeveralTasks(job)) {
      new OverwriteChecks(job, appendsToLogs, report).checkAll();
    }
  }

  private void checkAll() {
    job.stdout().ifPresent(log -> checkPath("stdout", Optional.empty(), log));
    job.stderr().ifPresent(log -> checkPath("stderr", Optional.empty(), log));
    for (int i = 0; i < job.outputFiles().size(); i++) {
      String field = "files.out[" + i + "]";
      OutputFile file = job.outputFiles().get(i);
      // Tasks may well share a folder, which seldom has an extension.
      file.destination()
          .or(() -> Optional.of(file.path()).filter(OverwriteChecks::hasExtension))
          .ifPresent(path -> checkPath(field, Optional.empty(), path));
    }
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      checkStepLog(Jobs.stepField(i) + "stdout", step, step.stdout());
      checkStepLog(Jobs.stepField(i) + "stderr", step, step.stderr());
    }
  }

  private static boolean hasExtension(Word path) {
    return Words.parts(Words.lastName(path)).stream()
        .anyMatch(part -> part.kind() == WordPart.Kind.TEXT && part.value().matches(".*\\.\\w+"));
  }

  private void checkStepLog(String field, Step step, Optional<Word> log) {
    log.filter(path -> !step.append() && !isMoved(TaskPaths.within(step.workdir(), path)))
        .ifPresent(path -> checkPath(field, step.workdir(), path));
  }

  /** Then it is the destination that counts. */
  private boolean isMoved(Word log) {
    return job.outputFiles().stream()
        .filter(file -> file.destination().isPresent())
        .map(file -> Jobs.plainPath(file.path()).replaceFirst("/*$", "/"))
        .anyMatch((Jobs.plainPath(log) + "/")::startsWith);
  }

  private void checkPath(String field, Optional<Word> stepDirectory, Word path) {
    Word whole = TaskPaths.within(job.workdir(), TaskPaths.within(stepDirectory, path));
    if (differsByTask(whole) || Words.leadingText(path).startsWith("/dev/")) {
      return;
    }
    if (!Words.contains(whole, WordPart.Kind.ROW)) {
      report.warning(
          CoreCode.CONFLICT,
          field,
          appendsToLogs && field.matches("stdout|stderr")
              ? "all tasks of the array append to this one file, so their lines mix, after those of"
                  + " any earlier run"
              : "all tasks of the array write this one file, and overwrite each other",
          REMEDY);
      return;
    }
    Map<String, Integer> writers = new HashMap<>();
    for (int row : TaskPaths.rowsFor(job, List.of(whole))) {
      Word own =
          TaskPaths.within(
              job, job.workdir(), TaskPaths.within(job, stepDirectory, path, row), row);
      Integer other = writers.putIfAbsent(Jobs.plainPath(own), row);
      if (other != null && !differsByTask(own) && !Words.contains(own, WordPart.Kind.ROW)) {
        report.warning(
            CoreCode.CONFLICT,
            field,
            "tasks %d and %d both write %s, and overwrite each other"
                .formatted(other, row, Report.quote(own)),
            "name it after a column that differs in each row, or " + REMEDY);
        return;
      }
    }
  }

  private static boolean differsByTask(Word path) {
    return TaskPaths.mayBeUnique(path) || Words.contains(path, WordPart.Kind.ARRAY_INDEX);
  }
}
