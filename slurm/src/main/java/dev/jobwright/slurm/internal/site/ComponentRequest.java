package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.Resources;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.Constraint;
import dev.jobwright.slurm.internal.option.GresItem;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one component of a job asks of the site, whether in typed fields or native options.
 *
 * @param prefix starts the paths of its fields; it is empty or ends in a dot
 * @param queues those in the typed field, without a native {@code --partition}
 * @param qos the job's QOS, from the typed field or a native option
 */
record ComponentRequest(
    String prefix,
    Resources resources,
    List<String> queues,
    SlurmOptions options,
    Optional<String> qos) {
  /** The last native option of this name. */
  static Optional<RenderedOption> nativeOption(SlurmOptions options, String name) {
    return natives(options).filter(option -> option.name().equals(name)).reduce((a, b) -> b);
  }

  private static Stream<RenderedOption> natives(SlurmOptions options) {
    return options.options().stream()
        .map(
            option ->
                new RenderedOption(
                    OptionTable.find(option.name(), AllocationCommand.SBATCH)
                        .map(OptionTable.Entry::name)
                        .orElse(option.name()),
                    option.value().orElse(null),
                    "slurm.options." + option.name()));
  }

  /** A value that may be typed or native, with the field that holds it. */
  static Optional<RenderedOption> either(
      Optional<String> typed, String field, SlurmOptions options, String name) {
    return typed
        .map(value -> new RenderedOption(name, value, field))
        .or(() -> nativeOption(options, name))
        .filter(option -> option.value() != null);
  }

  static String text(RenderedOption option) {
    return Objects.requireNonNullElse(option.value(), "");
  }

  /** Whether the name of some native option matches. */
  boolean hasNative(String pattern) {
    return natives(options).anyMatch(option -> option.name().matches(pattern));
  }

  Optional<RenderedOption> partition() {
    return either(joined(queues), "queue", options, "partition");
  }

  List<String> queueNames() {
    return partition().map(option -> List.of(text(option).split(",", -1))).orElse(List.of());
  }

  Optional<Constraint> constraint() {
    return either(options.constraint(), "slurm.constraint", options, "constraint")
        .filter(option -> !text(option).isEmpty())
        .map(option -> new Constraint(text(option), option.field()));
  }

  Optional<RenderedOption> gres() {
    return either(joined(options.gres()), "slurm.gres", options, "gres");
  }

  /** Whether it asks for GPUs in a form that can be checked: the typed field, or a GRES. */
  boolean asksForGpus() {
    return resources.gpus().isPresent()
        || gres().stream()
            .flatMap(gres -> GresItem.list(text(gres)).stream())
            .anyMatch(item -> item.isGpu() && item.count() > 0);
  }

  boolean hasReservation() {
    return options.reservation().isPresent() || hasNative("reservation");
  }

  /** Whether the job names a reservation or nodes, from which Slurm may derive the queue. */
  boolean isPlacedByName() {
    return hasReservation() || hasNative("nodelist|nodefile");
  }

  /**
   * The least that the job is certain to use. Some native options change the number of tasks or
   * CPUs, so the typed numbers are then dropped. The others only add to a request, and can safely
   * be ignored.
   */
  Resources minimum() {
    if (!hasNative("overcommit|ntasks|ntasks-per-gpu")) {
      return resources;
    }
    Resources.Builder loose = Resources.builder();
    resources.disk().ifPresent(loose::disk);
    resources.memory().ifPresent(loose::memory);
    resources.gpus().ifPresent(loose::gpus);
    return loose.build();
  }

  ComponentRequest withResources(Resources changed) {
    return new ComponentRequest(prefix, changed, queues, options, qos);
  }

  ComponentRequest withQueues(List<String> changed) {
    return new ComponentRequest(prefix, resources, changed, options, qos);
  }

  private static Optional<String> joined(List<String> values) {
    return values.isEmpty() ? Optional.empty() : Optional.of(String.join(",", values));
  }
}
