package dev.jobwright.core.internal.local;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.RowTable;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.script.SharedFiles;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.script.StepCode;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.Restarts;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job as a script for bash on any machine. It does for itself what a scheduler would. */
public final class LocalScript implements Platform {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> LocalScript.class.getResourceAsStream(file));
  static final ScriptLayout LAYOUT =
      new ScriptLayout(OutputTemplate.replaceable(FILES, Templates.Output.SHELL), "shell");
  private static final Layout JOB = Layout.load(FILES, "local-job.ftl");
  private static final Layout WHOLE_SCRIPT = Layout.load(FILES, "whole-script.ftl");

  private static final class Fixed {
    static final Restarts RESTARTS =
        new Restarts(
            Restarts.Kind.NONE, "export JOBWRIGHT_ATTEMPT=1", false, FILES.shell("restart.sh"));
  }

  private final Optional<String> signal;

  private LocalScript(JobSpec job) {
    this.signal = job.checkpoint().map(checkpoint -> checkpoint.signal().name());
  }

  /** A script that stands alone. */
  public static Artifacts render(JobSpec job, Site site, Templates templates) {
    return render(
        site.applyDefaults(job), site, templates, /* scheduled= */ false, /* paired= */ false);
  }

  /** The same for an array in a workflow's script, which says which of its tasks run. */
  static Artifacts paired(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, /* scheduled= */ false, /* paired= */ true);
  }

  /**
   * A script for the local scheduler, which runs it once for each task, sets the variables with the
   * ids, and applies the time limit and {@code inheritEnv}.
   */
  public static Artifacts task(JobSpec job, Site site, Templates templates) {
    return render(job, site, templates, /* scheduled= */ true, /* paired= */ false);
  }

  private static Artifacts render(
      JobSpec job, Site site, Templates templates, boolean scheduled, boolean paired) {
    Report report = new Report(job);
    JobChecks.check(job, report);
    LeastVersions.check(site, "bash", report);
    JobChecks.requireWork(job, report);
    Services.checkPortability(Portability.NONE, job, report);
    noteRequests(job, scheduled, report);
    Optional<RowTable> table = RowTable.ifLarge(job, report);
    RenderContext context =
        RenderContext.of(job, site, new LocalScript(job), templates, report)
            .withRowSet(table.isPresent());
    ShellBody work =
        job.script().isPresent() ? wholeScript(job, site, report) : LAYOUT.body(context);
    Map<String, Object> values = surroundings(context, scheduled);
    values.put("isPaired", paired);
    if (table.isPresent() && scheduled) {
      values.put("setRow", new Encoded(table.get().lookUpIn(RowTable.OWN_FILE, context)));
    } else if (table.isPresent()) {
      values.put("table", new Encoded(table.get().hereDocument()));
      values.put("setRow", new Encoded(table.get().lookUpNext()));
    }
    ShellBody body = work.within(JOB, values, Shell.BASH);
    report.orThrow();
    String text = LAYOUT.render(context, body, Map.of(), new ShellQuoting(Shell.BASH));
    if (table.isPresent() && scheduled) {
      text = table.get().after(text);
    }
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(job.name()) + ".sh", text, true)),
        report.orThrow(),
        List.of());
  }

  /** The values of local-job.ftl. Call it after the body is written, which decides what is read. */
  private static Map<String, Object> surroundings(RenderContext context, boolean scheduled) {
    JobSpec job = context.job();
    Map<String, Object> values = new HashMap<>();
    Jobs.fixedWorkdir(job)
        .ifPresent(
            fixed ->
                values.put(
                    "enterWorkdir",
                    new Encoded(context.changeDirectory("workdir", Word.text(fixed)))));
    boolean oneLog =
        job.stderr().isEmpty()
            || job.stderr().map(Jobs::plainPath).equals(job.stdout().map(Jobs::plainPath));
    List<Map<String, Object>> logs = new ArrayList<>();
    job.stdout().ifPresent(log -> logs.add(log(context, "stdout", log, oneLog)));
    job.stderr()
        .filter(log -> !oneLog)
        .ifPresent(log -> logs.add(log(context, "stderr", log, false)));
    values.put("logs", logs);
    values.put("recordsLogs", scheduled);
    Jobs.array(job)
        .filter(array -> !scheduled)
        .ifPresent(
            array -> {
              values.put("indices", braceRanges(array));
              values.put("hasStep", array.toString().contains(":"));
            });
    values.put("setsJobId", !scheduled && context.words().hasRead(WordPart.Kind.JOB_ID));
    values.put("setsNodeName", !scheduled && context.words().hasRead(WordPart.Kind.NODE_NAME));
    values.put(
        "readsInput",
        !scheduled
            && job.steps().size() > 1
            && job.steps().stream().anyMatch(step -> takesInput(step, job)));
    return values;
  }

  private static Map<String, Object> log(
      RenderContext context, String stream, Word log, boolean takesErrors) {
    String path = context.quote(stream, log);
    List<Map<String, Object>> columns = new ArrayList<>();
    for (WordPart part : Words.parts(log)) {
      if (JobExtent.REFERENCES.contains(part.kind())) {
        context
            .report()
            .error(
                CoreCode.RUN_TIME_VALUE,
                stream,
                "the job's log is opened before " + Words.of(part) + " has a value",
                "use ${job.id} or ${params.NAME}, or redirect a step's " + stream);
      }
      if (part.kind() == WordPart.Kind.ROW && !context.rowIsSet()) {
        List<String> cells =
            context.job().rows().stream().map(row -> row.getOrDefault(part.value(), "")).toList();
        columns.add(
            Map.of(
                "variable",
                WordResolver.rowVariable(part.value()),
                "cells",
                new Encoded(Shell.BASH.words(Words.texts(cells)))));
      }
    }
    return Map.of(
        "stream",
        stream,
        "path",
        new Encoded(path),
        "columns",
        columns,
        "mayNeedDirectory",
        path.contains("/") || path.contains("$"),
        "takesErrors",
        takesErrors);
  }

  /** The indices as bash writes them: {@code 0-20:4} is {@code {0..20..4}}. */
  private static List<Encoded> braceRanges(ArraySpec array) {
    String ranges =
        array
            .toString()
            .replaceAll("%.*", "")
            .replaceAll("(\\d+)-(\\d+)", "{$1..$2}")
            .replaceAll("}:(\\d+)", "..$1}");
    return Encoded.each(List.of(ranges.split(",", -1)));
  }

  private static ShellBody wholeScript(JobSpec job, Site site, Report report) {
    SharedFiles.checkBesideScript(job, site, report);
    Script script = job.script().orElseThrow();
    Encoded text = new Encoded(HereDocument.of("#!" + script.interpreter() + "\n" + script.body()));
    List<String> parts =
        WHOLE_SCRIPT.parts(Map.of("hereDocument", text, "cut", Layout.HOLE), Shell.BASH);
    return new ShellBody(
        List.of(parts.get(0)),
        parts.get(1),
        List.of(new StepCode(script.interpreter(), false, List.of(parts.get(2)))),
        List.of());
  }

  @Override
  public String variable(WordPart.Kind kind) {
    return kind == WordPart.Kind.NODE_NAME ? "JOBWRIGHT_NODE" : "JOBWRIGHT_" + kind.name();
  }

  /** A step with a scheduler's launcher runs on the nodes of the allocation around the script. */
  @Override
  public JobExtent extent(JobSpec job) {
    JobExtent here = JobExtent.onOneMachine(job.resources());
    return job.steps().stream().anyMatch(step -> step.launcher() == Launcher.SRUN)
        ? here.withNodes(Word.env(KnownSchedulers.fact("enclosing.nodes"), "1"))
        : here;
  }

  @Override
  public Launch launch(StepContext step) {
    return Launches.withoutScheduler(step);
  }

  @Override
  public Optional<String> forwardedSignal() {
    return signal;
  }

  @Override
  public Optional<Restarts> restarts() {
    return Optional.of(Fixed.RESTARTS);
  }

  /** Engines and launchers read standard input, whether or not the program does. */
  private static boolean takesInput(Step step, JobSpec job) {
    return Jobs.container(job, step).isPresent()
        || step.mpi().isPresent()
        || step.translation().isPresent()
        || Services.launcher(step.launcher()).isPresent();
  }

  private static void noteRequests(JobSpec job, boolean scheduled, Report report) {
    List<String> resources =
        resourceKeys(job.resources(), scheduled || job.checkpoint().isPresent());
    List<String> requests = new ArrayList<>(resources);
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
          resources.isEmpty() ? requests.get(0) : "resources",
          (scheduled ? "a local run" : "a shell script")
              + " does not enforce "
              + String.join(", ", requests),
          "check that the machine has what the job needs, or use a scheduler");
    }
  }

  /** The keys of the resources that are asked for, apart from a time limit that is enforced. */
  private static List<String> resourceKeys(Resources asked, boolean enforcesTime) {
    List<String> keys = new ArrayList<>();
    asked.nodes().ifPresent(nodes -> keys.add("nodes"));
    asked.tasks().ifPresent(tasks -> keys.add("tasks"));
    asked.tasksPerNode().ifPresent(tasks -> keys.add("tasksPerNode"));
    asked.cpusPerTask().ifPresent(cpus -> keys.add("cpusPerTask"));
    asked.memory().ifPresent(memory -> keys.add("memory"));
    asked.disk().ifPresent(disk -> keys.add("disk"));
    asked.gpus().ifPresent(gpus -> keys.add("gpus"));
    asked.timeLimit().filter(limit -> !enforcesTime).ifPresent(limit -> keys.add("time"));
    if (asked.exclusive()) {
      keys.add("exclusive");
    }
    return keys;
  }
}
