package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.condor.FileTransfer;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads values by {@code condor_submit}'s rules, once {@link Macros} has expanded them. Empty means
 * that there is no typed form.
 */
final class SubmitValues {
  /** HTCondor rounds other fractions in its own way, so they stay native. */
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,12}(?:\\.(?:0|25|5|75)0?)?)(?: *([KMGT])B?)?");

  private SubmitValues() {}

  static Optional<Integer> count(String value) {
    return value.matches("[1-9]\\d{0,8}") ? Optional.of(Integer.valueOf(value)) : Optional.empty();
  }

  static Optional<Boolean> flag(String value) {
    return Optional.ofNullable(
        Map.of("true", true, "false", false).get(value.toLowerCase(Locale.ROOT)));
  }

  /** A size, in this unit unless it names one. */
  static Optional<Memory> size(String value, String unit) {
    Matcher size = SIZE.matcher(value);
    return size.matches() && (size.group(2) != null || !value.contains("."))
        ? Optional.of(Memory.parse(size.group(1) + Objects.requireNonNullElse(size.group(2), unit)))
        : Optional.empty();
  }

  static Optional<FileTransfer> transfer(String value) {
    return Optional.ofNullable(
        Map.of(
                "yes", FileTransfer.ALWAYS,
                "no", FileTransfer.NEVER,
                "if_needed", FileTransfer.IF_NEEDED)
            .get(value.toLowerCase(Locale.ROOT)));
  }

  static Optional<CondorOptions.MailEvent> mailEvent(String value) {
    return Stream.of(CondorOptions.MailEvent.values())
        .filter(event -> event.name().equalsIgnoreCase(value))
        .findFirst();
  }

  /** A list of files with commas between them. */
  static Optional<List<Word>> files(String value, Macros macros) {
    List<String> paths = List.of(value.split("[ \\t]*,[ \\t]*", -1));
    return macros.staysWhole(value) && paths.stream().allMatch(path -> path.matches("[^\\s\"]+"))
        ? Optional.of(paths.stream().map(macros::word).toList())
        : Optional.empty();
  }

  /** In the old syntax blanks split, and only a double quote has an escape. */
  static Optional<List<Word>> arguments(String value, Macros macros) {
    Optional<List<String>> words;
    if (value.startsWith("\"")) {
      words = quotedList(value, macros);
    } else if (value.replace("\\\"", "").contains("\"") || !macros.staysWhole(value)) {
      words = Optional.empty();
    } else {
      words = Optional.of(List.of(value.replace("\\\"", "\"").split("[ \\t\\r]+")));
    }
    return words.map(all -> all.stream().map(macros::word).toList());
  }

  /** In the old syntax semicolons split, and nothing has an escape. */
  static Optional<Map<String, Word>> environment(String value, Macros macros) {
    Optional<List<String>> entries =
        value.startsWith("\"")
            ? quotedList(value, macros)
            : Optional.of(List.of(value.split(";[ \\t]*"))).filter(any -> macros.staysWhole(value));
    Map<String, Word> variables = new LinkedHashMap<>();
    for (String entry : entries.orElse(List.of())) {
      String name = entry.substring(0, Math.max(0, entry.indexOf('=')));
      if (!Require.isVariableName(name)) {
        return Optional.empty();
      }
      variables.put(name, macros.word(entry.substring(name.length() + 1)));
    }
    return variables.isEmpty() ? Optional.empty() : Optional.of(variables);
  }

  /** The new syntax: in double quotes, where single quotes group and a doubled quote is text. */
  private static Optional<List<String>> quotedList(String value, Macros macros) {
    String inside = value.substring(1, Math.max(1, value.length() - 1));
    if (value.length() < 2 || !value.endsWith("\"") || inside.replace("\"\"", "").contains("\"")) {
      return Optional.empty();
    }
    String text = inside.replace("\"\"", "\"");
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean begun = false;
    boolean quoted = false;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quoted && text.startsWith("''", at)) {
        word.append(text.charAt(++at));
      } else if (c == '\'') {
        quoted = !quoted;
        begun = true;
      } else if (!quoted && c == 0 && macros.splits(text.charAt(at + 1))) {
        return Optional.empty();
      } else if (quoted || (c != ' ' && c != '\t' && c != '\r')) {
        word.append(c);
        begun = true;
      } else if (begun) {
        words.add(word.toString());
        word.setLength(0);
        begun = false;
      }
    }
    if (begun) {
      words.add(word.toString());
    }
    return quoted ? Optional.empty() : Optional.of(words);
  }
}
