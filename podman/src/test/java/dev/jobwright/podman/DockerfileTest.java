package dev.jobwright.podman;

import static dev.jobwright.core.image.PackageManager.APT;
import static dev.jobwright.core.image.PackageManager.DNF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Autotools;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.OsuBenchmarks;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Spack;
import dev.jobwright.core.internal.image.EntrypointScript;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.podman.internal.image.RunInstruction;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DockerfileTest {
  private static ImageSpec.Builder on(String base, ImageStep... steps) {
    ImageSpec.Builder image = ImageSpec.builder("test", base);
    Stream.of(steps).forEach(image::step);
    return image;
  }

  private static String text(ImageSpec.Builder image) {
    return Dockerfile.create().render(image.build()).main().text();
  }

  private static List<String> findings(ImageSpec.Builder image) {
    return Dockerfile.create().check(image.build()).stream()
        .map(found -> found.severity() + " " + found.field() + " " + found.code())
        .toList();
  }

  @Test
  void blocksShareOneLayerOfPackages() {
    assertThat(
            text(
                on(
                    "docker.io/library/debian:12",
                    BuildingBlock.timeZone("Europe/Paris"),
                    BuildingBlock.mpi(Mpi.Implementation.MPICH),
                    OsuBenchmarks.of("7.5.2"),
                    BuildingBlock.nonRootUser("poduser"))))
        .isEqualTo(
            """
            # Build with: podman build --tag test .

            FROM docker.io/library/debian:12

            RUN apt-get update \\
             && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \\
                  ca-certificates \\
                  g++ \\
                  gcc \\
                  libc6-dev \\
                  libmpich-dev \\
                  make \\
                  mpich \\
                  tzdata \\
                  wget \\
             && apt-get clean \\
             && rm -rf /var/lib/apt/lists/*

            ENV TZ=Europe/Paris
            RUN ls /usr/share/zoneinfo/Europe/Paris \\
             && ln -snf /usr/share/zoneinfo/Europe/Paris /etc/localtime \\
             && echo Europe/Paris >/etc/timezone

            RUN wget --no-verbose -O /tmp/autotools.archive \\
                  https://mvapich.cse.ohio-state.edu/download/mvapich/osu-micro-benchmarks-7.5.2.tar.gz \\
             && echo \\
                  '618de3d0b1122f73a9229177d2da1e5cd62e431190580cb915f2605849cbbbdc  /tmp/autotools.archive' \\
                  | sha256sum -c - \\
             && mkdir /tmp/autotools \\
             && cd /tmp/autotools \\
             && tar --no-same-owner -xf /tmp/autotools.archive \\
             && rm /tmp/autotools.archive \\
             && set -- ./* \\
             && { test -n "${2-}" || test -f "$1" || cd "$1"; } \\
             && { test -f configure || cd ./*/; } \\
             && ./configure --prefix=/usr/local CC=mpicc CXX=mpicxx \\
             && make -j "$(nproc)" \\
             && make install \\
             && find /usr/local/libexec/osu-micro-benchmarks/mpi -type f -name 'osu_*' -exec ln -sf -t \\
                  /usr/local/bin {} + \\
             && printf '%s\\n' /usr/local/lib /usr/local/lib64 >>/etc/ld.so.conf.d/image.conf \\
             && ldconfig \\
             && rm -rf /tmp/autotools

            RUN useradd --create-home --no-log-init --shell /bin/bash poduser
            USER poduser
            """);
  }

  @Test
  void packagesNeverMoveAboveWhatMayAddTheirRepository() {
    BuildingBlock repository = image -> List.of(Instruction.run("add-repository"));
    String text =
        text(
            on(
                "rockylinux:9",
                Packages.of("first"),
                Packages.of("second").with(APT, "debian-only"),
                repository,
                Packages.of().with(DNF, "third"),
                Instruction.env("http_proxy", "proxy"),
                BuildingBlock.mpi(Mpi.Implementation.OPEN_MPI)));
    assertThat(text)
        .containsSubsequence(
            "dnf install",
            "first",
            "second",
            "add-repository",
            "dnf install",
            "third",
            "http_proxy",
            "dnf install",
            "openmpi-devel",
            "ENV PATH=\"/usr/lib64/openmpi/bin:${PATH}\"")
        .doesNotContain("debian-only", "apt-get");
    assertThat(text.lines().filter(line -> line.contains("dnf install"))).hasSize(3);
  }

  @Test
  void rootIsBorrowedAndGivenBack() {
    assertThat(
            text(on(
                    "debian",
                    Instruction.user("me"),
                    Packages.of("a"),
                    Instruction.run("mine"),
                    BuildingBlock.entrypoint()))
                .lines()
                .filter(line -> line.matches("USER.*|RUN.*"))
                .map(line -> line.replaceAll("(RUN \\S+).*", "$1")))
        .containsExactly(
            "USER me",
            "USER root",
            "RUN apt-get",
            "USER me",
            "RUN mine",
            "USER root",
            "RUN printf",
            "USER me");
  }

  @ParameterizedTest
  @CsvSource({
    "docker://ubuntu:22.04, apt-get, ''",
    "nvcr.io/nvidia/cuda:12.4.1-devel-ubuntu22.04, apt-get, ''",
    "python:3.12-slim-bookworm, apt-get, ''",
    "registry.fedoraproject.org/debian, apt-get, ''",
    "registry.access.redhat.com/ubi9/ubi, dnf, ''",
    "localhost/rubin, apt-get, WARNING from package-manager"
  })
  void theBaseTellsThePackageManager(String base, String program, String finding) {
    ImageSpec.Builder image = on(base, Packages.of("gcc"));
    assertThat(text(image)).contains("RUN " + program).doesNotContain("docker://");
    assertThat(String.join("", findings(image))).isEqualTo(finding);
    assertThat(text(image.packageManager(DNF))).contains("RUN dnf");
  }

  @ParameterizedTest
  @CsvSource({
    "docker.io/library/rockylinux:9-minimal, microdnf",
    "quay.io/fedora/fedora-minimal:41, microdnf",
    "registry.access.redhat.com/ubi9/ubi-minimal, microdnf",
    "oraclelinux:9-slim, microdnf",
    "oraclelinux:7-slim, yum",
    "centos:7.9.2009, yum",
    "nvidia/cuda:11.8.0-devel-centos7, yum",
    "registry.access.redhat.com/ubi7/ubi, yum",
    "amazonlinux:2, yum",
    "amazonlinux:2.0.20240109.0, yum",
    "amazonlinux:2023, dnf",
    "quay.io/centos/centos:stream9, dnf",
    "nvidia/cuda:12.6.0-devel-rockylinux8, dnf"
  })
  void aRedHatBaseGetsTheProgramThatItHas(String base, String program) {
    ImageSpec.Builder image = on(base, BuildingBlock.mpi(Mpi.Implementation.MPICH));

    assertThat(text(image))
        .contains("RUN " + program + " install -y", "mpich-devel", "/usr/lib64/mpich/bin");
    assertThat(findings(image)).isEmpty();
    assertThat(findings(image.packageManager(DNF))).hasSize(program.equals("dnf") ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({"ubi9/ubi-micro", "almalinux/9-micro", "almalinux:9-micro", "ubi7/ubi-minimal"})
  void aRedHatBaseWithNoProgramIsRefused(String base) {
    assertThat(findings(on(base, Packages.of("gcc"))))
        .containsExactly("ERROR from package-manager");
  }

  @Test
  void aMinimalBaseGetsUseraddBeforeItsUser() {
    assertThat(text(on("rockylinux:9-minimal", BuildingBlock.nonRootUser("me"))))
        .containsSubsequence("microdnf install", "shadow-utils", "useradd");
  }

  @Test
  void longCommandsAreWrapped() {
    String[] words = Collections.nCopies(20, "--an-option").toArray(String[]::new);
    ImageSpec.Builder image =
        on(
            "debian:12",
            Instruction.run("make " + String.join(" ", words)),
            Instruction.cmd(words),
            Instruction.volume(Collections.nCopies(20, "/a/directory").toArray(String[]::new)));

    assertThat(text(image).lines()).allMatch(line -> line.length() <= 120);
  }

  @Test
  void stagesComeOnceAndInOrder() {
    ImageSpec tools =
        ImageSpec.builder("tools", Word.env("BASE"))
            .arg("BASE", "fedora:41")
            .step(Packages.of("gcc"))
            .build();
    ImageSpec one =
        ImageSpec.builder("one", "tools").stage(tools).step(Packages.of("gcc", "make")).build();
    ImageSpec two = ImageSpec.builder("two", "tools").stage(tools).build();
    String text = text(on("scratch", Copy.of("/a", "/b").withFrom("one")).stage(one).stage(two));

    assertThat(
            text.lines()
                .filter(line -> line.matches("FROM.*|ARG.*=.*|COPY.*| +\\w.*"))
                .map(String::strip))
        .containsExactly(
            "ARG BASE=fedora:41",
            "FROM ${BASE} AS tools",
            "gcc \\",
            "FROM tools AS one",
            "make \\",
            "FROM tools AS two",
            "FROM scratch",
            "COPY --from=one /a /b");
  }

  @Test
  void reportsEverythingAtOnce() {
    ImageSpec.Builder image =
        on(
                "alpine",
                Instruction.env("A", "two\nlines"),
                Instruction.label("b", Word.jobId()),
                Instruction.arg("C", Word.env("HOME")),
                Instruction.run("nul\0"),
                Copy.of("../up", "/"),
                Copy.of("/a", "/b").withFrom("biuld"),
                Copy.of("https://example.org/a", "/"),
                Packages.of("gcc"),
                Instruction.cmd("x".repeat(70_000)),
                BuildingBlock.entrypoint(Setup.source(Word.jobName())))
            .stage(ImageSpec.builder("build", "later").build())
            .stage(ImageSpec.builder("later", "./image.sif").build())
            .stage(ImageSpec.builder("later", Word.env("NONE")).build())
            .stage(ImageSpec.builder("Upper", "debian AS x").build());
    assertThat(findings(image))
        .containsExactlyInAnyOrder(
            "ERROR stages[0].from unknown-reference",
            "ERROR stages[1].from unsupported",
            "ERROR stages[2].from unknown-reference",
            "ERROR stages[2].name conflict",
            "ERROR stages[3].from invalid-value",
            "ERROR stages[3].name invalid-value",
            "ERROR steps[0].env.A cannot-encode",
            "ERROR steps[1].label.b unknown-reference",
            "WARNING steps[2].arg.C unknown-reference",
            "ERROR steps[3].run cannot-encode",
            "ERROR steps[4].copy invalid-value",
            "ERROR steps[5].copy unknown-reference",
            "ERROR steps[6].copy invalid-value",
            "ERROR from package-manager",
            "ERROR steps[8].cmd cannot-encode",
            "ERROR steps[9] unknown-reference");
  }

  @ParameterizedTest
  @CsvSource({"a*, /b", "a?, /b", "[a], /b", "a\\b, /b", "a, /b*", "a, /b?"})
  void namesThatPodmanWouldMatchAreRefused(String source, String destination) {
    assertThat(findings(on("debian", Copy.of(source, destination))))
        .containsExactly("ERROR steps[0].copy cannot-encode");
  }

  @Test
  void warnsOfTheMpichThatRunsOneRank() {
    BuildingBlock mpich = BuildingBlock.mpi(Mpi.Implementation.MPICH);
    assertThat(findings(on("ubuntu:24.04", mpich)))
        .containsExactly("WARNING steps[0] building-block");
    assertThat(findings(on("ubuntu:22.04", mpich))).isEmpty();
  }

  @Test
  void aBlockThatHoldsItselfIsRefused() {
    BuildingBlock endless =
        new BuildingBlock() {
          @Override
          public List<ImageStep> steps(ImageContext image) {
            return List.of(this, this);
          }
        };
    assertThat(findings(on("debian", endless))).containsExactly("ERROR steps unsupported");
  }

  @Test
  void aSecondMpiDrawsAWarning() {
    BuildingBlock mpich = BuildingBlock.mpi(Mpi.Implementation.MPICH);
    BuildingBlock openMpi = BuildingBlock.mpi(Mpi.Implementation.OPEN_MPI);

    assertThat(findings(on("docker.io/library/debian:12", mpich, mpich, openMpi)))
        .containsExactly("WARNING steps[2] building-block");
  }

  @Test
  void wrongValuesAreRefusedWhereTheyAreGiven() {
    Map<String, ThrowingCallable> wrong = new LinkedHashMap<>();
    wrong.put("did you mean Europe/Paris?", () -> BuildingBlock.timeZone("europe/Pari"));
    wrong.put("no package of intel-mpi", () -> BuildingBlock.mpi(Mpi.Implementation.INTEL_MPI));
    wrong.put("nonRootUser.name", () -> BuildingBlock.nonRootUser("root"));
    wrong.put("one package's name", () -> Packages.of("--force-yes"));
    wrong.put("not a port", () -> Instruction.expose("70000"));
    wrong.put("add -c", () -> Instruction.runShell("bash"));
    wrong.put("all three numbers", () -> Spack.of("develop"));
    wrong.put("SHA-256", () -> Autotools.of("a.tar").withSha256("abc"));
    wrong.put("--prefix", () -> Autotools.of("a.tar").withConfigure("--prefix=/opt"));
    wrong.forEach(
        (message, call) ->
            assertThatThrownBy(call)
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(message));
  }

  @Test
  void theEntrypointPassesShellCheck() {
    Processes.assertPassesShellCheck(
        EntrypointScript.of(
            List.of(Setup.spack("hdf5"), Setup.modules("gcc"), Setup.source("/a b"))));
  }

  /** The shell form is handed to sh as a builder would hand it, without its continuations. */
  @Property(seed = "4", tries = 60)
  void aChainKeepsItsWordsAndStopsAtAFailure(@ForAll("printable") List<String> texts) {
    String words = Shell.POSIX.words(Words.texts(Copies.plus(texts, "x".repeat(70))));
    String line =
        "RUN "
            + RunInstruction.of(
                List.of(
                    "printf '%s\\0' " + words,
                    "false; true",
                    "false",
                    "true || true",
                    "true; echo reached"),
                Optional.empty());
    assertThat(line).startsWith("RUN printf");
    Outcome outcome =
        Processes.run(
            Project.root(), Map.of(), line.substring(4).replace("\\\n", ""), List.of("sh"));
    assertThat(outcome.out())
        .isEqualTo(String.join("\0", Copies.plus(texts, "x".repeat(70))) + "\0");
    assertThat(outcome.status()).isOne();
  }

  @Provide
  Arbitrary<List<String>> printable() {
    return AwkwardText.any().map(text -> text.replaceAll("[^ -~]|[<#]", "")).list().ofMaxSize(6);
  }

  @Test
  void longCodeDoesNotOverflowTheStack() {
    assertThat(
            text(on("debian", Instruction.run("echo " + "a\\b'c'\"\\d\"".repeat(5_000), "true"))))
        .contains("&& true");
  }
}
