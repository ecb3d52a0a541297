package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.NativeOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds options in Slurm's own spelling, checked against its table and against the typed ones. */
public final class NativeOptions {
  /** The options of each set exclude each other. Given two, Slurm refuses them or drops one. */
  private static final List<Set<String>> ALTERNATIVES =
      List.of(
          Set.of("mem", "mem-per-cpu", "mem-per-gpu"),
          Set.of("requeue", "no-requeue"),
          Set.of("exclusive", "oversubscribe"),
          Set.of("cpus-per-task", "cpus-per-gpu"));

  private static final Set<String> GPU_OPTIONS =
      Set.of("gpus", "gpus-per-node", "gpus-per-task", "gpus-per-socket");

  private static final Pattern NO_LIMIT = Pattern.compile("(?i)-1|infinite|unlimited|[-:0]*0");

  private NativeOptions() {}

  public static void add(List<NativeOption> natives, OptionList options) {
    List<RenderedOption> typed = List.copyOf(options.all());
    for (NativeOption option : natives) {
      String field = "slurm.options." + option.name();
      String path = options.field(field);
      // A short option is always read as sbatch reads it, even for salloc or srun.
      Optional<OptionTable.Entry> known = OptionTable.find(option.name(), AllocationCommand.SBATCH);
      String name = known.map(OptionTable.Entry::name).orElse(option.name());
      String value = option.value().orElse(null);
      if (known.isPresent()) {
        value = checkedValue(known.get(), value, path, options.report());
      } else {
        reportUnknown(name, path, options.report());
      }
      for (RenderedOption earlier : options.all()) {
        boolean repeated = earlier.name().equals(name);
        if (repeated ? typed.contains(earlier) : excludes(earlier, name, value)) {
          options
              .report()
              .error(
                  CoreCode.CONFLICT,
                  path,
                  "--"
                      + name
                      + " contradicts "
                      + earlier.field()
                      + ", which is written as "
                      + Report.quote(earlier.argument()),
                  name.equals("gres") && repeated
                      ? "list other generic resources under slurm.gres"
                      : "keep one of the two");
        }
      }
      options.add(name, value, field);
    }
  }

  private static boolean excludes(RenderedOption earlier, String name, @Nullable String value) {
    if (earlier.field().endsWith("gpus")
        && (GPU_OPTIONS.contains(name)
            || (name.equals("gres") && value != null && value.matches("(?s)(.*,)?gpu([:,].*)?")))) {
      return true;
    }
    return ALTERNATIVES.stream()
        .anyMatch(set -> set.contains(name) && set.contains(earlier.name()));
  }

  /** A flag may be written with the value {@code true}, as is natural in YAML. */
  private static @Nullable String checkedValue(
      OptionTable.Entry entry, @Nullable String value, String field, Report report) {
    if (entry.value() != OptionTable.Value.REQUIRED && "true".equalsIgnoreCase(value)) {
      return null;
    }
    if (entry.value() == OptionTable.Value.NONE && value != null) {
      report.error(
          CoreCode.INVALID_VALUE,
          field,
          "--" + entry.name() + " takes no value",
          "write true, or leave the option out");
    } else if (entry.value() == OptionTable.Value.REQUIRED && value == null) {
      report.error(
          CoreCode.MISSING_VALUE, field, "--" + entry.name() + " needs a value", "give it one");
    } else if (value != null && !isAccepted(entry.name(), value)) {
      // A warning, so that a script with a value left to fill in can be imported.
      report.warning(
          CoreCode.INVALID_VALUE,
          field,
          "sbatch refuses " + Report.quote(value) + " for --" + entry.name(),
          "correct the value");
    }
    return value;
  }

  private static void reportUnknown(String name, String field, Report report) {
    if (name.length() == 1) {
      report.error(
          CoreCode.UNKNOWN_OPTION,
          field,
          "sbatch has no option -" + name,
          "use the option's long name");
    } else {
      report.warning(
          CoreCode.UNKNOWN_OPTION,
          field,
          "Slurm has no option --"
              + name
              + ", and refuses the job unless a plugin of the site adds it",
          OptionTable.nearest(name)
              .map(near -> "did you mean " + near + "?")
              .orElse("check the name against the site's manual"));
    }
  }

  /** False only for a value that {@code sbatch} is certain to refuse. */
  private static boolean isAccepted(String option, String value) {
    return switch (option) {
      case "time", "time-min" -> NO_LIMIT.matcher(value).matches() || value.matches("[-:\\d]+");
      case "mem", "mem-per-cpu", "mem-per-gpu", "tmp" ->
          value.matches("(?i)\\s*\\+?\\d+([KMGT]B?)?");
      case "nodes", "ntasks", "ntasks-per-node", "cpus-per-task", "array" ->
          value.matches("(?s)\\s*[+\\[]?\\d.*");
      default -> true;
    };
  }
}
