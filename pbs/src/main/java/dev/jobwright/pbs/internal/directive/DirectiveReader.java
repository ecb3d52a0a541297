package dev.jobwright.pbs.internal.directive;

import dev.jobwright.core.internal.batch.Directive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The {@code #PBS} lines of a script, read as {@code qsub} does. Blanks split, both quotes group
 * with no escapes inside, a backslash escapes outside them, and {@code #} starts no comment.
 *
 * @param options those above the first command, in order
 * @param directiveLines the numbers of the lines that hold them
 * @param lateLines the numbers of the {@code #PBS} lines below it, which are only comments
 * @param brokenLines those with an open quote or a missing value, for which qsub refuses the script
 * @param firstCommand the number of the first line that is neither blank nor a comment; one past
 *     the last line if there is none
 */
public record DirectiveReader(
    List<ParsedOption> options,
    Set<Integer> directiveLines,
    List<Integer> lateLines,
    List<Integer> brokenLines,
    int firstCommand) {
  static final String PREFIX = "#PBS";

  private static final Pattern WORD =
      Pattern.compile("\\G\\s*+((?:[^\\s'\"\\\\]++|\\\\.|'[^']*+'|\"[^\"]*+\")++)");
  private static final Pattern QUOTED = Pattern.compile("\\\\(.)|'([^']*+)'|\"([^\"]*+)\"");
  private static final Pattern INNER_QUOTES = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"");
  private static final Pattern ITEM = Pattern.compile("(?:[^,'\"]++|'[^']*+'|\"[^\"]*+\"|['\"])++");

  public static DirectiveReader read(String script) {
    List<ParsedOption> options = new ArrayList<>();
    Set<Integer> directives = new HashSet<>();
    List<Integer> late = new ArrayList<>();
    List<Integer> broken = new ArrayList<>();
    String[] lines = script.split("\n", -1);
    int firstCommand = lines.length + 1;
    for (int i = 0; i < lines.length; i++) {
      int number = i + 1;
      String line = lines[i].strip();
      if (line.startsWith(PREFIX) && number > firstCommand) {
        late.add(number);
      } else if (line.startsWith(PREFIX)) {
        StringBuilder whole = new StringBuilder(line.substring(PREFIX.length()));
        while (line.endsWith("\\") && i + 1 < lines.length) {
          line = lines[++i].stripTrailing();
          whole.replace(whole.length() - 1, whole.length(), line);
        }
        IntStream.rangeClosed(number, i + 1).forEach(directives::add);
        if (!addOptions(whole.toString(), number, options)) {
          broken.add(number);
        }
      } else if (!line.isEmpty() && !line.startsWith("#") && !lines[i].startsWith(":")) {
        firstCommand = Math.min(firstCommand, number);
      }
    }
    return new DirectiveReader(options, directives, late, broken, firstCommand);
  }

  /** The settings that apply, by name: the first value of a resource, and the last of any other. */
  public Map<String, ParsedOption> effective() {
    Map<String, ParsedOption> applied = new LinkedHashMap<>();
    for (ParsedOption option : options) {
      applied.merge(option.name(), option, (a, b) -> a.letter().equals("l") ? a : b);
    }
    return applied;
  }

  /** Those of these directives that the script leaves out or overrules. */
  public List<Directive> ignored(List<Directive> directives) {
    Map<String, ParsedOption> applied = effective();
    return directives.stream()
        .filter(
            directive ->
                read(PREFIX + " " + directive.text()).options().stream()
                    .anyMatch(
                        wanted ->
                            !applied.containsKey(wanted.name())
                                || !applied.get(wanted.name()).value().equals(wanted.value())))
        .toList();
  }

  /** Reads the words as getopt does, and says whether they are well-formed. */
  private static boolean addOptions(String text, int line, List<ParsedOption> options) {
    List<String> words = new ArrayList<>();
    int end = 0;
    for (Matcher word = WORD.matcher(text); word.find(); end = word.end()) {
      words.add(unquoted(QUOTED, word.group(1)));
    }
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (!word.startsWith("-") || word.length() == 1) {
        options.add(new ParsedOption("", "", word, line));
        continue;
      }
      for (int at = 1; at < word.length(); at++) {
        String letter = word.substring(at, at + 1);
        if (!Qsub.takesValue(letter)) {
          options.add(new ParsedOption(letter, "", "", line));
        } else if (at + 1 == word.length() && i + 1 == words.size()) {
          return false;
        } else {
          add(
              letter,
              at + 1 < word.length() ? word.substring(at + 1) : words.get(++i),
              line,
              options);
          break;
        }
      }
    }
    return text.substring(end).isBlank();
  }

  private static void add(String letter, String value, int line, List<ParsedOption> options) {
    if (!letter.equals("l") && !letter.equals("W")) {
      options.add(new ParsedOption(letter, "", value, line));
      return;
    }
    List<String> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(value); item.find(); ) {
      // An attribute's value may be a list, which goes on up to the next name.
      if (letter.equals("W") && !items.isEmpty() && !item.group().contains("=")) {
        items.set(items.size() - 1, items.get(items.size() - 1) + "," + item.group());
      } else {
        items.add(item.group());
      }
    }
    for (String item : items) {
      String[] pair = item.split("=", 2);
      String own = pair.length == 2 ? unquoted(INNER_QUOTES, pair[1].strip()) : "";
      options.add(new ParsedOption(letter, pair[0].strip(), own, line));
    }
  }

  private static String unquoted(Pattern quotes, String word) {
    return quotes
        .matcher(word)
        .replaceAll(
            match -> {
              int group = 1;
              while (match.group(group) == null) {
                group++;
              }
              return Matcher.quoteReplacement(match.group(group));
            });
  }
}
