package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.internal.directive.Option;
import dev.jobwright.gridengine.internal.site.NativeRequests;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a job does about the signals of {@code -notify}. As a rule its programs ignore them, but a
 * shell cannot trap a signal that was ignored when it started, and s_rt would then stop nothing.
 */
record Notices(JobSpec job) {
  private static final List<String> SIGNALS = List.of("USR1", "USR2");

  /** Whether the script has {@code -notify}, and turns its signals into TERM. */
  boolean areTranslated() {
    return !areAskedFor() && (job.script().isEmpty() || taken().isEmpty());
  }

  /** USR1 and USR2, and whether the job takes each for itself. */
  List<Map<String, Object>> signals() {
    List<String> taken = taken();
    return SIGNALS.stream()
        .map(name -> Map.<String, Object>of("name", name, "taken", taken.contains(name)))
        .toList();
  }

  void check(Report report) {
    List<String> taken = taken();
    if (areAskedFor() || taken.isEmpty()) {
      return;
    }
    String need = "the job needs " + String.join(" and ", taken) + " for s_rt or a trap, so ";
    if (job.script().isPresent()) {
      report.note(
          CoreCode.NOT_ENFORCED,
          "script",
          need + "it goes without -notify, and a cancel or h_rt kills it with no TERM",
          "to get USR2 first, put -notify in gridengine.options");
    } else {
      report.warning(
          CoreCode.CONFLICT,
          "steps",
          need
              + "its programs also get Grid Engine's notices, which kill those without a handler:"
              + " USR1 before a suspension, USR2 before a kill",
          "to save work before the time limit, use a checkpoint, or trap TERM");
    }
  }

  /** A job that asks for {@code -notify} itself wants its signals as they are. */
  private boolean areAskedFor() {
    return NativeRequests.options(job).anyMatch(Option.of("notify")::equals);
  }

  /** A checkpoint sets its own traps. */
  private List<String> taken() {
    return job.checkpoint().isPresent() ? List.of() : SIGNALS.stream().filter(this::takes).toList();
  }

  private boolean takes(String signal) {
    Pattern trap = Pattern.compile("(?i)\\s(SIG)?" + signal + "\\b");
    return (signal.equals("USR1") && NativeRequests.resource(job, "s_rt").isPresent())
        || Stream.concat(
                job.script().stream().map(script -> script.body()),
                job.steps().stream().flatMap(step -> step.shellCode().stream()))
            .map(code -> code.replaceAll("(?m)(^|\\s)#.*", ""))
            .anyMatch(code -> code.contains("trap") && trap.matcher(code).find());
  }
}
