package dev.jobwright.condor;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;

/**
 * A statement of a submit file in HTCondor's own syntax, for what has no typed form: a command, a
 * macro, a {@code +Attribute}, or one of {@code queue}, {@code if}, {@code elif}, {@code else},
 * {@code endif} and {@code include}. Its value is not text: {@code condor_submit} expands the
 * macros in it.
 */
@AutoValue
public abstract class NativeCommand {

  NativeCommand() {}

  /** The name or keyword, in the letter case in which it was given. */
  public abstract String name();

  /** What follows the equals sign or the keyword. An empty value unsets a command. */
  public abstract String value();

  /** A statement. Blanks around the value are dropped, as {@code condor_submit} drops them. */
  public static NativeCommand of(String name, String value) {
    if (!name.matches("\\+?[A-Za-z0-9_][A-Za-z0-9_.]*")) {
      throw Require.invalid(
          "condor.commands",
          Report.quote(name) + " is not the name of a command",
          "give the name alone, and the value apart from it");
    }
    return new AutoValue_NativeCommand(name, value.replace("\r\n", "\n").trim());
  }

  /**
   * A {@code queue} statement, such as {@code queue("name from names.txt")}. It takes the place of
   * the generated one. Items in parentheses may span lines.
   */
  public static NativeCommand queue(String arguments) {
    return of("queue", arguments);
  }
}
