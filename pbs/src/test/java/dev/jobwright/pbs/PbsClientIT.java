package dev.jobwright.pbs;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.Gates;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the contracts leave open, on the real OpenPBS. */
class PbsClientIT {
  private TestBed bed;
  private PbsScheduler client;

  @BeforeEach
  void connect() {
    bed = TestBed.open().needing("pbsnodes");
    client = PbsScheduler.create().via(BedHosts.loginNode(bed));
  }

  @Test
  void theServerJudgesADryRun() {
    assertThat(
            errors(
                job("true")
                    .queue("short")
                    .nodes(2)
                    .memory(Memory.parse("1G"))
                    .timeLimit(Duration.ofMinutes(5))
                    .gpus(GpuRequest.perNode(1))))
        .isEmpty();
    PbsOptions wrong = PbsOptions.builder().chunkResource("foo", "1").resource("cput", "x").build();
    assertThat(errors(job("true").with(wrong)))
        .contains("Unknown resource Resource_List.foo", "value Resource_List.cput");
    assertThat(errors(job("true").queue("nope"))).contains("no queue \"nope\"");
    assertThat(errors(job("true").nodes(3))).contains("3 nodes");
  }

  @Test
  void aRefusalQueuesNothingAndSaysWhy() {
    assertThatThrownBy(() -> client.submit(job("true").queue("nope").build()))
        .hasMessageContaining("Unknown queue");
  }

  @Test
  void findsAnArrayWhoseReplyWasLost() throws Exception {
    Path qsub = bed.directory().resolve("qsub");
    Files.writeString(
        qsub,
        """
        #!/bin/bash
        PATH=${PATH#*:} qsub "$@" >>"$0.ids"
        echo 'qsub: End of File' >&2
        exit 1
        """);
    Files.setPosixFilePermissions(qsub, PosixFilePermissions.fromString("rwxr-xr-x"));
    Transport host = BedHosts.loginNode(bed);
    String path = "PATH=" + bed.directory() + ":/usr/local/bin:/usr/bin";

    SubmittedJob job =
        client
            .via(host.through(Copies.plusAll(host.prefix(), List.of("env", path))))
            .submit(job("echo ran").array(ArraySpec.range(1, 2)).build());

    assertThat(Files.readAllLines(bed.directory().resolve("qsub.ids")))
        .containsExactly(job.id().value() + "[].head");
    assertThat(job.await(PATIENCE).succeeded()).isTrue();
    assertThat(job.stdout()).isEqualTo("ran\nran\n");
  }

  @Test
  void aJobThatCanNeverRunSaysSoAmongManyUnknownIds() throws Exception {
    SubmittedJob huge = client.submit(job("true").cpusPerTask(999).build());
    try {
      Gates.until(() -> huge.status().reason().orElse("").startsWith("Can Never Run"));
      List<JobId> unknown =
          IntStream.range(9_000_000, 9_001_500).mapToObj(n -> JobId.parse("pbs:" + n)).toList();

      assertThat(client.status(Copies.plus(unknown, huge.id())).values())
          .filteredOn(status -> status.state() != JobState.LOST)
          .extracting(JobStatus::state)
          .containsExactly(JobState.PENDING);
    } finally {
      huge.cancel();
    }
  }

  @Test
  void cancelsAHeldArrayOfWhichATaskRuns() throws Exception {
    SubmittedJob array =
        client.submit(job("sleep 600").array(ArraySpec.range(1, 3).withThrottle(1)).build());
    try {
      Gates.until(() -> array.status().state() == JobState.RUNNING);
      client.hold(List.of(array.id()));
    } finally {
      array.cancel();
    }

    assertThat(array.await(PATIENCE).tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.CANCELLED, JobState.CANCELLED, JobState.CANCELLED);
    Gates.until(() -> bed.run("qstat", array.id().value() + "[]").status() != 0);
  }

  @Test
  void codeGetsTheSubmittersVariablesAndAJobThatCannotStartSaysWhy() throws Exception {
    bed.run("mkdir", "old").succeeded();
    Transport host = BedHosts.loginNode(bed);
    Scheduler exporting =
        PbsScheduler.create()
            .via(host.through(Copies.plusAll(host.prefix(), List.of("env", "REF=a, b"))));
    String code = "echo \"$REF ${LACKING-unset}\"";
    SubmittedJob step = exporting.submit(job(code).build());
    SubmittedJob whole =
        exporting.submit(JobSpec.builder("whole").script(Script.of("/bin/sh", code)).build());
    SubmittedJob folder = exporting.submit(job("true").stdout(bed.directory() + "/old").build());
    SubmittedJob lost = exporting.submit(job("true").workdir("absent").build());

    for (SubmittedJob reader : List.of(step, whole)) {
      assertThat(reader.await(PATIENCE).succeeded()).isTrue();
      assertThat(reader.stdout()).isEqualTo("a, b unset\n");
    }
    assertThat(folder.await(PATIENCE).reason())
        .hasValue("it could not start: " + bed.directory() + "/old: Is a directory");
    assertThat(lost.await(PATIENCE).reason().orElseThrow()).contains("absent: No such file");
  }

  private static JobSpec.Builder job(String shell) {
    return JobSpec.builder("client").step(Step.shell(shell));
  }

  private String errors(JobSpec.Builder job) {
    return String.join(
        "\n",
        client.dryRun(job.build()).stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::message)
            .toList());
  }
}
