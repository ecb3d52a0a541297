package dev.jobwright.pbs.internal.client;

import static dev.jobwright.pbs.internal.client.Replies.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.Usage;
import dev.jobwright.pbs.PbsScheduler;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PbsQueueTest {
  private static final List<String> ANY = List.of("1");
  private static final Map<String, Instant> QUEUED = Map.of("1", Instant.EPOCH);
  private static final String UNKNOWN = "qstat: Unknown Job Id 1013[].head\n";
  private static final String AWAY =
      "Connection refused\nqstat: cannot connect to server head (errno=15010)\n";

  @TempDir private Path folder;
  private Replies pbs;
  private PbsQueue queue;

  @BeforeEach
  void start() {
    pbs = new Replies(folder).says("qstat", recorded("queue"));
    queue = new PbsQueue(pbs.host());
  }

  /** Job 1033 has a variable whose lines look like another job. Subjobs 1 and 5 have ended. */
  @Test
  void readsEveryKindOfWaiting() {
    assertThat(summaries(queue.listed(ANY)))
        .containsExactly(
            "1033 running",
            "1034 pending (it waits for its start time)",
            "1035 held (held by its user)",
            "1036 pending (it waits for other jobs)",
            "1037 held (held by its user)",
            "1038 pending (it waits for other jobs)",
            "1039 pending (Can Never Run: Insufficient amount of resource: ncpus (R: 999 A: 32 T:"
                + " 32))",
            "1040[3] running",
            "1040[7] pending",
            "1041[0] pending (it waits for other jobs)",
            "1041[1] pending (it waits for other jobs)");
  }

  @Test
  void anArraysHoldIsThatOfItsWaitingTasks() {
    pbs.says("qstat", recorded("held-array"));

    assertThat(summaries(queue.listed(ANY)))
        .containsExactly(
            "1040[3] running", "1040[7] held (Job held by tester on Fri Jan  1 00:57:52 2027)");
  }

  @Test
  void readsEveryKindOfEndFromTheHistory() {
    pbs.says("qstat-x", recorded("history"));
    String unmet = " skipped (a job that it waited for did not end as required)";
    String deleted = " cancelled (it was deleted before it ran)";

    assertThat(summaries(queue.history(QUEUED)))
        .containsExactly(
            "1012 succeeded",
            "1013 failed, exit code 3",
            "1014 failed, exit code 137, signal 9",
            "1015 timed-out (it was stopped at its time limit, Exit_status -29)",
            "1016 running",
            "1017 failed (it used more CPU time than it asked for, Exit_status -28)",
            "1018 cancelled, signal 15",
            "1019" + deleted,
            "1020 failed, exit code 1",
            "1021" + unmet,
            "1022[0]" + unmet,
            "1022[1]" + unmet,
            "1023" + deleted,
            "1024[0] succeeded",
            "1024[1] failed, exit code 1",
            "1024[2]" + deleted,
            "1025[0]" + deleted,
            "1025[1]" + deleted,
            "1026 succeeded");
  }

  @Test
  void aDeletedSubjobDoesNotSucceedWithItsArraysExitStatus() {
    pbs.says("qstat", recorded("array-history-running"));
    pbs.says("qstat-x", recorded("array-history-running"));

    assertThat(summaries(queue.listed(ANY)))
        .containsExactly("1024[0] succeeded", "1024[1] running");
    assertThat(queue.history(QUEUED).get(NativeId.of("1024", 2)).state())
        .isEqualTo(JobState.CANCELLED);
  }

  /** These replies are not recorded: they follow qstat's manual. */
  @Test
  void readsRareStatesAndLongIds() {
    String job = "Job Id: %d.pbs-01.hsn.cm.cluster.example.org\n    job_state = %s\n    %s\n\n";
    pbs.says(
        "qstat",
        job.formatted(100000000001L, "S", "substate = 45")
            + job.formatted(100000000002L, "M", "queue = long@other")
            + job.formatted(100000000003L, "Z", "substate = 1")
            + job.formatted(100000000004L, "E", "Exit_status = 0")
            + job.formatted(
                100000000005L, "H", "Hold_Types = s\n    comment = job held, too many"));

    assertThat(summaries(queue.listed(ANY)))
        .containsExactly(
            "100000000001 running (it is suspended)",
            "100000000002 unknown (it was moved to long@other)",
            "100000000003 unknown",
            "100000000004 running",
            "100000000005 held (job held, too many)");
    assertFails(() -> queue.release(List.of(NativeId.of("100000000005"))), false, "an operator");
  }

  @Test
  void onlyPbsOwnWordsShowThatAJobIsGone() {
    pbs.fails("qstat", 153, UNKNOWN);
    assertThat(queue.listed(ANY)).isEmpty();
    assertThat(queue.history(QUEUED)).isEmpty();
    pbs.fails("qstat", 35, "qstat: 1024[].head Job has finished, use -x or -H to obtain ...\n");
    assertThat(queue.listed(ANY)).isEmpty();

    pbs.fails("qstat", 255, AWAY).fails("qstat-x", 255, AWAY);
    assertFails(() -> queue.listed(ANY), true, "cannot connect");
    assertFails(() -> queue.history(QUEUED), true, "cannot connect");
    pbs.says("qstat", "");
    assertFails(() -> queue.listed(ANY), true, "printed nothing");
    pbs.says("qstat", "Down for maintenance\n");
    assertFails(() -> queue.listed(ANY), true, "maintenance");
    pbs.says("qstat", recorded("queue").substring(0, 40));
    assertFails(() -> queue.listed(ANY), true, "not understood");
  }

  @Test
  void theStateOfFollowedJobsFailsOnlyWithoutAnAnswer() {
    String state = queue.stateFunction(ANY) + "\nqueue_state";

    assertThat(pbs.host().shell("state", state).orThrow())
        .contains("job_state = R")
        .doesNotContain("resources_used", "PBS_O_HOME");
    pbs.fails("qstat", 153, UNKNOWN);
    assertThat(pbs.host().shell("state", state).succeeded()).isTrue();
    pbs.fails("qstat", 255, AWAY);
    assertThat(pbs.host().shell("state", state).succeeded()).isFalse();
  }

  @Test
  void holdsAndDeletesOneIdAtATimeAndOnlyWhereItIsNeeded() throws Exception {
    List<NativeId> ids =
        List.of("1033", "1034", "1035", "1040", "7").stream().map(NativeId::of).toList();

    queue.hold(ids);
    assertThat(pbs.calls("qhold")).containsExactly("qhold 1034", "qhold 1040[]");
    queue.release(ids);
    assertThat(pbs.calls("qrls")).containsExactly("qrls 1035");
    queue.cancel(List.of(NativeId.of("1040", 7), NativeId.of("1040", 1), NativeId.of("1041")));
    assertThat(pbs.calls("qdel")).containsExactly("qdel 1040[7]", "qdel 1041[]");
    assertThatThrownBy(() -> queue.hold(List.of(NativeId.of("1040", 7))))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("the whole array, pbs:1040");
  }

  @Test
  void aCommandThatLeavesItsJobAsItWasFails() {
    pbs.fails("qdel", 159, "qdel: Unauthorized Request  1034.head\n");
    pbs.fails("qhold", 162, AWAY);

    assertFails(() -> queue.cancel(List.of(NativeId.of("1034"))), false, "Unauthorized");
    assertFails(() -> queue.hold(List.of(NativeId.of("1034"))), true, "cannot connect");
  }

  @Test
  void listsAndFindsTheUsersJobs() {
    pbs.says("qselect", "1033.head\n1040[].head\n");
    PbsQueueing queueing = new PbsQueueing(pbs.host());

    assertThat(queue.own()).containsEntry("1033", "running").containsEntry("1040", "array");
    assertThat(queueing.findQueued("child-array.pbs")).contains("1041");
    assertThat(queueing.findQueued("other.pbs")).isEmpty();
    pbs.fails("qselect", 162, AWAY);
    assertFails(() -> queueing.findQueued("other.pbs"), true, "cannot connect");
  }

  /** The words for a broken connection are from qsub's source. */
  @Test
  void tellsARefusalFromALostReply() {
    PbsQueueing queueing = new PbsQueueing(pbs.host());

    assertThat(queueing.classify("qsub: Unknown resource Resource_List.foo"))
        .isEqualTo(Failure.REFUSED);
    assertThat(queueing.classify(AWAY.replace("qstat", "qsub"))).isEqualTo(Failure.UNREACHABLE);
    assertThat(queueing.classify("qsub: End of File")).isEqualTo(Failure.NO_ANSWER);
    assertThat(queueing.classify("Traceback (most recent call last)")).isEqualTo(Failure.OTHER);
  }

  @Test
  void theHistoryTellsOfAJobThatWasQueuedByHand() {
    pbs.fails("qstat", 153, UNKNOWN).says("qstat-x", recorded("history"));
    PbsScheduler client = PbsScheduler.create().via(pbs.host());

    Usage late = client.usage(JobId.parse("pbs:1015"));
    assertThat(late.cause()).contains(FailureCause.TIME);
    assertThat(late.ended()).contains(Instant.parse("2027-01-01T00:57:02Z"));
    assertThat(late.suggestion().orElseThrow().timeLimit().orElseThrow().duration())
        .contains(Duration.ofMinutes(1));
    Usage two = client.usage(JobId.parse("pbs:1026"));
    assertThat(two.nodes()).containsExactly("amd1", "nv1");
    assertThat(two.peakMemory()).isEmpty();
    assertThat(client.usage(JobId.parse("pbs:1012")).peakMemory().orElseThrow().toMebibytes())
        .isBetween(50L, 120L);
    assertThat(client.usage(JobId.parse("pbs:1024")).tasks().get(2).started()).isEmpty();
    assertThat(queue.logs(NativeId.of("1024", 1)))
        .extracting(LogFile::path)
        .containsExactly("/home/tester/rec/array.o1024.1");

    pbs.says("qstat-x", recorded("history").replace("Exit_status = -28", "Exit_status = -27"));
    assertThat(client.usage(JobId.parse("pbs:1017")).cause()).contains(FailureCause.MEMORY);
  }

  /** Torque's words are from its source. */
  @Test
  void refusesTorqueAndGridEngineByName() throws Exception {
    PbsScheduler client = PbsScheduler.create().via(pbs.host());
    JobSpec job = JobSpec.builder("job").step(Step.of("true")).build();

    pbs.fails("qstat--version", 0, "Version: 6.1.3\nCommit: 0\n");
    assertFails(client::probe, false, "runs Torque");
    assertFails(client::list, false, "runs Torque");
    assertFails(() -> client.dryRun(job), false, "runs Torque");
    assertFails(() -> client.submit(job), false, "runs Torque");
    assertThat(pbs.calls("qsub")).isEmpty();
    pbs.fails("qstat--version", 1, "SGE 8.1.9\nusage: qstat [options]\n");
    assertFails(() -> client.job(JobId.parse("pbs:1")).status(), false, "runs Grid Engine");
  }

  private static void assertFails(ThrowingCallable call, boolean mayPass, String words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isEqualTo(mayPass))
        .hasMessageContaining(words);
  }

  private static List<String> summaries(Map<NativeId, JobStatus> statuses) {
    return statuses.entrySet().stream()
        .map(
            job ->
                job.getKey().number()
                    + (job.getKey().task().isPresent()
                        ? "[" + job.getKey().task().getAsInt() + "]"
                        : "")
                    + " "
                    + job.getValue().summary())
        .sorted()
        .toList();
  }
}
