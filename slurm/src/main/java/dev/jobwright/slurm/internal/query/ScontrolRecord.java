package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.Memory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of {@code scontrol --oneliner show}, or all of {@code scontrol show config}. */
public record ScontrolRecord(Map<String, String> fields) {
  private static final Pattern FIELD = Pattern.compile("(?:^| )(\\w+)=(\\S*)");
  private static final Pattern SETTING = Pattern.compile("(?m)^(\\w+) += (.*)$");

  /** The lines that begin with this key. */
  public static List<ScontrolRecord> list(String output, String firstKey) {
    return output
        .lines()
        .filter(line -> line.startsWith(firstKey + "="))
        .map(line -> of(FIELD.matcher(line)))
        .toList();
  }

  public static ScontrolRecord config(String output) {
    return of(SETTING.matcher(output));
  }

  /**
   * Free text, such as a drained node's reason, comes last and may look like a key. So a key's
   * first value wins.
   */
  private static ScontrolRecord of(Matcher pairs) {
    Map<String, String> fields = new HashMap<>();
    pairs.results().forEach(pair -> fields.putIfAbsent(pair.group(1), pair.group(2).strip()));
    return new ScontrolRecord(fields);
  }

  /** The value; empty text if it is not set. */
  public String text(String key) {
    String value = fields.getOrDefault(key, "");
    return value.equals("(null)") ? "" : value;
  }

  public List<String> names(String key) {
    return text(key).isEmpty() ? List.of() : List.of(text(key).split(",", -1));
  }

  public boolean isYes(String key) {
    return text(key).equals("YES");
  }

  /** The number, unless it is 0, {@code UNLIMITED} or not set. */
  public OptionalInt positive(String key) {
    return text(key).matches("[1-9]\\d{0,8}")
        ? OptionalInt.of(Integer.parseInt(text(key)))
        : OptionalInt.empty();
  }

  /** The positive number that one of the configuration's {@code SchedulerParameters} has. */
  public OptionalInt schedulerParameter(String name) {
    Matcher setting =
        Pattern.compile("(?i)(?:^|,)" + name + "=([1-9]\\d{0,8})(?:,|$)")
            .matcher(text("SchedulerParameters"));
    return setting.find()
        ? OptionalInt.of(Integer.parseInt(setting.group(1)))
        : OptionalInt.empty();
  }

  public Optional<Memory> mebibytes(String key) {
    return positive(key).stream().mapToObj(Memory::ofMebibytes).findFirst();
  }
}
