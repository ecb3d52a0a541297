package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The lines that run a job's steps: in order, side by side, and listening for a signal. */
final class StepLines {
  /** A trapped signal ends {@code wait} early, with a status that is not the step's. */
  static final String WAIT_FUNCTION =
      """
      wait_for_step() {
        while signalled=; wait "$1"; waited=$?; [ -n "$signalled" ]; do :; done
        return "$waited"
      }\
      """;

  /** As commands these would change the script's own shell, and so the steps that follow. */
  private static final Set<String> SHELL_CHANGERS =
      Set.of(
          ". alias cd declare eval exec export module popd pushd readonly set shopt source trap ulimit umask unset"
              .split(" ", -1));

  private final RenderContext rendering;
  private final Shell shell;
  private final Optional<String> signal;
  private final List<String> lines = new ArrayList<>();

  /** The steps that have been started in the background and not yet waited for. */
  private final List<String> running = new ArrayList<>();

  private final Set<String> signalLines = new LinkedHashSet<>();
  private final Set<ShellFunction> helpers = new LinkedHashSet<>();
  private boolean launchedAny;

  StepLines(RenderContext rendering) {
    this.rendering = rendering;
    this.shell = rendering.shell();
    this.signal = rendering.platform().forwardedSignal();
  }

  List<String> build() {
    List<Step> steps = rendering.job().steps();
    for (int i = 0; i < steps.size(); i++) {
      add(new StepContext(rendering, i));
      if (!(steps.get(i).parallel() && i + 1 < steps.size() && steps.get(i + 1).parallel())) {
        awaitRunning();
      }
    }
    return lines;
  }

  /** The lines for a job whose one step is this finished command. */
  List<String> build(Command command) {
    StepContext context = new StepContext(rendering, 0);
    addCommand(command, new ArrayList<>(), "", signal.isPresent() ? " &" : "");
    if (signal.isPresent()) {
      track(context, Launch.DIRECT, false);
    }
    awaitRunning();
    return lines;
  }

  /** The definitions of the functions that the lines call. */
  List<String> helpers() {
    return helpers.isEmpty() ? List.of() : helpers.stream().map(ShellFunction::definition).toList();
  }

  /** Whether a step has a launcher, or is shell code that may call one. */
  boolean mayUseTasks() {
    return launchedAny;
  }

  /** A user's code, such that the line after it is a command of its own. */
  static String verbatim(String code) {
    String text = code.endsWith("\n") ? code.substring(0, code.length() - 1) : code;
    return text.endsWith("\\") ? text + "\n" : text;
  }

  private void add(StepContext context) {
    Step step = context.step();
    Launch launch = Launches.choose(context);
    boolean raw = step.shellCode().isPresent() && Layers.isBare(context, launch);
    boolean background = step.parallel() || signal.isPresent();
    launchedAny |= launch.launcher() != Launcher.NONE || step.launcher() == Launcher.NONE || raw;

    List<String> before = new ArrayList<>();
    if (!step.env().isEmpty()) {
      before.addAll(rendering.exports(context.field("env"), step.env()));
    }
    step.workdir()
        .ifPresent(
            directory ->
                before.add(rendering.changeDirectory(context.field("workdir"), directory)));
    String redirections = redirections(context);
    String suffix = background ? " &" : "";
    if (raw) {
      addShell(context, before, redirections, suffix);
    } else {
      if (changesShell(step.command())) {
        context
            .report()
            .warning(
                CoreCode.IGNORED,
                context.field("command"),
                step.command().get(0) + " changes only this step's own shell, and no later step",
                "use workdir, env or setup, or put it into one \"shell\" with what follows");
      }
      addCommand(Layers.apply(context, launch), before, redirections, suffix);
    }
    if (background) {
      track(context, launch, raw);
    }
  }

