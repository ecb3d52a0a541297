package dev.jobwright.sdk.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.jobwright.core.Site;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The seeds of {@link ReplyFuzzer}, and the damage to them that it has found a fault with. */
class TranscriptsTest {
  private static final Path SEEDS =
      Project.root().resolve("sdk/src/test/resources/dev/jobwright/sdk/fuzz");

  /** A seed that a client no longer understands would stop the fuzzer at its first check. */
  @Test
  void everySeedGetsAnAnswer() throws IOException {
    List<Path> seeds;
    try (Stream<Path> files = Files.walk(SEEDS)) {
      seeds = files.filter(Files::isRegularFile).toList();
    }

    assertThat(seeds).isNotEmpty();
    for (Path seed : seeds) {
      assertThat(ReplyFuzzer.ask(Files.readString(seed))).as("%s", seed).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gridengine-pbs/gridengine-probe | SGE 8.1.9 | SGE 999999999.1 | Grid Engine's configuration is not understood: versions.gridengine
          gridengine-pbs/gridengine-list | >6</JB_job | >99999999999999999999</JB_job | qstat
          gridengine-pbs/gridengine-list | <slots>1</slots> | <tasks>1-999999999</tasks> | too many tasks to read, in job 6
          gridengine-pbs/pbs-probe | Queue: short | Queue: workq | PBS's configuration is not understood: queues
          slurm-condor/slurm-probe | = 24.11.5 | = .11.5 | Slurm's configuration is not understood: versions.slurm
          slurm-condor/slurm-usage | amd1 | n[1-9999][1-9999] | more than 1000000 nodes
          slurm-condor/condor-list | "ClusterId"><i>3 | "ClusterId"><i>-1 | the list of jobs is not understood: id
          records/local-resume | created 1798777859 | created 999999999999999999 | record is damaged
          """)
  void aBadValueInAnAnswerIsTheSchedulersFailure(
      String seed, String good, String bad, String message) {
    assertThatExceptionOfType(SchedulerException.class)
        .isThrownBy(() -> ask(seed, good, bad))
        .withMessageContaining(message);
  }

  @Test
  void gridEnginesLimitsOfNoRealSizeFitASiteFile() throws IOException {
    String seed = "gridengine-pbs/gridengine-probe";
    Site endless = (Site) ask(seed, " 0:30:0\n", " 99999:00:00\n");
    Site large = (Site) ask(seed, " 75000\n", " 2147483647\n");

    assertThat(endless.queues()).hasSize(2).allMatch(queue -> queue.maxTime().isEmpty());
    assertThat(large.extension(GridEngineSite.class).orElseThrow().maxArrayTasks())
        .hasValue(999_999_999);
  }

  @Test
  void readingARunWithAJobInDoubtKeepsTheThreadsInterrupt() throws IOException {
    Transcript brokenOff =
        new Transcript(changed("records/gridengine-clean", "queued 1 5\nended 1\nreleased\n", ""));

    Thread.currentThread().interrupt();
    try {
      ReplyFuzzer.ask(brokenOff.question(), brokenOff.host());
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void aRunThatResumesItselfIsDamaged() throws IOException {
    String brokenOff =
        changed(
                "records/local-resume",
                "name flow\ndigest",
                "name flow\nkey resume+.jobwright%2Fflow-92c2dd099c65\ndigest")
            .replace("job b 0 .1\n", "step more - free\njob b 1 -\n")
            .replace("FAILED 2", "SUCCEEDED 0");

    assertThatExceptionOfType(SchedulerException.class)
        .isThrownBy(() -> ReplyFuzzer.ask(brokenOff))
        .withMessageContaining("resumes itself");
  }

  @Test
  void aCountOfGpusThatCannotBeIsLeftOut() throws IOException {
    Site site = (Site) ask("slurm-condor/slurm-probe", "gpu:mi325x:8", "gpu:mi325x:99999999999");

    assertThat(site.nodeGroups().get(0).gpus()).isEmpty();
  }

  @Test
  void aDagNodeWithAStatusThatCannotBeLeavesTheOtherJobs() throws IOException {
    assertThat(ask("slurm-condor/condor-status", "NodeStatus = 6", "NodeStatus = 99999999999"))
        .asString()
        .contains("condor:4 failed, exit code 3");
  }

  @ParameterizedTest
  @CsvSource({
    "records/local-list, job slow, job sl%C, 'name=sl%C,'",
    "records/local-list, 3 .jobwright/slow-5d8088615450 job slow, '3  ', []",
    "slurm-condor/slurm-list, scheduler slurm, '', slurm:11 running"
  })
  void aDamagedRecordDoesNotStopTheList(String seed, String good, String bad, String listed)
      throws IOException {
    assertThat(ask(seed, good, bad)).asString().contains(listed);
  }

  @ParameterizedTest
  @CsvSource({"queued 0 5, queued 0 5-", "created 1798777880, created 999999999999999999"})
  void cleaningKeepsADamagedRunAndRemovesTheOthers(String good, String bad) throws IOException {
    assertThat(ask("records/local-clean", good, bad))
        .asString()
        .contains("rows-22681ad6510c")
        .doesNotContain("flow-e30e44583301");
  }

  @Test
  void aRunWhoseJobsLackTheFailedTaskIsRefused() throws IOException {
    String damaged = changed("records/local-resume-rows", "\"array\":\"0-1\"", "\"array\":\"0-0\"");

    assertThat(ReplyFuzzer.ask(damaged)).isEmpty();
  }

  @Test
  void theStubSchedulerIsNotAsked() {
    assertThat(ReplyFuzzer.ask("stub list\n")).isEmpty();
  }

  private static Object ask(String seed, String good, String bad) throws IOException {
    return ReplyFuzzer.ask(changed(seed, good, bad)).orElseThrow();
  }

  private static String changed(String seed, String good, String bad) throws IOException {
    String text = Files.readString(SEEDS.resolve(seed + ".txt"));
    assertThat(text).contains(good);
    return text.replace(good, bad);
  }
}
