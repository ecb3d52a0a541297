package dev.jobwright.sdk.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How real shells read a secret, and what is said of one that cannot be kept. */
class SecretsTest {
  private static final String FROM_FILE = "{secrets: {T: {file: token}}, command: [printenv, T]}";

  @TempDir Path directory;

  static Stream<Arguments> savedFiles() {
    String awkward = " -a 'b\" $(id) `id` \\n %s * é ";
    return Stream.of(
        Arguments.of("abc", "abc"),
        Arguments.of("abc\n\n", "abc"),
        Arguments.of("\uFEFFabc\r\n\r\n", "abc"),
        Arguments.of("BEGIN\r\n\r\nkey\r\nEND\r\n", "BEGIN\n\nkey\nEND"),
        Arguments.of(awkward + "\n", awkward));
  }

  @ParameterizedTest
  @MethodSource("savedFiles")
  void aFileIsReadAsText(String content, String value) throws IOException {
    Files.writeString(directory.resolve("token"), content);

    assertThat(run(FROM_FILE, Map.of()).succeeded()).isEqualTo(value + "\n");
    // The wrapper of a container that HTCondor starts is for any sh.
    String wrapper = wrapper("{container: /images/a.sif, " + FROM_FILE.substring(1));
    assertThat(Processes.run(directory, "sh", "-c", wrapper).succeeded()).isEqualTo(value + "\n");
  }

  @Test
  void aFileThatHoldsNoSecretEndsTheJobBeforeAnyStep() throws IOException {
    Path file = directory.resolve("token");
    assertFails(FROM_FILE, "secrets.T: token is not a readable file");
    Files.writeString(file, "\uFEFF \r\n");
    assertFails(FROM_FILE, "secrets.T: token is empty");
    Files.writeString(file, "\uFEFFabc", StandardCharsets.UTF_16LE);
    assertFails(FROM_FILE, "secrets.T: token is in UTF-16");
    assertFails("{secrets: {T: {env: NOT_SET}}, command: [echo, ran]}", "the variable NOT_SET");
  }

  @Test
  void tracingShowsNoValueAndGoesOn() throws IOException {
    Files.writeString(directory.resolve("token"), "made-up-1\n");
    String yaml =
        "{env: {F: token}, secrets: {T: {file: '${F}'}, U: {env: GIVEN}}, command: [printenv, T,"
            + " U]}";

    Outcome traced = run(yaml, Map.of("GIVEN", "made-up-2", "SHELLOPTS", "xtrace"));

    assertThat(traced.succeeded()).isEqualTo("made-up-1\nmade-up-2\n");
    assertThat(traced.err()).contains("printenv T U").doesNotContain("made-up");
  }

  @Test
  void onlyTheCopyThatHtcondorHasMovedIsRemoved() throws IOException {
    Path scratch = Files.createDirectory(directory.resolve("scratch"));
    Path original = Files.writeString(directory.resolve("token"), "original");
    Path copy = Files.writeString(scratch.resolve("token"), "copy");
    List<String> job = List.of("bash", "-c", wrapper(FROM_FILE));
    Map<String, String> env = Map.of("_CONDOR_SCRATCH_DIR", scratch.toString());

    assertThat(Processes.run(directory, env, "", job).succeeded()).isEqualTo("copy\n");
    assertThat(copy).doesNotExist();
    assertThat(Processes.run(directory, env, "", job).succeeded()).isEqualTo("original\n");
    assertThat(original).exists();
  }

