package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The code that runs a job's steps: in order, side by side, and listening for a signal. */
final class StepLines {
  /** As commands these would change the script's own shell, and so the steps that follow. */
  private static final Set<String> SHELL_CHANGERS =
      Set.of(
          ". alias cd declare eval exec export module popd pushd readonly set shopt source trap ulimit umask unset"
              .split(" ", -1));

  /** Code that needs a subshell to end the job with the right status. */
  private static final Pattern MAY_HIDE_FAILURE = Pattern.compile("&&|!|exit|exec");

  private static final Map<Shell, String> PLAIN_PROLOGUES = new ConcurrentHashMap<>();

  private final RenderContext context;
  private final Shell shell;
  private final Optional<String> signal;
  private final boolean framed;

  /** The variables with the process ids of the steps that have not been waited for. */
  private final List<String> running = new ArrayList<>();

  private final Set<String> signalCommands = new LinkedHashSet<>();
  private final Set<ShellFunction> helpers = new LinkedHashSet<>();
  private boolean launchedAny;

  /** With {@code framed}, a user's template may have lines after the last step. */
  StepLines(RenderContext context, boolean framed) {
    this.context = context;
    this.shell = context.shell();
    this.signal = context.platform().forwardedSignal();
    this.framed = framed;
  }

  List<StepCode> build() {
    List<StepCode> steps = new ArrayList<>();
    for (int i = 0; i < context.job().steps().size(); i++) {
      steps.add(code(context.step(i)));
    }
    return steps;
  }

  /** The code of a job whose one step is this finished command. */
  String build(Command command) {
    String code = command(command, new ArrayList<>(), "", signal.isPresent());
    return signal.isPresent()
        ? code + "\n" + afterBackground(context.step(0), Launch.DIRECT, false)
        : code;
  }

  /** The shell's options and the functions that the steps call. Build the steps first. */
  String prologue() {
    // Most jobs have the same one.
    return signal.isEmpty() && helpers.isEmpty()
        ? PLAIN_PROLOGUES.computeIfAbsent(shell, same -> renderPrologue())
        : renderPrologue();
  }

  private String renderPrologue() {
    Map<String, Object> values = new HashMap<>();
    values.put("bash", shell == Shell.BASH);
    values.put("functions", Encoded.each(helpers.stream().map(ShellFunction::definition).toList()));
    signal.ifPresent(
        name -> {
          values.put("signal", name);
          values.put("waitForStep", ShellSteps.waitFunction());
        });
    return ScriptTemplates.PROLOGUE.code(values, shell);
  }

  /** Whether a step has a launcher, or is shell code that may call one. */
  boolean mayUseTasks() {
    return launchedAny;
  }

  private StepCode code(StepContext place) {
    Step step = place.step();
    Launch launch = Launches.choose(place);
    boolean raw = step.shellCode().isPresent() && Layers.isBare(place, launch);
    boolean background = step.parallel() || signal.isPresent();
    launchedAny |= launch.launcher() != Launcher.NONE || step.launcher() == Launcher.NONE || raw;

    List<String> before = new ArrayList<>();
    if (!step.env().isEmpty()) {
      before.addAll(context.exports(place.field("env"), step.env()));
    }
    step.workdir()
        .ifPresent(
            directory -> before.add(context.changeDirectory(place.field("workdir"), directory)));
    String redirections = redirections(place);
    if (changesShell(step.command())) {
      place
          .report()
          .warning(
              CoreCode.IGNORED,
              place.field("command"),
              step.command().get(0) + " changes only this step's own shell, and no later step",
              "use workdir, env or setup, or put it into one \"shell\" with what follows");
    }
    String code =
        raw
            ? shellCode(place, before, redirections, background)
            : command(Layers.apply(place, launch), before, redirections, background);
    return new StepCode(
        step.shellCode().isPresent()
            ? "shell"
            : step.command().get(0).asText().orElseGet(step.command().get(0)::toString),
        step.parallel(),
        background ? code + "\n" + afterBackground(place, launch, raw) : code);
  }

