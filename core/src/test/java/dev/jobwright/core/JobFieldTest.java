package dev.jobwright.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JobFieldTest {
  private static JobSpec.Builder set(JobField field, JobSpec.Builder job) {
    return switch (field) {
      case NODES -> job.nodes(1, 2);
      case TASKS -> job.tasks(2);
      case TASKS_PER_NODE -> job.tasksPerNode(2);
      case CPUS_PER_TASK -> job.cpusPerTask(2);
      case MEMORY -> job.memory(MemoryRequest.all());
      case DISK -> job.disk(Memory.ofGibibytes(1));
      case TIME_LIMIT -> job.timeLimit(Duration.ofHours(1));
      case GPUS -> job.gpus(GpuRequest.perNode(1));
      case QUEUES -> job.queue("a", "b");
      case ACCOUNT -> job.account("a");
      case QOS -> job.qos("a");
      case WORKDIR -> job.workdir("a");
      case STDOUT -> job.stdout("a");
      case STDERR -> job.stderr("a");
      case ARRAY -> job.array(ArraySpec.range(0, 1));
      case ROWS -> job.rows(List.of(Map.of("a", "1")));
      case INHERIT_ENV -> job.inheritEnv(false);
      case ENV -> job.env("A", "a");
      case INPUT_FILES -> job.inputFile("a");
      case OUTPUT_FILES -> job.outputFile("a");
      case SETUP -> job.setup(Setup.modulePurge());
      case STEPS -> job.step(Step.of("a"));
      case SCRIPT -> job.script(Script.of("/bin/sh", "a"));
      case CONTAINER -> job.container(ContainerSpec.builder("localhost/a").build());
      case SECRETS -> job.secret("TOKEN", Secret.fromEnv("A"));
      case SCRATCH -> job.scratch(Scratch.onNode());
      case CHECKPOINT ->
          job.checkpoint(Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofMinutes(1)));
    };
  }

  private static JobSpec jobWith(Predicate<JobField> wanted) {
    JobSpec.Builder job = JobSpec.builder("job");
    Arrays.stream(JobField.values()).filter(wanted).forEach(field -> set(field, job));
    return job.build();
  }

  @ParameterizedTest
  @EnumSource
  void clearingAFieldLeavesAllOthers(JobField field) {
    JobSpec full = jobWith(any -> true);

    assertThat(full.toBuilder().clear(field).build())
        .isNotEqualTo(full)
        .isEqualTo(jobWith(other -> other != field));
  }

  @Test
  void clearingAllLeavesTheName() {
    assertThat(jobWith(any -> true).toBuilder().clear(JobField.values()).build())
        .isEqualTo(JobSpec.builder("job").build());
  }
}
