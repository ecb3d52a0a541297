package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordSyntax;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes a job as a script for {@code sbatch}. */
public final class BatchScript {
  private static final String TARGET = "slurm";

  private BatchScript() {}

  public static Artifacts render(JobSpec given, Site site, Templates templates) {
    Report report = new Report(given);
    Request request = Request.of(AllocationCommand.SBATCH, given, site, report);
    JobSpec job = request.job();
    JobChecks.requireWork(job, report);
    List<String> directives = directives(request, report);
    RenderContext rendering = new RenderContext(job, site, new SlurmPlatform(request), report);
    job.stdout().ifPresent(log -> checkLog(rendering, "stdout", log));
    job.stderr().ifPresent(log -> checkLog(rendering, "stderr", log));
    checkNativeSignal(request, report);

    String text =
        job.script().isPresent()
            ? wholeScript(job, site, directives, templates, report)
            : ShellBody.of(rendering)
                .between(enterWorkdir(job), List.of())
                .script("/bin/bash", directives, templates, job, TARGET);
    if (text.indexOf('\r') >= 0
        && text.contains("\r\n")
        && directives.stream().noneMatch(line -> line.contains("\r\n"))) {
      reportCarriageReturns(job, report);
    }
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(job.name()) + ".sbatch", text, true)),
        report.orThrow(),
        Jobs.logDirectories(job, Jobs.logs(job)));
  }

  private static List<String> directives(Request request, Report report) {
    List<String> lines = new ArrayList<>(16);
    boolean hasExtensions = !request.job().extensions().isEmpty();
    for (Request.Component component : request.components()) {
      if (!lines.isEmpty()) {
        lines.add("#SBATCH hetjob");
      }
      for (RenderedOption option : component.options().all()) {
        if (hasExtensions
            && option.field().contains("slurm.options.")
            && !knows(AllocationCommand.SBATCH, option)) {
          // A whole script has no steps, and came from a site where it may well have worked.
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
        lines.add(option.directive(report));
      }
    }
    return lines;
  }

  /** An option of a site's plugin is taken to work everywhere. */
  static boolean knows(AllocationCommand tool, RenderedOption option) {
    return OptionTable.find(option.name(), tool)
        .map(entry -> entry.tools().contains(tool))
        .orElse(true);
  }

  /** Where {@code --chdir} fails, Slurm runs the job in /tmp instead. */
  static List<String> enterWorkdir(JobSpec job) {
    return Jobs.fixedWorkdir(job).stream()
        .map(
            directory ->
                directory.startsWith("/")
                    ? Word.text(directory)
                    : Word.env("SLURM_SUBMIT_DIR").append("/" + directory))
        .map(directory -> "cd " + Shell.BASH.word(directory) + " || exit")
        .toList();
  }

  private static void checkLog(RenderContext rendering, String field, Word log) {
    rendering.check(field, log);
    JobSpec job = rendering.job();
    if (!Jobs.hasFolder(job, log)) {
      return;
    }
    Word path = Words.named(log, job.name());
    if (path.toString()
        .substring(WordSyntax.escape(Words.leadingText(path)).length())
        .contains("/")) {
      rendering
          .report()
          .warning(
              CoreCode.LOG_DIRECTORY,
              field,
              "the log's folder is named at run time; Slurm before 23.02 does not create it, and"
                  + " the job dies with no log",
              "keep run-time values in the file's name");
      return;
    }
    for (String directory : Jobs.logDirectories(job, List.of(log))) {
      rendering
          .report()
          .note(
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
        && !signal.get().field().equals("slurm.signal")
        && request.job().script().isEmpty()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          signal.get().field(),
          "the script does not pass a native signal on: with B: it dies of it, and without, only"
              + " srun's steps get it",
          "use slurm.signal, which reaches every step");
    }
  }

  private static String wholeScript(
      JobSpec job, Site site, List<String> directives, Templates templates, Report report) {
    SharedFiles.checkBesideScript(job, site, report);
    Script script = job.script().orElseThrow();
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
    return UserTemplates.block(
            templates,
            Templates.Block.SHEBANG,
            List.of("#!" + script.interpreter()),
            job.name(),
            TARGET)
        + UserTemplates.block(templates, Templates.Block.DIRECTIVES, directives, job.name(), TARGET)
        + script.body();
  }

  /** Only raw shell can bring them in: the encoders write a carriage return in another way. */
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
