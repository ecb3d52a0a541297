package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The variables that a launcher sets for each task. In the job's shell they are task 0's. */
public final class TaskVariables {
  private static final Set<String> RANK = ofAllLaunchers(LauncherProvider::rankVariables, Set.of());

  /** These differ between tasks too, but the script's own value is of use as well. */
  private static final Set<String> PER_TASK =
      ofAllLaunchers(
          LauncherProvider::taskVariables, Set.of("CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"));

  private static final String USE_REFERENCES =
      "use ${task.rank}, ${task.localRank} or ${node.rank}";

  private TaskVariables() {}

  /** Whether these resolved words have to be expanded in each task. */
  public static boolean areRead(List<Word> words, StepContext step) {
    for (Word word : words) {
      if (firstRead(word, RANK).isPresent()
          || firstRead(word, PER_TASK).isPresent()
          || readsNodeName(word, step)) {
        return mayHaveTaskShell(step);
      }
    }
    return false;
  }

  private static boolean readsNodeName(Word word, StepContext step) {
    return word.asText().isEmpty()
        && firstRead(word, Set.of(step.platform().variable(WordPart.Kind.NODE_NAME))).isPresent()
        && step.platform().nodePosition().isPresent();
  }

  /** The variables that set-up may have assigned without exporting, which tasks would lack. */
  static Set<String> assignedBySetUp(StepContext step) {
    boolean mayAssign =
        Copies.plusAll(step.site().setup(), step.job().setup()).stream()
            .map(setup -> SetupAction.from(setup).kind())
            .anyMatch(kind -> kind == SetupAction.Kind.SHELL || kind == SetupAction.Kind.SOURCE);
    Set<String> names = new TreeSet<>(step.variablesRead());
    names.removeAll(step.job().env().keySet());
    // Each node's bash sets HOSTNAME, unless it inherits one.
    names.removeIf(
        name -> RANK.contains(name) || PER_TASK.contains(name) || name.equals("HOSTNAME"));
    return mayAssign ? names : Set.of();
  }

  /** Warns where a rank variable is read in the job's shell, and so is the same for all tasks. */
  static void check(StepContext context, Launch launch) {
    if (launch.launcher() == Launcher.NONE) {
      return;
    }
    Step step = context.step();
    context.job().env().forEach((name, value) -> warnIfRank(context, "env." + name, value));
    step.env().forEach((name, value) -> warnIfRank(context, context.field("env." + name), value));
    step.workdir().ifPresent(path -> warnIfRank(context, context.field("workdir"), path));
    step.stdin().ifPresent(path -> warnIfRank(context, context.field("stdin"), path));
    step.stdout().ifPresent(path -> warnIfRank(context, context.field("stdout"), path));
    step.stderr().ifPresent(path -> warnIfRank(context, context.field("stderr"), path));
    for (Word word : step.command()) {
      Optional<String> rank = firstRead(word, RANK);
      Optional<Launcher> needed = rank.flatMap(TaskVariables::schedulerLauncherSetting);
      if (needed.filter(launcher -> launcher != launch.launcher()).isPresent()) {
        warn(
            context,
            context.field("command"),
            rank.orElseThrow(),
            USE_REFERENCES + ", or start the step with " + Spelling.of(needed.get().name()));
      } else if (rank.isPresent() && !mayHaveTaskShell(context)) {
        warn(
            context,
            context.field("command"),
            rank.get(),
            USE_REFERENCES + ", or let the program read the variable");
      }
    }
  }

  /** Whether each task can run through bash. An image may lack it, and Forge would debug it. */
  private static boolean mayHaveTaskShell(StepContext step) {
    return !step.launchesInContainer() && step.step().debugger().filter(Jobs::isForge).isEmpty();
  }

  private static void warnIfRank(StepContext context, String field, Word word) {
    firstRead(word, RANK)
        .ifPresent(
            name ->
                warn(context, field, name, USE_REFERENCES + " in the step's command, env or logs"));
  }

  private static void warn(StepContext context, String field, String name, String remedy) {
    context
        .report()
        .warning(CoreCode.RUN_TIME_VALUE, field, name + " is the same for all tasks here", remedy);
  }

  private static Optional<String> firstRead(Word word, Set<String> names) {
    if (word.asText().isPresent()) {
      return Optional.empty();
    }
    return Words.parts(word).stream()
        .filter(part -> part.kind() == WordPart.Kind.ENV)
        .map(WordPart::value)
        .filter(names::contains)
        .findFirst();
  }

  /** The scheduler's launcher that sets this variable. No other launcher does. */
  private static Optional<Launcher> schedulerLauncherSetting(String name) {
    return Services.launchers().stream()
        .filter(launcher -> launcher.usesScheduler() && launcher.rankVariables().contains(name))
        .map(LauncherProvider::launcher)
        .findFirst();
  }

  private static Set<String> ofAllLaunchers(
      Function<LauncherProvider, Set<String>> variables, Set<String> further) {
    Set<String> names = new HashSet<>(further);
    Services.launchers().forEach(launcher -> names.addAll(variables.apply(launcher)));
    return Set.copyOf(names);
  }
}
