package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobField;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.RunCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes from a dry run's findings those that staging would remove. */
record StagedDryRun(JobSpec job, StagingPlan plan) {
  private static final String ANY_PROGRAM = "/bin/sh";

  /**
   * A scheduler may stop at a program or directory that is not there yet. It is then asked again
   * about a job that needs neither, since it may have other objections.
   */
  List<Diagnostic> correct(List<Diagnostic> found, Function<JobSpec, List<Diagnostic>> dryRun) {
    Stream<Diagnostic> all = found.stream();
    if (plan.sendsAnything() && found.stream().anyMatch(StagedDryRun::isRefusal)) {
      all =
          Stream.concat(
              found.stream().filter(one -> !isRefusal(one) && !isAboutAFile(one)),
              dryRun.apply(standIn()).stream()
                  .filter(one -> isRefusal(one) || (isAboutAFile(one) && job.workdir().isEmpty())));
    }
    return all.filter(one -> !isAboutAFile(one) || !plan.judges(one.field())).toList();
  }

  private JobSpec standIn() {
    List<Step> steps = new ArrayList<>(job.steps());
    if (plan.judges(Jobs.stepField(0) + "command[0]")) {
      List<Word> command = new ArrayList<>(steps.get(0).command());
      command.set(0, Word.text(ANY_PROGRAM));
      steps.set(0, steps.get(0).toBuilder().command(command).build());
    }
    return job.toBuilder().clear(JobField.WORKDIR, JobField.STEPS).steps(steps).build();
  }

  private static boolean isRefusal(Diagnostic diagnostic) {
    return diagnostic.code().equals(RunCode.SCHEDULER_REFUSED.id());
  }

  private static boolean isAboutAFile(Diagnostic diagnostic) {
    return diagnostic.code().equals(RunCode.MISSING_FILE.id());
  }
}
