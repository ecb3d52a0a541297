package dev.jobwright.condor.internal.syntax;

import dev.jobwright.condor.NativeCommand;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.util.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The commands that {@code condor_submit} knows. */
public final class CommandTable {
  /**
   * One command.
   *
   * @param choices the allowed values, in lower case; empty if any value is allowed
   */
  public record Entry(String name, boolean isExpression, List<String> choices) {}

  /** Families whose names are the user's: custom resources, services, tags and credentials. */
  private static final Pattern FAMILIES =
      Pattern.compile(
          "(?i)(request_|require_|remote_|ec2_tag_|ec2_parameter_|cloud_label_|factory\\.).+"
              + "|.+(_container_port|_oauth_(permissions|resource|options).*)");

  private static final Set<String> KEYWORDS =
      Set.of("queue", "if", "elif", "else", "endif", "include");

  private static final Map<String, Entry> ENTRIES = load();
  private static final List<String> NAMES =
      ENTRIES.values().stream().map(Entry::name).distinct().toList();

  private CommandTable() {}

  /** Whether the statement begins with a keyword, and so assigns nothing. */
  public static boolean isKeyword(NativeCommand statement) {
    return KEYWORDS.contains(statement.name().toLowerCase(Locale.ROOT));
  }

  public static boolean isQueue(NativeCommand statement) {
    return statement.name().equalsIgnoreCase("queue");
  }

  public static Optional<Entry> find(String name) {
    return Optional.ofNullable(ENTRIES.get(Spelling.folded(name)));
  }

  /** One name for all spellings of a command; {@code +name} for an attribute. */
  public static String key(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.startsWith("my.")
        ? "+" + lower.substring(3)
        : find(name).map(Entry::name).orElse(lower);
  }

  /** The command that sets this attribute. Setting the attribute silently overrules the command. */
  public static Optional<String> commandBehind(String key) {
    return key.startsWith("+") ? find(key.substring(1)).map(Entry::name) : Optional.empty();
  }

  public static boolean isKnown(String name) {
    return find(name).isPresent() || key(name).startsWith("+") || isOfFamily(name);
  }

  public static Optional<String> nearest(String name) {
    return Spelling.nearest(name, NAMES);
  }

  /** {@code request_gpu} would ask for a custom resource, which no node has. */
  private static boolean isOfFamily(String name) {
    String resource = name.replaceFirst("(?i)^request_", "");
    return FAMILIES.matcher(name).matches()
        && Spelling.nearest(resource, List.of("cpus", "gpus", "memory", "disk")).isEmpty();
  }

  private static Map<String, Entry> load() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    ResourceFiles.of(file -> CommandTable.class.getResourceAsStream(file))
        .table("commands.txt")
        .forEach(row -> add(row, entries));
    return entries;
  }

  private static void add(List<String> words, Map<String, Entry> entries) {
    List<String> names = List.of(words.get(0).split(",", -1));
    List<String> values = words.subList(1, words.size());
    boolean isExpression = values.contains("expression");
    Entry entry = new Entry(names.get(0), isExpression, isExpression ? List.of() : values);
    names.forEach(name -> entries.put(Spelling.folded(name), entry));
  }
}
