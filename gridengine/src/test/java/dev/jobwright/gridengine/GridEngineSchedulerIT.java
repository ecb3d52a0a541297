package dev.jobwright.gridengine;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.gridengine.ResourceName.Per;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the client does on the real Grid Engine beyond the contracts. */
class GridEngineSchedulerIT {
  private TestBed bed;
  private Scheduler scheduler;

  @BeforeEach
  void connect() {
    bed = TestBed.open().needing("qconf");
    List<String> wrappersFirst = List.of("env", "PATH=" + bed.directory() + ":/usr/bin:/bin");
    scheduler =
        GridEngineScheduler.create()
            .via(
                Transport.here()
                    .through(Copies.plusAll(bed.entrance(false), wrappersFirst))
                    .in(bed.directory().toString())
                    .withPolling(Duration.ofMillis(500), Duration.ofSeconds(1)));
  }

  @Test
  void theProbeFindsWhatIsConfiguredWhileAJobHasTakenSomeOfIt() throws Exception {
    SubmittedJob taker =
        scheduler.submit(
            job("taker", "sleep 600").gpus(GpuRequest.perNode(1).withModel("mi325x")).build());
    Site site;
    try {
      TestBed.await("its start", () -> taker.status().state() == JobState.RUNNING);
      site = scheduler.probe();
    } finally {
      taker.cancel();
    }

    assertThat(site.versions()).containsKey("gridengine");
    assertThat(site.nodeGroups())
        .flatMap(group -> group.gpus())
        .containsExactly(NodeGpus.of(8, "mi325x"), NodeGpus.of(2, "v100"));
    assertThat(site.nodeGroups()).allMatch(group -> group.cpus().orElseThrow() == 16);
    assertThat(site.queues())
        .map(queue -> queue.name() + " " + queue.maxTime().map(Duration::toMinutes).orElse(0L))
        .containsExactly("all.q 0", "short.q 30");
    GridEngineSite names = site.extension(GridEngineSite.class).orElseThrow();
    assertThat(names.parallelEnvironments())
        .contains(ParallelEnvironment.of("mpi-2", "2").withMaxSlots(999));
    assertThat(names.memory()).contains(ResourceName.of("mem_free", Per.SLOT));
    assertThat(names.gpus()).contains(ResourceName.of("gpu", Per.JOB));
    assertThat(names.projects()).containsExactly("myteam");
  }

  @Test
  void aJobWithoutASiteGetsTheClustersNamesAndItsUsageAllNodes() throws Exception {
    SubmittedJob job =
        scheduler.submit(
            job("named", "echo \"$PE\"; qstat -j \"$JOB_ID\"")
                .nodes(2)
                .tasksPerNode(2)
                .memory(Memory.ofMebibytes(200))
                .account("myteam")
                .build());

    assertThat(job.await(PATIENCE).succeeded()).isTrue();
    assertThat(job.warnings()).noneMatch(found -> found.message().contains("guess"));
    assertThat(job.stdout())
        .startsWith("mpi-2\n")
        .contains("mem_free=100M")
        .containsPattern("project: +myteam");
    assertThat(scheduler.usage(job.id()).nodes()).containsExactlyInAnyOrder("amd1", "nv1");
  }

  @Test
  void aSiteKeepsItsOwnNamesAndGetsThoseThatItLacks() {
    GridEngineSite own = GridEngineSite.builder().memory(ResourceName.of("ram", Per.SLOT)).build();
    Scheduler client =
        GridEngineScheduler.at(Site.builder("lab").with(own).build()).via(BedHosts.loginNode(bed));

    assertThat(
            client.dryRun(job("wide", "true").cpusPerTask(2).memory(Memory.ofGibibytes(1)).build()))
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .contains("unknown resource \"ram\"");
  }

  @Test
  void aDryRunHasGridEngineJudgeTheJob() {
    GridEngineOptions impossible = GridEngineOptions.builder().resource("arch", "vax").build();

    assertThat(scheduler.dryRun(job("fine", "true").build())).isEmpty();
    assertThat(scheduler.dryRun(job("never", "true").with(impossible).build()))
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .contains("no suitable queues");
    assertThat(scheduler.list()).noneMatch(job -> job.name().matches("fine|never"));
  }

