package dev.jobwright.core.internal.script;

import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.container.LauncherPlugin;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import java.util.List;

/** The layer of an engine that is options of a launcher. It brings one if the step has none. */
record PluginLayer(LauncherPlugin plugin, StepContainer container) implements Layer {
  @Override
  public Command around(Command inner) {
    StepContext step = container.step();
    checkLauncher();
    checkWrappers(step);
    Command options =
        Tasks.forLauncher(plugin.layer(container).around(inner), step)
            .prefixed(plugin.launcherOptions(container));
    return container.isLaunched() ? options : plugin.launchOnce(container).around(options);
  }

  private void checkLauncher() {
    StepContext step = container.step();
    String launcher = Spelling.of(plugin.launcher().name());
    String cause = engine() + " is a part of " + launcher;
    if (container.launcher() != plugin.launcher() && !plugin.isAvailableOn(step.platform())) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              container.call().field("engine"),
              cause + ", which does not start this job's steps",
              "name another engine, in the container or in the site's \"containers\"");
    } else if (container.isLaunched() && container.launcher() != plugin.launcher()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcher"),
              cause + ", and " + Spelling.of(container.launcher().name()) + " starts this step",
              "use \"launcher: " + launcher + "\", or all ranks in one container: \"scope: step\"");
    }
  }

  private void checkWrappers(StepContext step) {
    List<Wrapper> wrappers = step.step().wrappers();
    for (int i = 0; i < wrappers.size(); i++) {
      if (wrappers.get(i).layer() == Wrapper.Layer.CONTAINER) {
        step.report()
            .error(
                CoreCode.UNSUPPORTED,
                step.field(Jobs.wrapperField(step.step(), i)),
                engine() + " starts each task in its container, so nothing can stand around that",
                "wrap the program, with a tool that is in the image or mounted");
      }
    }
  }

  private String engine() {
    return Spelling.of(container.engine().name());
  }
}
