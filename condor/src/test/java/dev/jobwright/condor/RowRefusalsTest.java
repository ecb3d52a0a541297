package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A refusal of a row's value names the row, the value and the cause. */
class RowRefusalsTest {
  static Stream<Arguments> values() {
    return Stream.of(
        arguments("", "in row 2, \"\" is empty"),
        arguments("it's", "in row 2, \"it's\" has a quote (')"),
        arguments("a$b", "in row 2, \"a$b\" has the character \"$\""),
        arguments("a\nb", "in row 2, \"a\\nb\" has a line break"),
        arguments("#1", "in row 2, \"#1\" begins with #"),
        arguments(" a", "in row 2, \" a\" begins with a blank"),
        arguments("a b ", "in row 2, \"a b \" ends with a blank"),
        arguments("a,b", "in row 2, HTCondor cannot move \"a,b\", which has a comma"),
        arguments(
            "../a",
            "in row 2, a path with .. would lead out of the job's scratch folder: \"../a\""));
  }

  @ParameterizedTest
  @MethodSource("values")
  void ofAnInput(String value, String message) {
    assertRefused(
        job()
            .rows(Stream.of("doesn't run", "plain", value).map(cell -> Map.of("a", cell)).toList())
            .array(ArraySpec.range(1, 2)),
        message);
  }

  @Test
  void ofASecondColumnWithBlanks() {
    assertRefused(
        job()
            .inputFile(Word.row("b"))
            .rows(List.of(Map.of("a", "x y", "b", "z"), Map.of("a", "x", "b", "v w"))),
        "column b: in row 1, \"v w\" has a blank or comma, which only one column may have, and a"
            + " has");
  }

  private static JobSpec.Builder job() {
    return JobSpec.builder("job").step(Step.of("true")).inputFile(Word.row("a"));
  }

  private static void assertRefused(JobSpec.Builder job, String message) {
    assertThatThrownBy(() -> Condor.create().render(job.build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(message);
  }
}
