package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.batch.ArrayDialect;
import dev.jobwright.core.internal.batch.IdList;
import dev.jobwright.core.internal.batch.RecordedArrays;
import dev.jobwright.core.internal.batch.Recording;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.recorded.Recorder;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** How scripts are queued, with their dependencies and records. */
public final class PbsSubmission implements Recording<Request> {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> PbsSubmission.class.getResourceAsStream(file));
  private static final String IN_JOB = FILES.shell("in-job.sh");

  /** The default of the server's max_array_size. */
  private static final int USUAL_MOST_TASKS = 10_000;

  public static final Recorder RECORDER = new Recorder("pbs", FILES.shell("cluster_name.sh"));

  /** Defines {@code delete_job ID}, a qdel that strands and deletes no job that should run. */
  public static final String DELETE = FILES.shell("delete_job.sh");

  static final PbsSubmission INSTANCE = new PbsSubmission();
  static final SubmitProgram PROGRAM =
      RECORDER.program(
          "qsub",
          OtherQsubs.REFUSE + "\n" + FILES.shell("leave-parent-job.sh"),
          FILES.shell("queue-job.sh") + "\n\n" + FILES.shell("pack_for_job.sh"));

  /** No job can wait for a subjob, so each task of a paired array is a job. */
  static final ArrayDialect<Request> ARRAYS =
      new RecordedArrays<>(
          whole ->
              RecordedArrays.isPaired(whole.job())
                  ? 1
                  : PbsExtensions.site(whole.site()).maxArrayTasks().orElse(USUAL_MOST_TASKS),
          (whole, part) -> Request.of(part, whole.site(), new Report(part)));

  private PbsSubmission() {}

  static String command(Request request, List<Prerequisite> parents, boolean held) {
    Map<String, String> own = PbsExtensions.options(request.job()).attributes();
    StringJoiner command = new StringJoiner(" ").add("qsub");
    if (held) {
      command.add("-h");
    }
    if (!own.containsKey("umask")) {
      command.add("-W \"umask=$(umask)\"");
    }
    PassedVariables.option(request.job(), request.site()).ifPresent(command::add);
    if (!parents.isEmpty()) {
      // The command line overrules the script's own dependencies, so those are given again.
      String more = own.containsKey("depend") ? Shell.BASH.quote("," + own.get("depend")) : "";
      command.add("\\\n  -W \"depend=" + dependencies(parents) + "\"" + more);
    }
    return command.toString();
  }

  static boolean asksForHold(Request request) {
    return request.directives().stream().anyMatch(directive -> directive.name().equals("h"));
  }

  static void check(Request request, Report report) {
    String block = PbsExtensions.options(request.job()).attributes().getOrDefault("block", "");
    if (block.matches("(?i)[ty1].*")) {
      report.error(
          CoreCode.CONFLICT,
          "pbs.attributes.block",
          "qsub would not return until the job has ended",
          "remove it, and wait with jobwright run or await()");
    }
    request.directives().stream()
        .filter(directive -> directive.name().equals("q"))
        .filter(directive -> directive.text().contains("@"))
        .forEach(
            directive ->
                report.error(
                    CoreCode.UNSUPPORTED,
                    directive.field(),
                    "a job on another server could not be followed",
                    "name the queue alone, and submit on a host whose default server has it"));
  }

  @Override
  public String jobFunctions() {
    return IN_JOB;
  }

  @Override
  public Optional<ArraySpec> taskNumbers(Request request) {
    return request.taskNumbers().map(tasks -> ArraySpec.parse(tasks.range()));
  }

  @Override
  public boolean pairsTasks() {
    return false;
  }

  @Override
  public boolean deletesDoomedJobs() {
    return true;
  }

  /** The server does not find an array by its number alone, and then deletes the waiting job. */
  private static String dependencies(List<Prerequisite> parents) {
    Map<Outcome, List<String>> lists = new EnumMap<>(Outcome.class);
    for (Prerequisite parent : parents) {
      lists
          .computeIfAbsent(parent.on(), on -> new ArrayList<>(List.of(type(on))))
          .add(parent.id() + (parent.tasks().isPresent() ? "[]" : ""));
    }
    return String.join(
        ",\\\n", lists.values().stream().map(list -> IdList.join(":", list)).toList());
  }

  private static String type(Outcome on) {
    return switch (on) {
      case SUCCESS -> "afterok";
      case FAILURE -> "afternotok";
      case ANY -> "afterany";
    };
  }
}
