package dev.jobwright.testkit;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobField;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.util.Copies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Changes a job's steps for the stand-ins that no PATH leads to: those for an absolute path, and
 * those inside a container.
 *
 * @param directory the job's, which every engine mounts
 */
record StandInSteps(Map<String, StandIn> standIns, Path directory) {
  JobSpec apply(JobSpec job) {
    if (job.steps().isEmpty()) {
      return job;
    }
    JobSpec.Builder changed =
        job.toBuilder().steps(job.steps().stream().map(step -> apply(job, step)).toList());
    if (job.steps().stream().allMatch(step -> step.onHost() || leavesContainer(job, step))) {
      return withoutContainer(changed.build());
    }
    return changed.build();
  }

  private Step apply(JobSpec job, Step step) {
    if (leavesContainer(job, step)) {
      Step outside = outside(step, Jobs.container(job, step).orElseThrow());
      return redirect(outside.toBuilder().onHost(job.container().isPresent()).build());
    }
    return Jobs.container(job, step).isPresent() ? step : redirect(step);
  }

  private boolean leavesContainer(JobSpec job, Step step) {
    return Jobs.container(job, step).isPresent()
        && standIn(step).filter(StandIn::isInContainer).isPresent();
  }

  private Optional<StandIn> standIn(Step step) {
    return step.command().stream().findFirst().flatMap(Word::asText).map(standIns::get);
  }

  private Step redirect(Step step) {
    return standIn(step)
        .flatMap(StandIn::inPlaceOfAbsolutePath)
        .map(
            script -> {
              List<Word> command = new ArrayList<>(step.command());
              command.set(0, Word.text(script.toString()));
              return step.toBuilder().command(command).build();
            })
        .orElse(step);
  }

  /** Leaves out all else that would run in the image: it must not run on this machine instead. */
  private Step outside(Step step, ContainerSpec container) {
    Step.Builder outside =
        Step.builder(step.command().get(0))
            .command(step.command())
            .append(step.append())
            .parallel(step.parallel())
            .always(step.always())
            .resources(step.resources())
            .launcher(step.launcher());
    step.launcherOptions().forEach(outside::launcherOption);
    step.mpi().ifPresent(outside::mpi);
    step.threads().ifPresent(outside::threads);
    step.workdir().ifPresent(outside::workdir);
    step.stdin().ifPresent(outside::stdin);
    step.stdout().ifPresent(outside::stdout);
    step.stderr().ifPresent(outside::stderr);
    step.wrappers().stream()
        .filter(wrapper -> wrapper.layer() != Wrapper.Layer.PROGRAM)
        .forEach(outside::wrap);
    step.env().forEach(outside::env);
    describe(container, outside);
    return outside.build();
  }

  /** Sets the variables from which stand-in.sh finds where a file of the container is. */
  private void describe(ContainerSpec container, Step.Builder step) {
    List<Mount> mounts = Copies.plus(container.mounts(), Mount.of(directory.toString()));
    step.env("STAND_IN_MOUNTS", Integer.toString(mounts.size()));
    for (int i = 0; i < mounts.size(); i++) {
      step.env("STAND_IN_SOURCE_" + i, mounts.get(i).source())
          .env("STAND_IN_TARGET_" + i, mounts.get(i).target())
          .env("STAND_IN_READ_ONLY_" + i, mounts.get(i).readOnly() ? "yes" : "");
    }
    container.workdir().ifPresent(workdir -> step.env("STAND_IN_WORKDIR", workdir));
  }

  private static JobSpec withoutContainer(JobSpec job) {
    return job.toBuilder()
        .clear(JobField.CONTAINER)
        .steps(job.steps().stream().map(step -> step.toBuilder().onHost(false).build()).toList())
        .build();
  }
}
