package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.script.Forge;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The variables that a launcher sets for each task. In the job's shell they are task 0's. */
public final class TaskVariables {
  private static final Set<String> RANK =
      Set.of(
          "MPI_LOCALRANKID",
          "OMPI_COMM_WORLD_LOCAL_RANK",
          "OMPI_COMM_WORLD_RANK",
          "PMIX_RANK",
          "PMI_RANK",
          "SLURM_LOCALID",
          "SLURM_NODEID",
          "SLURM_PROCID");

  /** These differ between tasks too, but the script's own value is of use as well. */
  private static final Set<String> PLACE =
      Set.of(
          "CUDA_VISIBLE_DEVICES",
          "OMPI_COMM_WORLD_SIZE",
          "PMI_SIZE",
          "ROCR_VISIBLE_DEVICES",
          "SLURMD_NODENAME",
          "SLURM_NTASKS",
          "SLURM_STEP_ID");

  private TaskVariables() {}

  /** Whether these resolved words have to be expanded in each task. */
  public static boolean areRead(List<Word> words, StepContext step) {
    for (Word word : words) {
      if (firstRead(word, RANK).isPresent() || firstRead(word, PLACE).isPresent()) {
        return mayHaveTaskShell(step);
      }
    }
    return false;
  }

  /** The line, if one is needed, that lets a task's shell read what set-up has only assigned. */
  public static List<String> exportOfSetUp(StepContext step) {
    boolean mayAssign =
        Copies.plusAll(step.rendering().site().setup(), step.job().setup()).stream()
            .map(setup -> SetupAction.from(setup).kind())
            .anyMatch(kind -> kind == SetupAction.Kind.SHELL || kind == SetupAction.Kind.SOURCE);
    Set<String> names = new TreeSet<>(step.rendering().variablesRead());
    names.removeAll(step.job().env().keySet());
    // Each node's bash sets HOSTNAME, unless it inherits one.
    names.removeIf(name -> RANK.contains(name) || PLACE.contains(name) || name.equals("HOSTNAME"));
    return mayAssign && !names.isEmpty() ? List.of("export " + String.join(" ", names)) : List.of();
  }

  /** Warns where a launched step reads a rank before there are tasks. */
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
      if (rank.isPresent()
          && launch.launcher() != Launcher.SRUN
          && rank.get().startsWith("SLURM_")) {
        warn(context, context.field("command"), rank.get(), "start the step with srun");
      } else if (rank.isPresent() && !mayHaveTaskShell(context)) {
        warn(context, context.field("command"), rank.get(), "let the program read the variable");
      }
    }
  }

  /** An image may have no bash, and Forge would attach to the shell. */
  private static boolean mayHaveTaskShell(StepContext step) {
    return !Launches.isInContainer(step)
        && step.step().debugger().filter(Forge::provides).isEmpty();
  }

  private static void warnIfRank(StepContext context, String field, Word word) {
    firstRead(word, RANK)
        .ifPresent(name -> warn(context, field, name, "read it in \"command\" or \"shell\""));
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
}
