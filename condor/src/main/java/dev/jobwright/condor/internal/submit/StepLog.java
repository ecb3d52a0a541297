package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A file that takes a step's output, by its path from the job's directory. */
record StepLog(String field, Word path) {
  /** Those that lie within the job's directory. */
  static List<StepLog> in(JobSpec job) {
    List<StepLog> logs = new ArrayList<>();
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      of(Jobs.stepField(i) + "stdout", step, step.stdout()).ifPresent(logs::add);
      of(Jobs.stepField(i) + "stderr", step, step.stderr()).ifPresent(logs::add);
    }
    return logs;
  }

  private static Optional<StepLog> of(String field, Step step, Optional<Word> file) {
    return file.filter(Words::isRelative)
        .map(
            path ->
                step.workdir().map(directory -> directory.append("/").append(path)).orElse(path))
        .filter(Words::isRelative)
        .map(path -> new StepLog(field, path));
  }
}
