package dev.jobwright.slurm;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arrays beyond the test bed's {@code MaxArraySize} of 1,001, or beyond a site's lower limit. */
class SplitArrayIT {
  private static final Site SMALL =
      Site.builder("small").with(SlurmSite.builder().maxArrayIndex(9).build()).build();

  private final TestBed bed = TestBed.open();
  private final Transport login = BedHosts.loginNode(bed).in(bed.directory().toString());
  private final SlurmScheduler slurm = SlurmScheduler.create().via(login);

  private static JobSpec.Builder job(String name, String array, String code) {
    return JobSpec.builder(name)
        .array(ArraySpec.parse(array))
        .step(Step.builder("sh").arg("-c").arg(code).arg(Word.arrayIndex()).build());
  }

  private static String firstNumber(JobId id) {
    return id.value().replaceAll("\\D.*", "");
  }

  private static Map<Integer, JobState> states(JobStatus array) {
    return array.tasks().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, task -> task.getValue().state()));
  }

  private void awaitLog(String name, String text) {
    TestBed.await(
        name, () -> Files.exists(bed.directory().resolve(name)) && !bed.read(name).isEmpty());
    assertThat(bed.read(name)).isEqualTo(text);
  }

  @Test
  void indicesPastTheClustersLimitKeepTheirRowsIdsAndLogs() throws Exception {
    JobSpec job =
        JobSpec.builder("sparse")
            .rows(IntStream.range(0, 3000).mapToObj(row -> Map.of("n", "row" + row)).toList())
            .array(ArraySpec.parse("7,1007,1500,2999"))
            .inheritEnv(false)
            .step(
                Step.builder("sh")
                    .arg("-c")
                    .arg(
                        "echo $0 $1 $SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT; [ $1 != row1500"
                            + " ]")
                    .arg(Word.arrayId())
                    .arg(Word.row("n"))
                    .launcher(Launcher.SRUN)
                    .build())
            .build();

    assertThat(slurm.dryRun(job)).isEmpty();
    JobId id = slurm.submit(job).id();
    SlurmScheduler other = SlurmScheduler.create().via(login.in("/"));
    JobStatus end = other.job(JobId.parse(id.toString())).await(PATIENCE);

    String first = firstNumber(id);
    assertThat(states(end))
        .isEqualTo(
            Map.of(
                7, JobState.SUCCEEDED,
                1007, JobState.SUCCEEDED,
                1500, JobState.FAILED,
                2999, JobState.SUCCEEDED));
    for (int index : List.of(7, 1007, 2999)) {
      assertThat(bed.read("slurm-" + first + "_" + index + ".out"))
          .isEqualTo(first + " row" + index + " " + index + "/4\n");
    }
    JobId failed = Objects.requireNonNull(end.tasks().get(1500)).id();
    assertThat(failed.value()).contains("_1500");
    for (JobId task : List.of(failed, JobId.of("slurm", first + "_1500"))) {
      assertThat(slurm.job(task).status().exitCode()).hasValue(1);
      assertThat(slurm.stdout(task).lines().filter(line -> !line.startsWith("srun: ")))
          .containsExactly(first + " row1500 1500/4");
    }
    assertThat(other.stdout(id)).containsSubsequence("row7", "row1007", "row1500", "row2999");
    assertThat(states(slurm.job(JobId.of("slurm", first)).status())).isEqualTo(states(end));
  }

  @Test
  void oneThrottleHoldsForAllParts() throws Exception {
    String code = "echo +$0 >>events; sleep 1; echo -$0 >>events";
    SubmittedJob array =
        SlurmScheduler.at(SMALL).via(login).submit(job("throttled", "7-12,20-21%2", code).build());

    assertThat(array.await(PATIENCE).succeeded()).isTrue();
    List<String> events = bed.read("events").lines().toList();
    assertThat(events.stream().filter(event -> event.startsWith("+")))
        .containsExactlyInAnyOrder("+7", "+8", "+9", "+10", "+11", "+12", "+20", "+21");
    int running = 0;
    for (String event : events) {
      running += event.startsWith("+") ? 1 : -1;
      assertThat(running).isLessThanOrEqualTo(2);
    }
  }

  @Test
  void theThrottleHoldsWhenAPartInTheMiddleIsCancelled() throws Exception {
    SubmittedJob array = slurm.submit(job("gap", "1,1001,2001%1", "exec sleep 300").build());
    try {
      slurm.job(Objects.requireNonNull(array.status().tasks().get(1001)).id()).cancel();
      // By the end of a later job, Slurm has had its turn to start the last part.
      slurm.submit(job("later", "0-0", "sleep 2").build()).await(PATIENCE);

      assertThat(states(array.status())).containsEntry(2001, JobState.PENDING);
    } finally {
      array.cancel();
    }
  }

  @Test
  void aTaskOrAllPartsAreCancelled() throws Exception {
    SubmittedJob array = slurm.submit(job("stopped", "1,1001,1002", "exec sleep 300").build());
    TestBed.await(
        "all tasks",
        () -> states(array.status()).values().stream().allMatch(JobState.RUNNING::equals));

    SubmittedJob task = slurm.job(Objects.requireNonNull(array.status().tasks().get(1001)).id());
    task.cancel();
    task.await(PATIENCE);
    Map<Integer, JobState> meanwhile = states(array.status());
    array.cancel();

    assertThat(meanwhile)
        .isEqualTo(Map.of(1, JobState.RUNNING, 1001, JobState.CANCELLED, 1002, JobState.RUNNING));
    assertThat(states(array.await(PATIENCE)).values()).containsOnly(JobState.CANCELLED);
  }

  @Test
  void aWorkflowWaitsForRowsAndForAllParts() throws Exception {
    String indices = "5,1005,1006";
    JobSpec.Builder plain = JobSpec.builder("plain").step(Step.of("test", "-e", "slow"));
    SubmittedWorkflow flow =
        slurm.submit(
            Workflow.builder("flow")
                .job(
                    job("a", indices, "[ $0 != 1006 ] || { sleep 3; >slow; }; [ $0 != 5 ]").build())
                .job(job("b", indices, "true").build(), After.success("a").each())
                .job(job("mend", indices, "true").build(), After.failure("a").each())
                .job(plain.name("merge").build(), "a")
                .job(plain.name("alarm").build(), After.failure("a"))
                .job(plain.name("tidy").build(), After.any("a"))
                .job(job("good", "1,1001", "true").build())
                .job(plain.name("quiet").build(), After.failure("good"))
                .build());

    flow.await(PATIENCE);

    assertThat(states(flow.job("b").status()))
        .isEqualTo(Map.of(5, JobState.SKIPPED, 1005, JobState.SUCCEEDED, 1006, JobState.SUCCEEDED));
    assertThat(states(flow.job("mend").status()))
        .isEqualTo(Map.of(5, JobState.SUCCEEDED, 1005, JobState.SKIPPED, 1006, JobState.SKIPPED));
    assertThat(List.of("merge", "alarm", "tidy", "quiet"))
        .map(name -> flow.job(name).status().state())
        .containsExactly(
            JobState.SKIPPED, JobState.SUCCEEDED, JobState.SUCCEEDED, JobState.SKIPPED);
  }

  @Test
  void renderedFilesNeedOnlyBashAndSbatch() throws Exception {
    Word log = Word.parse("it's 100%-${array.id}-${array.index}.log");
    Artifacts parts =
        Slurm.at(SMALL).batch(job("parts", "9,10,205", "echo $0").stdout(log).build());
    Artifacts offset =
        Slurm.at(SMALL)
            .batch(
                JobSpec.builder("offset")
                    .array(ArraySpec.parse("1503-1504"))
                    .script(Script.of("/bin/sh", "echo $SLURM_ARRAY_TASK_ID\n"))
                    .build());

    Outcome queued = bed.run(parts.main().text(), List.of("bash"));
    String number = bed.sbatch(offset.main().text());

    JobId id = JobId.of("slurm", queued.err().strip().replaceAll("(?s).* ", ""));
    assertThat(slurm.job(id).await(PATIENCE).tasks()).containsOnlyKeys(9, 10, 205);
    for (int index : List.of(9, 10, 205)) {
      awaitLog("it's 100%-" + firstNumber(id) + "-" + index + ".log", index + "\n");
    }
    awaitLog("slurm-" + number + "_1504.out", "1504\n");
  }

  @Test
  void aSubmissionThatBreaksOffIsCompletedUnderItsKey() throws Exception {
    bed.write(
        "sbatch",
        """
        #!/bin/bash
        [[ $* == *0.1-* && ! -e refused ]] || exec /usr/bin/sbatch "$@"
        echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' | tee refused >&2
        exit 1
        """);
    bed.runAsRoot("chmod", "+x", "sbatch").succeeded();
    List<String> env = List.of("env", "PATH=" + bed.directory() + ":/usr/bin:/bin");
    Transport host = login.through(Copies.plusAll(bed.entrance(false), env));
    SlurmScheduler wrapped = SlurmScheduler.create().via(host);
    JobSpec job = job("halves", "3,1003,2003%1", "echo $SLURM_ARRAY_JOB_ID $0 >>ran").build();

    SubmissionException failure =
        catchThrowableOfType(SubmissionException.class, () -> wrapped.submitOnce("key", job));
    JobId partial = Objects.requireNonNull(failure.queued().get("halves"));
    Map<Integer, JobState> meanwhile = states(slurm.job(partial).status());
    SubmittedJob whole = wrapped.submitOnce("key", job);

    assertThat(failure).hasMessageContaining("part 2 of the 3 of \"halves\" was not queued");
    assertThat(meanwhile)
        .isEqualTo(Map.of(3, JobState.HELD, 1003, JobState.CANCELLED, 2003, JobState.CANCELLED));
    assertThat(whole.await(PATIENCE).succeeded()).isTrue();
    String first = firstNumber(partial);
    assertThat(bed.read("ran").lines())
        .containsExactly(first + " 3", first + " 1003", first + " 2003");
  }
}
