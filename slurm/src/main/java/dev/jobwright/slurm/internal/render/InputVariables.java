package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.request.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The variables that {@code sbatch} reads from its environment, and prefers to directives. */
public final class InputVariables {
  /** The options that have a variable of their own name, from Slurm 20.11 to 26.05. */
  private static final Set<String> REGULAR =
      Set.of(
          """
          account acctg-freq batch cluster-constraint clusters constraint container container-id \
          container-type core-spec cpus-per-gpu delay-boot distribution error exclusive export \
          get-user-env gpu-bind gpu-freq gpus gpus-per-node gpus-per-socket gpus-per-task gres \
          gres-flags hint input job-name mem-bind mem-per-cpu mem-per-gpu network no-kill \
          no-requeue open-mode output partition power profile qos requeue reservation signal \
          thread-spec threads-per-core tres-bind tres-per-task wait-all-nodes wckey\
          """
              .split(" ", -1));

  private static final Map<String, List<String>> IRREGULAR =
      Map.of(
          "array", List.of("SBATCH_ARRAY_INX"),
          "bb", List.of("SBATCH_BURST_BUFFER"),
          "clusters", List.of("SBATCH_CLUSTERS", "SLURM_CLUSTERS"),
          "cpu-freq", List.of("SBATCH_CPU_FREQ_REQ"),
          "hint", List.of("SBATCH_HINT", "SLURM_HINT"),
          "mem", List.of("SBATCH_MEM_PER_NODE"),
          "segment", List.of("SBATCH_SEGMENT_SIZE"),
          "switches", List.of("SBATCH_REQ_SWITCH", "SBATCH_WAIT4SWITCH"),
          "time", List.of("SBATCH_TIMELIMIT"));

  /** The options of each list say one thing in several ways, so each overrules the others. */
  private static final List<List<String>> RIVALS =
      List.of(
          List.of("mem", "mem-per-cpu", "mem-per-gpu"),
          List.of("requeue", "no-requeue"),
          List.of("exclusive", "oversubscribe"),
          List.of("cpus-per-task", "cpus-per-gpu"),
          List.of("hint", "threads-per-core"));

  private static final List<String> GPUS =
      List.of("gres", "gpus", "gpus-per-node", "gpus-per-socket", "gpus-per-task");

  private InputVariables() {}

  /** The variables that would overrule this request, or put a secret into Slurm's spool. */
  static Set<String> overruling(Request request) {
    Set<String> variables = new TreeSet<>(Secrets.withheld(request.job()));
    for (Request.Component component : request.components()) {
      component.options().all().forEach(option -> variables.addAll(overruling(option)));
    }
    return variables;
  }

  private static List<String> overruling(RenderedOption option) {
    List<String> variables = new ArrayList<>(3);
    for (String name : rivals(option)) {
      variables.addAll(variables(name));
    }
    return variables;
  }

  private static List<String> rivals(RenderedOption option) {
    if (option.field().endsWith("gpus") && GPUS.contains(option.name())) {
      return GPUS;
    }
    for (List<String> rivals : RIVALS) {
      if (rivals.contains(option.name())) {
        return rivals;
      }
    }
    return List.of(option.name());
  }

  private static List<String> variables(String option) {
    if (IRREGULAR.containsKey(option)) {
      return IRREGULAR.get(option);
    }
    return REGULAR.contains(option)
        ? List.of("SBATCH_" + option.toUpperCase(Locale.ROOT).replace('-', '_'))
        : List.of();
  }

  public static void check(Request request, Map<String, String> environment, Report report) {
    for (RenderedOption option : request.options().all()) {
      for (String variable : overruling(option)) {
        String value = environment.get(variable);
        if (value != null && !agrees(option, variable, value)) {
          report.warning(
              CoreCode.CONFLICT,
              option.field(),
              variable
                  + " is "
                  + Report.quote(value)
                  + " here, and sbatch prefers that to "
                  + option.argument(),
              "unset " + variable + " before you submit");
        }
      }
    }
  }

  private static boolean agrees(RenderedOption option, String variable, String value) {
    return variables(option.name()).contains(variable)
        && (option.value() == null || value.equals(option.value()));
  }
}
