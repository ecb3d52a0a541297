package dev.jobwright.core.internal.script;

import dev.jobwright.core.Step;
import dev.jobwright.core.internal.launch.HydraSignals;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The steps that run in the background: parallel ones, and those that may be sent a signal. */
final class BackgroundSteps {
  private final RenderContext context;
  private final Shell shell;
  private final Optional<String> signal;

  /** The variables with the process ids of the steps that have not been waited for. */
  private final List<String> running = new ArrayList<>();

  private final Set<String> signalCommands = new LinkedHashSet<>();

  BackgroundSteps(RenderContext context) {
    this.context = context;
    this.shell = context.shell();
    this.signal = context.platform().forwardedSignal();
  }

  /** Whether every step so far has been waited for. */
  boolean isEmpty() {
    return running.isEmpty();
  }

  /**
   * Remembers a step that was just put in the background, and returns the lines that follow it.
   * After the last step of a group, they wait for the whole group.
   */
  List<String> add(StepContext place, Launch launch, boolean inSubshell) {
    String pid = place.shellName("pid");
    running.add(pid);
    signal.ifPresent(
        name ->
            signalCommands.add(
                signalCommand(
                    HydraSignals.forLauncher(name, place, launch), "$" + pid, launch, inSubshell)));
    List<Step> steps = context.job().steps();
    int next = place.index() + 1;
    boolean endsGroup =
        !(place.step().parallel() && next < steps.size() && steps.get(next).parallel());

    Map<String, Object> values = new HashMap<>();
    values.put("pid", pid);
    values.put("checkpoint", context.job().checkpoint().isPresent());
    signal
        .flatMap(any -> context.job().checkpoint())
        .ifPresent(
            checkpoint ->
                checkpoint.continueOn().ifPresent(code -> values.put("continueOn", code)));
    values.put("group", endsGroup ? List.copyOf(running) : List.of());
    signal.ifPresent(name -> values.put("signal", name));
    if (endsGroup) {
      values.put("signalCommands", Encoded.each(signalCommands));
      running.clear();
      signalCommands.clear();
    }
    List<String> lines = ScriptTemplates.BACKGROUND.lines(values, shell);
    return endsGroup ? Copies.plusAll(lines, CheckpointLines.after(place)) : lines;
  }

  private String signalCommand(String name, String pid, Launch launch, boolean inSubshell) {
    return context
        .platform()
        .signalTasks(name)
        .filter(command -> launch.usesScheduler())
        .orElseGet(
            () ->
                inSubshell
                    ? ShellSteps.signalSubshell(shell, name, pid)
                    : "kill -s " + name + " \"" + pid + "\"");
  }
}
