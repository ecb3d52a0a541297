package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.contract.SchedulerContract;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Status, cancelling and logs on the test bed. */
class FollowingIT {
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

  private static JobSpec.Builder job(String shell) {
    return JobSpec.builder("job").step(Step.shell(shell));
  }

  private static JobId id(String value) {
    return JobId.of("slurm", value);
  }

  private static String number(SubmittedJob job) {
    return job.id().value().replaceAll("\\D.*", "");
  }

  private SlurmScheduler client(boolean overSsh) {
    return overSsh ? slurm.via(loginNode.overSsh("head", List.of())) : slurm;
  }

  private SlurmScheduler with(String... variables) {
    List<String> env = Copies.plusAll(List.of("env"), List.of(variables));
    return slurm.via(loginNode.through(Copies.plusAll(loginNode.prefix(), env)));
  }

  private SlurmScheduler withOwnTools() {
    return with("PATH=" + bed.directory() + ":/usr/bin:/bin");
  }

  /** The controller forgets a job five minutes after its end; this stands in for the wait. */
  private SlurmScheduler afterThePurge() {
    bed.write("squeue", "#!/bin/sh\nexec /usr/bin/squeue \"$@\" --name=no-such-name\n");
    return withOwnTools();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskIsFoundByItsRawId(boolean overSsh) throws Exception {
    SlurmScheduler client = client(overSsh);
    SubmittedJob array =
        client.submit(
            job("echo $SLURM_JOB_ID; exit $SLURM_ARRAY_TASK_ID")
                .array(ArraySpec.range(0, 1))
                .build());
    array.await(PATIENCE);
    String raw = bed.read("slurm-" + number(array) + "_0.out").strip();

    for (SlurmScheduler one : List.of(client, afterThePurge())) {
      assertThat(one.job(id(raw)).await(PATIENCE)).hasToString("slurm:" + raw + " succeeded");
      assertThat(one.job(id(raw + ".batch")).await(PATIENCE).succeeded()).isTrue();
      assertThat(one.stdout(id(raw))).isEqualTo(raw + "\n");
      assertThat(one.job(id(number(array))).await(PATIENCE).exitCode()).hasValue(1);
    }
  }

  @Test
  void aComponentIsFoundByItsRawId() throws Exception {
    SlurmComponent part = SlurmComponent.of(Resources.builder().tasks(1).build());
    SubmittedJob job =
        slurm.submit(
            job("echo $SLURM_JOB_ID_HET_GROUP_1")
                .tasks(1)
                .with(SlurmOptions.builder().component(part).build())
                .build());
    job.await(PATIENCE);
    String raw = job.stdout().strip();

    for (SlurmScheduler client : List.of(slurm, afterThePurge())) {
      for (JobId id : List.of(job.id(), id(raw), id(number(job) + "+1"))) {
        assertThat(client.job(id).await(PATIENCE).succeeded()).isTrue();
        assertThat(client.stdout(id)).isEqualTo(raw + "\n");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCancelledChainIsAllCancelled(boolean overSsh) throws Exception {
    Workflow.Builder chain =
        Workflow.builder("chain").job(job("true").name("j0").with(HOLD).build());
    for (int i = 1; i < 150; i++) {
      chain.job(job("true").name("j" + i).build(), "j" + (i - 1));
    }
    SubmittedWorkflow jobs = client(overSsh).submit(chain.build());

    jobs.cancel();

    assertThat(jobs.await(PATIENCE).jobs().values())
        .hasSize(150)
        .extracting(JobStatus::state)
        .containsOnly(JobState.CANCELLED);
    jobs.cancel();
  }

  @Test
  void aThrottledArrayWithATaskDoneIsRunning() throws Exception {
    SubmittedJob array = slurm.submit(job("true").array(ArraySpec.range(0, 2)).with(HOLD).build());
    try {
      String number = number(array);
      // A late start keeps the others waiting, as a throttle does between two tasks.
      bed.run("scontrol", "update", "JobId=" + number + "_[1-2]", "StartTime=now+1hour")
          .succeeded();
      bed.run("scontrol", "release", number).succeeded();
      slurm.job(id(number + "_0")).await(PATIENCE);

      assertThat(array.status().summary()).startsWith("running (2 pending, 1 succeeded");
    } finally {
      array.cancel();
    }
  }

  @Test
  void anArrayWhoseWaitingTasksAreCancelledGoesOn() throws Exception {
    SubmittedJob array =
        slurm.submit(
            job("echo up; touch up; until [ -e go ]; do sleep 0.2; done")
                .array(ArraySpec.parse("0-2%1"))
                .build());
    SubmittedJob bare = slurm.job(id(number(array)));
    try {
      TestBed.await("the first task", () -> bed.directory().resolve("up").toFile().exists());
      slurm.cancel(List.of(id(number(array) + "_[1-2]")));

      assertThat(List.of(array.status(), bare.status())).noneMatch(JobStatus::isFinal);
    } finally {
      bed.write("go", "");
    }
    for (SubmittedJob job : List.of(array, bare)) {
      assertThat(job.await(PATIENCE).summary()).startsWith("cancelled (1 succeeded, 2 cancelled");
      assertThat(job.stdout()).isEqualTo("up\n");
    }
  }

  @Test
  void aLogInAReadOnlyFolderGivesTheCause() throws Exception {
    bed.run("mkdir", "-m", "555", "closed").succeeded();
    SubmittedJob job = slurm.submit(job("true").stdout(Word.text("closed/log")).build());

    for (SlurmScheduler client : List.of(slurm, afterThePurge())) {
      assertThat(client.job(job.id()).await(PATIENCE).summary())
          .startsWith("failed (Slurm could not open its log");
    }
    assertThatThrownBy(job::stdout).hasMessageContaining("closed/log");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogIsTheJobsOwnOrAnError(boolean overSsh) throws Exception {
    bed.run("sh", "-c", "echo earlier >fixed.out").succeeded();
    JobSpec spec = job("echo new").stdout(Word.text("fixed.out")).with(HOLD).build();
    SubmittedJob dropped = client(overSsh).submit(spec);
    assertThat(dropped.stdout()).isEmpty();
    dropped.cancel();
    afterThePurge().job(dropped.id()).await(PATIENCE);
    assertThat(dropped.stdout() + afterThePurge().stdout(dropped.id())).isEmpty();

    SubmittedJob job = client(overSsh).submit(spec);
    bed.run("scontrol", "release", number(job)).succeeded();
    job.await(PATIENCE);
    assertThat(job.stdout()).isEqualTo("new\n");

    bed.run("rm", "fixed.out").succeeded();
    assertThatThrownBy(job::stdout)
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining(bed.directory().resolve("fixed.out").toString());
  }

  @Test
  void asksForTheUsersOwnJobsAndStillFindsAnothers() {
    SubmittedJob first = slurm.submit(job("true").with(HOLD).build());
    SubmittedJob second = slurm.submit(job("true").with(HOLD).build());
    String others =
        bed.runAsRoot("sbatch", "--parsable", "--hold", "--wrap=true").succeeded().strip();
    try {
      bed.write("squeue", "#!/bin/sh\necho \"$1\" >>calls\nexec /usr/bin/squeue \"$@\"\n");

      assertThat(withOwnTools().status(List.of(first.id(), second.id(), id(others))).values())
          .extracting(JobStatus::state)
          .containsOnly(JobState.HELD);
      assertThat(bed.read("calls").lines()).containsExactly("--me", "--jobs=" + others);
      assertThatThrownBy(() -> slurm.cancel(List.of(id(others))))
          .hasMessageContaining("permission denied")
          .isInstanceOfSatisfying(
              SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse());
    } finally {
      slurm.cancel(List.of(first.id(), second.id()));
      bed.runAsRoot("scancel", others);
    }
  }

  @Test
  void theUsersVariablesChangeNoAnswer() throws Exception {
    SubmittedJob job = slurm.submit(job("true").with(HOLD).build());
    afterThePurge();
    SlurmScheduler client =
        with(
            "PATH=" + bed.directory() + ":/usr/bin:/bin",
            "TZ=XXX+12",
            "SLURM_TIME_FORMAT=relative",
            "SLURM_CLUSTERS=testbed",
            "SACCT_FORMAT=User",
            "SQUEUE_STATES=RUNNING",
            "SCANCEL_STATE=RUNNING",
            "SCANCEL_INTERACTIVE=true");

    client.cancel(List.of(job.id()));

    assertThat(client.job(job.id()).await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @Test
  void anOlderJobIsNotTakenForARunOfTheSameNumber() throws Exception {
    SubmittedJob old = slurm.submit(job("true").build());
    afterThePurge().job(old.id()).await(PATIENCE);
    // As if the numbers had been reset, and this one given out again ten minutes later.
    String later = "created $(($(date +%s) + 600))";
    bed.run("sh", "-c", "sed -i \"s/^created .*/" + later + "/\" .jobwright/*/run").succeeded();

    JobStatus status =
        with("PATH=" + bed.directory() + ":/usr/bin:/bin", "TZ=XXX-14").job(old.id()).status();

    assertThat(status.state()).isIn(JobState.LOST, JobState.UNKNOWN);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClusterThatDoesNotExistEndsTheWait(boolean overSsh) {
    assertThatThrownBy(() -> client(overSsh).job(id("42@nowhere")).await(PATIENCE))
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining("No cluster 'nowhere'");
  }
}
