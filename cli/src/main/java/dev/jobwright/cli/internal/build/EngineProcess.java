package dev.jobwright.cli.internal.build;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.cli.internal.console.Signals;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.internal.host.CommandLog;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs an engine's build with this terminal, and leaves no file behind, also after a signal. */
final class EngineProcess {
  static final String FOLDER_PREFIX = "jobwright-build-";

  /** Ctrl-C has reached the engine too, and a second signal would cut its clean-up short. */
  private static final Duration OWN_SIGNAL = Duration.ofSeconds(2);

  private static final Duration GRACE = Duration.ofSeconds(20);

  private EngineProcess() {}

  /** Where the rendered file's folder is made. The engines read the same variable. */
  static Path temporaryFolder() {
    String chosen = System.getenv().getOrDefault("TMPDIR", "");
    return Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen)
        .toAbsolutePath();
  }

  /** The command's exit status. After a signal the JVM ends by itself, with 128 and its number. */
  static int run(ImageBuild build, Artifact recipe, PrintWriter err) throws IOException {
    try (Signals signals = new Signals()) {
      signals.catchFromNow();
      Path folder = Files.createTempDirectory(temporaryFolder(), FOLDER_PREFIX);
      Path file = folder.resolve(recipe.name());
      try {
        Files.writeString(file, recipe.text());
        int status = await(build.line(file), build.directory());
        for (CommandLine later : build.laterLines()) {
          status = status == 0 ? await(later, build.directory()) : status;
        }
        err.println(
            status == 0
                ? "built " + build.finish()
                : "error: the build failed; the engine's status was " + status);
        return status == 0 ? 0 : ExitStatus.REFUSED;
      } catch (InterruptedException e) {
        err.println("error: the build was stopped by a signal");
        return ExitStatus.REFUSED;
      } finally {
        Files.deleteIfExists(file);
        Files.delete(folder);
        build.discard();
      }
    }
  }

  private static int await(CommandLine line, Path directory)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process engine =
        new ProcessBuilder(line.arguments(System.getenv()))
            .directory(directory.toFile())
            .inheritIO()
            .start();
    try {
      int status = engine.waitFor();
      CommandLog.ran(
          Transport.of(Host.local()),
          line.text(),
          Duration.ofNanos(System.nanoTime() - start),
          status);
      return status;
    } catch (InterruptedException e) {
      stop(engine);
      throw e;
    }
  }

  private static void stop(Process engine) throws InterruptedException {
    // An engine that ends on a signal may leave the step that it was running.
    List<ProcessHandle> steps = engine.descendants().toList();
    if (!(Signals.hasArrived("SIGINT") && endsWithin(engine, OWN_SIGNAL))) {
      engine.destroy();
      if (!endsWithin(engine, GRACE)) {
        engine.destroyForcibly().waitFor();
      }
    }
    steps.forEach(ProcessHandle::destroyForcibly);
  }

  private static boolean endsWithin(Process engine, Duration time) throws InterruptedException {
    return engine.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
  }
}
