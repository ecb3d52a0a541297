package dev.jobwright.sdk.combined;

import dev.jobwright.sdk.combined.Feature.Engine;
import dev.jobwright.sdk.combined.Feature.Gpus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * A seed's endless series of jobs. The first ones cover every pair of features, and the rest are
 * random. A job depends only on the seed and its number.
 */
final class Generator {
  private static final List<List<Feature>> DIMENSIONS = Feature.dimensions();

  /** Each job of the pairwise set is the best of this many. */
  private static final int CANDIDATES = 20;

  private final long seed;
  private final List<Combination> pairwise;

  Generator(long seed) {
    this.seed = seed;
    this.pairwise = coverPairs(random(-1));
  }

  /** The combinations of the first jobs. */
  List<Combination> pairwise() {
    return pairwise;
  }

  Trial trial(int number) {
    Random random = random(number);
    Combination combination =
        number < pairwise.size() ? pairwise.get(number) : complete(Set.of(), Set.of(), random);
    return new TrialBuilder(combination, random).build("job" + number);
  }

  private Random random(int number) {
    // Random's first values hardly differ between neighbouring seeds.
    return new Random(new SplittableRandom(seed * 1_000_003 + number).nextLong());
  }

  private static List<Combination> coverPairs(Random random) {
    List<Combination> conflicts = new ArrayList<>();
    Set<Set<Feature>> open = new LinkedHashSet<>();
    for (int i = 0; i < DIMENSIONS.size(); i++) {
      for (Feature one : DIMENSIONS.get(i)) {
        for (Feature other : DIMENSIONS.stream().limit(i).flatMap(List::stream).toList()) {
          if (Conflicts.between(one, other)) {
            conflicts.add(alone(one, other));
          } else {
            open.add(Set.of(one, other));
          }
        }
      }
    }
    List<Combination> jobs = new ArrayList<>();
    while (!open.isEmpty()) {
      Combination best =
          Stream.generate(() -> complete(open.iterator().next(), open, random))
              .limit(CANDIDATES)
              .max(
                  Comparator.comparingLong(
                      job -> job.pairs().stream().filter(open::contains).count()))
              .orElseThrow();
      open.removeAll(best.pairs());
      jobs.add(best);
    }
    jobs.addAll(conflicts);
    return List.copyOf(jobs);
  }

  /** The plainest job in which these two features take effect. */
  private static Combination alone(Feature one, Feature other) {
    List<Feature> features = new ArrayList<>(List.of(one, other));
    for (Feature needed : List.of(Cluster.SLURM, Engine.PODMAN, Gpus.PER_NODE)) {
      Feature plain = Combination.of().get(needed.getClass());
      boolean free = features.stream().noneMatch(needed.getClass()::isInstance);
      if (free && (Conflicts.between(plain, one) || Conflicts.between(plain, other))) {
        features.add(needed);
      }
    }
    return Combination.of(features.toArray(Feature[]::new));
  }

  /** Adds the other dimensions without a conflict, each with the value that has most open pairs. */
  private static Combination complete(Set<Feature> start, Set<Set<Feature>> open, Random random) {
    while (true) {
      List<Feature> chosen = new ArrayList<>(start);
      for (List<Feature> values : shuffled(DIMENSIONS, random)) {
        if (Collections.disjoint(values, start)) {
          ToLongFunction<Feature> gain =
              value -> chosen.stream().filter(other -> open.contains(Set.of(value, other))).count();
          shuffled(values, random).stream()
              .filter(value -> chosen.stream().noneMatch(other -> Conflicts.between(value, other)))
              .max(Comparator.comparingLong(gain))
              .ifPresent(chosen::add);
        }
      }
      if (chosen.size() == DIMENSIONS.size()) {
        return Combination.of(chosen.toArray(Feature[]::new));
      }
    }
  }

  private static <T> List<T> shuffled(List<T> values, Random random) {
    List<T> copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }
}
