package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.launch.ThreadCounts;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.ranks.TaskRanks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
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

  /**
   * Keeps a shell alive on a cancel until its program has ended: a trap runs only after the
   * foreground command.
   */
  static final String OUTLIVE_PROGRAMS = "trap 'wait; exit 143' TERM";

  /** By the values that they are made from. A record as the key would slow every start. */
  private static final Map<List<Object>, String> PLAIN_PROLOGUES = new ConcurrentHashMap<>();

  private final RenderContext context;
  private final Shell shell;
  private final Optional<String> signal;
  private final boolean framed;
  private final boolean hasPhases;

  private final BackgroundSteps running;
  private final Set<ShellFunction> helpers = new LinkedHashSet<>();
  private boolean launchedAny;
  private boolean needsTopLevel;
  private boolean outlivesAny;

  /** With {@code framed}, a user's template may have lines after the last step. */
  StepLines(RenderContext context, boolean framed) {
    this.context = context;
    this.shell = context.shell();
    this.signal = context.platform().forwardedSignal();
    this.running = new BackgroundSteps(context);
    this.framed = framed;
    this.hasPhases = StepPhases.areNeeded(context);
  }

  /** The steps from one index up to another. */
  List<StepCode> build(int from, int to) {
    List<StepCode> steps = new ArrayList<>();
    for (int i = from; i < to; i++) {
      steps.add(code(context.step(i)));
    }
    return steps;
  }

  /** The code of a job whose one step is this finished command. */
  List<String> build(Command command) {
    return build(context.step(0), command);
  }

  /** The code of a step that stands for this finished command. */
  List<String> build(StepContext place, Command command) {
    boolean background = place.step().parallel() || signal.isPresent();
    List<String> code =
        command(command, new ArrayList<>(), List.of(), background, outlives(Launch.DIRECT));
    return background
        ? Copies.plusAll(
            Copies.plusAll(running.isEmpty() ? CheckpointLines.before(place) : List.of(), code),
            running.add(place, Launch.DIRECT, command.callsFunction()))
        : code;
  }

  /**
   * A body with these steps, which must be the ones built here. If they call helpers, they become
   * one function that stands above those, so that a reader finds the job first.
   */
  ShellBody body(SetupCode setup, List<StepCode> steps) {
    if (!hasPhases) {
      return withHelpers(setup, steps);
    }
    return withHelpers(setup, List.of(StepPhases.of(context, steps, helpers)))
        .between(
            ScratchLines.of(context).map(ScratchLines::beforeSetup).orElse(List.of()), List.of());
  }

  private ShellBody withHelpers(SetupCode setup, List<StepCode> steps) {
    // A user's template prints each step, and has been promised the helpers in the prologue.
    if ((helpers.isEmpty() && setup.helpers().isEmpty()) || framed || needsTopLevel) {
      helpers.addAll(setup.helpers());
      return new ShellBody(List.of(prologue(helpers)), setup.code(), steps, List.of());
    }
    if (!setup.helpers().isEmpty() && !setup.needsTopLevel() && !hasBlockAroundBody()) {
      StepCode first = new StepCode("setup", false, setup.lines());
      helpers.addAll(setup.helpers());
      return inMain(SetupCode.NONE, Copies.plusAll(List.of(first), steps));
    }
    setup.helpers().forEach(helpers::remove);
    return inMain(setup, steps);
  }

  /** A user's lines after set-up, or before the steps, rely on set-up having run. */
  private boolean hasBlockAroundBody() {
    Set<Templates.Block> blocks = UserTemplates.of(context.templates()).blocks().keySet();
    return blocks.contains(Templates.Block.SETUP) || blocks.contains(Templates.Block.STEPS);
  }

  private ShellBody inMain(SetupCode above, List<StepCode> steps) {
    List<String> prologue = List.of(prologue(new LinkedHashSet<>(above.helpers())));
    if (helpers.isEmpty()) {
      return new ShellBody(prologue, above.code(), steps, List.of());
    }
    String main =
        ScriptTemplates.MAIN.code(
            Map.of(
                "steps",
                steps.stream().map(step -> Encoded.each(step.lines())).toList(),
                "functions",
                definitions(helpers)),
            shell);
    return new ShellBody(
        prologue, above.code(), List.of(new StepCode("main", false, List.of(main))), List.of());
  }

  private String prologue(Set<ShellFunction> functions) {
    // Cached, since most jobs share a few prologues.
    return signal.isEmpty() && functions.isEmpty()
        ? PLAIN_PROLOGUES.computeIfAbsent(
            List.of(shell, outlivesAny, framed), same -> renderPrologue(functions))
        : renderPrologue(functions);
  }

  private String renderPrologue(Set<ShellFunction> functions) {
    Map<String, Object> values = new HashMap<>();
    values.put("bash", shell == Shell.BASH);
    if (outlivesAny) {
      values.put("onTerm", new Encoded(OUTLIVE_PROGRAMS));
      values.put("mayHaveTrap", framed && shell == Shell.BASH);
    }
    values.put("functions", definitions(functions));
    signal.ifPresent(
        name -> {
          values.put("signal", name);
          values.put("checkpoint", context.job().checkpoint().isPresent());
          values.put("waitForStep", ShellSteps.waitFunction());
        });
    return ScriptTemplates.PROLOGUE.code(values, shell);
  }

  private static List<Encoded> definitions(Set<ShellFunction> functions) {
    return Encoded.each(functions.stream().map(ShellFunction::definition).toList());
  }

  /** Whether a step has a launcher, or is shell code that may call one. */
  boolean mayUseTasks() {
    return launchedAny;
  }

  private StepCode code(StepContext given) {
    StepContext threaded = ThreadCounts.applied(given);
    Launch launch = Launches.choose(threaded);
    Bindings.check(threaded, launch);
    StepContext place = TaskRanks.settled(threaded, launch);
    StepPhases.check(place, launch);
    Step step = place.step();
    boolean raw = step.shellCode().isPresent() && Layers.isBare(place, launch);
    boolean background = step.parallel() || signal.isPresent();
    launchedAny |= launch.launcher() != Launcher.NONE || step.launcher() == Launcher.NONE || raw;

    List<String> before = new ArrayList<>();
    if (!step.env().isEmpty()) {
      before.addAll(context.exports(place.field("env"), Ranks.sharedEnv(step)));
    }
    step.workdir()
        .ifPresent(
            directory -> before.add(context.changeDirectory(place.field("workdir"), directory)));
    before.addAll(CheckpointLines.emptyingLogs(place, context));
    List<String> redirections = Redirections.of(place, context);
    if (changesShell(step.command())) {
      place
          .report()
          .warning(
              CoreCode.IGNORED,
              place.field("command"),
              step.command().get(0) + " changes only this step's own shell, and no later step",
              "use workdir, env or setup, or put it into one \"shell\" with what follows");
    }
    List<String> code;
    boolean inSubshell = raw;
    if (raw) {
      code = shellCode(place, before, redirections, background, outlives(launch));
    } else {
      Command command = Layers.apply(place, launch);
      inSubshell = command.callsFunction();
      code = command(command, before, redirections, background, outlives(launch));
      if (step.shellCode()
          .filter(
              text ->
                  ShellSteps.keepsLines(text)
                      || (signal.isPresent() && place.container().isPresent()))
          .isPresent()) {
        code = ShellSteps.withQuotedCode(code);
      }
    }
    if (running.isEmpty() && signal.isPresent()) {
      code = Copies.plusAll(CheckpointLines.before(place), code);
    }
    return new StepCode(
        step.shellCode().isPresent()
            ? "shell"
            : step.command().get(0).asText().orElseGet(step.command().get(0)::toString),
        step.parallel(),
        step.always(),
        background ? Copies.plusAll(code, running.add(place, launch, inSubshell)) : code);
  }

  /**
   * Whether shells must outlive this step on a cancel. A scheduler waits for its own tasks, but
   * what follows a phase does not.
   */
  private boolean outlives(Launch launch) {
    boolean outlives =
        (hasPhases || (context.platform().endsWithScript() && !launch.usesScheduler()))
            && !signal.equals(Optional.of("TERM"));
    outlivesAny |= outlives;
    return outlives;
  }

  private List<String> command(
      Command layered,
      List<String> before,
      List<String> redirections,
      boolean background,
      boolean outlives) {
    Command command = layered.withEnvDelivered();
    helpers.addAll(command.helpers());
    before.addAll(command.setup());
    before.addAll(command.taskSetup());
    List<String> lines = command.lines(shell, redirections);
    if (before.isEmpty() && !changesShell(command.words())) {
      int last = lines.size() - 1;
      return background ? Copies.plus(lines.subList(0, last), lines.get(last) + " &") : lines;
    }
    // With exec, a signal for the subshell reaches the program.
    boolean exec = signal.isPresent() && !command.callsFunction();
    if (outlives && !exec) {
      before.add(0, OUTLIVE_PROGRAMS);
    }
    return ScriptTemplates.COMMAND_STEP.lines(
        Map.of(
            "before",
            Encoded.each(before),
            "exec",
            exec,
            "command",
            Encoded.each(lines),
            "background",
            background),
        shell);
  }

  private static boolean changesShell(List<Word> command) {
    return !command.isEmpty()
        && SHELL_CHANGERS.contains(Words.leadingText(command.get(0)))
        && command.get(0).asText().isPresent();
  }

  private List<String> shellCode(
      StepContext place,
      List<String> before,
      List<String> redirections,
      boolean background,
      boolean outlives) {
    String code =
        ShellSteps.verbatim(
            place.report().text(place.field("shell"), place.step().shellCode().orElseThrow()));
    if (before.isEmpty() && redirections.isEmpty() && !background && needsNoSubshell(place, code)) {
      needsTopLevel = ShellSteps.mayNeedTopLevel(code);
      return List.of(code);
    }
    if (outlives) {
      before.add(0, OUTLIVE_PROGRAMS);
    }
    Map<String, Object> values = new HashMap<>();
    signal.ifPresent(name -> values.put("signal", name));
    values.put("before", Encoded.each(before));
    values.put("redirections", Encoded.each(redirections));
    values.put("code", new Encoded(code));
    values.put("oneLine", !code.contains("\n"));
    values.put(
        "onlyComments",
        code.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#")));
    values.put("background", background);
    return ScriptTemplates.SHELL_STEP.lines(values, shell);
  }

  /** The last step's code needs no subshell if nothing follows it and it cannot hide a failure. */
  private boolean needsNoSubshell(StepContext place, String code) {
    JobSpec job = context.job();
    return place.index() == job.steps().size() - 1
        && job.outputFiles().isEmpty()
        && !MAY_HIDE_FAILURE.matcher(code).find()
        && !(framed && (code.contains("trap") || ShellSteps.mayChangeOptions(code)));
  }
}