  private String command(
      Command layered, List<String> before, String redirections, boolean background) {
    Command command = layered.withEnvDelivered();
    helpers.addAll(command.helpers());
    before.addAll(command.setup());
    before.addAll(command.taskSetup());
    String line = command.line(shell) + redirections;
    if (before.isEmpty() && !changesShell(command.words())) {
      return background ? line + " &" : line;
    }
    // With exec, a signal for the subshell reaches the program.
    boolean exec = signal.isPresent() && !command.callsFunction();
    return ScriptTemplates.COMMAND_STEP.code(
        Map.of(
            "before",
            Encoded.each(before),
            "exec",
            exec,
            "command",
            new Encoded(line),
            "background",
            background),
        shell);
  }

  private static boolean changesShell(List<Word> command) {
    return !command.isEmpty()
        && SHELL_CHANGERS.contains(Words.leadingText(command.get(0)))
        && command.get(0).asText().isPresent();
  }

  private String shellCode(
      StepContext place, List<String> before, String redirections, boolean background) {
    String code =
        ShellSteps.verbatim(
            place.report().text(place.field("shell"), place.step().shellCode().orElseThrow()));
    if (before.isEmpty() && redirections.isEmpty() && !background && needsNoSubshell(place, code)) {
      return code;
    }
    Map<String, Object> values = new HashMap<>();
    signal.ifPresent(name -> values.put("signal", name));
    values.put("before", Encoded.each(before));
    values.put("redirections", new Encoded(redirections));
    values.put("code", new Encoded(code));
    values.put("oneLine", !code.contains("\n"));
    values.put(
        "onlyComments",
        code.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#")));
    values.put("background", background);
    return ScriptTemplates.SHELL_STEP.code(values, shell);
  }

  /** Plain code at the end of a script can stand as a person would write it. */
  private boolean needsNoSubshell(StepContext place, String code) {
    JobSpec job = context.job();
    return place.index() == job.steps().size() - 1
        && job.outputFiles().isEmpty()
        && !MAY_HIDE_FAILURE.matcher(code).find()
        && !(framed && (code.contains("trap") || ShellSteps.mayChangeOptions(code)));
  }

  /** Remembers a step that was put in the background. The last of its group waits for them all. */
  private String afterBackground(StepContext place, Launch launch, boolean raw) {
    String pid = place.shellName("pid");
    running.add(pid);
    signal.ifPresent(name -> signalCommands.add(signalCommand(name, "$" + pid, launch, raw)));
    List<Step> steps = context.job().steps();
    int next = place.index() + 1;
    boolean endsGroup =
        !(place.step().parallel() && next < steps.size() && steps.get(next).parallel());

    Map<String, Object> values = new HashMap<>();
    values.put("pid", pid);
    values.put("group", endsGroup ? List.copyOf(running) : List.of());
    signal.ifPresent(name -> values.put("signal", name));
    if (endsGroup) {
      values.put("signalCommands", Encoded.each(signalCommands));
      running.clear();
      signalCommands.clear();
    }
    return ScriptTemplates.BACKGROUND.code(values, shell);
  }

  private String signalCommand(String name, String pid, Launch launch, boolean raw) {
    return context
        .platform()
        .signalTasks(name)
        .filter(command -> launch.usesScheduler())
        .orElseGet(
            () ->
                raw
                    ? ShellSteps.signalSubshell(shell, name, pid)
                    : "kill -s " + name + " \"" + pid + "\"");
  }

  private String redirections(StepContext place) {
    Step step = place.step();
    String write = step.append() ? ">>" : ">";
    String out = "";
    if (step.stdin().isPresent()) {
      out += " <" + file(place, "stdin", step.stdin().get());
    }
    if (step.stdout().isPresent()) {
      out += " " + write + file(place, "stdout", step.stdout().get());
    }
    if (step.stderr().isPresent()) {
      out +=
          step.stderr().map(Jobs::plainPath).equals(step.stdout().map(Jobs::plainPath))
              ? " 2>&1"
              : " 2" + write + file(place, "stderr", step.stderr().get());
    }
    return out;
  }

  private String file(StepContext place, String field, Word path) {
    return context.quote(place.field(field), path);
  }
}
