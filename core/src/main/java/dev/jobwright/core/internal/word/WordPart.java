package dev.jobwright.core.internal.word;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a word.
 *
 * @param value the text, the name of the variable or column, or the shell code
 * @param fallback the text to use if the variable is unset or empty
 */
public record WordPart(Kind kind, String value, @Nullable String fallback) {
  /** What a part stands for. */
  public enum Kind {
    TEXT(""),
    ENV(""),
    ROW(""),
    /** Shell code that a layer wrote, already quoted. Users cannot make one. */
    SHELL(""),
    JOB_NAME("job.name"),
    JOB_ID("job.id"),
    ARRAY_ID("array.id"),
    ARRAY_INDEX("array.index"),
    NODE_NAME("node.name");

    final String reference;

    Kind(String reference) {
      this.reference = reference;
    }
  }

  public WordPart {
    Objects.requireNonNull(value);
  }

  public static WordPart text(String text) {
    return new WordPart(Kind.TEXT, text, null);
  }

  public static WordPart of(Kind kind) {
    return new WordPart(kind, kind.reference, null);
  }
}
