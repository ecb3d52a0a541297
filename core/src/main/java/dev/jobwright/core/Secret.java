package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Optional;

/** Where a job finds a token or password. It never holds the value. */
@AutoValue
public abstract class Secret {
  Secret() {}

  /** The file that holds the value. */
  public abstract Optional<Word> file();

  /** The submitter's variable that holds the value. */
  public abstract Optional<String> variable();

  /** The content of this file, read on the node. */
  public static Secret fromFile(String path) {
    return fromFile(Word.text(path));
  }

  /** The content of this file, read on the node. */
  public static Secret fromFile(Word path) {
    return new AutoValue_Secret(Optional.of(Require.notEmpty("secrets", path)), Optional.empty());
  }

  /** The value of this variable where the job is submitted. */
  public static Secret fromEnv(String name) {
    if (!Require.isVariableName(name)) {
      // The text is not shown: it may be the value, given by mistake.
      throw Require.invalid(
          "secrets", "this is not a variable name", "give the variable's name, not its value");
    }
    return new AutoValue_Secret(Optional.empty(), Optional.of(name));
  }
}
