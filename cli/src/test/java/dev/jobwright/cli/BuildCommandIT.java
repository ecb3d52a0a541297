package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code jobwright build} with the real engines. */
class BuildCommandIT {
  private static final String TEXT = "a, \"b\" $c's";
  private static final String STEPS =
      """
      args: {TEXT: unset}
      steps:
        - copy: [input, /input]
        - run:
            code: echo "$TEXT $(cat /input /run/token)" | tee /seen; test "$TEXT" != fail
            secrets: {token: /run/token}
      """;

  private final TestBed bed = TestBed.open();
  private final String name = bed.directory().getFileName().toString();

  private void writeImage(String base, String rest) throws IOException {
    Files.createDirectories(bed.directory().resolve("my app"));
    bed.write("my app/image.yaml", "kind: image\nname: " + name + "\nfrom: " + base + "\n" + rest);
    bed.write("my app/Dockerfile", "the user's own");
    bed.write("my app/input", "copied ");
    bed.write("token", "secret");
  }

  private static Outcome build(BedCli cli, String engine, String text) {
    return cli.run(
        "build",
        "my app/image.yaml",
        "--engine=" + engine,
        "--secret=token=token",
        "--build-arg=TEXT=" + text);
  }

  private void assertNothingIsLeft(Path tmp) {
    assertThat(tmp).isEmptyDirectory();
    assertThat(bed.directory()).isDirectoryNotContaining("glob:**/.jobwright*");
    assertThat(bed.directory().resolve("my app").toFile().list())
        .containsExactlyInAnyOrder("image.yaml", "Dockerfile", "input");
    assertThat(bed.read("my app/Dockerfile")).isEqualTo("the user's own");
  }

  @ParameterizedTest
  @ValueSource(strings = {"podman", "docker"})
  void anImageIsTaggedAndKeepsItsHealthCheck(String engine) throws IOException {
    BedCli cli = new BedCli(bed.needing(engine), engine);
    writeImage("localhost/busybox", STEPS + "  - healthCheck: {command: probe}");

    Outcome built = build(cli, engine, TEXT);
    Outcome failed = build(cli, engine, "fail");

    assertThat(built.succeeded() + built.err()).contains(TEXT + " copied secret");
    String tag = built.err().replaceFirst("(?s).*\\bbuilt ", "").strip();
    assertThat(tag).isEqualTo(engine.equals("podman") ? "localhost/" + name : name);
    assertThat(failed.status()).isOne();
    assertThat(failed.err()).contains("error: the build failed");
    assertThat(bed.run(engine, "run", "--rm", "--network=none", tag, "cat", "/seen").succeeded())
        .isEqualTo(TEXT + " copied secret\n");
    assertThat(bed.run(engine, "image", "inspect", tag).succeeded())
        .containsPattern("\"CMD\",\\s+\"probe\"");
    bed.run(engine, "rmi", tag).succeeded();
    assertNothingIsLeft(cli.tmp());
  }

  @Test
  void aSifFileIsReplacedOnlyByABuildThatSucceeds() throws IOException {
    BedCli cli = new BedCli(bed.needing("apptainer"), "apptainer");
    writeImage("docker-archive:/opt/images/busybox.tar", STEPS);
    bed.write(name + ".sif", "earlier");

    Outcome failed = build(cli, "apptainer", "fail");
    assertThat(failed.out()).as(failed.err()).contains("fail copied secret");
    assertThat(failed.status()).isOne();
    assertThat(bed.read(name + ".sif")).isEqualTo("earlier");

    build(cli, "apptainer", TEXT).succeeded();
    assertThat(
            bed.run(
                    "env",
                    "PATH=" + BedCli.PATH,
                    "apptainer",
                    "exec",
                    name + ".sif",
                    "cat",
                    "/seen")
                .succeeded())
        .isEqualTo(TEXT + " copied secret\n");
    assertNothingIsLeft(cli.tmp());
  }

  /** With the machine's own Podman, as a signal does not cross into the bed. */
  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130"})
  void aSignalStopsTheEngineAndItsStep(String signal, int status) throws Exception {
    String seconds = Integer.toString(100_000 + Math.floorMod(name.hashCode(), 100_000));
    writeImage("docker.io/library/debian:12", "steps: [exec: [sleep, '" + seconds + "']]");
    bed.write(
        "podman",
        "#!/bin/sh\nPATH=${PATH#*:} exec '%s' podman \"$@\"\n"
            .formatted(Project.root().resolve("testbed/testbed")));
    Path tmp = Files.createDirectory(bed.directory().resolve("tmp"));
    List<String> line = RunCommandsTest.command("build", "my app/image.yaml", "--", "--pull=never");
    ProcessBuilder builder =
        new ProcessBuilder(Copies.plusAll(List.of("env", "--default-signal=INT"), line))
            .directory(bed.directory().toFile())
            .redirectErrorStream(true)
            .redirectOutput(bed.directory().resolve("screen").toFile());
    builder.environment().put("PATH", bed.directory() + ":" + System.getenv("PATH"));
    builder.environment().put("TMPDIR", tmp.toString());
    BooleanSupplier sleeps =
        () -> Processes.run(tmp, "pgrep", "-fx", "\\S*sleep " + seconds).status() == 0;

    Process cli = builder.start();
    try {
      TestBed.await("the step", () -> sleeps.getAsBoolean() || !cli.isAlive());
      assertThat(cli.isAlive()).as(bed.read("screen")).isTrue();
      Processes.run(tmp, "sh", "-c", "kill -s $0 $1", signal, Long.toString(cli.pid())).succeeded();
      assertThat(cli.waitFor(1, TimeUnit.MINUTES)).as("ended").isTrue();
    } finally {
      cli.destroy();
    }

    assertThat(cli.exitValue()).isEqualTo(status);
    assertThat(bed.read("screen")).contains("stopped by a signal");
    TestBed.await("the step to end", () -> !sleeps.getAsBoolean());
    assertNothingIsLeft(tmp);
  }
}
