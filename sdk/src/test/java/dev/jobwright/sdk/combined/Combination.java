package dev.jobwright.sdk.combined;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One feature of each dimension. */
record Combination(List<Feature> features) {
  /** These features, and the plainest one of every other dimension. */
  static Combination of(Feature... chosen) {
    List<Feature> wanted = List.of(chosen);
    return new Combination(
        Feature.dimensions().stream()
            .map(values -> values.stream().filter(wanted::contains).findAny().orElse(values.get(0)))
            .toList());
  }

  <T extends Feature> T get(Class<T> dimension) {
    return features.stream()
        .filter(dimension::isInstance)
        .map(dimension::cast)
        .findAny()
        .orElseThrow();
  }

  boolean has(Feature... anyOf) {
    return Stream.of(anyOf).anyMatch(features::contains);
  }

  boolean hasConflict() {
    return features.stream()
        .anyMatch(a -> features.stream().anyMatch(b -> Conflicts.between(a, b)));
  }

  Set<Set<Feature>> pairs() {
    Set<Set<Feature>> pairs = new HashSet<>();
    for (int i = 0; i < features.size(); i++) {
      for (Feature earlier : features.subList(0, i)) {
        pairs.add(Set.of(earlier, features.get(i)));
      }
    }
    return pairs;
  }

  /** Names the cluster and the features that are not the plainest. */
  @Override
  public String toString() {
    Combination plain = of();
    return features.stream()
        .filter(feature -> feature instanceof Cluster || !plain.has(feature))
        .map(Feature::label)
        .collect(joining(" "));
  }
}
