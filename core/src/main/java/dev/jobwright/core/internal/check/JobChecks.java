package dev.jobwright.core.internal.check;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.DefaultedKeys;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checks that a job gets on every target. */
public final class JobChecks {
  private JobChecks() {}

  /** Reports fields that are invalid or contradict each other. */
  public static void check(JobSpec job, Report report) {
    check(job, /* opensLogs= */ false, report);
  }

  /** The same for a script that enters its directory and opens its logs itself. */
  public static void checkWithOwnLogs(JobSpec job, Report report) {
    check(job, /* opensLogs= */ true, report);
  }

  private static void check(JobSpec job, boolean opensLogs, Report report) {
    boolean entersLate =
        Jobs.hasRunTimeWorkdir(job) && !(opensLogs && Jobs.loginWorkdir(job).isPresent());
    report.text("name", job.name());
    ResourceMath.check("", job.resources(), report);
    for (int i = 0; i < job.steps().size(); i++) {
      checkStep(job, Jobs.stepField(i), job.steps().get(i), report);
    }
    for (int i = 0; i < job.setup().size(); i++) {
      SetupAction action = SetupAction.from(job.setup().get(i));
      if (action.kind() == SetupAction.Kind.SHELL) {
        checkLookalikes("setup[" + i + "]", Words.leadingText(action.words().get(0)), report);
      }
    }
    if (!job.rows().isEmpty()) {
      RowChecks.check(job, report);
    }
    job.stdout().ifPresent(log -> checkLog(job, "stdout", log, entersLate, report));
    job.stderr().ifPresent(log -> checkLog(job, "stderr", log, entersLate, report));
    job.script().ifPresent(script -> checkScript(job, script, entersLate, report));
    checkFiles(job, report);
    OverwriteChecks.check(job, opensLogs, report);
    if (!job.secrets().isEmpty()) {
      SecretChecks.check(job, report);
    }
    ScratchChecks.check(job, report);
    StepOrderChecks.check(job, report);
    CheckpointChecks.check(job, report);
  }

  /** Reports a job that would do nothing. Not for an interactive job, which then opens a shell. */
  public static void requireWork(JobSpec job, Report report) {
    if (job.steps().isEmpty() && job.script().isEmpty()) {
      report.error(
          CoreCode.MISSING_VALUE,
          "steps",
          "the job has nothing to run",
          "add a \"command\", a \"shell\" or \"steps\"");
    }
  }

  /** Reports a field that would need lines added to the job's whole script. */
  public static void refuseBesideScript(String field, Report report) {
    report.error(
        CoreCode.CONFLICT,
        field,
        "the job runs a whole script, to which nothing is added",
        "do this in the script itself, or move the script's body into a \"shell\" step");
  }

  /** Notes that the site's set-up is skipped, for a job to which no lines are added. */
  public static void noteSkippedSetup(Site site, Report report) {
    if (!site.setup().isEmpty()) {
      report.note(
          CoreCode.IGNORED,
          "site.setup",
          "nothing is added to this job's program, so the site's set-up does not run",
          "have the program prepare its own environment");
    }
  }

  private static void checkStep(JobSpec job, String prefix, Step step, Report report) {
    ResourceMath.check(prefix, step.resources(), report);
    step.shellCode()
        .ifPresent(code -> StrayReferences.checkShellCode(prefix + "shell", code, report));
    if (step.shellCode().isPresent()) {
      checkLookalikes(prefix + "shell", step.shellCode().get(), report);
    } else if (!hasEntrypoint(job, step)) {
      UnsplitCommand.check(prefix + "command", step.command(), report);
    }
    step.javaMain().ifPresent(main -> JavaChecks.check(job, prefix, step, main, report));
    for (int i = 0; i < step.wrappers().size(); i++) {
      UnsplitCommand.check(
          prefix + Jobs.wrapperField(step, i), step.wrappers().get(i).command(), report);
    }
    if (step.append() && step.stdout().isEmpty() && step.stderr().isEmpty()) {
      report.error(
          CoreCode.CONFLICT,
          prefix + "append",
          "the step has no stdout or stderr of its own to add to, and the job's logs start empty",
          "give both within an item of \"steps\"; Slurm's logs take the option open-mode: append");
    }
  }

  /** The command's first word is then an argument, which may well be a command line. */
  static boolean hasEntrypoint(JobSpec job, Step step) {
    Optional<ContainerSpec> container = Jobs.container(job, step);
    return container.isPresent() && !container.get().entrypoint().orElse("").isEmpty();
  }

  private static void checkLookalikes(String field, String code, Report report) {
    for (Lookalike found : Lookalike.inShellCode(code)) {
      report.warning(CoreCode.LOOKALIKE, field, found.message(), found.remedy());
    }
  }

  private static void checkFiles(JobSpec job, Report report) {
    for (int i = 0; i < job.inputFiles().size(); i++) {
      checkNoPattern("files.in[" + i + "]", job.inputFiles().get(i), report);
    }
    for (int i = 0; i < job.outputFiles().size(); i++) {
      checkNoPattern("files.out[" + i + "]", job.outputFiles().get(i).path(), report);
    }
  }

  private static void checkNoPattern(String field, Word path, Report report) {
    if (path.toString().contains("*")) {
      report.warning(
          CoreCode.STAYS_TEXT,
          field,
          "* stays text, so this names one file with a * in its name",
          "list the files, or name the folder that holds them");
    }
  }

  private static void checkLog(
      JobSpec job, String field, Word log, boolean entersLate, Report report) {
    if (entersLate && Words.isRelative(Words.named(log, job.name()))) {
      report.error(
          CoreCode.RUN_TIME_VALUE,
          field,
          "the log counts from a workdir that is known only after the log is opened",
          "give the log an absolute path, or redirect a step's " + field + " instead");
    }
    List<WordPart> parts = Words.parts(log);
    if (parts.get(parts.size() - 1).value().endsWith("/")) {
      report.error(
          CoreCode.INVALID_VALUE,
          field,
          Report.quote(log) + " is a folder, and the job would die with no log",
          "add a file's name, such as ${job.id}.out");
    }
  }

  private static void checkScript(JobSpec job, Script script, boolean entersLate, Report report) {
    report.text("script.interpreter", script.interpreter());
    report.text("script.body", script.body());
    job.extension(DefaultedKeys.class)
        .filter(defaults -> !defaults.skipped().isEmpty())
        .ifPresent(
            defaults ->
                report.note(
                    CoreCode.IGNORED,
                    "script",
                    "nothing is added to a whole script, so it goes without the site's default "
                        + String.join(", ", defaults.skipped()),
                    "to get them, move the script's body into a \"shell\" step"));
    if (script.interpreter().matches("(?s).*[/ ](ba|da|k|z)?sh\\b.*")) {
      checkLookalikes("script.body", script.body(), report);
    }
    if (!script.interpreter().stripLeading().startsWith("/")) {
      report.warning(
          CoreCode.INVALID_VALUE,
          "script.interpreter",
          "Linux does not search the PATH for " + Report.quote(script.interpreter()),
          "give its whole path, or put /usr/bin/env before it");
    }
    Map<String, Boolean> needsLines = new LinkedHashMap<>();
    needsLines.put("steps", !job.steps().isEmpty());
    needsLines.put("setup", !job.setup().isEmpty());
    needsLines.put("workdir", entersLate);
    needsLines.forEach(
        (field, present) -> {
          if (present) {
            refuseBesideScript(field, report);
          }
        });
  }
}