  @Test
  void aSubmissionLooksFirst() throws IOException {
    Files.writeString(directory.resolve("empty"), "\r\n");
    Path records = directory.resolve("records");
    LocalScheduler local =
        LocalScheduler.create()
            .via(Host.local().in(directory.toString()))
            .withRecordsIn(records.toString());
    JobSpec job =
        job(
            "{secrets: {A: {file: /no/such}, B: {file: empty}, C: {file: .}, D: {env: NOT_SET},"
                + " E: {env: PATH}}, command: ['true']}");

    assertThat(local.dryRun(job))
        .filteredOn(Diagnostic::isError)
        .map(Diagnostic::field)
        .containsExactly("secrets.A", "secrets.B", "secrets.C", "secrets.D");
    assertThatThrownBy(() -> local.submit(job))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("does not exist", "is empty", "NOT_SET");
    assertThat(directory.resolve(".jobwright")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SHELL  | ERROR   | steps[0].command[1]   | steps: [{command: [a, '--key=${T}']}]
          SHELL  | ERROR   | steps[0].command[1]   | steps: [{command: [a, '${T}']}], container: {image: a.sif, scope: job}
          SLURM  | ERROR   | env.ALIAS             | command: [a], env: {ALIAS: '${T:-none}'}
          SLURM  | ERROR   | container.env.ALIAS   | command: [a], container: {image: a.sif, env: {ALIAS: '${T}'}}
          CONDOR | ERROR   | env.T                 | command: [a], env: {T: plain}
          SLURM  | ERROR   | secrets               | script: {interpreter: /bin/sh, body: a}
          CONDOR | ERROR   | secrets               | condor: {commands: {executable: a}}
          SHELL  | ERROR   | secrets.T             | command: [a], workdir: '${WORK}'
          SHELL  | WARNING | container.entrypoint  | command: [a], container: localhost/a
          SLURM  | WARNING | container.entrypoint  | command: [a], container: {image: localhost/a, engine: docker}
          """)
  void whatWouldShowAValueIsReported(
      Target target, Diagnostic.Severity severity, String field, String keys) throws IOException {
    assertReported("{secrets: {T: {file: token}}, " + keys + "}", target, severity, field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CONDOR | ERROR   | secrets.T          | T: {env: T}
          SLURM  | WARNING | secrets.T          | T: {env: T}
          SHELL  | ERROR   | secrets.PATH       | PATH: {file: token}
          SHELL  | ERROR   | secrets.OMPI_MCA_a | OMPI_MCA_a: {file: token}
          SHELL  | ERROR   | secrets.U          | U: {file: token}, T: {env: U}
          CONDOR | ERROR   | secrets.U          | T: {file: '${HOME}/a/key'}, U: {file: '${HOME}/b/key'}
          """)
  void soIsASecretThatCannotBeKept(
      Target target, Diagnostic.Severity severity, String field, String secrets)
      throws IOException {
    assertReported("{command: [a], secrets: {" + secrets + "}}", target, severity, field);
  }

  @Test
  void everyWayIntoAContainerPassesShellCheck() throws IOException {
    String step = "{command: [a], launcher: %s, container: {%s, env: {A: b, HOME: /c}}}, ";
    StringBuilder steps = new StringBuilder();
    for (String launcher : List.of("srun", "none")) {
      steps.append(step.formatted(launcher, "image: localhost/a, entrypoint: ''"));
      steps.append(step.formatted(launcher, "image: a.sif"));
    }
    Path file = write("{secrets: {T: {file: token}, U: {env: V}}, steps: [" + steps + "]}");

    Processes.assertPassesShellCheck(Renderer.create().render(file, Target.SLURM).main().text());
    Processes.assertPassesShellCheck(wrapper("{container: /a.sif, " + FROM_FILE.substring(1)));
  }

  private void assertReported(
      String yaml, Target target, Diagnostic.Severity severity, String field) throws IOException {
    assertThat(Renderer.create().check(write(yaml), target))
        .anyMatch(found -> found.severity() == severity && found.field().equals(field));
  }

  private void assertFails(String yaml, String message) {
    Outcome outcome = run(yaml, Map.of());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message);
  }

  private Outcome run(String yaml, Map<String, String> env) {
    return Processes.run(
        directory, env, Bash.create().script(job(yaml)).main().text(), List.of("bash"));
  }

  private String wrapper(String yaml) throws IOException {
    List<Artifact> files = Renderer.create().render(write(yaml), Target.CONDOR).files();
    return files.get(files.size() - 1).text();
  }

  private Path write(String yaml) throws IOException {
    return Files.writeString(directory.resolve("job.yaml"), yaml);
  }

  private static JobSpec job(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
