package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.slurm.Dependency;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the Slurm client does beyond the contract, on the test bed. */
class SlurmClientIT {
  private static final Duration PATIENCE = SchedulerContract.PATIENCE;
  private static final SlurmOptions HOLD =
      SlurmOptions.builder().option(NativeOption.flag("hold")).build();

  private TestBed bed;
  private Transport loginNode;
  private SlurmScheduler slurm;

  @BeforeEach
  void open() {
    bed = TestBed.open();
    loginNode = BedHosts.loginNode(bed).in(bed.directory().toString());
    slurm = SlurmScheduler.create().via(loginNode);
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }

  /** A client whose commands start through further words. */
  private SlurmScheduler through(String... words) {
    return slurm.via(loginNode.through(Copies.plusAll(loginNode.prefix(), List.of(words))));
  }

  private SlurmScheduler withOwnTools() {
    return through("env", "PATH=" + bed.directory() + ":/usr/bin:/bin");
  }

  /**
   * Starts a job, follows it through an outage during which it ends, and returns all that was
   * heard.
   */
  private List<JobStatus> waitThrough(Scheduler client, Runnable cut, Runnable mend)
      throws Exception {
    JobId id =
        slurm
            .submit(
                job("outage", "until [ -e go ]; do sleep 0.2; done; touch over; exit 3").build())
            .id();
    List<JobStatus> heard = new CopyOnWriteArrayList<>();
    CompletableFuture<?> end = client.watch(List.of(id), heard::add);
    TestBed.await(
        "the start", () -> heard.stream().anyMatch(status -> status.state() == JobState.RUNNING));
    heard.clear();
    cut.run();
    try {
      TestBed.await(
          "a failed query",
          () -> heard.stream().anyMatch(status -> status.state() == JobState.UNKNOWN));
      bed.write("go", "");
      TestBed.await("the job's end", () -> Files.exists(bed.directory().resolve("over")));
      assertThat(end).isNotDone();
    } finally {
      mend.run();
    }
    end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    return heard;
  }

  @Test
  void waitingSurvivesARestartOfTheController() throws Exception {
    List<JobStatus> heard =
        waitThrough(
            slurm,
            () -> bed.runAsRoot("scontrol", "shutdown", "slurmctld").succeeded(),
            () -> bed.runAsRoot("slurmctld").succeeded());

    assertThat(heard)
        .anyMatch(status -> status.summary().contains("Unable to contact slurm controller"));
    assertThat(heard.get(heard.size() - 1).summary()).startsWith("failed, exit code 3");
  }

  @Test
  void waitingSurvivesADroppedSshConnection() throws Exception {
    // One shared connection runs through this relay, which drops it while the file "down" exists.
    Path down = bed.directory().resolve("down");
    Path relay =
        bed.write(
            "relay",
            """
            #!/bin/bash
            down=${0%/*}/down
            [[ ! -e $down ]] && exec 3<>/dev/tcp/127.0.0.1/22 || exit
            cat <&0 >&3 & up=$!
            cat <&3 & back=$!
            while [[ ! -e $down ]] && kill -0 $up && kill -0 $back; do sleep 0.2; done 2>/dev/null
            kill $up $back 2>/dev/null
            """);
    Host ssh =
        loginNode.overSsh(
            "head",
            List.of(
                "-oProxyCommand=" + relay,
                "-oControlMaster=auto",
                "-oControlPersist=20",
                "-oControlPath=/tmp/relayed-%C"));

    List<JobStatus> heard =
        waitThrough(
            slurm.via(ssh),
            () -> bed.write("down", ""),
            () -> assertThat(down.toFile().delete()).isTrue());

    assertThat(heard)
        .anyMatch(status -> status.summary().contains("squeue on head gave no answer"));
    assertThat(heard.get(heard.size() - 1).summary()).startsWith("failed, exit code 3");
  }

  @Test
  void theStatusOfAThousandJobsTakesTwoCommands() {
    Workflow.Builder chain = Workflow.builder("many").job(job("j0", "true").with(HOLD).build());
    for (int i = 1; i < 1000; i++) {
      chain.job(job("j" + i, "true").build(), "j" + (i - 1));
    }
    SubmittedWorkflow many = slurm.submit(chain.build());
    try {
      List<JobId> ids = List.copyOf(many.ids().values());
      slurm.cancel(ids.subList(900, 1000));
      for (String tool : List.of("squeue", "sacct", "scontrol", "sinfo", "sacctmgr", "sstat")) {
        bed.write(
            tool, "#!/bin/sh\necho " + tool + " >>calls\nexec /usr/bin/" + tool + " \"$@\"\n");
      }

      List<JobStatus> statuses = List.copyOf(withOwnTools().status(ids).values());

      assertThat(bed.read("calls").lines()).containsExactly("squeue", "sacct");
      assertThat(statuses.get(0).summary()).isEqualTo("held (JobHeldUser)");
      assertThat(statuses.subList(1, 900)).allMatch(status -> status.state() == JobState.PENDING);
      assertThat(statuses.subList(900, 1000)).allMatch(JobStatus::isFinal);
      assertThat(
              bed.run("squeue", "-h", "-O", "Dependency:", "-j", ids.get(50).value()).succeeded())
          .startsWith("afterok:" + ids.get(49).value());
    } finally {
      many.cancel();
    }
  }

