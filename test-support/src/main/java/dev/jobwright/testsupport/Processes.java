package dev.jobwright.testsupport;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Runs programs on this machine. */
public final class Processes {
  private static final Duration PATIENCE =
      Duration.ofMinutes(Long.getLong("jobwright.minutes", 10));

  private Processes() {}

  /** Runs a command in a directory, with no input. */
  public static Outcome run(Path directory, String... command) {
    return run(directory, Map.of(), "", List.of(command));
  }

  /** Runs a command with further environment variables and the given standard input. */
  public static Outcome run(
      Path directory, Map<String, String> env, String input, List<String> command) {
    try {
      Path streams = Files.createTempDirectory("jobwright-process");
      Path in = Files.writeString(streams.resolve("in"), input);
      Path out = streams.resolve("out");
      Path err = streams.resolve("err");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().putAll(env);
      Process process = builder.start();
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new AssertionError(command + " did not end: " + read(out) + read(err));
      }
      Outcome outcome = new Outcome(process.exitValue(), read(out), read(err));
      for (Path path : List.of(in, out, err, streams)) {
        Files.delete(path);
      }
      return outcome;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** Reports the test as skipped unless the program is on the PATH. */
  public static void assumeInstalled(String program) {
    assumeTrue(
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv().getOrDefault("PATH", ""))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, program))),
        program + " is not installed");
  }

  /** Asserts that ShellCheck finds nothing, of any severity, in the script. */
  public static void assertPassesShellCheck(String script) {
    assumeInstalled("shellcheck");
    Outcome check = run(Project.root(), Map.of(), script, List.of("shellcheck", "--norc", "-"));
    new Outcome(check.status(), check.out(), check.err() + script).succeeded();
  }

  /** Reads a file as UTF-8, replacing what is not. */
  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
