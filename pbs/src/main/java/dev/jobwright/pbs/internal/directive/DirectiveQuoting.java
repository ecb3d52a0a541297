package dev.jobwright.pbs.internal.directive;

import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.word.Shell;
import java.util.regex.Pattern;

/**
 * The encoder for {@code #PBS} lines, as {@link DirectiveReader} reads them. On any other line of a
 * script it quotes for the shell.
 */
public final class DirectiveQuoting implements Quoting {
  private static final Pattern PLAIN = Pattern.compile("[!-~&&[^\"'\\\\#]]++");
  private static final Pattern CLOSED =
      Pattern.compile("\\G(?:[^'\"\\\\]++|\\\\.|'[^']*+'|\"[^\"]*+\")");

  private final Quoting shell = new ShellQuoting(Shell.BASH);

  @Override
  public String quote(String value, CharSequence before) {
    String line = Quoting.currentLine(before);
    if (!line.stripLeading().startsWith(DirectiveReader.PREFIX)) {
      return shell.quote(value, before);
    }
    if (value.indexOf('\n') >= 0) {
      throw Quoting.refusal(
          value, "on a #PBS line, which has no form for a line break", "remove the line break");
    }
    String open = CLOSED.matcher(line).replaceAll("");
    return open.isEmpty() ? word(value) : within(open.charAt(0), value);
  }

  /** One word, for text without a line break. */
  public static String word(String value) {
    return PLAIN.matcher(value).matches() ? value : '"' + within('"', value) + '"';
  }

  /** There is no escape inside quotes, so they are closed around one of their own kind. */
  private static String within(char quote, String value) {
    return value.replace(String.valueOf(quote), quote + "\\" + quote + quote);
  }
}