  @Test
  void theControllerAloneAndAccountingAloneTellTheSameEnds() throws Exception {
    SubmittedWorkflow jobs =
        slurm.submit(
            Workflow.builder("ends")
                .job(
                    job("good", "srun sh -c 'kill -USR1 $$' 2>/dev/null || echo good")
                        .stdout(Word.parse("a%/${job.name}-${USER}"))
                        .build())
                .job(
                    job("array", "echo task; exit \"$SLURM_ARRAY_TASK_ID\"")
                        .array(ArraySpec.range(0, 1))
                        .build())
                .job(job("child", "true").array(ArraySpec.range(0, 99, 3)).build(), "array")
                .job(job("dropped", "true").with(HOLD).build())
                .build());
    jobs.job("dropped").cancel();
    jobs.await(PATIENCE);
    bed.run("sh", "-c", "grep -v ^AccountingStorage /etc/slurm/slurm.conf >plain.conf").succeeded();
    String plain = "SLURM_CONF=" + bed.directory().resolve("plain.conf");
    assertThat(bed.run("env", plain, "sacct").err()).contains("disabled");
    // The controller forgets a job five minutes after its end; this stands in for the wait.
    bed.write("squeue", "#!/bin/sh\n");
    SlurmScheduler accountingAlone = withOwnTools();
    TestBed.await(
        "accounting",
        () ->
            accountingAlone.status(jobs.ids().values()).values().stream()
                .allMatch(end -> end.isFinal() && end.state() != JobState.LOST));

    for (Scheduler client : List.of(through("env", plain), accountingAlone)) {
      assertThat(client.status(jobs.ids().values()).values())
          .extracting(JobStatus::state, end -> end.tasks().size())
          .containsExactly(
              tuple(JobState.SUCCEEDED, 0),
              tuple(JobState.FAILED, 2),
              tuple(JobState.SKIPPED, 34),
              tuple(JobState.CANCELLED, 0));
      assertThat(client.stdout(jobs.ids().get("good"))).isEqualTo("good\n");
      assertThat(client.stdout(jobs.ids().get("array"))).isEqualTo("task\ntask\n");
    }
    assertThat(jobs.job("good").status().steps())
        .anyMatch(step -> step.signal().equals(OptionalInt.of(10)));
  }

  @Test
  void theSubmittersVariablesNeitherOverruleTheJobNorHideIt() throws Exception {
    SubmittedJob job =
        through(
                "env",
                "SLURM_JOB_ID=1",
                "SLURM_MEM_PER_CPU=50",
                "SLURM_CPUS_PER_TASK=7",
                "SBATCH_PARTITION=gpu",
                "SBATCH_MEM_PER_CPU=60",
                "SBATCH_QOS=short",
                "SQUEUE_PARTITION=gpu",
                "SQUEUE_FORMAT=%u",
                "SACCT_FORMAT=User")
            .submit(
                job(
                        "inner",
                        "srun sh -c 'echo $SLURM_JOB_PARTITION $SLURM_MEM_PER_NODE"
                            + " ${SLURM_MEM_PER_CPU-none} $SLURM_JOB_QOS'")
                    .queue("batch")
                    .memory(Memory.ofGibibytes(2))
                    .with(SlurmOptions.builder().cluster("testbed").build())
                    .build());

    assertThat(job.await(PATIENCE).nativeState()).hasValue("COMPLETED");
    assertThat(job.id().value()).endsWith("@testbed");
    assertThat(job.stdout()).isEqualTo("batch 2048 none short\n");
  }

