package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.SpecFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowChecksTest {
  private static List<String> check(String keys) {
    return check(
        SpecFiles.create().parseJob("job.yaml", "rows: [{id: a}, {id: b}, {id: c}]\n" + keys));
  }

  private static List<String> check(JobSpec job) {
    return Bash.create().check(job).stream().map(Object::toString).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shell: echo $id", "shell: 'echo \"id: ${id}.txt\"'"})
  void warnsOfShellCodeThatTakesAColumnForAVariable(String keys) {
    assertThat(check(keys)).singleElement().asString().contains("env: {id: \"${row.id}\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env: {id: '${row.id}'}\nshell: echo $id",
        "steps: [{env: {id: x}, shell: echo $id}]",
        "setup: [{shell: id=7}]\nshell: echo $id",
        "shell: for id in 1 2; do echo $id; done",
        "shell: while read -r name id; do echo $id; done <list",
        "shell: echo $idle \\$id",
      })
  void aVariableThatTheJobSetsIsLeftAlone(String keys) {
    assertThat(check(keys)).isEmpty();
  }

  @Test
  void aMistypedReferenceIsToldItsWholeName() {
    assertThat(check("command: [echo, $row.id]")).singleElement().asString().contains("${row.id}");
  }

  @Test
  void warnsOfAHeadingInAJavaString() {
    JobSpec job = JobSpec.builder("j").step(Step.of("echo", "${row.Sample Name}")).build();

    assertThat(check(job)).singleElement().asString().contains("${row.Sample Name} stays text");
  }

  @Test
  void saysWhenAThrottlesRangeMissesTheLastRows() {
    assertThat(check("command: a\narray: 0-1%1"))
        .singleElement()
        .asString()
        .contains("only the first 2 of 3 rows", "0-2%1");
    for (String chosen : List.of("0-2%1", "0-1", "1-1%1")) {
      assertThat(check("command: a\narray: " + chosen)).as(chosen).isEmpty();
    }
  }
}
