package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.CMakeBuild;
import dev.jobwright.core.image.Conda;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.image.Source;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.SlurmSite;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the blocks for source code, and the runtime stage, accept and report. */
class SourceBlocksTest {
  private static final String COMMIT = "a".repeat(40);
  private static final String SUM = "b".repeat(64);

  @Test
  void everyKeySurvivesBeingWritten() {
    ImageSpec image =
        read(
            """
            - compilers: [c, c++, fortran]
            - ucx: 1.19.1
            - pmix: {version: 4.2.9, prefix: /opt/pmix}
            - openmpi: {version: 5.0.7, pmix: 4.2.9, source: o.tgz, sha256: SUM, configure: --with-cuda=/c}
            - cmake: {git: "https://example.org/a.git", commit: COMMIT, directory: cmake, prefix: /opt/a, options: [-DA=1]}
            - cmake: {source: "https://example.org/b.zip", sha256: SUM}
            - build: {source: tool, run: [make, make install], prefix: /opt/tool}
            - git: {url: "https://example.org/c.git", revision: COMMIT, to: /opt/tool/c}
            - conda: {packages: [numpy>=2], file: env/lock.txt, channels: [bioconda], installer: micromamba, sha256: SUM}
            - pip: {packages: [tqdm, ./app], file: requirements.txt, options: --no-deps}
            runtime: {from: "debian:12-slim", packageManager: apt, keep: [], steps: [packages: gnuplot]}
            """);
    assertThat(Dockerfile.create().check(image)).isEmpty();
    assertThat(image.runtime().orElseThrow().keep()).contains(List.of());
    assertThat(image.steps())
        .contains(
            CMakeBuild.of(Source.git("https://example.org/a.git", COMMIT))
                .withDirectory("cmake")
                .withPrefix("/opt/a")
                .withOptions("-DA=1"));
    assertThat(SpecFiles.create().parseImage("test.yaml", SpecFiles.toYaml(image)))
        .isEqualTo(image);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          cmake: https://example.org/a.tgz                                 | WARNING steps[0] unpinned-download
          autotools: https://example.org/a.tgz                             | WARNING steps[0] unpinned-download
          cmake: {git: "https://example.org/a", revision: v1}              | WARNING steps[0] unpinned-download
          git: {url: "https://example.org/a", to: /a}                      | WARNING steps[0] unpinned-download
          openmpi: 5.9.9                                                   | WARNING steps[0] unpinned-download
          openmpi: {version: 5.0.7, source: "https://example.org/o.tgz"}   | WARNING steps[0] unpinned-download
          osu: 5.3                                                         | WARNING steps[0] unpinned-download
          spack: 0.23.1                                                    | WARNING steps[0] unpinned-download
          spack: 1.2.2                                                     | WARNING steps[0] unpinned-download
          conda: {packages: a, installer: "https://example.org/m"}         | WARNING steps[0] unpinned-download
          pip: git+https://example.org/a@main                              | WARNING steps[0] unpinned-download
          copy: {source: "https://example.org/a", to: /a, add: true}       | WARNING steps[0].copy unpinned-download
          pip: git+https://example.org/a@COMMIT                            |
          cmake: a.tgz                                                     |
          openmpi: {version: 5.0.7, pmix: 4.2.9}                           |
          openmpi: {version: 5.0.7, pmix: 3.2.5}                           | ERROR steps[0] mpi-mismatch
          openmpi: {version: 5.0.7, pmix: 4.2.2}                           | ERROR steps[0] mpi-mismatch
          pmix: 4.2.9; openmpi: 4.1.4                                      | ERROR steps[1] mpi-mismatch
          pmix: 5.0.7; openmpi: {version: 5.0.7, pmix: 4.2.9}              | ERROR steps[1] conflict
          openmpi: 5.0.7; ucx: 1.19.1                                      | WARNING steps[1] building-block
          mpi: mpich; openmpi: 5.0.7                                       | WARNING steps[1] building-block
          mpi: mpich; conda: mpi4py=4                                      | WARNING steps[1] building-block
          pip: tqdm; conda: numpy                                          | WARNING steps[1] building-block
          conda: []                                                        | ERROR steps[0] missing-value
          cmake: https://example.org/a.git                                 | ERROR steps[0].cmake.source missing-value
          cmake: {source: folder, sha256: SUM}                             | ERROR steps[0].cmake.sha256 conflict
          cmake: {source: a, options: "-DCMAKE_INSTALL_PREFIX:PATH=/x"}    | ERROR steps[0].cmake.options conflict
          openmpi: {version: 5.0.7, configure: --with-pmix=internal}       | ERROR steps[0].openmpi.configure conflict
          pip: requirements.txt                                            | ERROR steps[0].pip.packages invalid-value
          cmake: 3.27.1                                                    | ERROR steps[0].cmake.source invalid-value
          conda: [--force]                                                 | ERROR steps[0].conda.packages invalid-value
          """)
  void reports(String steps, String finding) {
    String list = "- " + steps.replace("; ", "\n- ");
    assertThat(findings(list, Site.unknown()))
        .isEqualTo(finding == null ? List.of() : List.of(finding));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          run: make                           | debian:12                        | WARNING steps[1] runtime-stage
          copy: [a, /srv/a]                   | debian:12                        | WARNING steps[1] runtime-stage
          packages: gnuplot                   | debian:12                        | WARNING steps[1] runtime-stage
          run: make                           | debian:12, keep: []              |
          copy: [a, /usr/local/share/a]       | debian:12                        |
          packages: libfftw3-dev              | localhost/slim                   |
          cmake: {source: b, prefix: /usr}    | debian:12                        | ERROR runtime runtime-stage
          env: {A: b}                         | rockylinux:9                     | ERROR runtime.from conflict
          env: {A: b}                         | ubuntu:22.04                     | WARNING runtime.from runtime-stage
          env: {A: b}                         | debian:bookworm-slim             |
          run: useradd me; user: me           | debian:12, keep: []              | WARNING steps[1] runtime-stage
          env: {A: b}                         | scratch                          | ERROR runtime.from package-manager
          """)
  void aRuntimeStageLosesNothingSilently(String step, String runtime, String finding) {
    assertThat(
            findings(
                "- cmake: a\n- "
                    + step.replace("; ", "\n- ")
                    + "\nruntime: {from: "
                    + runtime
                    + "}",
                Site.unknown()))
        .isEqualTo(finding == null ? List.of() : List.of(finding));
  }