  @Test
  void aRequeuedJobIsFollowedToTheEndOfItsLastAttempt() throws Exception {
    SubmittedJob job =
        slurm.submit(
            job("again", "[ -n \"$SLURM_RESTART_COUNT\" ] || { touch first; sleep 600; }").build());
    CompletableFuture<JobStatus> end = job.future();
    TestBed.await("the first attempt", () -> Files.exists(bed.directory().resolve("first")));

    bed.run("scontrol", "requeuehold", job.id().value()).succeeded();
    TestBed.await("the hold", () -> job.status().state() == JobState.HELD);
    assertThat(end).isNotDone();
    // Slurm would let two minutes pass before the next attempt.
    bed.runAsRoot("scontrol", "update", "JobId=" + job.id().value(), "StartTime=now+3").succeeded();
    bed.runAsRoot("scontrol", "release", job.id().value()).succeeded();

    assertThat(end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).summary()).isEqualTo("succeeded");
  }

  @Test
  void aWorkflowThatFailsPartWaySaysWhatIsQueued() throws IOException {
    Workflow workflow =
        Workflow.builder("half")
            .job(job("first", "true").build())
            .job(job("second", "true").queue("nowhere").build(), "first")
            .job(job("third", "true").build(), "second")
            .build();

    SubmissionException failure =
        catchThrowableOfType(SubmissionException.class, () -> slurm.submit(workflow));
    Outcome alone = bed.run(Slurm.create().batch(workflow).writeTo(bed.directory()).toString());

    assertThat(failure.queued()).containsOnlyKeys("first");
    assertThat(failure.isUncertain()).isFalse();
    assertThat(failure)
        .hasMessageContainingAll(
            "\"second\" was not queued",
            "invalid partition",
            "first as " + failure.queued().get("first"));
    assertThat(alone.status()).isNotZero();
    assertThat(alone.err()).contains("Already queued: " + alone.out().replace(" first\n", "\n"));
  }

  @Test
  void theExampleRunsAsAStandAloneScript() throws Exception {
    Path script =
        Renderer.create()
            .render(Project.example("workflows/pipeline.yaml"), Target.SLURM)
            .writeTo(bed.directory());

    List<String> queued = bed.run(script.toString()).succeeded().lines().toList();

    assertThat(queued)
        .map(line -> line.replaceAll("\\d+ ", ""))
        .containsExactly("prepare", "sum", "count", "report");
    SubmittedJob report = slurm.job(JobId.of("slurm", queued.get(3).replace(" report", "")));
    assertThat(report.await(PATIENCE).succeeded()).isTrue();
    assertThat(report.stdout()).isEqualTo("mean 500.5\n");
  }

  @Test
  void aHeterogeneousJobIsOneJobAndIsSkippedAsOne() throws Exception {
    SlurmOptions twoParts =
        SlurmOptions.builder()
            .component(SlurmComponent.of(Resources.builder().tasks(1).build()))
            .build();
    Map<String, JobStatus> ends =
        slurm
            .submit(
                Workflow.builder("parts")
                    .job(job("first", "exit 5").tasks(1).with(twoParts).build())
                    .job(job("second", "true").tasks(1).with(twoParts).build(), "first")
                    .build())
            .await(PATIENCE)
            .jobs();

    assertThat(ends.get("first").exitCode()).hasValue(5);
    assertThat(ends.get("second").state()).isEqualTo(JobState.SKIPPED);
  }

  @Test
  void aHeldHeterogeneousJobIsReportedAsHeld() throws Exception {
    SlurmComponent part = SlurmComponent.of(Resources.builder().tasks(1).build());
    SubmittedJob held =
        slurm.submit(job("parts", "true").with(HOLD.toBuilder().component(part).build()).build());
    TestBed.await(
        "its record", () -> !bed.run("sacct", "-n", "-j", held.id().value()).out().isBlank());

    assertThat(held.status().summary()).isEqualTo("held (JobHeldUser)");
    held.cancel();
    assertThat(held.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void aDependencyTakesTheIdOfASubmittedArray() throws Exception {
    ArraySpec two = ArraySpec.range(0, 1);
    SubmittedJob first =
        slurm.submit(job("first", "sleep 2; touch made$SLURM_ARRAY_TASK_ID").array(two).build());
    SlurmOptions after =
        SlurmOptions.builder().dependency(Dependency.afterCorresponding(first.id())).build();

    SubmittedJob second =
        slurm.submit(
            job("second", "test -e made$SLURM_ARRAY_TASK_ID").array(two).with(after).build());

    assertThat(second.await(PATIENCE).succeeded()).isTrue();
  }

  @Test
  void theDryRunLooksForTheProgramUnlessItMayComeLaterOrLieOnTheNodes() {
    JobSpec relative = JobSpec.builder("dry-run").step(Step.of("./gone")).build();
    SlurmOptions held = SlurmOptions.builder().option(NativeOption.flag("hold")).build();
    SlurmOptions elsewhere =
        SlurmOptions.builder().option(NativeOption.of("chdir", "/tmp")).build();

    assertThat(
            Stream.of(
                    relative,
                    JobSpec.builder("dry-run").step(Step.of("/opt/gone")).build(),
                    relative.toBuilder().with(held).build(),
                    relative.toBuilder().with(elsewhere).build())
                .flatMap(job -> slurm.dryRun(job).stream())
                .map(found -> found.severity() + " " + found.code()))
        .containsExactly("ERROR missing-file", "WARNING missing-file", "NOTE missing-file");
  }

  @Test
  void theDryRunAsksSlurmAndQueuesNothing() {
    assertThat(slurm.dryRun(job("dry-run", "true").build())).isEmpty();
    assertThat(
            slurm.dryRun(
                job("dry-run", "true").gpus(GpuRequest.perNode(4).withModel("v100")).build()))
        .singleElement()
        .matches(
            found ->
                found.isError() && found.message().contains("node configuration is not available"));
    assertThat(bed.run("squeue", "-h", "-t", "all", "-n", "dry-run").succeeded()).isEmpty();
  }
}
