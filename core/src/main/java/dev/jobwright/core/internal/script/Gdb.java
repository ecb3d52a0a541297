package dev.jobwright.core.internal.script;

import dev.jobwright.core.Debugger;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The layer of gdb and its relatives, directly around the program. */
final class Gdb {
  private static final List<String> DEFAULT_COMMANDS = List.of("run", "thread apply all backtrace");
  private static final Pattern STARTS_PROGRAM =
      Pattern.compile("(?s)\\s*(r|run|start|starti)(\\s.*)?");

  /**
   * Ends with the program's status, or as a shell would for its signal. Signal 5 from the kernel is
   * a breakpoint. With {@code --return-child-result}, a breakpoint and a crash would both give 255.
   */
  private static final List<String> QUIT =
      List.of(
          "set language c",
          "set $stopped = $_isvoid($_exitcode) && $_isvoid($_exitsignal)",
          "set $signal = $stopped ? $_siginfo.si_signo : $_exitsignal",
          "set $at_breakpoint = $stopped && $signal == 5 && $_siginfo.si_code > 0",
          "quit $at_breakpoint ? 0 : $_isvoid($_exitcode) ? 128 + $signal : $_exitcode");

  private Gdb() {}

  /**
   * Runs the program under the step's gdb, if it has one.
   *
   * @param inner the program, with whatever has to start it in front
   */
  static Command around(Command inner, List<Word> program, StepContext step, Launch launch) {
    Optional<Debugger> chosen = step.step().debugger();
    if (chosen.isPresent() && step.platform().forwardedSignal().isPresent()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("debugger"),
              "the warning signal goes to the debugger, which may end the program unsaved",
              "remove the signal while you debug");
    }
    if (chosen.isPresent() && step.step().shellCode().isPresent()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("debugger"),
              "a debugger would get the shell, not the programs that it starts",
              "give the program as \"command\"");
    }
    if (chosen.isEmpty() || Jobs.isForge(chosen.get())) {
      return inner;
    }
    Debugger debugger = chosen.get();
    refuseForgeOptions(debugger, step);
    boolean session = step.hasTerminal(launch);
    List<Word> words = new ArrayList<>(Words.texts(Spelling.of(debugger.tool().name())));
    if (!session) {
      words.add(Word.text("-batch"));
    }
    words.addAll(step.resolve(step.field("debugger.options"), debugger.options()));
    List<Word> wrapper = inner.words().subList(0, inner.words().size() - program.size());
    if (!wrapper.isEmpty()) {
      words.addAll(List.of(Word.text("-ex"), execWrapper(wrapper, step)));
    }
    for (String command : commands(debugger, session, step)) {
      words.addAll(
          Words.texts("-ex", step.report().text(step.field("debugger.commands"), command)));
    }
    words.add(Word.text("--args"));
    return inner.withWords(Copies.plusAll(words, program));
  }

  private static List<String> commands(Debugger debugger, boolean session, StepContext step) {
    if (session) {
      return debugger.commands();
    }
    if (step.platform().isInteractive()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("debugger"),
              "the step has a launcher, a redirection or a neighbour, so the debugger gets no"
                  + " terminal and runs in batch",
              "debug one process with \"launcher: none\", or all ranks with ddt");
    }
    List<String> commands = debugger.commands().isEmpty() ? DEFAULT_COMMANDS : debugger.commands();
    return commands.stream().anyMatch(STARTS_PROGRAM.asMatchPredicate())
        ? Copies.plusAll(
            commands.stream()
                .takeWhile(command -> !command.strip().matches("q|quit|exit"))
                .toList(),
            QUIT)
        : commands;
  }

  /** gdb passes the wrapper to a shell, so a run-time value has to be quoted at run time. */
  private static Word execWrapper(List<Word> wrapper, StepContext step) {
    Word command = Word.text("set exec-wrapper");
    for (Word word : wrapper) {
      Word quoted =
          word.asText().isPresent()
              ? Word.text(Shell.POSIX.word(word))
              : Words.shell(
                  "\"'$(printf %s " + step.shell().word(word) + " | sed \"s/'/'\\\\\\\\''/g\")'\"");
      command = command.append(" ").append(quoted);
    }
    return command;
  }

  private static void refuseForgeOptions(Debugger debugger, StepContext step) {
    if (debugger.offline() || debugger.module().isPresent()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("debugger"),
              "offline, report and module are for ddt and map",
              "remove them; load a gdb's module in \"setup\", and keep its output with \"stdout\"");
    }
  }
}