  @Test
  void aJobInTheErrorStateFailsWithItsReasonAndDoesNotBlockItsWorkflow() throws Exception {
    GridEngineOptions noInput = GridEngineOptions.builder().option("-i /no/such/input").build();
    SubmittedWorkflow flow =
        scheduler.submit(
            Workflow.builder("flow")
                .job(job("stuck", "true").with(noInput).build())
                .job(job("next", "true").build(), "stuck")
                .build());

    assertThat(flow.await(PATIENCE).jobs().values())
        .map(JobStatus::state)
        .containsExactly(JobState.FAILED, JobState.SKIPPED);
    assertThat(flow.job("stuck").status().reason().orElseThrow()).contains("/no/such/input");
  }

  @Test
  void aJobWhoseReplyIsLostIsFoundAndARefusalIsPassedOn() throws Exception {
    GridEngineOptions unknown = GridEngineOptions.builder().resource("unobtainium", "1").build();
    assertThatThrownBy(() -> scheduler.submit(job("refused", "true").with(unknown).build()))
        .hasMessageContaining("unknown resource \"unobtainium\"");

    bed.write(
        "qsub",
        """
        #!/bin/sh
        /usr/bin/qsub -h "$@" >>queued
        echo 'Unable to run job: failed receiving gdi request response for mid=1' >&2
        exit 1
        """);
    JobSpec once = job("once", "true").build();
    SubmittedJob found = scheduler.submitOnce("key", once);
    try {
      assertThat(scheduler.submitOnce("key", once).id()).isEqualTo(found.id());
      assertThat(bed.read("queued")).isEqualTo(found.id().value() + "\n");
    } finally {
      found.cancel();
    }
  }

  @Test
  void aJobThatWasQueuedByHandIsListedAndEndsAsAccountingSays() throws Exception {
    String reply =
        bed.run(
                "exit $((SGE_TASK_ID - 1))",
                List.of("qsub", "-terse", "-h", "-cwd", "-t", "1-2", "-N", "manual"))
            .out();
    JobId id = JobId.of("gridengine", reply.substring(0, reply.indexOf('.')));
    assertThat(scheduler.list())
        .anyMatch(job -> job.status().id().equals(id) && job.status().state() == JobState.HELD);

    scheduler.release(List.of(id));

    assertThat(scheduler.job(id).await(PATIENCE).tasks().values())
        .map(JobStatus::state)
        .containsExactly(JobState.SUCCEEDED, JobState.FAILED);
  }

  @Test
  void codeGetsTheSubmittersVariablesAndAJobThatCannotStartSaysWhy() throws Exception {
    bed.run("mkdir", "old").succeeded();
    Transport host = BedHosts.loginNode(bed);
    Scheduler exporting =
        GridEngineScheduler.create()
            .via(host.through(Copies.plusAll(host.prefix(), List.of("env", "REF=a, b"))));
    String code = "echo \"$REF ${LACKING-unset}\"";
    SubmittedJob step = exporting.submit(job("job", code).build());
    SubmittedJob whole =
        exporting.submit(JobSpec.builder("whole").script(Script.of("/bin/sh", code)).build());
    SubmittedJob folder =
        exporting.submit(job("job", "true").stdout(bed.directory() + "/old").build());
    SubmittedJob lost = exporting.submit(job("job", "true").workdir("absent").build());

    for (SubmittedJob reader : List.of(step, whole)) {
      assertThat(reader.await(PATIENCE).succeeded()).isTrue();
      assertThat(reader.stdout()).isEqualTo("a, b unset\n");
    }
    assertThat(folder.await(PATIENCE).reason())
        .hasValue("it could not start: " + bed.directory() + "/old: Is a directory");
    assertThat(lost.await(PATIENCE).reason().orElseThrow()).contains("absent: No such file");
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }
}
