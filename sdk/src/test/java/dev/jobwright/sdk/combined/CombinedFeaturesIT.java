package dev.jobwright.sdk.combined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.combined.Verdict.Kind;
import dev.jobwright.testsupport.TestBed;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Generated jobs on the real schedulers. Each is right, or was refused or warned of.
 *
 * <p>{@code jobwright.seed} chooses the jobs. {@code jobwright.jobs} is their number, by default
 * that of the pairwise set. {@code jobwright.only} lists the numbers of the only ones to run, and
 * {@code jobwright.cluster} keeps those of one scheduler.
 */
class CombinedFeaturesIT {
  /** The jobs that wait share one query for each scheduler. */
  private static final int AT_ONCE = 12;

  private final long seed = Long.getLong("jobwright.seed", 1);
  private final Generator generator = new Generator(seed);

  @Test
  void everyJobIsRightOrRefusedOrWarnedOf() throws InterruptedException, ExecutionException {
    Runner runner = new Runner(TestBed.open());
    List<Integer> numbers = numbers();
    Map<Kind, List<Integer>> jobs = new EnumMap<>(Kind.class);
    Stream.of(Kind.values()).forEach(kind -> jobs.put(kind, new ArrayList<>()));

    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<Future<Kind>> ends =
          numbers.stream().map(n -> threads.submit(() -> run(runner, n))).toList();
      for (int i = 0; i < numbers.size(); i++) {
        jobs.get(ends.get(i).get()).add(numbers.get(i));
      }
    } finally {
      threads.shutdownNow();
    }

    long refusedWithoutConflict =
        jobs.get(Kind.REFUSED).stream()
            .filter(n -> !generator.trial(n).combination().hasConflict())
            .count();
    System.out.printf(
        "Seed %d, %d jobs: %d right, %d refused (%d of them for a known conflict), %d warned of, %d"
            + " wrong%n",
        seed,
        numbers.size(),
        jobs.get(Kind.RIGHT).size(),
        jobs.get(Kind.REFUSED).size(),
        jobs.get(Kind.REFUSED).size() - refusedWithoutConflict,
        jobs.get(Kind.WARNED).size(),
        jobs.get(Kind.WRONG).size());
    assertThat(jobs.get(Kind.WRONG))
        .as("the wrong jobs of seed %d, described above", seed)
        .isEmpty();
    assertThat(refusedWithoutConflict)
        .as("other refusals")
        .isLessThanOrEqualTo(5 + numbers.size() / 10);
  }

  private List<Integer> numbers() {
    String only = System.getProperty("jobwright.only", "");
    int count = Integer.getInteger("jobwright.jobs", generator.pairwise().size());
    String cluster = System.getProperty("jobwright.cluster", ".*");
    return only.isEmpty()
        ? IntStream.range(0, count)
            .filter(number -> generator.trial(number).cluster().id.matches(cluster))
            .boxed()
            .toList()
        : Stream.of(only.split(",", -1)).map(Integer::valueOf).toList();
  }

  private Kind run(Runner runner, int number) throws InterruptedException {
    Trial trial = generator.trial(number);
    Verdict verdict;
    try {
      verdict = runner.run(trial);
    } catch (RuntimeException e) {
      verdict = new Verdict(Kind.WRONG, e + "\n");
    }
    if (verdict.kind() == Kind.WRONG) {
      verdict = verdict.with(SpecFiles.toYaml(trial.job()) + commandToRepeat(number));
    }
    if (verdict.kind() != Kind.RIGHT) {
      System.out.printf(
          "== %s job %d: %s%n%s", verdict.kind(), number, trial.combination(), verdict.reason());
    }
    return verdict.kind();
  }

  private String commandToRepeat(int number) {
    return "To repeat it: testbed/testbed test -pl sdk -am -Dit.test=%s -Djobwright.seed=%d -Djobwright.only=%d%n"
        .formatted(getClass().getSimpleName(), seed, number);
  }
}
