package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The options that Slurm's commands know. */
public final class OptionTable {
  /** Whether an option takes a value. */
  public enum Value {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  /** An option; its letter is {@code -} if it has none. */
  public record Entry(String name, String letter, Value value, Set<AllocationCommand> commands) {}

  private static final Map<String, String> ALIASES =
      Map.of(
          "tasks-per-node",
          "ntasks-per-node",
          "cluster",
          "clusters",
          "ntasks-per-tres",
          "ntasks-per-gpu");

  private static final Map<String, Entry> ENTRIES = load();

  private OptionTable() {}

  /**
   * Looks an option up by its letter, its full name, or an abbreviation that is unique for the
   * command.
   */
  public static Optional<Entry> find(String name, AllocationCommand command) {
    Entry exact = ENTRIES.get(ALIASES.getOrDefault(name, name));
    if (exact != null) {
      return Optional.of(exact);
    }
    return only(
        entry -> name.length() == 1 ? entry.letter().equals(name) : entry.name().startsWith(name),
        command);
  }

  /**
   * Looks a long name up as the command itself would. Unlike {@link #find}, it ignores the options
   * of other commands: to sbatch, {@code --threads} is {@code --threads-per-core}.
   */
  public static Optional<Entry> findLong(String name, AllocationCommand command) {
    Optional<Entry> found = find(name, command).filter(entry -> entry.commands().contains(command));
    return found.isPresent() ? found : only(entry -> entry.name().startsWith(name), command);
  }

  /** Whether this is the full name of an option. */
  public static boolean isName(String name) {
    return ENTRIES.containsKey(name);
  }

  static Optional<String> nearest(String name) {
    return Spelling.nearest(name, ENTRIES.keySet());
  }

  /** The option of this command that a misspelt name most likely means. */
  public static Optional<String> nearest(String name, AllocationCommand command) {
    return Spelling.nearest(
        name,
        ENTRIES.values().stream()
            .filter(entry -> entry.commands().contains(command))
            .map(Entry::name)
            .toList());
  }

  private static Optional<Entry> only(Predicate<Entry> wanted, AllocationCommand command) {
    List<String> matches =
        ENTRIES.values().stream()
            .filter(entry -> entry.commands().contains(command) && wanted.test(entry))
            .map(entry -> ALIASES.getOrDefault(entry.name(), entry.name()))
            .distinct()
            .toList();
    return matches.size() == 1
        ? Optional.ofNullable(ENTRIES.get(matches.get(0)))
        : Optional.empty();
  }

  private static Map<String, Entry> load() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    ResourceFiles.of(file -> OptionTable.class.getResourceAsStream(file))
        .table("options.txt")
        .forEach(row -> entries.put(row.get(0), entry(row)));
    return entries;
  }

  private static Entry entry(List<String> row) {
    Set<AllocationCommand> commands = EnumSet.allOf(AllocationCommand.class);
    commands.removeIf(command -> !row.get(3).contains(command.command()));
    return new Entry(
        row.get(0), row.get(1), Value.valueOf(row.get(2).toUpperCase(Locale.ROOT)), commands);
  }

  /**
   * Whether the command takes this option. An unknown one may come from a site's plugin, so it
   * counts as known.
   */
  public static boolean isKnownTo(AllocationCommand command, RenderedOption option) {
    return find(option.name(), command)
        .map(entry -> entry.commands().contains(command))
        .orElse(true);
  }
}
