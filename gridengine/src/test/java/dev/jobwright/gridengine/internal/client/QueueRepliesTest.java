package dev.jobwright.gridengine.internal.client;

import static dev.jobwright.gridengine.internal.client.RecordedCluster.recorded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.runs.QueueCommands.Failure;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Array 51 runs its task 1 and has 4, 6 and 7 on hold. Jobs 52 and 53 wait for it, and 53 is held
 * too. Job 54 could not open its log, and 55 is suspended.
 */
class QueueRepliesTest {
  private RecordedCluster cluster;
  private Transport host;
  private GridEngineQueue queue;

  @BeforeEach
  void start(@TempDir Path folder) {
    cluster = new RecordedCluster(folder);
    host = cluster.host();
    queue = new GridEngineQueue(host);
  }

  @Test
  void tellsAHoldFromADependencyAndLeavesOutWhatIsGone() {
    Map<NativeId, JobStatus> listed = queue.listed(List.of("51", "52", "53", "55", "99"));

    assertThat(IntStream.rangeClosed(1, 9).mapToObj(task -> listed.get(NativeId.of("51", task))))
        .map(status -> status.state().name().substring(0, 1))
        .containsExactly("R", "P", "P", "H", "P", "H", "H", "P", "P");
    assertThat(listed.get(NativeId.of("52")).state()).isEqualTo(JobState.PENDING);
    assertThat(listed.get(NativeId.of("53")).state()).isEqualTo(JobState.HELD);
    assertThat(listed.get(NativeId.of("55")).reason()).contains("suspended");
    assertThat(listed).hasSize(12);
  }

  @Test
  void aLongQueryReadsEverybodysListAndAsksOnlyAboutWhatIsInIt() throws Exception {
    cluster.program("id", "echo tester");
    cluster.file(
        "list.xml",
        recorded("list.xml").replaceFirst("(?s)(paused</JB_name>\\s*<JB_owner>)tester", "$1other"));
    List<String> numbers = IntStream.rangeClosed(55, 5000).mapToObj(Integer::toString).toList();

    assertThat(new Commands(host).survey("", numbers).rows()).as("the user's own").isEmpty();
    assertThat(cluster.calls("qstat"))
        .containsExactly(
            "qstat -xml -s prs -u *", "qstat -xml -s hu -u tester", "qstat -xml -j 55");
    assertThat(queue.listed(Copies.plus(numbers, "53")).get(NativeId.of("53")).state())
        .isEqualTo(JobState.HELD);
  }

  @Test
  void aWaitingJobHasTheSchedulersReason() {
    Map<NativeId, JobStatus> listed = queue.listed(List.of("51"));

    assertThat(listed.get(NativeId.of("51", 2)).reason())
        .contains("not all array tasks may be started due to 'max_aj_instances'");
    assertThat(listed.get(NativeId.of("51", 1)).reason()).isEmpty();
  }

  @Test
  void leavesAJobInErrorAloneUnlessJobwrightQueuedIt() throws Exception {
    JobStatus foreign = queue.listed(List.of("54")).get(NativeId.of("54"));
    assertThat(foreign.state()).isEqualTo(JobState.HELD);
    assertThat(cluster.calls("qdel")).isEmpty();

    cluster.file("details.xml", recorded("details.xml").replace(">s.sh<", ">.jobwright/a/0.sge<"));
    JobStatus own = queue.listed(List.of("54")).get(NativeId.of("54"));
    assertThat(own.state()).isEqualTo(JobState.FAILED);
    assertThat(own.reason())
        .contains(
            "it could not start: can't open output file \"/nonexistent/log\": No such file or"
                + " directory");
    assertThat(cluster.calls("qdel")).containsExactly("qdel 54");
  }

  @Test
  void findsAnotherUsersJobWithoutListingEverybodys() throws Exception {
    cluster.program(
        "qstat",
        """
        case $* in
          *-j*) sed s/tester/ada/ details.xml;;
          *'prs -u ada') cat list.xml;;
          *) echo '<job_info/>';;
        esac\
        """);

    assertThat(queue.listed(List.of("51")))
        .containsKeys(NativeId.of("51", 1), NativeId.of("51", 9));
  }

