package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Run;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A definition gives the image that rootless Podman builds from the Dockerfile. */
class SameImageIT {
  private static final String SECRET = "the-secret-4711";

  /** Each file's kind and contents, its owner and mode in the build, and the image's variables. */
  private static final String DESCRIBE =
      """
      find /t /tmp/jobwright-* /var/tmp/jobwright-* | sort | while read -r f; do
        stat -c '%N %F' "$f"
        if [ -f "$f" ] && [ ! -L "$f" ]; then head -c 100 "$f" | tr -cd ' -~'; md5sum <"$f"; fi
      done
      cat /owners
      ls -d /.jobwright* /.tmp /.var-tmp /run/token /run/hidden/secret 2>/dev/null
      env | grep -E '^(INHERITED|REPLACED|LITERAL|EARLY|FROZEN|PLACE|VERSION|DERIVED|UID|LOCAL|EXPORTED)=' | sort
      echo "${LD_LIBRARY_PATH%:/.singularity.d/libs}"
      """;

  private static final String FILES =
      """
      mkdir -p tree/sub tree/empty
      for f in file app-1.txt app-2.txt tree/plain tree/.hidden tree/sub/a.txt tree/sub/b.txt; do echo $f >$f; done
      chmod 666 tree/plain; chmod 755 tree/sub/a.txt; chmod 775 tree/empty
      ln -s plain tree/link; ln -s /nowhere tree/sub/dangling
      tar --owner=21 --group=22 -czf tree.tar.gz tree
      """;

  @Test
  void stagesCopiesCommandsAndVariablesAgree() throws IOException {
    ImageBuilder podman = ImageBuilder.rootless();
    DefinitionBuilder apptainer = new DefinitionBuilder("apptainer", podman.folder());
    TestBed bed = TestBed.open();
    bed.run("sh", "-ec", "cd \"$0\"\n" + FILES, podman.folder().toString()).succeeded();
    bed.run("sh", "-ec", "umask 077; echo $0 >token", SECRET).succeeded();
    Path secret = bed.directory().resolve("token");
    ImageSpec expected = read(podman.base());
    ImageSpec image = read(DefinitionBuilder.BUSYBOX);

    podman
        .build(
            expected, "--layers=false", "--build-arg=VERSION=2", "--secret=id=token,src=" + secret)
        .succeeded();
    Outcome build =
        apptainer.build(
            image, "--build-arg=VERSION=2", "--bind=" + secret + ":/.jobwright-secrets/token:ro");

    assertThat(build.succeeded() + build.err()).doesNotContain(SECRET);
    assertThat(apptainer.shell(image, DESCRIBE).lines().toList())
        .contains("FROZEN=v2:else", "/t/adas/who 1200:1300 644", "/t/local/bin/tool 0:0 4755")
        .containsExactlyElementsOf(
            podman.run(List.of("--entrypoint=sh"), expected, "-c", DESCRIBE).lines().toList());
    assertThat(apptainer.run(image)).isEqualTo(podman.run(expected));
    assertThat(apptainer.run(image, "a b", "$HOME"))
        .isEqualTo(podman.run(expected, "a b", "$HOME"));
    assertThat(apptainer.labels(image))
        .containsEntry("inherited", "yes")
        .containsEntry("replaced", "v2");
    assertThat(
            apptainer.shell(
                image, "grep -rls " + SECRET + " /t /tmp /var /run /.singularity.d /.job* || :"))
        .isEqualTo("/t/mounted\n");
    assertThat(
            apptainer
                .start(
                    "exec",
                    List.of("--env=FROZEN=a,LITERAL=b"),
                    image,
                    "sh",
                    "-c",
                    "echo $FROZEN$LITERAL")
                .succeeded())
        .isEqualTo("ab\n");
    bed.run(
            "sh",
            "-c",
            "test ! -e /tmp/jobwright-same-image && test ! -e /var/tmp/jobwright-same-image")
        .succeeded();
  }

