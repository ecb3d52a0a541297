package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A job's files where the file system is shared: they are in place already, unless renamed. */
public final class SharedFiles {
  private SharedFiles() {}

  /** Reports the fields that a job's whole script would need lines for. */
  public static void checkBesideScript(JobSpec job, Site site, Report report) {
    JobChecks.noteSkippedSetup(site, report);
    Map<String, Boolean> needsLines =
        new TreeMap<>(
            Map.of(
                "env", !job.env().isEmpty(),
                "rows", !job.rows().isEmpty(),
                "retries", job.retries() > 0,
                "container", job.container().isPresent(),
                "files.out",
                    job.outputFiles().stream().anyMatch(file -> file.destination().isPresent())));
    needsLines.forEach(
        (field, present) -> {
          if (present) {
            JobChecks.refuseBesideScript(field, report);
          }
        });
  }

  /** The lines that move output files to their destinations. */
  static List<String> moves(RenderContext rendering) {
    JobSpec job = rendering.job();
    for (int i = 0; i < job.inputFiles().size(); i++) {
      resolve(rendering, "files.in[" + i + "]", job.inputFiles().get(i));
    }
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < job.outputFiles().size(); i++) {
      OutputFile file = job.outputFiles().get(i);
      String field = "files.out[" + i + "]";
      String from = resolve(rendering, field, file.path());
      if (file.destination().isPresent() && !file.destination().get().equals(file.path())) {
        checkMove(rendering, field, file);
        String to = resolve(rendering, field, file.destination().get());
        if (file.destination().get().toString().contains("/")) {
          lines.add("mkdir -p -- \"$(dirname -- " + to + ")\"");
        }
        // Onto the folder of an earlier run, mv would put this one inside it. HTCondor merges.
        lines.add("if [ -d " + from + " ] && [ -d " + to + " ]; then");
        lines.add("  cp -a -- " + from + "/. " + to + "; rm -r -- " + from);
        lines.add("else");
        lines.add("  mv -f -- " + from + " " + to);
        lines.add("fi");
      }
    }
    return lines;
  }

  private static void checkMove(RenderContext rendering, String field, OutputFile file) {
    boolean atOnce =
        Jobs.array(rendering.job()).filter(array -> array.throttle().orElse(2) > 1).isPresent();
    if (atOnce && Jobs.isSharedByTasks(rendering.job(), file.path())) {
      rendering
          .report()
          .error(
              CoreCode.CONFLICT,
              field,
              "the array's tasks share one folder here, so each could move another's "
                  + Report.quote(file.path()),
              "put ${array.index} into the path that the job writes");
    }
  }

  private static String resolve(RenderContext rendering, String field, Word path) {
    if (Words.leadingText(path).matches("(?s)[A-Za-z][A-Za-z0-9+.-]*://.*")) {
      rendering
          .report()
          .error(
              CoreCode.UNSUPPORTED,
              field,
              "only HTCondor transfers files by URL",
              "copy the file in a step");
    }
    return rendering.shell().word(rendering.resolve(field, path));
  }
}
