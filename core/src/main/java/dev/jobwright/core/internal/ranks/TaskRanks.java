package dev.jobwright.core.internal.ranks;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.RankCode;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Gives each task of one step its own ranks, in its command, variables and logs.
 *
 * <p>On the node, the task's bash function reads them. In a container the launcher gets finished
 * words, so they hold markers, which the image's sh replaces in each task.
 */
public final class TaskRanks {
  private final StepContext step;
  private final Optional<LauncherProvider> launcher;
  private final boolean inContainer;
  private final Map<String, Word> env;

  /** The ranks that the words so far have read, each with the first field that did. */
  private final Map<WordPart.Kind, String> read = new EnumMap<>(WordPart.Kind.class);

  public TaskRanks(StepContext step, Launch launch) {
    this.step = step;
    this.launcher = launcherOf(step, launch);
    this.inContainer =
        step.launchesInContainer()
            || step.platform().providesContainer()
            || Engines.isLauncherPlugin(step)
            || launcher.filter(LauncherProvider::startsTasksInContainer).isPresent();
    this.env = Ranks.env(step.step());
  }

  /** The step with 0 for each rank in its variables and logs, if no launcher starts it. */
  public static StepContext settled(StepContext context, Launch launch) {
    Step step = context.step();
    boolean readsRanks =
        !Ranks.env(step).isEmpty()
            || step.stdout().filter(Ranks::areIn).isPresent()
            || step.stderr().filter(Ranks::areIn).isPresent();
    if (!readsRanks) {
      return context;
    }
    RankChecks.checkFieldsReadOnce(context);
    if (launcherOf(context, launch).isPresent()) {
      return context;
    }
    TaskRanks ranks = new TaskRanks(context, launch);
    Step.Builder copy = step.toBuilder();
    step.env().forEach((name, value) -> copy.env(name, ranks.withRanks("env." + name, value)));
    step.stdout().ifPresent(log -> copy.stdout(ranks.withRanks("stdout", log)));
    step.stderr().ifPresent(log -> copy.stderr(ranks.withRanks("stderr", log)));
    return context.with(copy.build());
  }

  /** Whether only what runs inside the step's container can read them. */
  public boolean areFilledInContainer() {
    return inContainer;
  }

  /** Resolves the words of one of the step's fields that each task reads for itself. */
  public List<Word> resolve(String field, List<Word> words) {
    List<Word> filled = new ArrayList<>(words.size());
    for (Word word : words) {
      filled.add(filled(field, word));
    }
    return step.resolve(step.field(field), filled);
  }

  /** The command with the task's own variables, not yet delivered. */
  public Command withEnv(Command inner) {
    Command command = inner;
    for (Map.Entry<String, Word> variable : env.entrySet()) {
      // As for any variable of a step, its own container has the last word.
      if (step.step().container().filter(own -> own.env().containsKey(variable.getKey())).isEmpty()
          && !inner.env().containsKey(variable.getKey())) {
        String field = "env." + variable.getKey();
        Word value = step.resolve(step.field(field), withRanks(field, variable.getValue()));
        command = command.plusEnv(variable.getKey(), value);
      }
    }
    return command;
  }

  /** The command with what sets the ranks and opens the task's logs. Call it after the others. */
  public Command around(Command inner) {
    if (launcher.isEmpty()) {
      return inner;
    }
    List<Word> logs = new ArrayList<>(0);
    List<String> redirections =
        redirections(
            logs,
            inContainer
                ? index -> "\"$" + (index + 1) + "\""
                : index -> step.shell().word(logs.get(index)));
    if (read.isEmpty()) {
      return inner;
    }
    RankCode code = launcher.get().ranks(step);
    if (!RankChecks.canTell(code, read, step)) {
      return inner;
    }
    return inContainer
        ? throughMarkers(inner, code, logs, redirections)
        : throughVariables(inner, code, redirections);
  }

  private Command throughVariables(Command inner, RankCode code, List<String> redirections) {
    List<String> lines = new ArrayList<>();
    read.keySet().forEach(kind -> lines.add(variable(kind) + "=" + code.values().get(kind)));
    redirections.forEach(redirection -> lines.add("exec " + redirection));
    // They come first, since an inner layer's lines may read the command's variables.
    return inner
        .withoutTaskSetup()
        .plusTaskSetup(Copies.plusAll(lines, inner.taskSetup()))
        .plusHelpers(read.containsKey(WordPart.Kind.NODE_RANK) ? code.helpers() : List.of());
  }

  private Command throughMarkers(
      Command inner, RankCode code, List<Word> logs, List<String> redirections) {
    Map<String, String> values = new LinkedHashMap<>();
    read.keySet().forEach(kind -> values.put(marker(kind), code.values().getOrDefault(kind, "")));
    return Markers.filled(inner, step.shellName("fill_ranks"), values, logs, redirections);
  }

  /** The redirections to the logs that are the task's own. Their paths are added to the list. */
  private List<String> redirections(List<Word> paths, IntFunction<String> pathCode) {
    Step given = step.step();
    boolean oneLog =
        given.stderr().isPresent()
            && given.stderr().map(Jobs::plainPath).equals(given.stdout().map(Jobs::plainPath));
    List<String> redirections = new ArrayList<>(0);
    for (String stream : oneLog ? List.of("stdout") : List.of("stdout", "stderr")) {
      boolean errors = stream.equals("stderr");
      Optional<Word> log =
          (errors ? given.stderr() : given.stdout()).filter(path -> Ranks.areIn(path, given));
      if (log.isPresent()) {
        RankChecks.checkLog(step, stream, Words.withValues(log.get(), env), inContainer);
        paths.add(step.resolve(step.field(stream), filled(stream, log.get())));
        redirections.add(
            (errors ? "2" : "")
                + (given.append() ? ">>" : ">")
                + pathCode.apply(paths.size() - 1)
                + (oneLog ? " 2>&1" : ""));
      }
    }
    return redirections;
  }

  private Word filled(String field, Word word) {
    return withRanks(field, env.isEmpty() ? word : Words.withValues(word, env));
  }

  private Word withRanks(String field, Word word) {
    if (!Ranks.areIn(word)) {
      return word;
    }
    return Words.replace(
        word, part -> Ranks.isRank(part.kind()) ? rank(field, part.kind()) : Words.of(part));
  }

  private Word rank(String field, WordPart.Kind kind) {
    if (launcher.isEmpty()) {
      RankChecks.checkOnlyTask(step, field, kind);
      return Word.text("0");
    }
    read.putIfAbsent(kind, step.field(field));
    return inContainer ? Word.text(marker(kind)) : Word.env(variable(kind));
  }

  /** The launcher that starts the program itself. */
  private static Optional<LauncherProvider> launcherOf(StepContext step, Launch launch) {
    Launcher asked = step.step().launcher();
    return Services.launcher(asked)
        .filter(LauncherProvider::startsTasksInContainer)
        .or(launch::provider);
  }

  private static String variable(WordPart.Kind kind) {
    return kind.ownVariable().orElseThrow();
  }

  private static String marker(WordPart.Kind kind) {
    return "@" + variable(kind) + "@";
  }
}
