package dev.jobwright.cli;

import static dev.jobwright.cli.Cli.jobwright;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kinds of slot that the test bed lacks. {@code CondorGpusGuideIT} asks a real pool. */
class GpusCommandTest {
  /** Name, dynamic, free, user, GPUs, memory, capability and model. */
  private static final String SLOTS =
      """
      slot1@mixed|0|3|undefined|4|undefined|undefined|undefined
      slot1_1@mixed|1|0|b@pool|1|32500|7.0|Tesla V100
      slot1_2@mixed|1|0|without-gpus@pool|0|undefined|undefined|undefined
      slot1@static|0|0|a@pool|1|8110|6.1|GTX 1080
      slot2@static|0|0|undefined|0|undefined|undefined|undefined
      """;

  @TempDir Path directory;

  @Test
  void staticSlotsAndMixedGpusAreListed() throws IOException {
    assertThat(askPool("gpus").succeeded())
        .isEqualTo(
            """
            NODE          GPUS  FREE  MEMORY  MODEL     USERS
            slot1@mixed   4     3     -       -         b@pool
            slot1@static  1     0     7.9G    GTX 1080  a@pool
            """);
  }

  @Test
  void theGpusOfAllTasksMustBeInOneSlot() throws IOException {
    Files.writeString(
        directory.resolve("job.yaml"), "resources: {tasks: 2}\ngpus: {count: 1, per: task}");

    assertThat(askPool("gpus", "job.yaml", "--json").succeeded())
        .isEqualTo("[{\"name\":\"slot1@mixed\",\"gpus\":4,\"free\":3,\"users\":[\"b@pool\"]}]\n");
  }

  @Test
  void aJobWithoutGpusOrASchedulerWithoutTheQueryIsAWrongCall() {
    Outcome noGpus = jobwright("gpus", Project.example("hello.yaml"));
    assertThat(noGpus.status()).isEqualTo(2);
    assertThat(noGpus.err()).contains("has no \"gpus\"");
    assertThat(jobwright("gpus", "--on", "slurm").err()).contains("expected one of condor");
  }

  private Outcome askPool(String... arguments) throws IOException {
    Processes.assumeInstalled("bash");
    Files.setPosixFilePermissions(
        Files.writeString(
            directory.resolve("condor_status"),
            "#!/bin/sh\ncat <<END\n" + SLOTS.replace('|', '\t') + "END\n"),
        PosixFilePermissions.fromString("rwx------"));
    return Processes.run(
        directory,
        Map.of("PATH", directory + ":" + System.getenv("PATH")),
        "",
        RunCommandsTest.command(arguments));
  }
}
