package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.pbs.internal.directive.DirectiveReader;
import java.util.List;

/** What {@code qsub} would refuse or pass over in the code that a job brings. */
final class ShellCodeChecks {
  private ShellCodeChecks() {}

  static void check(JobSpec job, Site site, Report report) {
    job.script().ifPresent(script -> checkScript(script, report));
    checkSetup("site.setup", site.setup(), report);
    checkSetup("setup", job.setup(), report);
    for (int i = 0; i < job.steps().size(); i++) {
      checkLineEnds(Jobs.stepField(i) + "shell", job.steps().get(i).shellCode().orElse(""), report);
    }
  }

  private static void checkScript(Script script, Report report) {
    checkLineEnds("script.body", script.body(), report);
    if (!DirectiveReader.read(script.body()).options().isEmpty()) {
      report.error(
          CoreCode.CONFLICT,
          "script.body",
          "the body begins with directives, which PBS would not see",
          "move them into the job, as \"jobwright import\" does, or disable them as ##PBS");
    }
  }

  private static void checkSetup(String field, List<Setup> setup, Report report) {
    for (int i = 0; i < setup.size(); i++) {
      SetupAction action = SetupAction.from(setup.get(i));
      if (action.kind() == SetupAction.Kind.SHELL) {
        checkLineEnds(field + "[" + i + "]", Words.leadingText(action.words().get(0)), report);
      }
    }
  }

  /** Everywhere but in code, a carriage return is written as an escape. */
  private static void checkLineEnds(String field, String code, Report report) {
    if (code.contains("\r\n") || code.endsWith("\r")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "the code has Windows line ends, which qsub refuses",
          "end its lines with \\n alone");
    }
  }
}
