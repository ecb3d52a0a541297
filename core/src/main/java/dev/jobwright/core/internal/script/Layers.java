package dev.jobwright.core.internal.script;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.container.LauncherPlugin;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.jvm.JavaCommand;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.ranks.TaskRanks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Puts a step's program inside its layers, in their one order. */
final class Layers {
  private Layers() {}

  /** Whether the step's program is started directly, by the job's own shell. */
  static boolean isBare(StepContext step, Launch launch) {
    return launch.launcher() == Launcher.NONE
        && container(step).isEmpty()
        && step.step().translation().isEmpty()
        && step.step().debugger().isEmpty()
        && step.step().wrappers().isEmpty()
        && Bindings.cpus(step).isEmpty();
  }

  /**
   * From the inside out: Wi4MPI, gdb, torchrun, container, launcher, Forge. A container whose scope
   * is the step goes outside the launcher. The user's wrappers stand between these.
   */
  static Command apply(StepContext step, Launch launch) {

    TaskRanks ranks = new TaskRanks(step, launch);
    Command inner =
        step.step().javaMain().isPresent()
            ? JavaCommand.of(step, launch, ranks, settings -> withNeedsOnNode(settings, step))
            : Command.of(TorchrunLayer.program(program(step, ranks), step));
    Wrappers wrappers = Wrappers.of(step, launch, ranks);
    Command command = translated(inner, step, launch);
    if (step.step().shellCode().isPresent() && step.container().isPresent()) {
      command = command.plusHelpers(ShellSteps.imageHelpers());
    }
    command = Gdb.around(command, inner.words(), step, launch);
    if (wrappers.has(Wrapper.Layer.PROGRAM)) {
      // What Wi4MPI preloads is for the program alone.
      command = wrappers.around(Wrapper.Layer.PROGRAM, command.withEnvDelivered());
    }
    if (container(step).isEmpty()) {
      command = wrappers.around(Wrapper.Layer.CONTAINER, command);
    }
    command = TorchrunLayer.around(ranks.around(ranks.withEnv(command)), step, launch);
    command = started(command, step, launch, wrappers);
    return Bindings.withoutLauncher(Forge.around(command, step), step, launch);
  }

  /** The layer of the container's engine. */
  static Layer engine(StepContainer container) {
    container.ranks().check();
    container.passOnSiteWarning();
    LeastVersions.check(
        container.call().site(), Spelling.of(container.engine().name()), container.call().report());
    Layer engine =
        Engines.require(container.engine(), container.call().field(), container.call().report())
            .map(
                provider ->
                    provider instanceof LauncherPlugin plugin
                        ? new PluginLayer(plugin, container)
                        : provider.layer(container))
            .orElse(inner -> inner);
    return container.gpus().request().isEmpty()
        ? engine
        : inner -> engine.around(container.gpus().variables().found(inner));
  }

  private static Command translated(Command command, StepContext step, Launch launch) {
    if (step.step().translation().isEmpty()) {
      return command;
    }
    MpiTranslation translation = step.step().translation().get();
    Command translated =
        Services.translator(step.field("translate"), step.report())
            .map(translator -> translator.layer(translation, step, launch).around(command))
            .orElse(command);
    // The function that starts a JVM is called inside.
    return withNeedsOnNode(translated, step).plusHelpers(command.helpers());
  }

  private static Command withNeedsOnNode(Command command, StepContext step) {
    return step.platform() instanceof InsideContainer inside ? inside.takeNeeds(command) : command;
  }

  private static Command started(
      Command command, StepContext step, Launch launch, Wrappers wrappers) {
    checkInnerLauncher(step, launch);
    Layer launcher = inner -> wrappers.around(Wrapper.Layer.LAUNCHER, launch.layer().around(inner));
    if (container(step).isEmpty()) {
      return launcher.around(command);
    }
    ContainerSpec spec = yieldingToStep(container(step).get(), step.step());
    boolean perRank = !step.launchesInContainer();
    Layer engine =
        engine(
            new StepContainer(
                spec,
                step.containerField(),
                step,
                perRank ? launch : Launch.DIRECT,
                List.of(step.step())));
    Layer container = inner -> wrappers.around(Wrapper.Layer.CONTAINER, engine.around(inner));
    return perRank
        ? launcher.around(container.around(command))
        : container.around(
            launcher.around(command.withoutTaskSetup()).plusTaskSetup(command.taskSetup()));
  }

  /** A step's variables win over those of a container that serves the whole job. */
  private static ContainerSpec yieldingToStep(ContainerSpec spec, Step step) {
    if (step.container().isPresent()
        || Collections.disjoint(spec.env().keySet(), step.env().keySet())) {
      return spec;
    }
    ContainerSpec.Builder changed = spec.toBuilder();
    Ranks.sharedEnv(step).keySet().stream()
        .filter(spec.env()::containsKey)
        .forEach(name -> changed.env(name, Word.env(name)));
    return changed.build();
  }

  private static void checkInnerLauncher(StepContext step, Launch launch) {
    if (launch.launcher() == Launcher.NONE || !step.launchesInContainer()) {
      return;
    }
    Resources own = step.step().resources();
    int nodes = own.nodes().orElse(ResourceMath.nodes(step.job().resources()).orElse(0));
    String scope = step.containerField() + ".scope";
    if (launch.usesScheduler()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              scope,
              Spelling.of(launch.launcher().name()) + " cannot run inside a container",
              "use \"scope: rank\", or \"launcher: mpirun\"");
    } else if (nodes > 1) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              scope,
              "a launcher inside one container reaches one node, and the step has " + nodes,
              "use \"scope: rank\", or ask for one node");
    } else if (nodes == 0 && step.platform().allocation().isPresent()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              scope,
              "all ranks run in one container on the first node, but the tasks may be spread over"
                  + " several",
              "ask for \"nodes: 1\", or use \"scope: rank\"");
    }
  }

  private static Optional<ContainerSpec> container(StepContext step) {
    return step.platform().providesContainer() ? Optional.empty() : step.container();
  }

  private static List<Word> program(StepContext step, TaskRanks ranks) {
    Optional<String> code =
        step.step().shellCode().map(text -> step.report().text(step.field("shell"), text));
    if (code.isPresent()) {
      Optional<String> signal = step.platform().forwardedSignal();
      // A launcher signals every process of a task, so the task's shell has to ignore the signal.
      String trap = signal.map(name -> "trap : " + name + "; ").orElse("");
      return step.container().isPresent()
          ? ShellSteps.inImage(code.get(), signal)
          : Copies.plus(
              Words.texts("bash", "-eo", "pipefail", "-c", "--"),
              ShellSteps.argument(trap + code.get()));
    }
    List<Word> words = ranks.resolve("command", step.step().command());
    checkProgram(step, "command", words);
    return words;
  }

  static void checkProgram(StepContext step, String field, List<Word> words) {
    String program = Words.leadingText(words.get(0));
    if (program.startsWith("-") || program.startsWith("%") || program.equals(":")) {
      step.report()
          .error(
              CoreCode.CANNOT_ENCODE,
              step.field(field + "[0]"),
              "a shell or launcher would not take " + Report.quote(program) + " for a program",
              program.equals("-m")
                  ? "name the interpreter first, as in [python, -m, NAME]"
                  : "begin it with ./ or its folder");
    }
  }
}
