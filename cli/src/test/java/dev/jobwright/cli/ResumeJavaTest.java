package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeJavaTest {
  @TempDir Path directory;

  /** Logs its row with the version, a resource beside it, and fails for rows above that. */
  static final class Fit {
    private Fit() {}

    public static void main(String[] args) throws IOException {
      int version;
      try (var in = Fit.class.getResourceAsStream("/version")) {
        version = in.read();
      }
      Files.writeString(Path.of("ran-" + args[0]), "version " + version);
      System.exit(Integer.parseInt(args[0]) > version ? 1 : 0);
    }
  }

  private Outcome jobwright(Path from, String... args) {
    Processes.assumeInstalled("bash");
    Map<String, String> env = Map.of("XDG_STATE_HOME", directory.resolve("state").toString());
    return Processes.run(from, env, "", RunCommandsTest.command(args));
  }

  @Test
  void runsTheClassesAsTheyAreNowOrSaysWhyNot() throws IOException {
    String name = Fit.class.getName().replace('.', '/') + ".class";
    Path main = directory.resolve("my classes").resolve(name);
    Files.createDirectories(main.getParent());
    try (var in = Fit.class.getResourceAsStream("/" + name)) {
      Files.copy(in, main);
    }
    Path version = Files.write(directory.resolve("my classes/version"), new byte[] {1});
    Files.writeString(
        directory.resolve("j.yaml"),
        """
        name: fit
        rows: [{n: 2}, {n: 9}]
        java:
          main: '%s'
          args: ["${row.n}"]
          classPath: [my classes]
          nodeClassPath: [absent.jar]
          executable: '%s/bin/java'
        """
            .formatted(Fit.class.getName(), System.getProperty("java.home")));
    assertThat(jobwright(directory, "run", "j.yaml").status()).isEqualTo(1);
    assertThat(directory.resolve("ran-2")).hasContent("version 1");

    Files.write(version, new byte[] {2});
    Path elsewhere = Files.createDirectory(directory.resolve("elsewhere"));
    assertThat(jobwright(elsewhere, "resume", "--wait", "--dir", "..").err())
        .contains("has changed, and runs as it is now");
    assertThat(directory.resolve("ran-2")).hasContent("version 2");

    Files.write(version, new byte[] {3});
    assertThat(jobwright(directory, "resume", "local:1").succeeded()).isEqualTo("local:2\n");
    Path aside = Files.move(main, directory.resolve("aside"));
    assertThat(jobwright(directory, "resume", "--wait").err())
        .contains("classes that were staged before", "is not on the class path");
    assertThat(directory.resolve("ran-9")).hasContent("version 2");

    Files.move(aside, main);
    Files.write(version, new byte[] {9});
    jobwright(directory, "resume", "--wait").succeeded();
    assertThat(directory.resolve("ran-9")).hasContent("version 9");
    assertThat(directory.resolve("ran-2")).hasContent("version 2");
  }
}
