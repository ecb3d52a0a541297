package dev.jobwright.core.internal.script;

import dev.jobwright.core.Word;
import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.ranks.RankChecks;
import dev.jobwright.core.internal.ranks.TaskRanks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The user's own layers of a step, such as a profiler. */
final class Wrappers {
  /** These replace themselves with their command, so a signal reaches that. */
  private static final Set<String> TRANSPARENT =
      Set.of("chrt", "env", "ionice", "nice", "numactl", "prlimit", "setarch", "stdbuf", "taskset");

  private static final Wrappers NONE = new Wrappers();

  /** The resolved commands around each layer, from the inside out. */
  private final Map<Wrapper.Layer, List<List<Word>>> commands = new EnumMap<>(Wrapper.Layer.class);

  private Wrappers() {}

  /** Checks and resolves the step's wrappers. */
  static Wrappers of(StepContext step, Launch launch, TaskRanks ranks) {
    List<Wrapper> given = step.step().wrappers();
    Wrappers wrappers = given.isEmpty() ? NONE : new Wrappers();
    for (int i = 0; i < given.size(); i++) {
      Wrapper wrapper = given.get(i);
      String field = Jobs.wrapperField(step.step(), i);
      // Where there is no container, the program is what a container would hold.
      boolean aroundProgram =
          wrapper.layer() == Wrapper.Layer.PROGRAM
              || (wrapper.layer() == Wrapper.Layer.CONTAINER && step.container().isEmpty());
      boolean inTask =
          aroundProgram
              || (wrapper.layer() == Wrapper.Layer.CONTAINER && !ranks.areFilledInContainer());
      if (!inTask) {
        RankChecks.refuseVariables(step, step.field(field), wrapper.command());
      }
      List<Word> words =
          inTask
              ? ranks.resolve(field, wrapper.command())
              : step.resolve(step.field(field), wrapper.command());
      Layers.checkProgram(step, field, words);
      checkLayer(step, step.field(field), wrapper);
      checkSignal(step, step.field(field), wrapper, launch);
      wrappers.commands.merge(
          wrapper.layer(), List.of(words), (outer, inner) -> Copies.plusAll(inner, outer));
    }
    return wrappers;
  }

  /** The command inside the wrappers of this layer. */
  Command around(Wrapper.Layer layer, Command inner) {
    Command command = inner;
    for (List<Word> words : commands.getOrDefault(layer, List.of())) {
      command = command.wrappedIn(words);
    }
    return command;
  }

  /** Whether any stands around this layer. */
  boolean has(Wrapper.Layer layer) {
    return commands.containsKey(layer);
  }

  private static void checkLayer(StepContext step, String field, Wrapper wrapper) {
    boolean contained = step.container().isPresent();
    if (wrapper.layer() == Wrapper.Layer.CONTAINER) {
      if (contained && step.platform().providesContainer()) {
        step.report()
            .error(
                CoreCode.CONFLICT,
                field,
                "the container holds the whole job, so a step has nothing outside it",
                "give the container \"scope: rank\" or \"scope: step\", or wrap the program");
      }
    } else if (wrapper.layer() == Wrapper.Layer.PROGRAM
        && contained
        && !step.container().get().entrypoint().orElse("").isEmpty()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              field,
              "the container's entrypoint is the program, and would get the wrapper as arguments",
              "begin the command with that program and set entrypoint: \"\", or wrap the"
                  + " container");
    }
    step.step()
        .debugger()
        .filter(
            debugger ->
                Jobs.isForge(debugger)
                    || (wrapper.layer() == Wrapper.Layer.PROGRAM && !isTransparent(wrapper)))
        .ifPresent(
            debugger ->
                step.report()
                    .warning(
                        CoreCode.CONFLICT,
                        field,
                        Jobs.isForge(debugger)
                            ? "Forge would take the wrapper for the launcher or the program"
                            : "the wrapper runs the debugger, and not the program itself",
                        "remove the wrapper while you debug"));
  }

  private static void checkSignal(StepContext step, String field, Wrapper wrapper, Launch launch) {
    // A scheduler signals the tasks, and so passes by whatever stands around its launcher.
    boolean passedBy = wrapper.layer() == Wrapper.Layer.LAUNCHER && launch.usesScheduler();
    if (!passedBy && !isTransparent(wrapper)) {
      step.platform()
          .forwardedSignal()
          .ifPresent(
              signal ->
                  step.report()
                      .warning(
                          CoreCode.NOT_ENFORCED,
                          field,
                          "the wrapper gets "
                              + signal
                              + ", and may end before the program has saved",
                          "check that it passes the signal on and waits for the program"));
    }
  }

  private static boolean isTransparent(Wrapper wrapper) {
    return TRANSPARENT.contains(Words.lastName(wrapper.command().get(0)).toString());
  }
}
