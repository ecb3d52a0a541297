package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The variables that {@code sbatch} reads from its environment, and prefers to directives. */
public final class InputVariables {
  /** Those that are not simply named after their option. */
  private static final Map<String, String> IRREGULAR =
      Map.of(
          "array",
          "ARRAY_INX",
          "time",
          "TIMELIMIT",
          "mem",
          "MEM_PER_NODE",
          "cpu-freq",
          "CPU_FREQ_REQ",
          "switches",
          "REQ_SWITCH",
          "bb",
          "BURST_BUFFER");

  private static final Set<String> REGULAR =
      Set.of(
          "account",
          "clusters",
          "constraint",
          "cpus-per-gpu",
          "distribution",
          "error",
          "exclusive",
          "export",
          "gpu-bind",
          "gpus",
          "gpus-per-node",
          "gpus-per-task",
          "gres",
          "gres-flags",
          "hint",
          "input",
          "job-name",
          "mem-bind",
          "mem-per-cpu",
          "mem-per-gpu",
          "open-mode",
          "output",
          "partition",
          "qos",
          "reservation",
          "signal",
          "threads-per-core",
          "wait-all-nodes",
          "wckey");

  private InputVariables() {}

  /** The variables that would overrule this request, were they set. */
  static Set<String> overruling(Request request) {
    Set<String> variables = new TreeSet<>();
    List<String> memory = List.of("mem", "mem-per-cpu", "mem-per-gpu");
    for (Request.Component component : request.components()) {
      for (RenderedOption option : component.options().all()) {
        for (String name : memory.contains(option.name()) ? memory : List.of(option.name())) {
          if (suffix(name) != null) {
            variables.add("SBATCH_" + suffix(name));
          }
        }
      }
    }
    return variables;
  }

  private static @Nullable String suffix(String option) {
    return REGULAR.contains(option)
        ? option.toUpperCase(Locale.ROOT).replace('-', '_')
        : IRREGULAR.get(option);
  }

  public static void check(Request request, Map<String, String> environment, Report report) {
    for (RenderedOption option : request.options().all()) {
      String suffix = suffix(option.name());
      String value = suffix == null ? null : environment.get("SBATCH_" + suffix);
      if (value != null && !value.equals(option.value())) {
        report.warning(
            CoreCode.CONFLICT,
            option.field(),
            "SBATCH_"
                + suffix
                + " is "
                + Report.quote(value)
                + " here, and sbatch prefers that to "
                + option.argument(),
            "unset SBATCH_" + suffix + " before you submit");
      }
    }
  }
}
