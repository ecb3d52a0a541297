package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.util.Spelling;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** A resource that a job can run out of, as a number: mebibytes or seconds. */
enum Limit {
  MEMORY {
    @Override
    boolean isNamedIn(Resources resources) {
      return resources.memory().isPresent();
    }

    @Override
    Resources had(Resources asked, Supplier<Resources> granted) {
      return isNamedIn(asked) ? asked : granted.get();
    }

    @Override
    OptionalLong amount(Resources resources) {
      return resources.memory().flatMap(MemoryRequest::amount).stream()
          .mapToLong(Memory::toMebibytes)
          .findAny();
    }

    @Override
    Resources set(Resources resources, Resources had, long amount) {
      Memory memory = Memory.ofMebibytes(amount);
      MemoryRequest request =
          switch (scope(had)) {
            case NODE -> MemoryRequest.perNode(memory);
            case CPU -> MemoryRequest.perCpu(memory);
            case GPU -> MemoryRequest.perGpu(memory);
          };
      return resources.toBuilder().memory(request).build();
    }

    @Override
    String field(Resources had) {
      return switch (scope(had)) {
        case NODE -> "resources.memory";
        case CPU -> "resources.memoryPerCpu";
        case GPU -> "resources.memoryPerGpu";
      };
    }

    @Override
    String text(long amount) {
      return Memory.ofMebibytes(amount).toString();
    }
  },

  TIME {
    @Override
    boolean isNamedIn(Resources resources) {
      return resources.timeLimit().isPresent();
    }

    /** A scheduler may round up to minutes, and twice 20 seconds would then be no more. */
    @Override
    Resources had(Resources asked, Supplier<Resources> granted) {
      long seconds = amount(asked).orElse(0);
      if (seconds > 0 && seconds % Duration.ofMinutes(1).toSeconds() == 0) {
        return asked;
      }
      Resources given = granted.get();
      return amount(given).orElse(0) > seconds ? given : asked;
    }

    @Override
    OptionalLong amount(Resources resources) {
      return resources.timeLimit().flatMap(TimeLimit::duration).stream()
          .mapToLong(Duration::toSeconds)
          .findAny();
    }

    @Override
    Resources set(Resources resources, Resources had, long amount) {
      return resources.toBuilder().timeLimit(Duration.ofSeconds(amount)).build();
    }

    @Override
    String field(Resources had) {
      return "resources.time";
    }

    @Override
    String text(long amount) {
      return TimeLimit.of(Duration.ofSeconds(amount)).toString();
    }
  };

  abstract boolean isNamedIn(Resources resources);

  /** What says how much the job had: its request, or what the scheduler gave it. */
  abstract Resources had(Resources asked, Supplier<Resources> granted);

  /** Empty also for all memory and for unlimited time. */
  abstract OptionalLong amount(Resources resources);

  /** The resources with this amount, which is counted as in what the job had. */
  abstract Resources set(Resources resources, Resources had, long amount);

  abstract String field(Resources had);

  abstract String text(long amount);

  @Override
  public String toString() {
    return Spelling.of(name());
  }

  private static MemoryRequest.Scope scope(Resources resources) {
    return resources.memory().map(MemoryRequest::scope).orElse(MemoryRequest.Scope.NODE);
  }
}
