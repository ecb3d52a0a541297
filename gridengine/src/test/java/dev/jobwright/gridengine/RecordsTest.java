package dev.jobwright.gridengine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.JobQueue;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.recorded.RecordedControl;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.gridengine.internal.render.GridEngineSubmission;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Core's recorder, gate and client, with the test in the place of a scheduler without history. */
class RecordsTest {
  /** Keeps each script under its number, which counts from 1. */
  private static final String COMMANDS =
      """
      qsub() { echo >>"$SPOOL/count"; local n=$(wc -l <"$SPOOL/count"); cp "${@: -1}" "$SPOOL/$n"; echo $n; }
      qrls() { :; }
      qstat() { :; }
      """;

  @TempDir private Path root;

  private final StubQueue queue = new StubQueue();

  @BeforeEach
  void makeFolders() throws IOException {
    Files.createDirectories(directory());
    Files.createDirectories(root.resolve("spool"));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 99, 100})
  void theClientSeesTheTrueStatusAndTheSchedulerNoSpecialOne(int code) {
    submit(job("one", "exit " + code));

    assertThat(start(1).status()).isEqualTo(code == 3 ? 3 : 1);
    assertThat(status("1").state()).isEqualTo(JobState.FAILED);
    assertThat(status("1").exitCode()).hasValue(code);
  }

  @Test
  void theScriptKeepsItsVariablesAndItsLogsAreFoundByAnyName() {
    JobSpec.Builder job =
        job("one", "echo \"$status $record\"; echo no >&2")
            .stdout(Word.text("a\nb%0A"))
            .stderr(Word.text("c:d"));
    submit(job);
    start(1, "status=s", "record=r").succeeded();

    assertThat(control().logs(id("1")))
        .extracting(LogFile::path)
        .map(path -> Processes.read(Path.of(path)))
        .containsExactly("s r\n", "no\n");
  }

  @Test
  void tasksAreKnownByTheirIndicesAndWaitForTheirOwnRows() {
    ArraySpec indices = ArraySpec.of(0, 4, 5);
    submit(
        Workflow.builder("rows")
            .job(job("a", "[ $I != 4 ]").env("I", Word.arrayIndex()).array(indices).build())
            .job(job("b", "true").array(indices).build(), After.success("a").each())
            .job(job("c", "true").array(indices).build(), After.failure("a").each())
            .job(job("d", "true").build(), "a")
            .job(job("e", "true").build(), After.failure("d"))
            .build());
    for (int number = 1; number <= 3; number++) {
      for (int task = 1; task <= 3; task++) {
        start(number, "SGE_TASK_ID=" + task);
      }
    }
    start(4);
    start(5);

    assertThat(status("1_4").state()).isEqualTo(JobState.FAILED);
    assertThat(status("2").tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SUCCEEDED, JobState.SKIPPED, JobState.SUCCEEDED);
    assertThat(status("3").tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SKIPPED, JobState.SUCCEEDED, JobState.SKIPPED);
    assertThat(status("4").reason()).contains("\"a\" did not succeed");
    assertThat(status("5").state()).isEqualTo(JobState.SUCCEEDED);
    assertThat(control().logs(id("4"))).isEmpty();
  }

  @Test
  void aParentThatNeverRanHasFailedAndItsAbsenceIsNotYetBelieved() {
    submit(
        Workflow.builder("two")
            .job(job("a", "true").build())
            .job(job("b", "true").build(), "a")
            .build());
    start(2);

    assertThat(status("2").state()).isEqualTo(JobState.SKIPPED);
    assertThat(status("1").state()).isEqualTo(JobState.CANCELLED);
    assertThat(control().restsOnAbsence(status("1"))).isTrue();
  }

  @Test
  void aCancelledJobDoesNotRunEvenIfTheSchedulerStartsIt() {
    submit(job("one", "touch ran"));
    queue.list("1", JobState.PENDING);
    control().cancel(List.of(id("1")));
    start(1);

    assertThat(directory().resolve("ran")).doesNotExist();
    assertThat(status("1").state()).isEqualTo(JobState.CANCELLED);
    assertThat(control().restsOnAbsence(status("1"))).isFalse();
  }

  @Test
  void aCancelThatFailsLeavesTheJobAsItWas() {
    submit(job("one", "true"));
    queue.list("1", JobState.PENDING);
    queue.isDown = true;

    assertThatThrownBy(() -> control().cancel(List.of(id("1")))).hasMessage("down");
    assertThat(status("1").state()).isEqualTo(JobState.PENDING);
    start(1).succeeded();
  }

  /** The step kills the recorder, once that has noted that the limit is near. */
  @Test
  void aKilledJobHasTimedOutOnlyIfItReachedItsLimit() {
    String kill = "kill -KILL $(ps -o ppid= -p $$)";
    String atLimit =
        "until grep -qs ^limit .jobwright/*/0-*.record/task.job; do sleep 0.05; done; ";
    submit(
        Workflow.builder("two")
            .job(job("late", atLimit + kill).timeLimit(Duration.ofSeconds(2)).build())
            .job(job("early", kill).timeLimit(Duration.ofHours(1)).build())
            .build());
    start(1);
    start(2);

    assertThat(status("1").state()).isEqualTo(JobState.TIMED_OUT);
    assertThat(status("2").state()).isEqualTo(JobState.LOST);
  }

  @Test
  void aJobThatIsToldToStopHasNotSucceededWhateverItsStatus() {
    submit(job("one", "kill -TERM $(ps -o ppid= -p $$)"));

    assertThat(start(1).status()).isEqualTo(143);
    assertThat(status("1").state()).isEqualTo(JobState.FAILED);
  }

  @Test
  void aJobThatCannotWriteItsRecordDoesNotRun() {
    submit(job("one", "touch ran"));
    Outcome outcome = start(1, "SGE_O_WORKDIR=" + root);

    assertThat(outcome.err()).contains("The job did not run");
    assertThat(root.resolve("ran")).doesNotExist();
  }

  @Test
  void withoutItsLinkARecordIsFoundOnlyFromItsOwnDirectory() throws IOException {
    Files.writeString(root.resolve("state"), "not a folder");
    assertThat(submit(job("one", "true")).err()).contains("only from this directory");
    start(1);

    assertThat(status("1").state()).isEqualTo(JobState.LOST);
    assertThat(controlIn(directory()).status(List.of(id("1"))).values())
        .allMatch(JobStatus::succeeded);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.2", "1-2_3", "3-1", "1,", "1-99999", "$(id)"})
  void refusesIdsOfOtherForms(String value) {
    assertThatThrownBy(() -> status(value)).isInstanceOf(RefusedException.class);
  }

  private Path directory() {
    return root.resolve("it's a, $b");
  }

  private Outcome submit(JobSpec.Builder job) {
    return submit(Workflow.builder("one").job(job.build()).build());
  }

  private Outcome submit(Workflow workflow) {
    String script = GridEngine.create().render(workflow).files().get(0).text();
    Outcome outcome =
        Processes.run(
            directory(),
            Map.of("SPOOL", root + "/spool", "XDG_STATE_HOME", root + "/state"),
            COMMANDS + script,
            List.of("bash"));
    outcome.succeeded();
    return outcome;
  }

  private Outcome start(int number, String... variables) {
    List<String> command =
        new ArrayList<>(List.of("env", "JOB_ID=" + number, "SGE_O_WORKDIR=" + directory()));
    command.addAll(List.of(variables));
    command.addAll(List.of("bash", root + "/spool/" + number));
    return Processes.run(root, Map.of(), "", command);
  }

  private JobStatus status(String value) {
    return Objects.requireNonNull(control().status(List.of(id(value))).get(id(value)));
  }

  /** A client in another directory. */
  private RecordedControl control() {
    return controlIn(root);
  }

  private RecordedControl controlIn(Path directory) {
    Transport host = Transport.here().through(List.of("env", "XDG_STATE_HOME=" + root + "/state"));
    return new RecordedControl(host.in(directory.toString()), GridEngineSubmission.RECORDER, queue);
  }

  private static JobId id(String value) {
    return JobId.of("gridengine", value);
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }

  private static final class StubQueue implements JobQueue {
    private final Map<NativeId, JobStatus> listed = new HashMap<>();
    private boolean isDown;

    void list(String number, JobState state) {
      listed.put(NativeId.of(number), NativeId.of(number).status(state).build());
    }

    @Override
    public String scheduler() {
      return "gridengine";
    }

    @Override
    public Map<NativeId, JobStatus> listed(Collection<String> numbers) {
      return listed;
    }

    @Override
    public Map<NativeId, JobStatus> history(Map<String, Instant> queued) {
      return Map.of();
    }

    @Override
    public void cancel(List<NativeId> ids) {
      if (isDown) {
        throw new SchedulerException("down");
      }
      ids.forEach(listed::remove);
    }

    @Override
    public void hold(List<NativeId> ids) {}

    @Override
    public void release(List<NativeId> ids) {}

    @Override
    public Map<String, String> own() {
      return Map.of();
    }

    @Override
    public String stateFunction(List<String> numbers) {
      return "";
    }
  }
}