  private void addCommand(
      Command layered, List<String> before, String redirections, String suffix) {
    Command command = layered.withEnvDelivered();
    helpers.addAll(command.helpers());
    before.addAll(command.setup());
    before.addAll(command.taskSetup());
    String line = shell.command(command.words()) + redirections;
    if (before.isEmpty() && !changesShell(command.words())) {
      lines.add(line + suffix);
    } else {
      // With exec, the signal for the subshell is the program's.
      before.add(signal.isPresent() && !command.callsFunction() ? "exec " + line : line);
      lines.add("(");
      before.forEach(inner -> lines.add("  " + inner));
      lines.add(")" + suffix);
    }
  }

  private static boolean changesShell(List<Word> command) {
    return !command.isEmpty()
        && SHELL_CHANGERS.contains(Words.leadingText(command.get(0)))
        && command.get(0).asText().isPresent();
  }

  /** Remembers the step that was just put in the background. */
  private void track(StepContext context, Launch launch, boolean raw) {
    String pid = context.shellName("pid");
    lines.add(pid + "=$!");
    running.add("\"$" + pid + "\"");
    signal.ifPresent(
        name ->
            signalLines.add(
                launch.launcher() == Launcher.SRUN
                    ? rendering.platform().signalSrunTasks(name)
                    : raw
                        ? ImageShell.signalGroup(shell, name, "$" + pid)
                        : "kill -s " + name + " \"$" + pid + "\""));
  }

  /**
   * Shell code gets a subshell, which keeps its {@code cd} to itself and turns a failed {@code a &&
   * b}, which {@code set -e} lets pass, into a failed step.
   */
  private void addShell(
      StepContext context, List<String> before, String redirections, String suffix) {
    String code =
        verbatim(
            rendering
                .report()
                .text(context.field("shell"), context.step().shellCode().orElseThrow()));
    JobSpec job = rendering.job();
    boolean isLast = context.index() == job.steps().size() - 1 && job.outputFiles().isEmpty();
    boolean isPlain =
        !code.contains("&&")
            && !code.contains("!")
            && !code.contains("exit")
            && !code.contains("exec");
    if (isLast && isPlain && before.isEmpty() && redirections.isEmpty() && suffix.isEmpty()) {
      lines.add(code);
      return;
    }
    lines.add("(");
    // The signal goes to the step's whole process group; its shell has to outlive that.
    signal.ifPresent(name -> lines.add("  trap : " + name));
    before.forEach(line -> lines.add("  " + line));
    if (!redirections.isEmpty()) {
      lines.add("  exec" + redirections);
    }
    lines.add(code.contains("\n") ? code : "  " + code);
    if (code.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
      lines.add("  :");
    }
    lines.add(")" + suffix);
  }

  private String redirections(StepContext context) {
    Step step = context.step();
    String write = step.append() ? ">>" : ">";
    String out = "";
    if (step.stdin().isPresent()) {
      out += " <" + file(context, "stdin", step.stdin().get());
    }
    if (step.stdout().isPresent()) {
      out += " " + write + file(context, "stdout", step.stdout().get());
    }
    if (step.stderr().isPresent()) {
      out +=
          step.stderr().map(Jobs::plainPath).equals(step.stdout().map(Jobs::plainPath))
              ? " 2>&1"
              : " 2" + write + file(context, "stderr", step.stderr().get());
    }
    return out;
  }

  private String file(StepContext context, String field, Word path) {
    return shell.word(rendering.resolve(context.field(field), path));
  }

  private void awaitRunning() {
    if (running.isEmpty()) {
      return;
    }
    String wait = signal.isPresent() ? "wait_for_step " : "wait ";
    signal.ifPresent(
        name ->
            lines.add(
                "trap 'signalled=1; "
                    + String.join(" || true; ", signalLines)
                    + " || true' "
                    + name));
    if (running.size() == 1) {
      lines.add(wait + running.get(0));
    } else {
      // Last to first, so that the status that stays is that of the first step that failed.
      Collections.reverse(running);
      lines.add("steps_status=0");
      running.forEach(pid -> lines.add(wait + pid + " || steps_status=$?"));
      lines.add("[ \"$steps_status\" -eq 0 ] || exit \"$steps_status\"");
    }
    running.clear();
    signalLines.clear();
  }
}
