package dev.jobwright.jackson;

import static dev.jobwright.jackson.Mappers.JSON;
import static dev.jobwright.jackson.Mappers.YAML;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakesTest {
  record Config(
      List<JobSpec> jobs,
      JobSpec job,
      Workflow flow,
      Site site,
      Step step,
      Memory size,
      JobStatus status,
      Usage usage,
      Diagnostic note,
      Map<JobId, String> names) {}

  private static MismatchedInputException mistake(ObjectMapper mapper, String text) {
    return catchThrowableOfType(
        MismatchedInputException.class, () -> mapper.readValue(text, Config.class));
  }

  private static String path(JsonMappingException mistake) {
    return mistake.getPath().stream()
        .map(step -> step.getFieldName() == null ? "" + step.getIndex() : step.getFieldName())
        .collect(Collectors.joining("/"));
  }

  @Test
  void allMistakesComeWithThePathAndLineOfTheFirst() {
    MismatchedInputException mistake =
        mistake(
            YAML,
            """
            jobs:
              - command: ls
              - command: ls
                resources:
                  memory: 16
                retrys: 2
            size: 1G
            """);

    assertThat(path(mistake)).isEqualTo("jobs/1/resources/memory");
    assertThat(mistake.getLocation().getLineNr()).isEqualTo(5);
    assertThat(mistake.getTargetType()).isEqualTo(JobSpec.class);
    assertThat(mistake).hasMessageContainingAll("write 16M or 16G", "did you mean retries?");
    assertThat(((RefusedException) mistake.getCause()).errors())
        .extracting(Diagnostic::code)
        .containsExactly("ambiguous-value", "unknown-key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          job: {command: [a, '${oops'] }                     | job/command/1        | is not closed
          job: {command: a, env: {a.b: c}}                   | job/env/a.b          | variable
          job: {command: a, command: b}                      | job                  | given again
          job: {command: a, rows: {from: a.csv}}             | job/rows/from        | no other file
          job: {command: '${params.x}'}                      | job/command          | has no value
          job: {command: a, version: 2}                      | job/version          | newer
          job: {kind: site, partial: true}                   | job                  | of kind site
          job: [a]                                           | job                  | keys of a job
          job: ''                                            | job                  | keys of a job
          flow: {jobs: [{name: a, after: b, command: c}]}    | flow/jobs/0/after    | no job
          site: {queues: [{name: a, maxTime: soon}]}         | site/queues/0/maxTime | soon
          step: {shell: ! test -f x}                         | step/shell           | begins with !
          step: {shell: !!binary YQ==}                       | step/shell           | begins with !
          step: {env: {A: b}}                                | step                 | is missing
          size: 16                                           | size                 | 16M or 16G
          status: {id: '42', state: held}                    | status/id            | slurm:42
          status: {id: 'a:1', state: helt}                   | status/state         | mean held
          status: {id: 'a:1'}                                | status               | is missing
          status: {id: 'a:1', state: held, signal: 1.5}      | status/signal        | whole number
          status: {id: 'a:1', state: held, tasks: {x: {}}}   | status/tasks/x       | index
          status: {id: 'a:1', state: held, steps: [{id: x}]} | status/steps/0/id    | job id
          usage: {id: 'a:1', cpuSeconds: 1e999999999}        | usage/cpuSeconds     | seconds
          usage: {id: 'a:1', ended: today}                   | usage/ended          | not a time
          note: {severity: note, code: a, message: ' ', remedy: b} | note/message   | message
          names: {'42': a}                                   | names                | job id
          """)
  void aMistakeNamesItsPlaceAndRemedy(String yaml, String path, String text) {
    MismatchedInputException mistake = mistake(YAML, yaml);

    assertThat(mistake).hasMessageContainingAll(text, "fix: ");
    assertThat(path(mistake)).isEqualTo(path);
    assertThat(mistake.getLocation().getLineNr()).isOne();
  }

  @Test
  void aSpecRefusesAnUnknownKeyInALenientMapperToo() {
    assertThat(mistake(Mappers.OPINIONATED, "{\"job\": {\"command\": \"a\", \"gpu\": 1}}"))
        .hasMessageContaining("did you mean gpus?");
  }

  @Test
  void aBuildingBlockOfAToolsOwnIsNotLeftOutSilently() {
    BuildingBlock own = image -> List.of();

    assertThatThrownBy(
            () -> JSON.writeValueAsString(ImageSpec.builder("a", "debian").step(own).build()))
        .isInstanceOf(JsonMappingException.class)
        .hasMessageContaining("steps[0]");
  }

  @Test
  void textThatIsCutShortIsTheParsersError() {
    assertThatThrownBy(() -> JSON.readValue("{\"command\": [\"a\"", JobSpec.class))
        .isInstanceOf(JsonProcessingException.class);
  }

  @Test
  void sizeAndNestingAreLimited() {
    assertThat(mistake(JSON, "{\"job\": {\"x-a\": " + "[".repeat(500)))
        .hasMessageContaining("more than 32 deep");
    assertThat(mistake(JSON, "{\"job\": {\"command\": [" + "1,".repeat(2_000_000)))
        .hasMessageContaining("more than 2000000 values");
    assertThat(
            catchThrowableOfType(
                IllegalArgumentException.class,
                () ->
                    JSON.convertValue(
                        Map.of("command", Collections.nCopies(65, "a".repeat(1 << 20))),
                        Step.class)))
        .hasMessageContaining("64 MiB");
  }
}
