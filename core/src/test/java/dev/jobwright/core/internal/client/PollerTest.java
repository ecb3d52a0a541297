package dev.jobwright.core.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PollerTest {
  private static final JobId A = JobId.of("test", "a");
  private static final JobId B = JobId.of("test", "b");

  private final AtomicReference<Function<JobId, JobState>> states =
      new AtomicReference<>(id -> JobState.RUNNING);
  private final List<Set<JobId>> asked = new CopyOnWriteArrayList<>();
  private final Poller poller =
      new Poller(this::query, Duration.ofMillis(1), Duration.ofMillis(20));

  private Map<JobId, JobStatus> query(Collection<JobId> ids) {
    asked.add(Set.copyOf(ids));
    return ids.stream()
        .collect(
            Collectors.toMap(
                id -> id, id -> JobStatus.builder(id, states.get().apply(id)).build()));
  }

  private void awaitQueryAbout(JobId... ids) {
    asked.clear();
    TestBed.await("a query", () -> asked.contains(Set.of(ids)));
  }

  @Test
  void watchesShareOneQueryAndDropOutOfIt() throws Exception {
    CompletableFuture<?> a = poller.watch(List.of(A), status -> {});
    CompletableFuture<Map<JobId, JobStatus>> b = poller.watch(List.of(B), status -> {});
    awaitQueryAbout(A, B);

    a.cancel(false);
    awaitQueryAbout(B);

    states.set(id -> JobState.SUCCEEDED);
    assertThat(b.get(4, TimeUnit.MINUTES).get(B).succeeded()).isTrue();
  }

  @Test
  void aFailedQueryIsReportedOnceAndIsNotAnEnd() throws Exception {
    states.set(
        id -> {
          if (asked.size() <= 3) {
            throw new SchedulerException("down");
          }
          return asked.size() <= 6 ? JobState.HELD : JobState.FAILED;
        });
    List<String> heard = new CopyOnWriteArrayList<>();

    poller.watch(List.of(A), status -> heard.add(status.summary())).get(4, TimeUnit.MINUTES);

    assertThat(heard).containsExactly("unknown (down)", "held", "failed");
  }

  @Test
  void aListenerThatThrowsFailsOnlyItsOwnWatch() throws Exception {
    CompletableFuture<?> good = poller.watch(List.of(B), status -> {});
    CompletableFuture<?> bad =
        poller.watch(
            List.of(A),
            status -> {
              throw new IllegalStateException("mine");
            });

    assertThatThrownBy(() -> bad.get(4, TimeUnit.MINUTES)).hasRootCauseMessage("mine");
    states.set(id -> JobState.SUCCEEDED);
    assertThat(good.get(4, TimeUnit.MINUTES)).isNotNull();
  }

  @Test
  void whatIsChainedToAFutureMayWaitForAnotherJob() throws Exception {
    CompletableFuture<?> both =
        poller
            .watch(List.of(A), status -> {})
            .thenApply(a -> poller.watch(List.of(B), status -> {}).join());

    states.set(id -> JobState.SUCCEEDED);

    assertThat(both.get(4, TimeUnit.MINUTES)).isNotNull();
  }

  @Test
  void pausesGrowUpToTheLongest() {
    Poller cluster = Poller.forCluster(this::query);

    assertThat(Stream.iterate(1_000_000_000L, cluster::longer).limit(100).distinct())
        .isSorted()
        .hasSize(20)
        .endsWith(Duration.ofSeconds(30).toNanos());
  }
}
