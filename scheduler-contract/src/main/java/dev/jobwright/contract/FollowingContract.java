package dev.jobwright.contract;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.CommandLog;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Reading logs from a position. All jobs are submitted at the start, and wait at their gates. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
public abstract class FollowingContract {
  private static final int EUROS = 6_000_000;

  private final SchedulerFixture fixture;
  private Transport host;
  private Gates gates;
  private Scheduler scheduler;
  private SubmittedJob talker;
  private SubmittedJob large;
  private SubmittedJob array;
  private SubmittedWorkflow flow;

  protected FollowingContract(SchedulerFixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void submitAllOnce() {
    if (scheduler != null) {
      return;
    }
    host = Transport.of(fixture.host());
    gates = new Gates(host);
    scheduler = fixture.client();
    String talk =
        String.join(
            "; ",
            "printf 'one \\342\\202'",
            gates.waitFor("second"),
            "printf '\\254 two\\n'",
            gates.waitFor("third"),
            "printf 'last, with no end'");
    talker = scheduler.submit(job("talker", talk).build());
    large =
        scheduler.submit(job("large", "yes € 2>&- | head -n " + EUROS + " | tr -d '\\n'").build());
    String task = "echo \"out $INDEX\"; echo \"err $INDEX\" >&2; " + gates.waitFor("tasks");
    array =
        scheduler.submit(
            job("array", task)
                .env("INDEX", Word.arrayIndex())
                .stderr(Word.text("errors-").append(Word.arrayIndex()))
                .array(ArraySpec.of(2, 5).withThrottle(1))
                .build());
    host.shell("echo", "echo stale >fixed.log").orThrow();
    flow =
        scheduler.submit(
            Workflow.builder("flow")
                .job(job("first", gates.waitFor("flow")).build())
                .job(job("second", "echo new").stdout(Word.text("fixed.log")).build(), "first")
                .build());
  }

  @AfterAll
  void cancelWhatIsLeft() throws Exception {
    if (flow != null) {
      flow.cancel();
      scheduler.cancel(List.of(talker.id(), large.id(), array.id()));
    }
    fixture.close();
  }

  @Test
  void aRunningJobIsFollowedAtOneCommandAPollAndByAnotherClient() throws Exception {
    LogTrail trail = new LogTrail(talker.id());
    trail.readUntil(scheduler, "one ");
    assertThat(trail.text()).isEqualTo("one ");

    // A scheduler may note some details of a start late, and each makes one look-up.
    Gates.until(() -> commands(() -> List.of(1, 2, 3).forEach(i -> trail.read(scheduler))) == 3);
    gates.open("second");
    int fewest = Integer.MAX_VALUE;
    while (trail.text().equals("one ")) {
      fewest = Math.min(fewest, commands(() -> trail.read(scheduler)));
    }
    fewest = Math.min(fewest, commands(() -> assertThat(trail.read(scheduler).isLast()).isFalse()));
    assertThat(fewest).isEqualTo(1);

    gates.open("third");
    trail.readAll(fixture.client());
    assertThat(trail.text()).isEqualTo("one € two\nlast, with no end");
    assertThat(trail.parts())
        .noneMatch(part -> part.startsOver() || part.isStderr() || part.task().isPresent());
  }

  @Test
  void aLogBeyond16MiBComesWholeInBoundedChunks() throws Exception {
    large.await(PATIENCE);
    long characters = 0;
    LogChunk chunk = LogChunk.builder(LogPosition.start()).hasMore(true).build();
    while (chunk.hasMore()) {
      chunk = scheduler.readLogs(large.id(), chunk.next());
      assertThat(chunk.text().length()).isLessThanOrEqualTo((4 << 20) / 3 + 1);
      assertThat(chunk.text().chars().allMatch(c -> c == '€')).isTrue();
      characters += chunk.text().length();
    }

    assertThat(characters).isEqualTo(EUROS);
    assertThat(chunk.isLast()).isTrue();
    LogPosition end = chunk.next();
    assertThatThrownBy(() -> scheduler.readLogs(talker.id(), end))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("not a position in the logs of " + talker.id());
  }

  @Test
  void tasksThatStartLaterAreFound() throws Exception {
    LogTrail trail = new LogTrail(array.id());
    trail.readUntil(scheduler, "err 2\n");
    assertThat(trail.text()).doesNotContain("5");

    gates.open("tasks");
    trail.readAll(scheduler);
    for (int index : List.of(2, 5)) {
      OptionalInt task = OptionalInt.of(index);
      assertThat(trail.text(part -> part.task().equals(task) && !part.isStderr()))
          .isEqualTo("out " + index + "\n");
      assertThat(trail.text(part -> part.task().equals(task) && part.isStderr()))
          .isEqualTo("err " + index + "\n");
    }
  }

  @Test
  void anEarlierJobsFileIsNotShownAndALogThatIsGoneIsAnError() throws Exception {
    SubmittedJob second = flow.job("second");
    LogTrail trail = new LogTrail(second.id());
    Gates.until(() -> flow.job("first").status().state() == JobState.RUNNING);
    assertThat(trail.read(scheduler).parts()).isEmpty();
    Gates.until(() -> commands(() -> trail.read(scheduler)) == 1);

    gates.open("flow");
    trail.readAll(scheduler);
    assertThat(trail.text()).isEqualTo("new\n");

    host.shell("rm", "rm fixed.log").orThrow();
    assertThatThrownBy(() -> scheduler.readLogs(second.id(), LogPosition.start()))
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse())
        .hasMessageContaining("fixed.log");
  }

  /** How many commands this thread runs on the host meanwhile. */
  private static int commands(Runnable action) {
    Logger logger = Logger.getLogger(CommandLog.NAME);
    Thread own = Thread.currentThread();
    AtomicInteger count = new AtomicInteger();
    logger.setLevel(Level.FINE);
    logger.setFilter(line -> count.addAndGet(own.equals(Thread.currentThread()) ? 1 : 0) < 0);
    try {
      action.run();
    } finally {
      logger.setFilter(null);
      logger.setLevel(null);
    }
    return count.get();
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }
}
