package dev.jobwright.cli.compat;

import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Fills a release's folder, with that release's jar on the class path. See docs/testing.md. */
final class Recorder {
  private Recorder() {}

  public static void main(String[] args) throws IOException {
    Release release = new Release(Path.of(args[0]));
    Path scratch = Files.createTempDirectory("jobwright-release").toRealPath();
    recordJobs(release, scratch.resolve("history"));
    recordExamples(release);
    for (String name : Release.TABLES) {
      Files.writeString(
          release.folder().resolve(name),
          release.replay(release.table(name), scratch.resolve(name)));
    }
    Release.run(scratch.getParent(), "rm", "-r", scratch.toString());
  }

  private static void recordJobs(Release release, Path copy) throws IOException {
    Release.run(release.work(), "rm", "-rf", "state", "logs", "../written");
    release.replay(release.table("history.txt"), copy);
    String host = " " + Release.host() + "\n";
    for (String kept : List.of("state", "logs")) {
      Release.copy(
          copy.resolve(kept),
          release.work().resolve(kept),
          text ->
              text.matches("\\d+ \\S+\n")
                  ? text.replace(host, " @HOST@\n")
                  : text.replace(copy.toString(), "@WORK@"));
    }
  }

  private static void recordExamples(Release release) throws IOException {
    Path examples = release.work().resolve("examples");
    StringBuilder calls = new StringBuilder("# Each example, for each target.\n");
    for (Path file : Release.files(examples)) {
      if (file.toString().endsWith(".yaml")) {
        Optional<Spec> spec = Spec.read(examples.resolve(file));
        if (spec.isPresent()) {
          Release.write(release.written().resolve(file), spec.get().yaml());
        }
        for (Target target : Target.values()) {
          calls.append(Calls.CALL + "check examples/" + file + " --to " + target + "\n");
        }
      }
    }
    Files.writeString(release.folder().resolve("targets.txt"), calls);
  }
}
