package dev.jobwright.contract;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.local.LocalProvider;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The local scheduler after its processes are killed, or its files damaged. */
class LocalAccidentsTest {
  private static final String KILL_SUPERVISOR = "read -r pid _ <records/1/pid; kill -KILL $pid";

  /** Waits for ever, after it has written the number of its child to a file named after $1. */
  private static final String LINGER = "linger() { sleep 600 & echo $! >\"$1\"; wait; }\n";

  private Transport host;
  private ClusterClient scheduler;

  Transport host(Path directory) {
    Processes.assumeInstalled("bash");
    return Transport.here().in(directory.toString());
  }

  @BeforeEach
  void connect(@TempDir Path directory) {
    host = host(directory).withPolling(Duration.ofMillis(50), Duration.ofSeconds(1));
    scheduler =
        LocalProvider.connect(
            Site.unknown(), Templates.standard(), host, Optional.of("records"), OptionalInt.of(3));
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(LINGER + shell));
  }

  private String shell(String code) {
    return host.shell("the test's code", code).orThrow();
  }

  private void await(String condition) {
    TestBed.await(condition, () -> host.shell("the test's code", condition).succeeded());
  }

  private static String hasEnded(String pidFile) {
    return "! grep -qsE '^State:.[^Z]' /proc/$(cut -d' ' -f1 " + pidFile + ")/status";
  }

  private void assumeProc() {
    assumeTrue(host.shell("test", "[[ -d /proc/$$/fd ]]").succeeded(), "needs /proc");
  }

  @Test
  void tasksEndWithTheirSupervisor() throws Exception {
    assumeProc();
    SubmittedWorkflow run =
        scheduler.submit(
            Workflow.builder("orphans")
                .job(job("tidy", "trap 'echo cleaned; exit 0' TERM; linger tidy").build())
                .job(
                    job("deaf", "trap '' TERM; linger deaf").timeLimit(Duration.ofHours(1)).build())
                .job(job("quick", "echo >quick; until [ -e go ]; do sleep 0.1; done").build())
                .job(job("child", "touch child").build(), "tidy")
                .build());
    await("[[ -s tidy && -s deaf && -s quick ]]");
    // This task ends when the supervisor can no longer record it.
    shell("read -r pid _ <records/1/pid; kill -STOP $pid; touch go");
    await("grep -q '^note 2 - exited' records/1/events");

    shell(KILL_SUPERVISOR);

    Map<String, JobStatus> end = run.await(PATIENCE).jobs();
    assertThat(end.values())
        .map(JobStatus::summary)
        .containsExactly(
            "failed, exit code 143, signal 15 (it was stopped, because its supervisor was killed)",
            "failed, exit code 143, signal 15 (it was stopped, because its supervisor was killed)",
            "succeeded",
            "cancelled (it never started, because its supervisor was killed)");
    assertThat(run.job("tidy").stdout()).contains("cleaned");
    await(hasEnded("tidy") + " && " + hasEnded("deaf") + " && [[ ! -e child ]]");
  }

  @Test
  void cancelEndsTasksWhoseGuardWasKilledToo() throws Exception {
    assumeProc();
    SubmittedJob job = scheduler.submit(job("orphan", "linger orphan").build());
    await("[[ -s orphan ]]");
    shell(
        """
        read -r pid _ <records/1/pid; kill -STOP $pid
        for process in /proc/[0-9]*; do
          if [[ $process/fd/4 -ef records/1/lifeline ]] && grep -qa guard.sh $process/cmdline; then
            kill -KILL ${process##*/}
          fi
        done
        kill -KILL $pid
        """);
    await(hasEnded("records/1/pid"));
    assertThat(job.status().state()).isEqualTo(JobState.RUNNING);

    job.cancel();

    assertThat(job.await(PATIENCE).state()).isEqualTo(JobState.FAILED);
    await(hasEnded("orphan"));
  }

  @Test
  void anotherProcessOfTheSameNumberIsNotTheJob() throws Exception {
    SubmittedJob old = scheduler.submit(job("old", "true").build());
    old.await(PATIENCE);
    await(hasEnded("records/1/pid"));
    SubmittedJob other = scheduler.submit(job("other", "linger other").build());
    await("[[ -s other ]]");
    // As after a restart, when the old numbers belong to another supervisor and its task.
    shell("cp records/2/{pid,events} records/1/ && mkfifo records/1/lifeline");

    old.cancel();
    shell("bash records/1/guard.sh \"$PWD/records/1\" late");

    assertThat(old.status().state()).isEqualTo(JobState.LOST);
    assertThat(other.status().state()).isEqualTo(JobState.RUNNING);
    other.cancel();
    assertThat(other.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ": >events",
        "rm events",
        "printf 'job 0 -\\n0 - RUNNING -\\n0 - SUCC' >events",
        "printf 'job 0 -\\n0 - RUNNING -\\n0 - SUCKED 0\\n' >events",
        "printf 'job 0 -\\n\\0\\0\\0\\n' >events",
        "printf 'job 0 9-1\\n' >events",
        "echo 'job 0 -' >events; : >pid",
        "echo 'job 0 -' >events; echo nonsense >pid"
      })
  void aDamagedRecordIsUnknown(String damage) throws Exception {
    SubmittedJob job = scheduler.submit(job("done", "true").build());
    job.await(PATIENCE);
    await(hasEnded("records/1/pid"));

    shell("cd records/1 || exit; " + damage);

    assertThat(job.status().summary())
        .isEqualTo("unknown (its record is damaged, or cannot be read)");
  }

  @Test
  void aPendingChainIsCancelledWhole() throws Exception {
    Workflow.Builder chain = Workflow.builder("chain").job(job("front", "linger front").build());
    for (int i = 0; i < 150; i++) {
      // The children come first in half of it, so that no order of the ids is the right one.
      int link = i < 75 ? i : 224 - i;
      chain.job(job("j" + link, "true").build(), link == 0 ? "front" : "j" + (link - 1));
    }
    SubmittedWorkflow run = scheduler.submit(chain.build());

    run.cancel();

    assertThat(run.await(PATIENCE).jobs().values())
        .map(JobStatus::state)
        .hasSize(151)
        .containsOnly(JobState.CANCELLED);
  }

  @Test
  void aThrottledArrayRunsBetweenItsTasks() throws Exception {
    Workflow.Builder workflow =
        Workflow.builder("busy")
            .job(job("gate", "linger gate").build())
            .job(job("array", "true").array(ArraySpec.parse("0-29%1")).build());
    SubmittedWorkflow run = scheduler.submit(workflow.build());
    run.job("array").await(PATIENCE);
    // The record as it was when 21 tasks had ended, and the next had not begun.
    shell("grep -vE '^(note )?1 2[1-9] ' records/1/events >part; cat part >records/1/events");

    assertThat(run.job("array").status().summary()).isEqualTo("running (9 pending, 21 succeeded)");
    run.cancel();
    run.job("gate").await(PATIENCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"locked/log", "locked/new/log"})
  void aLogInAReadOnlyFolderGivesTheCause(String log) throws Exception {
    // An administrator may write anywhere, but not below a file.
    boolean root = shell("id -u").strip().equals("0");
    scheduler
        .submit(job("lock", root ? "touch locked" : "mkdir -m 500 locked").build())
        .await(PATIENCE);

    JobStatus end = scheduler.submit(job("logs", "true").stdout(log).build()).await(PATIENCE);

    assertThat(end.state()).isEqualTo(JobState.FAILED);
    assertThat(end.reason().orElseThrow())
        .contains("locked")
        .containsAnyOf("Permission denied", "Not a directory", "File exists");
  }

  @Test
  void eachReadOnlyDirectoryHasItsOwnKeys() throws Exception {
    scheduler.submit(job("lock", "mkdir -m 500 one two").build()).await(PATIENCE);
    String here = shell("pwd").strip();

    for (String name : List.of("/one", "/two")) {
      SubmittedJob job =
          LocalScheduler.create()
              .via(host.in(here + name))
              .withRecordsIn(here + "/records")
              .submitOnce("key", job("where", "pwd").build());

      assertThat(job.await(PATIENCE).succeeded()).isTrue();
      assertThat(job.stdout()).isEqualTo(here + name + "\n");
    }
  }

  @Test
  void aDeletedLogIsAnErrorThatNamesIt() throws Exception {
    SubmittedJob named = scheduler.submit(job("named", "echo x").stdout("named.out").build());
    SubmittedJob unnamed = scheduler.submit(job("unnamed", "echo x").build());
    named.await(PATIENCE);
    unnamed.await(PATIENCE);

    shell("rm named.out records/2/0.-.out");

    assertThatThrownBy(named::stdout)
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining("/named.out");
    assertThatThrownBy(unnamed::stdout).hasMessageContaining("records/2/0.-.out");
  }

  @Test
  void aPendingJobShowsNothingOfAnEarlierRun() throws Exception {
    JobSpec job = job("fixed", "echo earlier").stdout("fixed.out").build();
    scheduler.submit(job).await(PATIENCE);

    SubmittedWorkflow again =
        scheduler.submit(
            Workflow.builder("again")
                .job(job("front", "linger front").build())
                .job(job, "front")
                .build());

    assertThat(again.job("fixed").stdout()).isEmpty();
    again.cancel();
    again.await(PATIENCE);
    assertThat(again.job("fixed").stdout()).isEmpty();
  }

  @Test
  void logsSayWhichTaskWroteThem() throws Exception {
    SubmittedJob array =
        scheduler.submit(
            job("array", "true")
                .array(ArraySpec.parse("2,5"))
                .stdout(Word.parse("${array.index}.out"))
                .stderr(Word.parse("${array.index}.err"))
                .build());
    array.await(PATIENCE);

    assertThat(scheduler.logs(array.id()))
        .allMatch(LogFile::mustExist)
        .map(
            log -> log.task().orElseThrow(),
            log -> log.path().replaceAll(".*/", ""),
            LogFile::holdsErrors)
        .containsExactly(
            tuple(2, "2.out", false),
            tuple(2, "2.err", true),
            tuple(5, "5.out", false),
            tuple(5, "5.err", true));
  }
}
