package dev.jobwright.core.internal.local;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A job as a script for bash on any machine. It does for itself what a scheduler would. */
public final class LocalScript implements Platform {
  private static final String TARGET = "shell";
  private static final LocalScript PLATFORM = new LocalScript();

  private LocalScript() {}

  /** A script that stands alone. */
  public static Artifacts render(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, false);
  }

  /**
   * A script for the local scheduler, which runs it once for each task, sets the variables with the
   * ids, and applies the time limit and {@code inheritEnv}.
   */
  public static Artifacts task(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, true);
  }

  private static Artifacts render(JobSpec job, Site site, Templates templates, boolean scheduled) {
    Report report = new Report(job);
    JobChecks.check(job, report);
    JobChecks.requireWork(job, report);
    JobChecks.noteForeignExtensions(job, "a shell", Set.of(), report);
    noteRequests(job, scheduled, report);
    RenderContext rendering = new RenderContext(job, site, PLATFORM, report);
    ShellBody body =
        job.script().isPresent() ? wholeScript(job, site, report) : ShellBody.of(rendering);

    List<String> start = new ArrayList<>();
    Jobs.fixedWorkdir(job)
        .ifPresent(
            fixed ->
                start.add(rendering.changeDirectory("workdir", Word.text(fixed)) + " || exit"));
    boolean oneLog =
        job.stderr().isEmpty()
            || job.stderr().map(Jobs::plainPath).equals(job.stdout().map(Jobs::plainPath));
    job.stdout()
        .ifPresent(log -> start.addAll(redirect(rendering, "stdout", log, oneLog, scheduled)));
    if (!oneLog) {
      start.addAll(redirect(rendering, "stderr", job.stderr().orElseThrow(), false, scheduled));
    }
    body = body.between(start, List.of());
    if (!scheduled) {
      body = withOwnIds(body, rendering);
      if (job.steps().size() > 1 && job.steps().stream().anyMatch(step -> takesInput(step, job))) {
        body =
            body.between(
                List.of("{ # Bash reads a group whole, so this can be piped to it."), List.of("}"));
      }
    }
    List<Diagnostic> warnings = report.orThrow();
    String text = body.script("/bin/bash", List.of(), templates, job, TARGET);
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(job.name()) + ".sh", text, true)), warnings, List.of());
  }

  @Override
  public String variable(WordPart.Kind kind) {
    return kind == WordPart.Kind.NODE_NAME ? "JOBWRIGHT_NODE" : "JOBWRIGHT_" + kind.name();
  }

  @Override
  public Launch launch(StepContext step) {
    return Launches.withoutScheduler(step);
  }

  /** Engines and launchers read standard input, whether or not the program does. */
  private static boolean takesInput(Step step, JobSpec job) {
    return Jobs.container(job, step).isPresent()
        || step.mpi().isPresent()
        || step.translation().isPresent()
        || step.launcher() == Launcher.SRUN
        || step.launcher() == Launcher.MPIRUN;
  }

  /** The script runs from a temporary file, so that its own first line picks its interpreter. */
  private static ShellBody wholeScript(JobSpec job, Site site, Report report) {
    SharedFiles.checkBesideScript(job, site, report);
    Script script = job.script().orElseThrow();
    String text = "#!" + script.interpreter() + "\n" + script.body();
    return new ShellBody(
        List.of(
            ShellBody.strictMode(Shell.BASH), "script=$(mktemp)", "trap 'rm -f \"$script\"' EXIT"),
        List.of("cat >\"$script\" " + HereDocument.hereDocument(text)),
        List.of("chmod +x \"$script\"", "\"$script\" \"$@\""),
        List.of());
  }

  private static List<String> redirect(
      RenderContext rendering, String stream, Word log, boolean withErrors, boolean scheduled) {
    String path = Shell.BASH.word(rendering.resolve(stream, log));
    List<String> lines = new ArrayList<>();
    // The log is opened before the body picks the task's row.
    for (WordPart part : Words.parts(log)) {
      if (part.kind() == WordPart.Kind.ROW) {
        List<String> column =
            rendering.job().rows().stream().map(row -> row.getOrDefault(part.value(), "")).toList();
        lines.add("log_column=(" + Shell.BASH.words(Words.texts(column)) + ")");
        lines.add(
            RenderContext.rowVariable(part.value()) + "=${log_column[JOBWRIGHT_ARRAY_INDEX]}");
      }
    }
    if (path.contains("/") || path.contains("$")) {
      lines.add("mkdir -p -- \"$(dirname -- " + path + ")\"");
    }
    String operator = stream.equals("stdout") ? ">" : "2>";
    lines.add("exec " + operator + path + (withErrors ? " 2>&1" : "") + " || exit");
    if (scheduled) {
      // Only here is the path known. Whoever reads the log later finds it in the task's record.
      lines.add(
          "(log="
              + path
              + "; [[ $log == /* ]] || log=$PWD/$log; printf '%s\\0' \"$log\")"
              + " >\"$JOBWRIGHT_RECORD."
              + stream
              + '"');
    }
    return lines;
  }

  private static ShellBody withOwnIds(ShellBody given, RenderContext rendering) {
    ShellBody body = given;
    Optional<ArraySpec> array = Jobs.array(rendering.job());
    if (array.isPresent()) {
      body = forEachIndex(body, array.get());
    } else if (rendering.hasRead(WordPart.Kind.JOB_ID)) {
      body = body.between(List.of("export JOBWRIGHT_JOB_ID=$$"), List.of());
    }
    return rendering.hasRead(WordPart.Kind.NODE_NAME)
        ? body.between(List.of("export JOBWRIGHT_NODE=$HOSTNAME"), List.of())
        : body;
  }

  /** Runs the tasks one after another. All run; the status is that of the last that failed. */
  private static ShellBody forEachIndex(ShellBody body, ArraySpec array) {
    String indices =
        array
            .toString()
            .replaceAll("%.*", "")
            .replaceAll("(\\d+)-(\\d+)", "{$1..$2}")
            .replaceAll("}:(\\d+)", "..$1}");
    if (indices.contains(",")) {
      indices = "$(printf '%s\\n' " + indices.replace(',', ' ') + " | sort -nu)";
    }
    return body.between(
        List.of(
            "array_status=0",
            "for index in " + indices + "; do",
            "(",
            "export JOBWRIGHT_ARRAY_ID=$$ JOBWRIGHT_ARRAY_INDEX=$index JOBWRIGHT_JOB_ID=$$_$index"),
        List.of(
            ")",
            "task_status=$?",
            "((task_status == 0)) || array_status=$task_status",
            "done",
            "exit \"$array_status\""));
  }

  private static void noteRequests(JobSpec job, boolean scheduled, Report report) {
    List<String> requests = new ArrayList<>();
    Resources.Builder applied = Resources.none().toBuilder();
    job.resources().timeLimit().filter(limit -> scheduled).ifPresent(applied::timeLimit);
    if (!job.resources().equals(applied.build())) {
      requests.add("resources");
    }
    if (!job.queues().isEmpty()) {
      requests.add("queue");
    }
    job.account().ifPresent(account -> requests.add("account"));
    job.qos().ifPresent(qos -> requests.add("qos"));
    job.inheritEnv()
        .filter(inherit -> !inherit && !scheduled)
        .ifPresent(inherit -> requests.add("inheritEnv"));
    if (!requests.isEmpty()) {
      report.note(
          CoreCode.NOT_ENFORCED,
          requests.get(0),
          scheduled
              ? "a local run keeps to the time limit, but does not otherwise apply "
                  + String.join(", ", requests)
              : "a shell script has no scheduler to apply " + String.join(", ", requests),
          "nothing, if this machine has what the job needs");
    }
  }
}
