package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * What every {@link Scheduler#usage} must tell of jobs that really use CPU time and memory. They
 * are all submitted at the start, so that the waits for them overlap. The nodes need Perl. A time
 * limit is left to {@link SchedulerContract}, which waits for one anyway.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
public abstract class UsageContract {
  /** Holds so many mebibytes, burns so many seconds of CPU time, and then sleeps. */
  public static final String WORK =
      "perl -e '$x = q(a); $x x= shift() << 20; $cpu = shift;"
          + " do { $i++ for 1 .. 1e5 } while (times)[0] < $cpu; sleep shift' ";

  protected final SchedulerFixture fixture;
  private final int sampledSeconds;

  private Scheduler scheduler;
  private Instant before;
  private SubmittedJob running;
  private SubmittedJob worker;
  private SubmittedJob array;
  private SubmittedJob killed;
  private SubmittedWorkflow chain;

  /** A job that lasts {@code sampledSeconds} is measured often enough for a suggestion. */
  protected UsageContract(SchedulerFixture fixture, int sampledSeconds) {
    this.fixture = fixture;
    this.sampledSeconds = sampledSeconds;
  }

  protected static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }

  /** Submits the jobs of a subclass's own tests. */
  protected void submitMore(Scheduler client) {}

  /** The usage of a job that has ended so, as another process would get it. */
  protected Usage after(SubmittedJob job, JobState state) throws Exception {
    assertThat(job.await(SchedulerContract.PATIENCE).state()).isEqualTo(state);
    return fixture.client().usage(job.id());
  }

  protected static Optional<Long> suggestedMebibytes(Usage usage) {
    return usage
        .suggestion()
        .flatMap(Resources::memory)
        .flatMap(MemoryRequest::amount)
        .map(Memory::toMebibytes);
  }

  protected static Optional<Duration> suggestedTime(Usage usage) {
    return usage.suggestion().flatMap(Resources::timeLimit).flatMap(limit -> limit.duration());
  }

  protected static long peakMebibytes(Usage usage) {
    return usage.peakMemory().orElseThrow().toMebibytes();
  }

  /** Not a BeforeAll, so that each test is reported as skipped if the scheduler is missing. */
  @BeforeEach
  void submitAllOnce() {
    if (scheduler != null) {
      return;
    }
    scheduler = fixture.client();
    before = Instant.now().minusSeconds(2);
    worker =
        scheduler.submit(
            job("worker", WORK + "100 3 " + sampledSeconds)
                .cpusPerTask(2)
                .memory(MemoryRequest.perCpu(Memory.parse("1G")))
                .timeLimit(Duration.ofHours(1))
                .build());
    array =
        scheduler.submit(
            job("array", WORK + "$((INDEX * 40)) 0 " + sampledSeconds)
                .env("INDEX", Word.arrayIndex())
                .array(ArraySpec.of(1, 4))
                .memory(Memory.parse("1G"))
                .build());
    killed = scheduler.submit(job("killed", "kill -KILL $$").memory(Memory.parse("1G")).build());
    chain =
        scheduler.submit(
            Workflow.builder("chain")
                .job(job("first", "exit 1").build())
                .job(job("second", "true").build(), "first")
                .build());
    running =
        scheduler.submit(job("running", WORK + "50 0 600").memory(Memory.parse("1G")).build());
    submitMore(scheduler);
  }

  @AfterAll
  void close() throws Exception {
    if (running != null) {
      running.cancel();
    }
    fixture.close();
  }

  @Test
  void measuresWhatAJobHasUsed() throws Exception {
    Usage usage = after(worker, JobState.SUCCEEDED);

    assertThat(usage.id()).isEqualTo(worker.id());
    assertThat(usage.submitted().orElseThrow()).isBetween(before, usage.started().orElseThrow());
    assertThat(usage.ended().orElseThrow()).isBefore(Instant.now());
    assertThat(usage.elapsed().orElseThrow())
        .isGreaterThanOrEqualTo(Duration.ofSeconds(sampledSeconds + 2))
        .isCloseTo(
            Duration.between(usage.started().orElseThrow(), usage.ended().orElseThrow()),
            Duration.ofSeconds(1));
    assertThat(usage.nodes()).singleElement().asString().matches("[\\w.-]+");
    assertThat(usage.cpuTime().orElseThrow())
        .isBetween(
            Duration.ofSeconds(2), usage.elapsed().orElseThrow().minusSeconds(sampledSeconds - 2));
    assertThat(peakMebibytes(usage)).isBetween(100L, 140L);
    assertThat(usage.cause()).isEmpty();
    assertThat(usage.tasks()).isEmpty();
  }

  @Test
  void suggestsASmallerRequestThatAJobCanTake() throws Exception {
    Usage usage = after(worker, JobState.SUCCEEDED);

    assertThat(suggestedMebibytes(usage)).contains(192L);
    assertThat(suggestedTime(usage).orElseThrow())
        .isBetween(usage.elapsed().orElseThrow(), Duration.ofMinutes(15));
    JobSpec again = job("again", "true").resources(usage.suggestion().orElseThrow()).build();
    assertThat(scheduler.dryRun(again)).noneMatch(finding -> finding.isError());
  }

  @Test
  void measuresEachTaskAndSuggestsWhatFitsAll() throws Exception {
    Usage usage = after(array, JobState.SUCCEEDED);

    assertThat(usage.tasks()).containsOnlyKeys(1, 4);
    Usage small = usage.tasks().get(1);
    Usage large = usage.tasks().get(4);
    assertThat(peakMebibytes(small)).isBetween(40L, 80L);
    assertThat(peakMebibytes(large)).isBetween(160L, 200L);
    assertThat(usage.peakMemory()).isEqualTo(large.peakMemory());
    assertThat(suggestedMebibytes(usage)).contains(256L);
    assertThat(large.id()).isEqualTo(array.status().tasks().get(4).id());
    assertThat(scheduler.usage(small.id())).isEqualTo(small);
  }

  @Test
  void aSignalIsNoCause() throws Exception {
    Usage usage = after(killed, JobState.FAILED);

    assertThat(usage.ended()).isPresent();
    assertThat(usage.cause()).isEmpty();
    assertThat(usage.suggestion()).isEmpty();
  }

  @Test
  void aJobThatNeverRanHasUsedNothing() throws Exception {
    assertThat(after(chain.job("first"), JobState.FAILED).started()).isPresent();
    assertUnused(after(chain.job("second"), JobState.SKIPPED));

    SubmittedJob waiting = fixture.submitToWait(scheduler, job("waiting", "true").build());
    Usage usage = scheduler.usage(waiting.id());
    waiting.cancel();

    assertUnused(usage);
    assertThat(usage.submitted().orElseThrow()).isAfter(before);
    assertThat(usage.ended()).isEmpty();
    assertUnused(after(waiting, JobState.CANCELLED));
  }

  @Test
  void aRunningJobHasNoEnd() throws Exception {
    try {
      Instant deadline = Instant.now().plus(SchedulerContract.PATIENCE);
      Usage usage = scheduler.usage(running.id());
      while (usage.peakMemory().map(Memory::toMebibytes).orElse(0L) < 50) {
        assertThat(Instant.now()).isBefore(deadline);
        Thread.sleep(1000);
        usage = scheduler.usage(running.id());
      }

      assertThat(usage.elapsed().orElseThrow())
          .isPositive()
          .isLessThan(
              Duration.between(usage.started().orElseThrow(), Instant.now()).plusSeconds(2));
      assertThat(usage.nodes()).hasSize(1);
      assertThat(usage.ended()).isEmpty();
      assertThat(usage.suggestion()).isEmpty();
    } finally {
      running.cancel();
    }
    assertThat(after(running, JobState.CANCELLED).cause()).isEmpty();
  }

  @Test
  void knowsNothingOfAJobThatDoesNotExist() {
    JobId none = JobId.of(worker.id().scheduler(), "9999999");

    assertThat(scheduler.usage(none)).isEqualTo(Usage.builder(none).build());
    assertThatThrownBy(() -> scheduler.usage(JobId.of("other", "1")))
        .isInstanceOf(RefusedException.class);
  }

  private static void assertUnused(Usage usage) {
    assertThat(usage.started()).isEmpty();
    assertThat(usage.elapsed()).isEmpty();
    assertThat(usage.nodes()).isEmpty();
    assertThat(usage.cpuTime()).isEmpty();
    assertThat(usage.peakMemory()).isEmpty();
    assertThat(usage.cause()).isEmpty();
    assertThat(usage.suggestion()).isEmpty();
  }
}
