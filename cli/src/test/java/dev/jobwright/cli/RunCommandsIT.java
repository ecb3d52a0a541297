package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands with {@code --ssh}, through an {@code ssh} that first enters the test bed. */
class RunCommandsIT {
  private TestBed bed;

  @BeforeEach
  void open() {
    bed = TestBed.open();
    bed.write("ssh", "#!/bin/sh\nexec \"$TESTBED\" run ssh \"$@\"\n");
  }

  private Outcome jobwright(String... args) {
    List<String> command = RunCommandsTest.command(args);
    command.addAll(List.of("--ssh", "head", "--dir", bed.directory().toString()));
    return Processes.run(
        bed.directory(),
        Map.of(
            "PATH",
            bed.directory() + ":" + System.getenv("PATH"),
            "TESTBED",
            Project.root().resolve("testbed/testbed").toString()),
        "",
        command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "slurm", "condor"})
  void theSameFileRunsOnEveryScheduler(String scheduler) {
    Outcome run = jobwright("run", Project.example("hello.yaml").toString(), "--on", scheduler);

    assertThat(run.succeeded()).isEqualTo("it's \"quoted\", and costs $5\n");
    assertThat(run.err()).containsPattern(scheduler + ":\\d+ hello: succeeded");
  }

  @Test
  void aHeldJobIsReportedWithItsReasonAndCancelled() {
    bed.write("held.yaml", "command: hostname\nslurm: {options: {hold: true}}");
    assertThat(jobwright("submit", "held.yaml", "--on", "slurm", "--dry-run").succeeded())
        .isEmpty();

    String id = jobwright("submit", "held.yaml", "--on", "slurm").succeeded().strip();

    assertThat(jobwright("status", id).succeeded()).isEqualTo(id + " held (JobHeldUser)\n");
    jobwright("cancel", id).succeeded();
    assertThat(jobwright("status", id, "--wait").out()).isEqualTo(id + " cancelled\n");
  }

  @Test
  void aRefusalBySlurmIsAnErrorWithoutAStackTrace() {
    bed.write("astray.yaml", "command: hostname\nqueue: nowhere");

    Outcome run = jobwright("run", "astray.yaml", "--on", "slurm");

    assertThat(run.status()).isOne();
    assertThat(run.err())
        .startsWith("error: \"astray\" was not queued")
        .contains("invalid partition")
        .doesNotContain("\tat ");
  }

  @Test
  void aWorkflowThatFailsPartWayPrintsWhatIsQueuedAndExitsFour() {
    bed.write(
        "half.yaml",
        "kind: workflow\n"
            + "jobs: [{name: a, command: id}, {name: b, after: a, command: id, queue: nowhere}]");

    Outcome submit = jobwright("submit", "half.yaml", "--on", "slurm");

    assertThat(submit.status()).isEqualTo(4);
    assertThat(submit.out()).matches("slurm:\\d+\n");
  }

  @Test
  void aDryRunAllowsForAProgramThatAnEarlierJobMakes() {
    String file = "kind: workflow\njobs: [{name: a, shell: make}, {name: b, command: ./made%s}]";
    bed.write("later.yaml", file.formatted(", after: a"));
    bed.write("beside.yaml", file.formatted(""));

    Outcome later = jobwright("submit", "later.yaml", "--on", "condor", "--dry-run");

    assertThat(later.status()).isZero();
    assertThat(later.err()).contains("warning: jobs[1]", "an earlier job makes it");
    assertThat(jobwright("submit", "beside.yaml", "--on", "condor", "--dry-run").status()).isOne();
  }
}
