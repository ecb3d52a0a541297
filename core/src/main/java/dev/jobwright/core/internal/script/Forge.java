package dev.jobwright.core.internal.script;

import dev.jobwright.core.Debugger;
import dev.jobwright.core.ForgeConnection;
import dev.jobwright.core.ForgeSite;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The layer of Linaro Forge's DDT and MAP, which start the launcher themselves. */
public final class Forge {
  private Forge() {}

  /** Runs the whole command under the step's Forge tool, if it has one. */
  static Command around(Command inner, StepContext step) {
    Optional<Debugger> chosen = step.step().debugger().filter(Jobs::isForge);
    if (chosen.isEmpty()) {
      return inner;
    }
    Debugger debugger = chosen.get();
    check(debugger, step);

    Optional<ForgeSite> site = step.site().extension(ForgeSite.class);
    if (!debugger.offline()
        && site.flatMap(ForgeSite::host).isPresent()
        && site.flatMap(ForgeSite::directory).isPresent()) {
      step.report()
          .note(
              ContainerCode.REVERSE_CONNECT,
              step.field("debugger"),
              "the step waits for Forge's remote client on your own machine",
              "connect it first, with "
                  + String.join(
                      "; ", ForgeConnection.to(step.site(), "USER").text().lines().toList()));
    }
    Optional<String> module = debugger.module().or(() -> site.flatMap(ForgeSite::module));
    String folder =
        site.flatMap(ForgeSite::directory)
            .filter(directory -> module.isEmpty())
            .map(directory -> step.report().text("forge.directory", directory) + "/bin/")
            .orElse("");
    String offline = debugger.tool() == Debugger.Tool.DDT ? "--offline" : "--profile";
    List<Word> words =
        new ArrayList<>(
            Words.texts(
                folder + Spelling.of(debugger.tool().name()),
                debugger.offline() ? offline : "--connect"));
    debugger
        .report()
        .ifPresent(
            file ->
                words.add(
                    Word.text("--output=")
                        .append(step.resolve(step.field("debugger.report"), file))));
    words.addAll(step.resolve(step.field("debugger.options"), debugger.options()));
    Command forge = inner.prefixed(words);
    return module.map(name -> SetupLines.loading(name, forge, step.shell())).orElse(forge);
  }

  private static void check(Debugger debugger, StepContext step) {
    if (!debugger.commands().isEmpty()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("debugger.commands"),
              "Forge takes no gdb commands",
              "use \"options\", such as --break-at=main");
    }
    if (step.container().isPresent() && step.platform().providesContainer()) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              step.field("debugger"),
              "Forge runs on the node, and this container holds the whole job",
              "debug the step outside the container, or with a gdb");
    } else if (step.container().isPresent() || step.step().translation().isPresent()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("debugger"),
              "Forge attaches to the process that is started first, which here is a container"
                  + " engine or Wi4MPI's wrapper",
              "use a gdb, which runs next to the program");
    }
  }
}
