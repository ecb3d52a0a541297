package dev.jobwright.sdk.combined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.AwkwardText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private static final Generator GENERATOR = new Generator(1);

  @Test
  void everyPairIsInAJobThatNoOtherConflictSpoils() {
    Set<Set<Feature>> covered = new HashSet<>();
    for (Combination job : GENERATOR.pairwise()) {
      List<Set<Feature>> conflicts = job.pairs().stream().filter(GeneratorTest::conflicts).toList();
      covered.addAll(conflicts.isEmpty() ? job.pairs() : conflicts);
    }

    List<Feature> all = Feature.dimensions().stream().flatMap(List::stream).toList();
    for (Feature one : all) {
      for (Feature other : all) {
        if (one.getClass() != other.getClass()) {
          assertThat(covered.contains(Set.of(one, other)))
              .as("%s with %s", one.label(), other.label())
              .isTrue();
        }
      }
    }
  }

  @Test
  void aJobDependsOnlyOnTheSeedAndItsNumber() {
    Generator again = new Generator(1);

    for (int number : List.of(300, 3)) {
      assertThat(again.trial(number))
          .isEqualTo(GENERATOR.trial(number))
          .isNotEqualTo(new Generator(2).trial(number));
    }
  }

  @Test
  void everyAwkwardTextIsOfSomeKind() {
    assertThat(Stream.of(Text.values()).flatMap(Text::samples)).containsAll(AwkwardText.SAMPLES);
  }

  private static boolean conflicts(Set<Feature> pair) {
    List<Feature> both = List.copyOf(pair);
    return Conflicts.between(both.get(0), both.get(1));
  }
}
