package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.After.Outcome;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.batch.FollowUp;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Spells what a job of a workflow waits for. */
final class Dependencies {
  private static final class Pairing {
    static final ShellFunction FUNCTION =
        ShellFunction.load(
            ResourceFiles.of(file -> Dependencies.class.getResourceAsStream(file)), "pair_tasks");
  }

  private static final class UnevenPairing {
    static final ShellFunction FUNCTION =
        ShellFunction.load(
            ResourceFiles.of(file -> Dependencies.class.getResourceAsStream(file)),
            "pair_some_tasks");
  }

  private Dependencies() {}

  /** The value of {@code --dependency}, as shell code for use inside double quotes. */
  static String list(List<Prerequisite> parents) {
    Map<String, String> idsByType = new LinkedHashMap<>();
    for (Prerequisite parent : parents) {
      // Only success has a type for single tasks. The others wait for all, until they are paired.
      String ofTasks = parent.on() == Outcome.SUCCESS ? "aftercorr" : "afterany";
      idsByType.merge(parent.each() ? ofTasks : type(parent), ":" + parent.id(), String::concat);
    }
    return idsByType.entrySet().stream()
        .map(ids -> ids.getKey() + ids.getValue())
        .collect(Collectors.joining(","));
  }

  /**
   * Whether the job is held until its tasks are paired, as they would otherwise run for any row.
   */
  static boolean needHold(List<Prerequisite> parents) {
    return parents.stream().anyMatch(parent -> parent.each() && parent.on() == Outcome.FAILURE);
  }

  /**
   * The call that gives each task its own dependencies.
   *
   * @param own the job's own dependency
   * @param mayRelease whether a hold on the job can only be that of {@link #needHold}
   */
  static Optional<FollowUp> pairing(
      List<Prerequisite> parents, Optional<String> own, boolean mayRelease) {
    boolean uneven = parents.stream().anyMatch(parent -> parent.tasks().isPresent());
    String paired =
        parents.stream()
            .filter(Prerequisite::each)
            .map(
                parent ->
                    " \""
                        + type(parent)
                        + ":"
                        + parent.id()
                        + '"'
                        + (uneven ? " '" + indices(parent) + "'" : ""))
            .collect(Collectors.joining());
    if (paired.isEmpty()) {
      return Optional.empty();
    }
    String whole = list(parents.stream().filter(parent -> !parent.each()).toList());
    ShellFunction function = uneven ? UnevenPairing.FUNCTION : Pairing.FUNCTION;
    String call =
        function.name()
            + (mayRelease && needHold(parents) ? " release" : " keep")
            + (" \"" + whole + '"')
            + own.map(more -> Shell.BASH.quote("," + more)).orElse("")
            + paired;
    return Optional.of(new FollowUp(function.definition(), call));
  }

  private static String indices(Prerequisite parent) {
    return parent.tasks().stream()
        .flatMapToInt(ArraySpec::indices)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(" "));
  }

  private static String type(Prerequisite parent) {
    return switch (parent.on()) {
      case SUCCESS -> "afterok";
      case FAILURE -> "afternotok";
      case ANY -> "afterany";
    };
  }
}
