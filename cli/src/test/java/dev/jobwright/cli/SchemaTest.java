package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(Cli.jobwright("schema").succeeded(), InputFormat.JSON);

  static Stream<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(Project.example(""))) {
      return files.filter(file -> file.toString().endsWith(".yaml")).toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleIsValid(Path file) {
    assertThat(SCHEMA.validate(Processes.read(file), InputFormat.YAML)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "{command: a, launcher: SRun, partition: [a, b], gpus: 2, x-note: 1, account: } # true",
        "{version: 1, kind: job, steps: [{shell: a}], slurm: {options: {hold: }}} # true",
        "{comand: a} # false",
        "{command: a, launcher: srn} # false",
        "{command: a, resources: {tme: 1h}} # false",
        "{command: a, resources: 4} # false",
        "{steps: [{env: {A: b}}]} # false",
        "{command: a, slurm: {signal: {name: USR1}}} # false",
        "{command: a, version: 2} # false",
        "{kind: jobs} # false",
        "{kind: workflow, jobs: [{name: a, shell: a}, {name: b, shell: b, after: {job: a, on:"
            + " any}}]} # true",
        "{kind: workflow, jobs: [{name: a, shell: a}, {name: b, shell: b, after: {on: any}}]} #"
            + " false",
        "{kind: workflow, defaults: {gpus: 1}, jobs: [{name: a, shell: a, gpus: {model: x}}]} #"
            + " true",
        "{kind: workflow, jobs: [{name: a, shell: a, container: {workdir: /w}}]} # false",
        "{kind: workflow, defaults: {retrys: 1}, jobs: [{name: a, shell: a}]} # false",
        "{kind: workflow, defaults: {}, jobs: [{name: a, shel: a}]} # false",
        "{kind: site, command: a} # false"
      })
  void theSchemaAndTheReaderAgree(String yaml, boolean valid, @TempDir Path directory)
      throws IOException {
    assertThat(SCHEMA.validate(yaml, InputFormat.YAML).isEmpty()).isEqualTo(valid);
    assertThat(
            Cli.jobwright(
                    "check", Files.writeString(directory.resolve("a.yaml"), yaml), "--to", "slurm")
                .status())
        .isEqualTo(valid ? 0 : 1);
  }

  @Test
  void realBashCompletesCommandsAndTargets() {
    String complete =
        "\n"
            + "COMP_WORDS=(%s); COMP_LINE=${COMP_WORDS[*]}; COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
            + " _complete_jobwright; echo \"${COMPREPLY[@]}\"";
    String script =
        Cli.jobwright("completion").succeeded()
            + complete.formatted("jobwright ren")
            + complete.formatted("jobwright render --to sl");
    assertThat(
            Processes.run(Project.root(), Map.of(), script, List.of("bash"))
                .succeeded()
                .lines()
                .map(String::strip))
        .containsExactly("render", "slurm");
  }
}
