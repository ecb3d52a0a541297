package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.CommandLine;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.SecretLines;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.step.SlurmPlatform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a job as one {@code salloc} or {@code srun --pty} command. */
public final class InteractiveLine {
  /** What only a batch job has. The terminal takes the place of the logs. */
  private static final Set<String> BATCH_ONLY =
      Set.of("output", "error", "input", "open-mode", "signal");

  /** With --pty, srun starts the command on every task, and only the first has the terminal. */
  private static final String FIRST_TASK_ONLY = "[ \"$SLURM_PROCID\" = 0 ] || exit 0";

  private static final String BASH_OR_SH = "command -v bash >/dev/null && exec bash; exec sh";

  private InteractiveLine() {}

  public static CommandLine render(
      AllocationCommand tool, JobSpec given, Site site, Templates templates) {
    Report report = new Report(given);
    Request request = Request.of(tool, withHarmlessLogs(given), site, report);
    JobSpec job = request.job();
    if (job.script().isPresent()) {
      report.error(
          CoreCode.UNSUPPORTED,
          "script",
          "a whole script cannot be a command line",
          "render the job for slurm");
    }
    if (tool == AllocationCommand.SRUN && request.components().size() > 1) {
      report.error(
          CoreCode.UNSUPPORTED,
          "slurm.components",
          "srun --pty opens one component only",
          "render the job for salloc");
    }
    List<String> program = program(request, templates, report);
    List<String> line = new ArrayList<>(List.of(tool.command()));
    if (tool == AllocationCommand.SRUN) {
      line.add("--pty");
    }
    boolean entersThroughSrun = tool == AllocationCommand.SALLOC && !program.isEmpty();
    for (int i = 0; i < request.components().size(); i++) {
      if (i > 0) {
        line.add(":");
      }
      for (RenderedOption option : request.components().get(i).options().all()) {
        if (!(entersThroughSrun && option.name().equals("export"))
            && isAvailable(tool, option, report)) {
          line.add(option.argument());
        }
      }
    }
    if (entersThroughSrun) {
      line.addAll(List.of("srun", "--pty"));
      Stream.of("cpus-per-task", "export")
          .flatMap(name -> request.options().find(name).stream())
          .forEach(option -> line.add(option.argument()));
    }
    line.addAll(
        program.isEmpty() && tool == AllocationCommand.SRUN ? List.of(bash(request)) : program);
    return new WordLine(Words.texts(line), report.orThrow());
  }

  /** What runs on the node; empty if the job only asks for an allocation. */
  private static List<String> program(Request request, Templates templates, Report report) {
    JobSpec job = request.job();
    RenderContext rendering =
        RenderContext.of(job, request.site(), new SlurmPlatform(request), templates, report);
    ShellBody body = SecretLines.before(ShellBody.of(rendering), rendering);
    if (job.steps().isEmpty() && (job.container().isPresent() || job.scratch().isPresent())) {
      return program(
          new Request(
              request.tool(),
              job.toBuilder().step(Step.of("sh", "-c", BASH_OR_SH)).build(),
              request.site(),
              request.components()),
          templates,
          report);
    }
    if (body.setup().isEmpty() && body.steps().isEmpty() && job.secrets().isEmpty()) {
      return List.of();
    }
    boolean single =
        ResourceMath.isSingleTask(job.resources())
            && SlurmExtensions.options(job).options().isEmpty();
    Optional<List<String>> plain = plainCommand(job, body);
    // salloc enters the directory itself, and fails if it cannot.
    List<String> enter =
        request.tool() == AllocationCommand.SRUN ? request.firstLines() : List.of();
    if (single
        && enter.isEmpty()
        && job.secrets().isEmpty()
        && plain.isPresent()
        && (hasPath(request) || plain.get().get(0).contains("/"))) {
      return plain.get();
    }
    List<String> before = Copies.plusAll(single ? List.of() : List.of(FIRST_TASK_ONLY), enter);
    List<String> after = job.steps().isEmpty() ? List.of("exec bash") : List.of();
    return List.of(bash(request), "-c", body.between(before, after).text());
  }

  /** Replaces the logs' names: the logs are left out anyway, so a bad name is no error. */
  private static JobSpec withHarmlessLogs(JobSpec job) {
    JobSpec.Builder copy = job.toBuilder();
    job.stdout().ifPresent(log -> copy.stdout("/dev/null"));
    job.stderr().ifPresent(log -> copy.stderr("/dev/null"));
    return copy.build();
  }

  /** Without the submitter's PATH, srun finds no program by name. Bash has a PATH of its own. */
  private static boolean hasPath(Request request) {
    return !new SlurmPlatform(request).limitsExport();
  }

  private static String bash(Request request) {
    return hasPath(request) ? "bash" : "/bin/bash";
  }

  /** The step's arguments, if the job is one plain command that needs no shell. */
  private static Optional<List<String>> plainCommand(JobSpec job, ShellBody body) {
    if (job.steps().size() != 1 || !body.setup().isEmpty() || !body.epilogue().isEmpty()) {
      return Optional.empty();
    }
    List<Word> command = job.steps().get(0).command();
    List<String> texts = command.stream().flatMap(word -> word.asText().stream()).toList();
    boolean plain =
        !texts.isEmpty()
            && texts.size() == command.size()
            && !texts.contains(":")
            && body.steps().get(0).lines().equals(Command.of(command).lines(Shell.BASH, List.of()));
    return plain ? Optional.of(texts) : Optional.empty();
  }

  private static boolean isAvailable(AllocationCommand tool, RenderedOption option, Report report) {
    if (option.name().equals("array")) {
      report.error(
          CoreCode.UNSUPPORTED,
          option.field(),
          "an interactive job cannot be an array",
          "render the job for slurm, or remove the " + option.field());
      return false;
    }
    boolean available = !BATCH_ONLY.contains(option.name()) && OptionTable.isKnownTo(tool, option);
    if (!available) {
      report.warning(
          CoreCode.IGNORED,
          option.field(),
          "--"
              + option.name()
              + " does not apply to this "
              + tool.command()
              + " line, and is left out",
          "remove it, unless the job is also meant for sbatch");
    }
    return available;
  }
}