  @ParameterizedTest
  @CsvSource({
    "qw, PENDING",
    "Rq, PENDING",
    "hRwq, PENDING",
    "t, RUNNING",
    "hr, RUNNING",
    "Rr, RUNNING",
    "RtS, RUNNING",
    "T, RUNNING",
    "dr, RUNNING",
    "dRT, RUNNING",
    "P, UNKNOWN"
  })
  void noLettersMeanAnEnd(String letters, JobState state) {
    assertThat(new QueueRow("1", 0, "a", letters).status(false, Optional.empty()).state())
        .isEqualTo(state);
  }

  @Test
  void expandsRangesOfTasks() {
    String reply = recorded("held.xml").replace("4,6,7", "1,3-9:3,11-12:1");

    assertThat(QueueRow.parse(reply).stream().filter(row -> row.number().equals("51")))
        .map(QueueRow::task)
        .containsExactly(1, 3, 6, 9, 11, 12);
  }

  @Test
  void aReplyThatIsNotWholeNeverMeansThatAJobIsGone() {
    String whole = recorded("list.xml");
    for (String reply :
        List.of(
            "",
            whole.substring(0, whole.length() / 2),
            whole.replace("2,3,5", "2-3-5"),
            recorded("unreachable.xml"),
            "<!DOCTYPE job_info [<!ENTITY e 'x'>]><job_info/>")) {
      cluster.file("list.xml", reply);
      assertThatThrownBy(() -> queue.listed(List.of("52")))
          .isInstanceOfSatisfying(
              SchedulerException.class, e -> assertThat(e.isRetryable()).isTrue());
    }
    assertThatThrownBy(() -> JobDetails.parse(recorded("unreachable.xml")))
        .hasMessageContaining("unable to contact qmaster");
  }

  @Test
  void readsWhatOtherVersionsAndWrappersPrint() {
    String flat =
        "Welcome\n"
            + recorded("details.xml")
                .replaceAll("</?scaled>", "")
                .replace("/home/tester", "\033[0m");
    Xml task = JobDetails.parse(flat).get("51").tasks().get(1);

    assertThat(JobDetails.valueIn(task, "UA_name", "UA_value", "maxvmem")).startsWith("5062656");
    assertThat(JobDetails.parse("<unknown_jobs><><ST_name>1</ST_name></></unknown_jobs>"))
        .isEmpty();
  }

  @Test
  void holdsOnlyTheTasksThatWait() throws Exception {
    cluster.file(
        "list.xml", recorded("list.xml").replace("2,3,5,8,9", "2,3").replace("4,6,7", "4,9"));

    queue.hold(List.of(NativeId.of("51"), NativeId.of("52")));

    assertThat(cluster.calls("qhold")).containsExactly("qhold 52 51.2-4 51.9");
  }

  @Test
  void cancellingFailsUnlessEachComplaintIsOfAJobThatHasEnded() {
    String gone = "echo 'denied: job \"9\" does not exist'; echo 'tester has deleted job 4';";
    cluster.program("qdel", gone + "exit 1");
    queue.cancel(List.of(NativeId.of("9"), NativeId.of("4")));

    cluster.program("qdel", gone + "echo 'unable to send message to qmaster'; exit 1");
    assertThatThrownBy(() -> queue.cancel(List.of(NativeId.of("9"))))
        .hasMessage("qdel failed with status 1: unable to send message to qmaster");
  }

  @Test
  void theStateOfAFollowedJobIgnoresOthersAndFailsWithoutAnAnswer() {
    String code = queue.stateFunction(List.of("52")) + "\nqueue_state";
    String first = host.shell("state", code).orThrow();

    cluster.file("list.xml", recorded("list.xml").replace("<state>s<", "<state>r<"));
    assertThat(host.shell("state", code).orThrow()).isEqualTo(first);
    cluster.file("list.xml", recorded("list.xml").replace("<state>hqw<", "<state>qw<"));
    assertThat(host.shell("state", code).orThrow()).isNotEqualTo(first);
    cluster.file("list.xml", recorded("unreachable.xml"));
    assertThat(host.shell("state", code).succeeded()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "Unable to run job: unknown resource \"foo\", REFUSED",
    "qsub: invalid option argument \"-bad\", REFUSED",
    "Unable to run job: unable to contact qmaster using port 6444 on host \"head\", UNREACHABLE",
    "Unable to run job: failed receiving gdi request response for mid=1, NO_ANSWER",
    "Unable to run job: unknown resource \"timeout\", REFUSED",
    "wrapper: line 3: log: Permission denied, OTHER"
  })
  void onlyARefusalOrNoContactMeansThatNothingWasQueued(String errors, Failure failure) {
    assertThat(new Qsub(host).classify(errors)).isEqualTo(failure);
  }
}