  @Test
  void aBlockOfYourOwnSaysWhatARuntimeStageNeedsOrDrawsAWarning() {
    BuildingBlock silent = image -> List.of(Instruction.run("make install"));
    BuildingBlock telling =
        new BuildingBlock() {
          @Override
          public List<ImageStep> steps(ImageContext image) {
            return silent.steps(image);
          }

          @Override
          public List<String> installs() {
            return List.of("/opt/own");
          }

          @Override
          public List<ImageStep> runtimeSteps(ImageContext image) {
            return List.of(Packages.of("gnuplot"));
          }
        };
    ImageSpec image =
        ImageSpec.builder("own", "debian:12")
            .step(telling)
            .step(silent)
            .runtime(RuntimeStage.of("debian:12"))
            .build();
    Artifacts rendered = Dockerfile.create().render(image);
    assertThat(rendered.warnings()).extracting(Diagnostic::field).containsExactly("steps[1]");
    assertThat(rendered.main().text())
        .containsSubsequence("FROM debian:12\n", "gnuplot", "COPY --from=build /opt/own /opt/own");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          openmpi: {version: 5.0.7, pmix: 5.0.7} | 24.11 | pmi2 pmix pmix_v5 |
          openmpi: {version: 5.0.7, pmix: 4.2.9} | 24.11 | pmi2 pmix pmix_v5 | WARNING steps[0] mpi-mismatch
          openmpi: {version: 5.0.7, pmix: 4.2.9} | 20.11 | pmix              | ERROR steps[0] mpi-mismatch
          openmpi: {version: 5.0.7, pmix: 6.0.0} | 24.11 | pmix              | ERROR steps[0] mpi-mismatch
          openmpi: 5.0.7                         | 24.11 | pmi2              | ERROR steps[0] mpi-mismatch
          mpi: openmpi                           | 24.11 | pmi2              | WARNING steps[0] mpi-mismatch
          mpich: 4.3.2                           | 24.11 | pmi2              |
          mpich: {version: 4.3.2, pmix: 5.0.7}   | 24.11 | pmi2              | ERROR steps[0] mpi-mismatch
          """)
  void theSitesSlurmMustStartTheMpi(String step, String slurm, String plugins, String finding) {
    Site site =
        Site.builder("there")
            .version("slurm", slurm)
            .with(SlurmSite.builder().mpiPlugins(List.of(plugins.split(" ", -1))).build())
            .build();
    assertThat(findings("- " + step, site))
        .isEqualTo(finding == null ? List.of() : List.of(finding));
  }

  @Test
  void namesInOneTextAreSplitAndARequirementIsNot() {
    assertThat(
            read("- pip: numpy, scipy>=1 tqdm\n- pip: ['a>=1,<2', 'b[c,d]']\n- conda: numpy 2.1")
                .steps())
        .containsExactly(
            Pip.of("numpy", "scipy>=1", "tqdm"),
            Pip.of("a>=1,<2", "b[c,d]"),
            Conda.of("numpy 2.1"));
  }

  @Test
  void aRuntimeStageWithNothingToCopyDrawsAWarning() {
    assertThat(findings("- compilers: c\nruntime: {from: debian:12}", Site.unknown()))
        .containsExactly("WARNING runtime runtime-stage");
  }

  @Test
  void anImageKnowsItsMpi() {
    assertThat(read("- pmix: 4.2.9\n- openmpi: 5.0.7\nruntime: {from: debian:12}").mpi())
        .contains(
            Mpi.of(Mpi.Implementation.OPEN_MPI)
                .withVersion("5.0.7")
                .withBuiltFor(Mpi.Pmi.PMIX)
                .withPmixVersion("4.2.9"));
    assertThat(read("- mpich: 4.3.2").mpi().orElseThrow().builtFor()).containsExactly(Mpi.Pmi.PMI2);
    ImageSpec base = read("- mpi: mpich");
    assertThat(ImageSpec.builder("on", "test").stage(base).build().mpi())
        .contains(Mpi.of(Mpi.Implementation.MPICH));
    assertThat(ImageSpec.builder("beside", "debian:12").stage(base).build().mpi()).isEmpty();
  }

  @Test
  void aStageWithARuntimeStageGoesByItsOwnName() {
    ImageSpec tool = read("- cmake: a\nruntime: {from: debian:12}");
    String text =
        Dockerfile.create()
            .render(ImageSpec.builder("all", "test").stage(tool).build())
            .main()
            .text();
    assertThat(text.lines().filter(line -> line.startsWith("FROM")))
        .containsExactly("FROM debian:12 AS test-build", "FROM debian:12 AS test", "FROM test");
  }

  private static ImageSpec read(String steps) {
    String text =
        "kind: image\nfrom: debian:12\nsteps:\n"
            + steps.replace("COMMIT", COMMIT).replace("SUM", SUM);
    return SpecFiles.create().parseImage("test.yaml", text);
  }

  private static List<String> findings(String steps, Site site) {
    List<Diagnostic> found;
    try {
      found = Dockerfile.at(site).check(read(steps));
    } catch (RefusedException e) {
      found = e.diagnostics();
    }
    return found.stream()
        .map(each -> each.severity() + " " + each.field() + " " + each.code())
        .toList();
  }
}
