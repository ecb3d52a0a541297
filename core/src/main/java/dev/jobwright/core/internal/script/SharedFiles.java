package dev.jobwright.core.internal.script;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A job's files where the file system is shared: they are in place already, unless renamed. */
public final class SharedFiles {
  private SharedFiles() {}

  /** Reports the fields that cannot be applied to a whole script, to which no line is added. */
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

  /** The body, followed by the lines that move output files to their destinations. */
  static ShellBody withMoves(ShellBody body, RenderContext context) {
    JobSpec job = context.job();
    for (int i = 0; i < job.inputFiles().size(); i++) {
      resolve(context, "files.in[" + i + "]", job.inputFiles().get(i));
    }
    if (Jobs.makesWorkdir(job) && job.inputFiles().stream().anyMatch(Words::isRelative)) {
      context
          .report()
          .warning(
              CoreCode.IGNORED,
              "files.in",
              "the workdir is made for this job, and only HTCondor copies files into it",
              "read the files by their absolute paths, or copy them in a first step");
    }
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      Optional<ImageReference> image = Jobs.container(job, step).map(ContainerSpec::image);
      // An engine fetches the URLs that it knows, and would take any other for a path.
      if (image.filter(ImageReference::isPath).isPresent()) {
        refuseUrl(context, Jobs.containerField(step, i) + ".image", image.get().word());
      }
    }
    List<Map<String, Object>> moves = new ArrayList<>();
    for (int i = 0; i < job.outputFiles().size(); i++) {
      OutputFile file = job.outputFiles().get(i);
      String field = "files.out[" + i + "]";
      String from = resolve(context, field, file.path());
      if (file.destination().isPresent() && !file.destination().get().equals(file.path())) {
        String to = resolve(context, field, file.destination().get());
        if (job.scratch().isPresent()) {
          continue; // It goes there straight from the scratch folder.
        }
        checkMove(context, field, file);
        moves.add(
            Map.of(
                "from",
                new Encoded(from),
                "to",
                new Encoded(to),
                "intoDirectory",
                file.destination().get().toString().contains("/")));
      }
    }
    if (moves.isEmpty()) {
      return body;
    }
    boolean mayLeaveDirectory = !job.setup().isEmpty() && !Jobs.hasRunTimeWorkdir(job);
    return body.within(
        ScriptTemplates.JOB_FILES,
        Map.of("moves", moves, "mayLeaveDirectory", mayLeaveDirectory),
        context.shell());
  }

  private static void checkMove(RenderContext context, String field, OutputFile file) {
    boolean atOnce =
        Jobs.array(context.job()).filter(array -> array.throttle().orElse(2) > 1).isPresent();
    if (atOnce && TaskPaths.isSharedByTasks(context.job(), file.path())) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              field,
              "the array's tasks share one folder here, so each could move another's "
                  + Report.quote(file.path()),
              "put ${array.index} into the path that the job writes");
    }
  }

  private static String resolve(RenderContext context, String field, Word path) {
    refuseUrl(context, field, path);
    return context.quote(field, path);
  }

  private static void refuseUrl(RenderContext context, String field, Word path) {
    if (Words.leadingText(path).matches("(?s)[A-Za-z][A-Za-z0-9+.-]*://.*")) {
      context
          .report()
          .error(
              CoreCode.UNSUPPORTED,
              field,
              "only HTCondor transfers files by URL",
              "copy the file in a step");
    }
  }
}
