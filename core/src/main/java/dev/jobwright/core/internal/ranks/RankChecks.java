package dev.jobwright.core.internal.ranks;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.RankCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reports where a step reads a rank that cannot be each task's own. */
public final class RankChecks {
  private RankChecks() {}

  /**
   * A rank itself is refused in these fields as they are resolved. This finds one in a variable.
   */
  static void checkFieldsReadOnce(StepContext context) {
    Step step = context.step();
    refuseVariables(context, context.field("workdir"), step.workdir().stream().toList());
    refuseVariables(context, context.field("stdin"), step.stdin().stream().toList());
    refuseVariables(context, context.field("launcherOptions"), step.launcherOptions());
    step.debugger()
        .ifPresent(tool -> refuseVariables(context, context.field("debugger"), tool.options()));
    context
        .container()
        .filter(spec -> spec.scope() != ContainerSpec.Scope.JOB)
        .ifPresent(spec -> refuseVariables(context, context.containerField(), words(spec)));
  }

  /** Refuses words that read one of the variables that each task sets for itself. */
  public static void refuseVariables(StepContext context, String field, List<Word> words) {
    for (String name : Ranks.env(context.step()).keySet()) {
      if (words.stream()
          .flatMap(word -> Words.parts(word).stream())
          .anyMatch(part -> part.kind() == WordPart.Kind.ENV && part.value().equals(name))) {
        context
            .report()
            .error(
                CoreCode.RUN_TIME_VALUE,
                field,
                "${" + name + "} holds a rank, and this field is read once for all tasks",
                "read it in the step's command, env, stdout or stderr");
      }
    }
  }

  /** Whether the tasks can learn these ranks, which are given with the fields that read them. */
  static boolean canTell(RankCode code, Map<WordPart.Kind, String> read, StepContext step) {
    boolean forge = step.step().debugger().filter(Jobs::isForge).isPresent();
    boolean known = true;
    for (Map.Entry<WordPart.Kind, String> rank : read.entrySet()) {
      if (forge || !code.values().containsKey(rank.getKey())) {
        known = false;
        Word reference = Words.of(WordPart.of(rank.getKey()));
        step.report()
            .error(
                CoreCode.UNSUPPORTED,
                rank.getValue(),
                forge
                    ? "a shell has to fill in " + reference + ", and Forge would debug that shell"
                    : "this step's launcher does not tell its tasks " + reference,
                forge
                    ? "remove the reference while you debug, or use a gdb"
                    : Launches.ifSrun(step, "start the step with srun, or ")
                        + "let the program ask its MPI");
      }
    }
    return known;
  }

  /** Checks that a step without a launcher is the only task, whose ranks are all 0. */
  static void checkOnlyTask(StepContext step, String field, WordPart.Kind kind) {
    if (step.platform().extent(step.job()).scriptOnEachNode()) {
      step.report()
          .error(
              CoreCode.UNSUPPORTED,
              step.field(field),
              "each node runs the whole job here, and "
                  + Words.of(WordPart.of(kind))
                  + " would be 0 on all",
              "ask for one node, or read the scheduler's own variable for the node's number");
    }
  }

  /** Checks a log whose path holds a rank. */
  static void checkLog(StepContext step, String stream, Word log, boolean inContainer) {
    if (!step.step().append() && !differsForAllTasks(step, log, inContainer)) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field(stream),
              "several tasks may open this one file, and would overwrite each other",
              "put ${task.rank} in its name, or set \"append: true\"");
    }
    if (!inContainer || step.platform().providesContainer() || step.container().isEmpty()) {
      return;
    }
    ContainerSpec spec = step.container().get();
    boolean inTaskDirectory =
        Words.isRelative(log) && spec.workdir().isEmpty() && !log.toString().startsWith("../");
    String path =
        Words.isRelative(log)
            ? spec.workdir().map(Word::toString).orElse("") + "/"
            : log.toString();
    if (!inTaskDirectory
        && spec.mounts().stream()
            .noneMatch(
                mount -> path.startsWith(mount.target().toString().replaceFirst("/*$", "/")))) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field(stream),
              "each task opens this log inside the container, where its folder may not be the"
                  + " node's",
              "mount the folder, or keep the log and the container in the step's directory");
    }
  }

  private static boolean differsForAllTasks(StepContext step, Word log, boolean inContainer) {
    boolean byNode = Words.contains(log, WordPart.Kind.NODE_RANK);
    if (Words.contains(log, WordPart.Kind.TASK_RANK)
        || (byNode && Words.contains(log, WordPart.Kind.TASK_LOCAL_RANK))) {
      return true;
    }
    // Without an allocation, or in one container, all tasks share a node.
    if (inContainer || step.platform().allocation().isEmpty()) {
      return false;
    }
    Resources own = step.step().resources();
    Resources shape = step.hasOwnResources() ? own : step.job().resources();
    return byNode
        && step.tasks().isPresent()
        && (shape.tasksPerNode().orElse(0) == 1
            || shape.nodes().orElse(1) == step.tasks().getAsInt());
  }

  private static List<Word> words(ContainerSpec spec) {
    List<Word> words = new ArrayList<>(spec.env().values());
    words.addAll(spec.options());
    words.add(spec.image().word());
    spec.workdir().ifPresent(words::add);
    spec.storage().ifPresent(words::add);
    spec.mounts().forEach(mount -> words.addAll(List.of(mount.source(), mount.target())));
    return words;
  }
}
