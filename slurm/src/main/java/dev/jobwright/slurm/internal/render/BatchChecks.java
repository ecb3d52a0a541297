package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordSyntax;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.step.NodeLocalPaths;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What {@code sbatch} would refuse or misread in a job that is right otherwise. */
final class BatchChecks {
  private static final Set<String> NO_REPLY =
      Set.of("wait", "test-only", "help", "usage", "version");

  /** The default of max_script_size in slurm.conf, in bytes. */
  static final int LONGEST_SCRIPT = 4 << 20;

  private BatchChecks() {}

  /** Reports a native option that only another of Slurm's commands has. */
  static void checkOption(RenderedOption option, Request request, Report report) {
    if (request.job().extensions().isEmpty()
        || !option.field().contains("slurm.options.")
        || OptionTable.isKnownTo(AllocationCommand.SBATCH, option)) {
      return;
    }
    // Only a warning: an imported script may come from a site whose plugin adds the option.
    if (request.job().script().isPresent()) {
      report.warning(
          CoreCode.UNKNOWN_OPTION,
          option.field(),
          "sbatch has no --" + option.name() + ", unless a plugin of the site adds it",
          "move it to the script's srun line if it is srun's");
    } else {
      report.error(
          CoreCode.UNSUPPORTED,
          option.field(),
          "sbatch has no --" + option.name(),
          "put it in a step's launcherOptions if it is srun's");
    }
  }

  static void checkScript(Request request, String text, Report report) {
    JobSpec job = request.job();
    job.stdout().ifPresent(log -> checkLog(job, "stdout", log, report));
    job.stderr().ifPresent(log -> checkLog(job, "stderr", log, report));
    checkNativeSignal(request, report);
    warnOfSpooledSecrets(job, report);
    NodeLocalPaths.checkFiles(job, report);
    checkLength(text, report);
    job.script().ifPresent(script -> checkBody(script, report));
    if (text.contains("\r\n")
        && request.components().stream()
            .flatMap(component -> component.options().all().stream())
            .noneMatch(option -> option.argument().contains("\r\n"))) {
      reportCarriageReturns(job, report);
    }
  }

  private static void warnOfSpooledSecrets(JobSpec job, Report report) {
    job.secrets()
        .forEach(
            (name, secret) -> {
              if (secret.variable().isPresent()) {
                report.warning(
                    CoreCode.NOT_ENFORCED,
                    Secrets.field(name),
                    "Slurm stores the submitter's variables with the job, where its administrators"
                        + " can read them, and some sites keep them in the accounting database",
                    "put the value into a file that only you can read, and write {file: PATH}");
              }
            });
  }

  static void checkSubmission(Request request, Report report) {
    for (RenderedOption option : request.options().all()) {
      if (NO_REPLY.contains(option.name())) {
        report.error(
            CoreCode.UNSUPPORTED,
            option.field(),
            "with --"
                + option.name()
                + ", sbatch does not queue "
                + Report.quote(request.job().name())
                + " and return at once",
            "remove it; \"jobwright run\" waits, and \"submit --dry-run\" tests");
      }
    }
  }

  static void checkDependency(Request request, Request parent, String field, Report report) {
    if (request.options().value("dependency").filter(own -> own.contains("?")).isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          field + ".slurm.dependency",
          "Slurm cannot mix this \"or\" (?) with the workflow's \"and\"",
          "move the dependency to a job that has no \"after\"");
    }
    if (!request.clusters().equals(parent.clusters()) || request.clusters().contains(",")) {
      report.error(
          CoreCode.CONFLICT,
          field + ".slurm.clusters",
          "the job may run on another cluster than "
              + Report.quote(parent.job().name())
              + ", where that job's id means nothing",
          "name the same single cluster in both");
    }
  }

  private static void checkLength(String text, Report report) {
    // A char takes at most three bytes.
    int bytes =
        text.length() <= LONGEST_SCRIPT / 3 ? 0 : text.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > LONGEST_SCRIPT) {
      report.warning(
          CoreCode.SITE_LIMIT,
          "",
          "the script has "
              + bytes
              + " bytes; Slurm refuses more than 4 MiB, unless the site has raised max_script_size",
          "move data or code into a file that the job reads");
    }
  }

  private static void checkLog(JobSpec job, String field, Word log, Report report) {
    if (!Jobs.hasDirectory(job, log)) {
      return;
    }
    Word path = Words.named(log, job.name());
    if (path.toString()
        .substring(WordSyntax.escape(Words.leadingText(path)).length())
        .contains("/")) {
      report.warning(
          CoreCode.LOG_DIRECTORY,
          field,
          "the log's folder is named at run time; Slurm before 23.02 does not create it, and"
              + " the job dies with no log",
          "keep run-time values in the file's name");
      return;
    }
    for (String directory : Jobs.logDirectories(job, List.of(log))) {
      report.note(
          CoreCode.LOG_DIRECTORY,
          field,
          "the folder "
              + Report.quote(directory)
              + " must exist when the job starts; Slurm before 23.02 does not create it",
          "run mkdir -p " + Shell.BASH.quote(directory) + " before sbatch");
    }
  }

  private static void checkNativeSignal(Request request, Report report) {
    Optional<RenderedOption> signal = request.options().find("signal");
    if (signal.isPresent()
        && signal.get().field().contains("slurm.options.")
        && request.job().script().isEmpty()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          signal.get().field(),
          "the script does not pass a native signal on: with B: it dies of it, and without, only"
              + " srun's steps get it",
          "use slurm.signal, which reaches every step");
    }
  }

  private static void checkBody(Script script, Report report) {
    if (script
        .body()
        .lines()
        .takeWhile(line -> line.isBlank() || line.stripLeading().startsWith("#"))
        .anyMatch(line -> line.startsWith("#SBATCH") || line.startsWith("#SLURM"))) {
      report.error(
          CoreCode.CONFLICT,
          "script.body",
          "the body begins with directives, which would overrule the job's",
          "move them into the job, or disable them as ##SBATCH");
    }
  }

  /** Blames the user's shell code, since every encoder escapes a carriage return. */
  private static void reportCarriageReturns(JobSpec job, Report report) {
    String field = job.script().isPresent() ? "script.body" : "setup";
    for (int i = 0; i < job.steps().size(); i++) {
      if (job.steps().get(i).shellCode().orElse("").contains("\r")) {
        field = Jobs.stepField(i) + "shell";
      }
    }
    report.error(
        CoreCode.CANNOT_ENCODE,
        field,
        "the shell code has Windows line ends, which sbatch refuses",
        "end its lines with \\n alone");
  }
}
