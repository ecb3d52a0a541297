package dev.jobwright.gridengine.internal.directive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.gridengine.internal.directive.DirectiveReader.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class DirectiveReaderTest {
  @Test
  void readsTheFirstColumnOfAnyLineUpToAHash() {
    String script =
        "#!/bin/sh\n #$ -V\n#$-pe smp 4 -cwd # two\ndate\n#$ -o \"a b#c\"\r\n#$ hello -N";
    assertThat(DirectiveReader.read(script))
        .containsExactly(
            new Line(3, List.of(Option.of("pe", "smp", "4"), Option.of("cwd")), List.of()),
            new Line(5, List.of(Option.of("o", "a b")), List.of()),
            new Line(6, List.of(), List.of("hello", "-N")));
  }

  @Test
  void softHoldsUntilHardOrTheLinesEnd() {
    assertThat(DirectiveReader.read("#$ -soft -l a=1 -hard -l b=1 -soft -q q\n#$ -l c=1"))
        .flatExtracting(Line::options)
        .extracting(Option::text)
        .containsExactly("-soft -l a=1", "-l b=1", "-soft -q q", "-l c=1");
  }

  @Test
  void aValueMayBeginWithADash() {
    assertThat(DirectiveReader.options("-p -100 -binding env linear:2"))
        .containsExactly(Option.of("p", "-100"), Option.of("binding", "env", "linear:2"));
  }
}
