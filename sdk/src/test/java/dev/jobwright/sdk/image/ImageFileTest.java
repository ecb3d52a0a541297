package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.image.Autotools;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.OsuBenchmarks;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Project;
import dev.jobwright.wi4mpi.Wi4mpiImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageFileTest {
  private static final String EVERY_KEY =
      """
      kind: image
      from: base
      args: {V: "1.10"}
      stages:
        - {name: base, from: localhost/own, packageManager: dnf}
      steps:
        - run: echo ${UNTOUCHED}
        - shell: [a, b]
        - exec: prog "two words"
        - env: {A: "-O2 $${x}", B: "${A}:${C:-c}"}
        - arg: NAME
        - arg: {MODE: 0755}
        - label: {a.b/c: no}
        - copy: a b /c
        - copy: {source: "*.c", to: /src, from: base, owner: "1:1", mode: 0644, glob: true}
        - copy: {source: a.tar, to: /, add: true}
        - workdir: /w/${V}
        - user: me
        - entrypoint: []
        - entrypoint: [prog, ""]
        - entrypoint: {}
        - entrypoint: {wi4mpi: true, setup: [{spackUnload: true}, {spack: hdf5}]}
        - cmd: prog
        - expose: [80, 53/udp]
        - volume: /data
        - stopSignal: SIGINT
        - runShell: bash -c
        - healthCheck: []
        - healthCheck: {command: probe, interval: 1m, timeout: 5s, startPeriod: 1h, retries: 2}
        - comment: why ${not}
        - packages: gcc make
        - packages: {names: [a], apt: b, dnf: [c, d]}
        - timeZone: UTC
        - mpi: Open MPI
        - spack: {version: v1.1.0, root: /s, repository: /m, install: [hdf5 ~mpi]}
        - wi4mpi: {version: 3.7.1, spack: 1.2.0}
        - autotools: {url: "https://example.org/a.tar.xz", prefix: /opt/a, configure: CC=mpicc --x}
        - osu: {version: 7.10, source: osu.tar, configure: [CFLAGS=-O2 -g]}
        - nonRootUser: {name: me, uid: 1000}
      """;

  @TempDir Path directory;

  private Path file(String yaml) throws IOException {
    return Files.writeString(directory.resolve("My solver.yaml"), yaml);
  }

  private ImageSpec read(String yaml) throws IOException {
    return SpecFiles.create().readImage(file(yaml));
  }

  @Test
  void everyKeyRendersAndReadsBackEqual() throws IOException {
    ImageSpec image = read(EVERY_KEY);
    assertThat(read(SpecFiles.toYaml(image))).isEqualTo(image);
    assertThat(Renderer.create().render(file(EVERY_KEY), Target.DOCKERFILE).main().text().lines())
        .contains(
            "# Build with: podman build --tag my-solver .",
            "ARG V=1.10",
            "RUN echo ${UNTOUCHED}",
            "RUN [\"prog\", \"two words\"]",
            "ENV A=\"-O2 \\${x}\"",
            "ENV B=\"${A}:${C:-c}\"",
            "ARG MODE=0755",
            "COPY a b /c/",
            "COPY --from=base --chown=1:1 --chmod=0644 [\"*.c\", \"/src/\"]",
            "ADD a.tar /",
            "ENTRYPOINT []",
            "HEALTHCHECK NONE",
            "HEALTHCHECK --interval=60s --timeout=5s --start-period=3600s --retries=2 CMD"
                + " [\"probe\"]");
  }

  @Test
  void anyTextReadsBackEqual() throws IOException {
    ImageSpec.Builder image = ImageSpec.builder("text", "debian");
    for (String text : AwkwardText.SAMPLES) {
      image
          .step(Instruction.env("A", text))
          .step(Instruction.label("key" + text.replace('=', '-'), text))
          .step(Instruction.cmd("program", text))
          .step(Instruction.run("echo " + text))
          .step(Copy.of("a" + text, "b" + text))
          .step(Autotools.of("a" + text).withConfigure(text));
    }
    assertThat(read(SpecFiles.toYaml(image.build()))).isEqualTo(image.build());
  }

  @Test
  void javaSaysWhatTheExampleSays() {
    assertThat(SpecFiles.create().readImage(Project.example("guides/wi4mpi/omb-wi4mpi.yaml")))
        .isEqualTo(
            ImageSpec.builder("omb-wi4mpi", "docker.io/library/debian:12")
                .step(Wi4mpiImage.of("4.0.1"))
                .step(OsuBenchmarks.of("7.5.2"))
                .step(Wi4mpiImage.entrypoint())
                .step(BuildingBlock.nonRootUser("poduser"))
                .build());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "guides/wi4mpi/omb-mpich",
        "guides/wi4mpi/omb-openmpi",
        "guides/wi4mpi/omb-wi4mpi",
        "images/two-stages"
      })
  void examplesRenderWithoutAWord(String name) {
    assertThat(Renderer.create().check(Project.example(name + ".yaml"), Target.DOCKERFILE))
        .isEmpty();
  }

  @Test
  void onlyWi4mpi4NeedsNewerRecipes() {
    Function<String, String> text =
        version ->
            Dockerfile.create()
                .render(ImageSpec.builder("a", "debian").step(Wi4mpiImage.of(version)).build())
                .main()
                .text();
    assertThat(text.apply("4.0.1"))
        .containsSubsequence("--branch v1.2.2", "--commit", "wi4mpi@4.0.1");
    assertThat(text.apply("3.7.1")).contains("wi4mpi@3.7.1").doesNotContain("--commit");
  }

  @Test
  void mistakesComeTogetherWithTheirLines() throws IOException {
    Path file =
        file(
            """
            kind: image
            from: debian
            steps:
              - mkdir /x
              - pakages: gcc
              - env: {A: "a\\nb"}
              - cmd: ["${HOME}"]
              - entrypoint: a | b
              - {run: a, user: b}
              - copy: ["*.c", /src]
              - wi4mpi: 3.6.4
              - wi4mpi: {version: 4.0.1, spack: 1.1.0}
            """);
    assertThat(Renderer.create().check(file, Target.DOCKERFILE))
        .map(found -> found.line().orElse(0) + " " + found.field() + " " + found.code())
        .containsExactly(
            "4 steps[0] wrong-type",
            "5 steps[1].pakages unknown-key",
            "6 steps[2].env.A cannot-encode",
            "7 steps[3].cmd run-time-value",
            "8 steps[4].entrypoint needs-shell",
            "9 steps[5].user conflict",
            "10 steps[6].copy cannot-encode",
            "11 steps[7].wi4mpi.version unsupported",
            "12 steps[8].wi4mpi.spack conflict");
  }

  @Test
  void aBlockOfYourOwnIsNotSilentlyLeftOut() {
    BuildingBlock own = image -> List.of(Instruction.run("true"));
    assertThatThrownBy(() -> SpecFiles.toYaml(ImageSpec.builder("a", "debian").step(own).build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("steps[0]");
  }
}
