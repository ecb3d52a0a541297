package dev.jobwright.cli;

import static dev.jobwright.cli.Cli.jobwright;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code jobwright build} decides and checks before an engine starts. */
class BuildCommandTest {
  @TempDir Path directory;
  private Path context;
  private Path file;

  @BeforeEach
  void writeContext() throws IOException {
    context = Files.createDirectories(directory.resolve("context"));
    file = context.resolve("My App.yaml");
    Files.writeString(Files.createDirectory(context.resolve("src")).resolve("a{1}.c"), "");
    Files.createSymbolicLink(
        context.resolve("link"), Files.writeString(directory.resolve("token"), "t"));
    image("[]");
  }

  private void image(String steps) throws IOException {
    Files.writeString(
        file, "kind: image\nfrom: docker.io/library/debian:12\nargs: {D: src}\nsteps: " + steps);
  }

  private Outcome dryRun(Object... options) {
    return jobwright(
        Stream.concat(Stream.of("build", file, "--dry-run"), Stream.of(options)).toArray());
  }

  @Test
  void podmanGetsTheNameTheFolderAndTheOptionsAndKeepsAHealthCheck() throws IOException {
    image("[healthCheck: {command: probe}, run: {code: a, secrets: {t: /t}}]");
    Path token = directory.resolve("token");
    Outcome outcome =
        dryRun("--engine=podman", "--build-arg=D=a b", "--secret=t=" + token, "--", "-q");
    assertThat(outcome.succeeded())
        .startsWith("podman build --tag=my-app --file=")
        .endsWith(
            "/Dockerfile --format=docker '--build-arg=D=a b' --secret=id=t,src=%s -q %s\n"
                .formatted(token, context));
    assertThat(outcome.err()).isEmpty();
    assertThat(dryRun("--engine=docker", "--tag=a/b:1", "--secret=t=" + token).succeeded())
        .startsWith("docker build --tag=a/b:1 ")
        .doesNotContain("--format");
  }

  @Test
  void podmanHpcMigratesAndPyxisImportsWhatWasBuilt() throws IOException {
    image("[run: a]");

    assertThat(dryRun("--engine=podman-hpc").succeeded())
        .startsWith("podman-hpc build --tag=my-app ")
        .endsWith("\npodman-hpc migrate localhost/my-app\n");
    assertThat(dryRun("--out=" + directory.resolve("a.sqsh")).succeeded())
        .startsWith("podman build --tag=my-app ")
        .contains("enroot import --output ", " " + directory + "/.a.sqsh.")
        .endsWith(" podman://localhost/my-app\n");
  }

  @Test
  void theSiteChoosesTheEngineAndItsStorage() throws IOException {
    Path site =
        Files.writeString(
            directory.resolve("site.yaml"),
            "kind: site\ncontainers: {engine: apptainer, storage: /s}");
    assertThat(dryRun("--site", site).succeeded())
        .startsWith("env APPTAINER_CACHEDIR=/s/apptainer apptainer build ");
    assertThat(dryRun("--site", site, "--engine=singularity").succeeded())
        .contains(" singularity build ");
    assertThat(dryRun("--site", site, "--engine=podman").succeeded())
        .startsWith("podman --root=/s/root ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "copy: [src, /a]",
        "copy: ['./${D}/', /a]",
        "copy: {source: 's*/a{[^2]}.?', to: /a, glob: true}",
        "env: {E: '${D}/a{1}.c'}, copy: ['${E}', /a]",
        "copy: ['${OF_THE_BASE:-none}', /a]",
        "copy: {source: /none, to: /a, from: localhost/other}"
      })
  void aSourceThatIsOrMayBeThereIsAccepted(String steps) throws IOException {
    image("[" + steps + "]");
    dryRun("--engine=podman").succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          copy: [src, none, /a]                     | -v                 | steps[0].copy: there is no "none"
          copy: ['${D}', /a]                        | --build-arg=D=none | steps[0].copy: there is no "none"
          copy: {source: '*.h', to: /a, glob: true} | -v                 | steps[0].copy: nothing matches "*.h"
          copy: [link, /a]                          | -v                 | steps[0].copy: "link" leads out of
          autotools: {source: a.tar, prefix: /opt/a} | -v                | steps[0]: there is no "a.tar"
          run: {code: a, secrets: {t: /t}}          | -v                 | steps[0].run: this step needs the secret t
          """)
  void whatIsMissingIsReportedWithItsLine(String step, String option, String message)
      throws IOException {
    image("\n  - " + step);
    Outcome outcome = dryRun("--engine=docker", option.replace("-v", "--verbose"));
    assertThat(outcome.status()).isOne();
    assertThat(outcome.err()).contains("My App.yaml:5: error: " + message);
    assertThat(outcome.out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --engine=podman    | --secret=t=/none        | 1 | --secret t: /none is no file
          --engine=podman    | --context=/none         | 1 | --context: /none is no folder
          --engine=podman    | --tag=Not A Tag         | 1 | Not A Tag
          --engine=podman    | --build-arg=E=1         | 0 | --build-arg E: the image declares no such
          --engine=podman    | --out=a.sif             | 2 | --tag is for Podman
          --engine=podman    | stray                   | 2 | after --
          --                 | --file=Dockerfile       | 2 | not passed on
          --engine=apptainer | --tag=a                 | 2 | --tag is for Podman
          --engine=apptainer | --out=image.yaml        | 2 | does not end in .sif
          --engine=apptainer | --out=/none/a.sif       | 1 | --out: cannot write
          --engine=apptainer | --build-arg=D= padded   | 1 | a blank at one end
          """)
  void aWrongOptionIsNamed(String first, String second, int status, String message) {
    Outcome outcome = dryRun(first, second);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isEqualTo(status);
  }

  @Test
  void aSecretMayComeThroughTheEnginesOwnOption() throws IOException {
    image("[run: {code: a, secrets: {t: /t}}]");
    dryRun("--engine=docker", "--", "--secret=id=t,env=TOKEN").succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--verbose | none of these is on the PATH: podman, docker, apptainer, singularity",
        "--out=a.sif | none of these is on the PATH: apptainer, singularity",
        "--engine=docker | docker is not on the PATH"
      })
  void aMissingEngineIsNamed(String option, String message) {
    Outcome outcome =
        Processes.run(
            directory,
            Map.of("PATH", directory.toString()),
            "",
            RunCommandsTest.command("build", file.toString(), option));
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isOne();
  }
}
