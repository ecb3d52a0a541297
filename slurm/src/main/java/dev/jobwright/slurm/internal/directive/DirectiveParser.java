package dev.jobwright.slurm.internal.directive;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the words of a component's directives as options, the way {@code getopt_long} does. */
public final class DirectiveParser {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{1,99}");
  private static final Pattern SHELL_SYNTAX = Pattern.compile("\\$[{(A-Za-z_0-9]|^~/|`");

  /** A repeat of these adds to the first, and does not replace it. */
  private static final Set<String> CUMULATIVE = Set.of("mail-type", "verbose", "gres-flags");

  private final Deque<DirectiveWord> words;
  private final SourceFile file;
  private final List<ParsedOption> directives = new ArrayList<>();

  private DirectiveParser(List<DirectiveWord> words, SourceFile file) {
    this.words = new ArrayDeque<>(words);
    this.file = file;
  }

  public static List<ParsedOption> read(List<DirectiveWord> words, SourceFile file) {
    DirectiveParser reader = new DirectiveParser(words, file);
    while (!reader.words.isEmpty()) {
      reader.readOption(reader.words.remove());
    }
    return reader.directives;
  }

  static RefusedException tooMany(int line, SourceFile file) {
    return file.tooLarge(
        line,
        "the script has more than " + SourceFile.MOST_SETTINGS + " options, or 128 components");
  }

  private void readOption(DirectiveWord word) {
    String text = word.text();
    if (text.startsWith("--") && text.length() > 2) {
      readLong(word);
    } else if (text.startsWith("-") && text.length() > 1 && !text.equals("--")) {
      readLetters(word);
    } else if (!text.equals("--") || !words.isEmpty()) {
      refuseStray(word);
    }
  }

  private void readLong(DirectiveWord word) {
    int equals = word.text().indexOf('=');
    String name = word.text().substring(2, equals < 0 ? word.text().length() : equals);
    String value = equals < 0 ? null : word.text().substring(equals + 1);
    if (!NAME.matcher(name).matches()) {
      refuseStray(word);
      return;
    }
    Optional<OptionTable.Entry> known = OptionTable.findLong(name, AllocationCommand.SBATCH);
    if (known.isEmpty()) {
      // It may be a plugin's, and a plugin's option may take the next word.
      DirectiveWord next = words.peek();
      boolean followed = next != null && next.line() == word.line() && !next.text().startsWith("-");
      add(name, value == null && followed ? words.remove().text() : value, word);
    } else if (known.get().value() == OptionTable.Value.NONE && value != null) {
      file.error(
          CoreCode.INVALID_VALUE,
          word.line(),
          "--" + known.get().name() + " takes no value, so sbatch refuses the script",
          "remove the value");
    } else {
      add(known.get(), value, word);
    }
  }

  private void readLetters(DirectiveWord word) {
    String text = word.text();
    for (int at = 1; at < text.length(); at++) {
      String letter = text.substring(at, at + 1);
      Optional<OptionTable.Entry> known =
          letter.equals("-")
              ? Optional.empty()
              : OptionTable.find(letter, AllocationCommand.SBATCH);
      if (known.isEmpty()) {
        file.error(
            CoreCode.UNKNOWN_OPTION,
            word.line(),
            "sbatch has no option " + Report.quote("-" + letter) + ", and refuses the script",
            "check the letter; a long name needs two dashes");
        skipLine(word);
        return;
      }
      if (known.get().value() == OptionTable.Value.NONE) {
        add(known.get(), null, word);
      } else {
        checkOneDash(known.get(), word);
        add(known.get(), at + 1 < text.length() ? text.substring(at + 1) : null, word);
        return;
      }
    }
  }

  /** {@code -partition=gpu} asks for the partition {@code artition=gpu}. */
  private void checkOneDash(OptionTable.Entry entry, DirectiveWord word) {
    int equals = word.text().indexOf('=');
    String name = word.text().substring(1, equals < 0 ? word.text().length() : equals);
    if (equals == 2 || (name.length() > 2 && OptionTable.isName(name))) {
      file.warning(
          ImportCode.SYNTAX,
          word.line(),
          "sbatch reads "
              + Report.quote(word.text())
              + " as --"
              + entry.name()
              + " with the value "
              + Report.quote(word.text().substring(2)),
          equals == 2 ? "write a blank in place of the =" : "write two dashes");
    }
  }

  private void add(OptionTable.Entry entry, @Nullable String attached, DirectiveWord word) {
    if (attached != null || entry.value() != OptionTable.Value.REQUIRED) {
      add(entry.name(), attached, word);
      return;
    }
    DirectiveWord next = words.poll();
    if (next == null) {
      file.error(
          CoreCode.MISSING_VALUE,
          word.line(),
          "--" + entry.name() + " has no value, so sbatch refuses the script",
          "give it one");
      return;
    }
    if (next.line() != word.line()) {
      file.warning(
          CoreCode.MISSING_VALUE,
          word.line(),
          "--"
              + entry.name()
              + " has no value on its line, so sbatch takes "
              + Report.quote(next.text())
              + " from line "
              + next.line(),
          "give it a value, or remove it");
    }
    add(entry.name(), next.text(), word);
  }

  private void add(String name, @Nullable String value, DirectiveWord word) {
    if (directives.size() == SourceFile.MOST_SETTINGS) {
      throw tooMany(word.line(), file);
    }
    ParsedOption directive = new ParsedOption(name, value, word.line());
    if (value != null) {
      checkValue(name, value, word.line());
    }
    checkRepeat(directive);
    directives.add(directive);
  }

  private void checkValue(String name, String value, int line) {
    if (file.checkPlaceholder(line, "--" + name, value)) {
      return;
    }
    if (SHELL_SYNTAX.matcher(value).find()) {
      file.warning(
          ImportCode.PLACEHOLDER,
          line,
          Report.quote(value) + " in --" + name + " stays text, since no shell reads a directive",
          "write the value out, or give the option on sbatch's command line");
    }
  }

  private void checkRepeat(ParsedOption directive) {
    for (int i = directives.size() - 1; i >= 0 && !CUMULATIVE.contains(directive.name()); i--) {
      ParsedOption earlier = directives.get(i);
      if (earlier.name().equals(directive.name())) {
        if (!Objects.equals(earlier.value(), directive.value())) {
          file.warning(
              CoreCode.IGNORED,
              earlier.line(),
              "--"
                  + earlier.name()
                  + " is given again on line "
                  + directive.line()
                  + ", which wins",
              "keep one of the two");
        }
        return;
      }
    }
  }

  private void refuseStray(DirectiveWord word) {
    String text = word.text();
    file.error(
        ImportCode.SYNTAX,
        word.line(),
        Report.quote(text) + " is neither an option nor a value, so sbatch refuses the script",
        Character.getType(text.charAt(0)) == Character.DASH_PUNCTUATION && text.charAt(0) != '-'
            ? "replace the typographic dash with --"
            : "quote a value that holds blanks, join it to its option with = and no blank, and"
                + " begin a comment with #");
    skipLine(word);
  }

  private void skipLine(DirectiveWord word) {
    while (!words.isEmpty() && words.element().line() == word.line()) {
      words.remove();
    }
  }
}
