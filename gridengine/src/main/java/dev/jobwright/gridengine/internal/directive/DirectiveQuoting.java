package dev.jobwright.gridengine.internal.directive;

import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.word.Shell;

/**
 * The encoder for {@code #$} lines. Quotes keep blanks there, but nothing keeps a quote or a #. On
 * any other line of a script it quotes for the shell.
 */
public final class DirectiveQuoting implements Quoting {
  private final Quoting shell = new ShellQuoting(Shell.BASH);

  @Override
  public String quote(String value, CharSequence before) {
    String line = Quoting.currentLine(before);
    if (!line.startsWith(DirectiveReader.PREFIX)) {
      return shell.quote(value, before);
    }
    if (!canHold(value)) {
      throw Quoting.refusal(
          value,
          "on a #$ line, which has no form for a quote, a # or a line break",
          "remove that character");
    }
    return line.contains("\"") || line.contains("'") ? value : value(value);
  }

  /** Whether the text has a form as a value. */
  public static boolean canHold(String text) {
    return text.chars().noneMatch(c -> "#'\"".indexOf(c) >= 0 || Character.isISOControl(c));
  }

  static String value(String value) {
    return value.isEmpty() || value.contains(" ") ? '"' + value + '"' : value;
  }
}
