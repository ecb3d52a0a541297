package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A base image, Debian's packages and a conda channel, served on the loopback of a test bed, which
 * has no other network. The base takes its packages from there.
 */
final class OfflineMirror implements AutoCloseable {
  private static final String PORT = "8714";
  private static final String ADDRESS = "127.0.0.1:" + PORT;

  /** Debian 12. It is served without TLS. */
  static final String BASE = ADDRESS + "/debian:12";

  static final Path SCRIPTS =
      Project.root().resolve("cli/src/test/resources/dev/jobwright/cli/mirror");

  private final Process server;

  /** Serves the files that {@link #fill} gave. */
  OfflineMirror(TestBed bed, Path files) throws IOException {
    Path copy = bed.directory().resolveSibling(files.getFileName());
    if (!Files.exists(copy)) {
      Processes.run(files, "cp", "-a", "--reflink=auto", ".", copy.toString()).succeeded();
    }
    String program = Files.readString(SCRIPTS.resolve("serve.py"));
    server =
        new ProcessBuilder(
                Copies.plusAll(bed.entrance(false), List.of("python3", "-c", program, PORT)))
            .directory(copy.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader out = server.inputReader(StandardCharsets.UTF_8)) {
      assertThat(out.readLine()).isEqualTo("ready");
    }
  }

  /** Downloads the files, unless an earlier run has left them with this bed. */
  static Path fill(TestBed bed, String condaPackage, List<String> debianPackages)
      throws IOException {
    Path script = SCRIPTS.resolve("fill.sh");
    int key = List.of(Files.readString(script), condaPackage, debianPackages).hashCode();
    Path files = bed.directory().resolveSibling("mirror-" + Integer.toHexString(key));
    if (!Files.exists(files)) {
      Path filling = bed.directory().resolve("mirror");
      String testbed = Project.root().resolve("testbed/testbed").toString();
      List<String> line =
          List.of("bash", script.toString(), testbed, filling.toString(), ADDRESS, condaPackage);
      Processes.run(bed.directory(), Map.of(), "", Copies.plusAll(line, debianPackages))
          .succeeded();
      Files.move(filling, files);
    }
    return files;
  }

  @Override
  public void close() throws IOException {
    server.getOutputStream().close();
    server.onExit().orTimeout(1, TimeUnit.MINUTES).join();
  }
}
