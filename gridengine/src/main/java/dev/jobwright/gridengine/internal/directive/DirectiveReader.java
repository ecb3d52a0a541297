package dev.jobwright.gridengine.internal.directive;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@code #$} lines of a script as qsub does: anywhere, and each up to its next #. */
public final class DirectiveReader {
  public static final String PREFIX = "#$";

  private static final Set<String> FLAGS =
      words("clear cwd h hard help notify soft terse V verbose verify");
  private static final Set<String> WITH_VALUE =
      words(
          "@ a A ac ar b binding c C ckpt dc dl e hold_jid hold_jid_ad i j js jsv l m M masterq N"
              + " now o p P pe pty q r R S sc shell sync t tc v w wd");
  private static final Set<String> BINDING_INSTANCES = words("env pe set");
  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]|'[^']*+'?|\"[^\"]*+\"?)++");

  /**
   * One directive.
   *
   * @param number counts from 1
   * @param options without {@code -hard} and {@code -soft}
   * @param stray the words that belong to no option, and options that lack their values. qsub
   *     refuses a script that has any
   */
  public record Line(int number, List<Option> options, List<String> stray) {}

  private DirectiveReader() {}

  /** All directives of a script. */
  public static List<Line> read(String script) {
    List<Line> lines = new ArrayList<>();
    int number = 0;
    for (String line : script.split("\n", -1)) {
      number++;
      if (line.startsWith(PREFIX)) {
        lines.add(parse(number, line.substring(PREFIX.length())));
      }
    }
    return lines;
  }

  /** The options in text that would follow the prefix. */
  public static List<Option> options(String text) {
    return parse(1, text).options();
  }

  /** Whether Grid Engine 8.1 has the option. Its successors have more. */
  public static boolean isKnown(String name) {
    return FLAGS.contains(name) || WITH_VALUE.contains(name);
  }

  /** Returns text that would follow the prefix, or throws if qsub would misread it. */
  public static String require(String field, String text) {
    if (text.chars().anyMatch(c -> c == '#' || Character.isISOControl(c))) {
      throw Require.invalid(
          field,
          Report.quote(text) + " cannot be a directive, which ends at a # or a line break",
          "give the option alone, on one line, such as \"-m be\"");
    }
    Line line = parse(1, text);
    if (line.options().isEmpty() || !line.stray().isEmpty()) {
      throw Require.invalid(
          field,
          Report.quote(text) + " is not an option of qsub with its values",
          "write it as it would follow #$, such as \"-m be\", and quote a value that has blanks");
    }
    return text;
  }

  private static Line parse(int number, String text) {
    // Quotes group, and are then all removed, also those within others.
    List<String> words =
        WORD.matcher(text.split("#", 2)[0])
            .results()
            .map(word -> word.group().replaceAll("['\"]", ""))
            .toList();
    List<Option> options = new ArrayList<>();
    List<String> stray = new ArrayList<>();
    boolean soft = false;
    int next = 0;
    while (next < words.size()) {
      String word = words.get(next++);
      if (!word.matches("-[\\w@]+")) {
        stray.add(word);
        continue;
      }
      String name = word.substring(1);
      int end = next + valueCount(name, words.subList(next, words.size()));
      if (end > words.size()) {
        stray.add(word);
      } else if (name.equals("soft") || name.equals("hard")) {
        soft = name.equals("soft");
      } else {
        boolean isWish = soft && (name.equals("l") || name.equals("q"));
        options.add(new Option(name, List.copyOf(words.subList(next, end)), isWish));
      }
      next = end;
    }
    return new Line(number, options, stray);
  }

  private static int valueCount(String name, List<String> rest) {
    if (name.equals("pe")
        || (name.equals("binding") && !rest.isEmpty() && BINDING_INSTANCES.contains(rest.get(0)))) {
      return 2;
    }
    if (isKnown(name)) {
      return FLAGS.contains(name) ? 0 : 1;
    }
    return (int) rest.stream().takeWhile(word -> !word.startsWith("-")).count();
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
