package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submits a chain to a stand-in for sbatch, in a heap of 512 MB. Its length is {@code
 * -Djobwright.jobs}.
 */
class LargeSubmissionTest {
  private static final int JOBS = Integer.getInteger("jobwright.jobs", 1200);

  /** Submits the chain from the current directory, and prints the last job's id. */
  public static void main(String[] args) {
    int jobs = Integer.parseInt(args[0]);
    Workflow.Builder chain = Workflow.builder("chain").job(job(1));
    for (int i = 2; i <= jobs; i++) {
      chain.job(job(i), "j" + (i - 1));
    }
    Map<String, JobId> ids = SlurmScheduler.create().submit(chain.build()).ids();
    System.out.println(ids.size() + " " + ids.get("j" + jobs));
  }

  private static JobSpec job(int number) {
    return JobSpec.builder("j" + number).step(Step.of("./solve", "--part=" + number)).build();
  }

  @Test
  void everyJobIsQueuedOnceAndAfterItsParent(@TempDir Path directory) throws IOException {
    Processes.assumeInstalled("bash");
    // A job's id is the number in its script's name, which must be there.
    program(
        directory.resolve("sbatch"),
        """
        after=none
        for word; do case $word in --dependency=*) after=${word#*=} ;; esac; done
        id=${word##*-j} id=${id%.sbatch}
        [ -s "$word" ] && echo "$id $after" >>queue && echo "$id"
        """);
    program(directory.resolve("scontrol"), "echo \"$@\" >>queue");

    String printed =
        Processes.run(
                directory,
                Map.of("PATH", directory + ":" + System.getenv("PATH")),
                "",
                List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx512m",
                    "-cp",
                    System.getProperty("java.class.path"),
                    LargeSubmissionTest.class.getName(),
                    Integer.toString(JOBS)))
            .succeeded();

    assertThat(printed).isEqualTo(JOBS + " slurm:" + JOBS + "\n");
    assertThat(Files.readAllLines(directory.resolve("queue")))
        .isEqualTo(IntStream.rangeClosed(1, JOBS + 1).mapToObj(LargeSubmissionTest::call).toList());
  }

  private static String call(int number) {
    if (number > JOBS) {
      return "release 1";
    }
    return number + (number == 1 ? " none" : " afterok:" + (number - 1));
  }

  private static void program(Path path, String code) throws IOException {
    assertThat(Files.writeString(path, "#!/bin/sh\n" + code).toFile().setExecutable(true)).isTrue();
  }
}
