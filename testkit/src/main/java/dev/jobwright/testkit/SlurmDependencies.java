package dev.jobwright.testkit;

import dev.jobwright.core.After;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.Dependency;
import dev.jobwright.slurm.SlurmOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a job's {@link Dependency} its meaning among the jobs of an {@link InMemoryQueue}. */
record SlurmDependencies(InMemoryQueue queue, JobSpec job) {
  /** Empty if it names a job that the queue does not have, for which Slurm refuses the job. */
  Optional<Prerequisite> read() {
    Optional<String> text = text();
    List<Prerequisite> conditions = new ArrayList<>();
    for (String condition : text.map(list -> list.split("[,?]", -1)).orElse(new String[0])) {
      List<String> words = List.of(condition.split(":", -1));
      List<JobId> parents = condition.equals("singleton") ? namesakes() : ids(words);
      if (!parents.stream().allMatch(queue::has)) {
        return Optional.empty();
      }
      conditions.add(Prerequisite.all(parents.stream().map(id -> on(words.get(0), id)).toList()));
    }
    return Optional.of(
        text.orElse("").contains("?")
            ? Prerequisite.any(conditions)
            : Prerequisite.all(conditions));
  }

  /** Whether each task waits for the task of the same index. */
  boolean pairsTasks() {
    return text().orElse("").contains("aftercorr");
  }

  private Optional<String> text() {
    return job.extension(SlurmOptions.class)
        .flatMap(SlurmOptions::dependency)
        .map(Dependency::toString);
  }

  /** A delay in minutes is dropped, since no time passes here. {@code 42_*} is the whole array. */
  private List<JobId> ids(List<String> words) {
    return words.stream()
        .skip(1)
        .map(id -> queue.id(id.replaceFirst("(_\\*)?(\\+\\d+)?$", "")))
        .toList();
  }

  private List<JobId> namesakes() {
    return queue.jobs().stream()
        .filter(other -> other.spec().name().equals(job.name()))
        .map(InMemoryJob::id)
        .toList();
  }

  private static Prerequisite on(String type, JobId parent) {
    return switch (type) {
      case "after" -> Prerequisite.started(parent);
      case "afterok" -> Prerequisite.of(parent, After.Outcome.SUCCESS, /* each= */ false);
      case "aftercorr" -> Prerequisite.of(parent, After.Outcome.SUCCESS, /* each= */ true);
      case "afternotok" -> Prerequisite.of(parent, After.Outcome.FAILURE, /* each= */ false);
      default -> Prerequisite.of(parent, After.Outcome.ANY, /* each= */ false);
    };
  }
}