  @Test
  void anImageBuildsOnAnotherAndKeepsItsEntrypoint() throws IOException {
    DefinitionBuilder engine = DefinitionBuilder.apptainer();
    Files.writeString(engine.folder().resolve("file"), "copied\n");
    ImageSpec base =
        ImageSpec.builder("base", DefinitionBuilder.BUSYBOX)
            .step(Instruction.env("A", Word.env("UNSET", "frozen")))
            .step(Instruction.label("version", "1"))
            .step(Instruction.workdir("/old"))
            .step(
                Instruction.entrypoint(
                    "sh", "-c", "printf '<%s>' \"$PWD\" $A $B $(cat f) \"$@\"", "sh"))
            .step(Instruction.cmd("old"))
            .build();
    ImageSpec stage =
        ImageSpec.builder("stage", "/opt/images/busybox")
            .step(Copy.of("file", "/tmp/f"))
            .step(Instruction.run("echo ran >>/tmp/f"))
            .build();
    ImageSpec image =
        ImageSpec.builder("next", engine.file(base).toString())
            .stage(stage)
            .step(Instruction.env("B", Word.env("A")))
            .step(Instruction.env("A", "new"))
            .step(Instruction.label("version", "2"))
            .step(Instruction.workdir("/new"))
            .step(Copy.of("/tmp/f", ".").withFrom("stage"))
            .step(Instruction.cmd("it's $new"))
            .build();

    engine.build(base).succeeded();
    Outcome build = engine.build(image);

    assertThat(build.succeeded() + build.err()).doesNotContain("key server", "keyserver");
    assertThat(engine.run(image)).isEqualTo("</new><new><frozen><copied><ran><it's $new>");
    assertThat(engine.labels(image)).containsEntry("version", "2");
  }

  @Test
  void theVariablesAndEntrypointOfPodmansImageAreKept() throws IOException {
    ImageBuilder podman = ImageBuilder.rootless();
    DefinitionBuilder apptainer = new DefinitionBuilder("apptainer", podman.folder());
    ImageSpec base =
        ImageSpec.builder("with-entrypoint", podman.base())
            .step(Instruction.env("OF_BASE", "a b"))
            .step(Instruction.label("version", "1"))
            .step(
                Instruction.entrypoint(
                    "sh", "-c", "printf '<%s>' \"$PWD\" \"$(cat seen)\" \"$@\"", "sh"))
            .step(Instruction.cmd("old $cmd"))
            .build();
    ImageSpec image =
        ImageSpec.builder("next", "docker-archive:base.tar")
            .step(Instruction.workdir("/new"))
            .step(Instruction.run("echo \"$OF_BASE\" >seen"))
            .step(Instruction.label("version", "2"))
            .build();

    podman.build(base, "--layers=false").succeeded();
    TestBed.open()
        .run("podman", "save", "-o", podman.folder() + "/base.tar", ImageBuilder.tag(base))
        .succeeded();
    apptainer.build(image).succeeded();

    assertThat(apptainer.run(image)).isEqualTo("</new><a b><old $cmd>");
    assertThat(apptainer.run(image, "$(id) \"'", "")).isEqualTo("</new><a b><$(id) \"'><>");
    assertThat(apptainer.labels(image)).containsEntry("version", "2");
  }

  /** Its version 3 has no build arguments, and the test bed gives it no unsquashfs. */
  @Test
  void singularityBuildsADefinitionToo() throws IOException {
    DefinitionBuilder engine = new DefinitionBuilder("singularity", TestBed.open().directory());
    Files.writeString(engine.folder().resolve("file"), "copied\n");
    ImageSpec stage =
        ImageSpec.builder("stage", DefinitionBuilder.BUSYBOX)
            .step(Copy.of("file", "/tmp/f"))
            .step(Instruction.run("echo ran >>/tmp/f"))
            .step(Instruction.env("A", Word.env("UNSET", "it's $a")))
            .build();
    ImageSpec image =
        ImageSpec.builder("old", "stage")
            .stage(stage)
            .step(Instruction.env("B", "`b`"))
            .step(Instruction.label("version", "2"))
            .step(Instruction.workdir("/new"))
            .step(Copy.of("/tmp/f", ".").withFrom("stage"))
            .step(Instruction.entrypoint("sh", "-c", "cat f; echo \"$A $B $1\"", "sh"))
            .build();

    engine.build(image, "--sandbox").succeeded();

    assertThat(engine.run(image, "$c")).isEqualTo("copied\nran\nit's $a `b` $c\n");
    assertThat(engine.labels(image)).containsEntry("version", "2");
  }

