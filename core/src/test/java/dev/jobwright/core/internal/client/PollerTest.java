package dev.jobwright.core.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.internal.host.Pauses;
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
import java.util.function.Consumer;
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
  private final Poller poller = new Poller(new Pauses(Duration.ofMillis(1), Duration.ofMillis(20)));

  private Map<JobId, JobStatus> query(Collection<JobId> ids) {
    asked.add(Set.copyOf(ids));
    return ids.stream()
        .collect(
            Collectors.toMap(
                id -> id, id -> JobStatus.builder(id, states.get().apply(id)).build()));
  }

  private CompletableFuture<Map<JobId, JobStatus>> watch(
      List<JobId> ids, Consumer<JobStatus> listener) {
    Watch watch = new Watch(ids, this::query, status -> status, listener);
    poller.add(watch);
    return watch.end;
  }

  private void awaitQueryAbout(JobId... ids) {
    asked.clear();
    TestBed.await("a query", () -> asked.contains(Set.of(ids)));
  }

  @Test
  void watchesShareOneQueryAndDropOutOfIt() throws Exception {
    CompletableFuture<?> a = watch(List.of(A), status -> {});
    CompletableFuture<Map<JobId, JobStatus>> b = watch(List.of(B), status -> {});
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

    watch(List.of(A), status -> heard.add(status.summary())).get(4, TimeUnit.MINUTES);

    assertThat(heard).containsExactly("unknown (down)", "held", "failed");
  }

  @Test
  void aListenerThatThrowsFailsOnlyItsOwnWatch() throws Exception {
    CompletableFuture<?> good = watch(List.of(B), status -> {});
    CompletableFuture<?> bad =
        watch(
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
        watch(List.of(A), status -> {}).thenApply(a -> watch(List.of(B), status -> {}).join());

    states.set(id -> JobState.SUCCEEDED);

    assertThat(both.get(4, TimeUnit.MINUTES)).isNotNull();
  }

  @Test
  void aListenerThatBlocksStallsOnlyItsOwnWatch() throws Exception {
    CompletableFuture<Void> gate = new CompletableFuture<>();
    List<JobState> heard = new CopyOnWriteArrayList<>();
    CompletableFuture<?> slow =
        watch(
            List.of(A),
            status -> {
              heard.add(status.state());
              gate.join();
            });
    TestBed.await("the listener", () -> !heard.isEmpty());
    states.set(id -> JobState.SUCCEEDED);

    assertThat(watch(List.of(B), status -> {}).get(4, TimeUnit.MINUTES)).isNotNull();
    assertThat(slow).isNotDone();
    gate.complete(null);
    slow.get(4, TimeUnit.MINUTES);
    assertThat(heard).containsExactly(JobState.RUNNING, JobState.SUCCEEDED);
  }

  @Test
  void aPermanentFailureEndsOnlyTheWatchThatCausesIt() throws Exception {
    CompletableFuture<?> good = watch(List.of(B), status -> {});
    states.set(
        id -> {
          if (id.equals(A)) {
            throw SchedulerException.permanent("no such cluster");
          }
          return JobState.RUNNING;
        });

    assertThatThrownBy(() -> watch(List.of(A), status -> {}).get(4, TimeUnit.MINUTES))
        .hasRootCauseMessage("no such cluster");
    states.set(id -> JobState.SUCCEEDED);
    assertThat(good.get(4, TimeUnit.MINUTES)).isNotNull();
  }

  @Test
  void pausesGrowUpToTheLongest() {
    assertThat(
            Stream.iterate(Pauses.CLUSTER.shortest(), Pauses.CLUSTER::after).limit(100).distinct())
        .isSorted()
        .hasSize(20)
        .endsWith(Duration.ofSeconds(30));
  }
}
