package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Optional;

/**
 * Where a job finds a token or password: in a file or in a variable. It never holds the value.
 *
 * <pre>{@code
 * job.secret("HF_TOKEN", Secret.fromFile(Word.env("HOME").append("/.hf-token")))
 * }</pre>
 */
@AutoValue
public abstract class Secret {
  Secret() {}

  /** The file that holds the value; empty if a variable holds it. */
  public abstract Optional<Word> file();

  /** The submitter's variable that holds the value; empty if a file holds it. */
  public abstract Optional<String> variable();

  /** The text of this file, read on the node, without its final line breaks. */
  public static Secret fromFile(String path) {
    return fromFile(Word.text(path));
  }

  /** Like {@link #fromFile(String)}, for a path that holds run-time values. */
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