  @Test
  void scratchNeedsNoShell() throws IOException {
    DefinitionBuilder engine = DefinitionBuilder.apptainer();
    Files.writeString(engine.folder().resolve("file"), "copied\n");
    ImageSpec withShell =
        ImageSpec.builder("shell", "scratch")
            .step(Copy.of("/bin", "/bin").withFrom(DefinitionBuilder.BUSYBOX))
            .step(Instruction.workdir("/work"))
            .step(Copy.of("file", "/work"))
            .step(Instruction.run("echo ran >>file"))
            .build();
    ImageSpec image =
        ImageSpec.builder("bare", "scratch")
            .stage(withShell)
            .step(Copy.of("/bin/busybox", "/opt/cat").withFrom("shell"))
            .step(Copy.of("/work/file", "/it's a file").withFrom("shell").withMode("444"))
            .step(Instruction.env("A", "it's"))
            .step(Instruction.label("version", "1"))
            .step(Instruction.entrypoint("/opt/cat", "/it's a file"))
            .step(Instruction.cmd("/proc/self/environ"))
            .build();

    engine.build(image).succeeded();

    assertThat(engine.run(image)).startsWith("copied\nran\n").contains("A=it's\0");
    assertThat(engine.run(image, "/it's a file")).isEqualTo("copied\nran\n".repeat(2));
    assertThat(engine.labels(image)).containsEntry("version", "1");
  }

  /** Before there is a shell, it is the building machine that copies. */
  @Test
  void aLinkInScratchLeadsToNothingOfTheMachines() throws IOException {
    DefinitionBuilder engine = DefinitionBuilder.apptainer();
    Path outside = TestBed.open().directory();
    Files.writeString(engine.folder().resolve("file"), "copied\n");
    Files.createSymbolicLink(
        Files.createDirectory(engine.folder().resolve("root")).resolve("link"), outside);

    Outcome build =
        engine.build(
            ImageSpec.builder("fails", "scratch")
                .step(Copy.of("root", "/"))
                .step(Copy.of("file", "/link/"))
                .build());

    assertThat(build.status()).isNotZero();
    assertThat(build.err()).contains("/link/ leads out of the image");
    assertThat(outside).isEmptyDirectory();
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        Arguments.of(Instruction.run("false && true", "true"), "exit status 1"),
        Arguments.of(Run.of("true").withSecret("token", "/token"), "the secret token is missing"),
        Arguments.of(Copy.of("absent", "/"), "has no ./absent"),
        Arguments.of(
            Copy.of("/bin/*.none", "/").withGlob(true).withFrom(DefinitionBuilder.BUSYBOX),
            "there is no"));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aBuildFails(ImageStep step, String message) throws IOException {
    Outcome build =
        DefinitionBuilder.apptainer()
            .build(ImageSpec.builder("fails", DefinitionBuilder.BUSYBOX).step(step).build());

    assertThat(build.status()).isNotZero();
    assertThat(build.err()).contains(message);
  }

  @Test
  void anotherPlatformFailsTheBuild() throws IOException {
    Outcome build =
        DefinitionBuilder.apptainer()
            .build(
                ImageSpec.builder("fails", DefinitionBuilder.BUSYBOX)
                    .platform("linux/s390x")
                    .build());

    assertThat(build.status()).isNotZero();
    assertThat(build.err()).contains("this image is for s390x");
  }

  private static ImageSpec read(String base) {
    return SpecFiles.create()
        .withParameter("base", base)
        .readImage(ImageBuilder.fixtures().resolve("same.yaml"));
  }
}
