package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of a YAML document, with aliases and merge keys already followed. */
public sealed interface Node {
  /** Its line, counted from 1; 0 if it was not read from a file. */
  int line();

  /** Its type or text, for a message. */
  String description();

  /** Whether it is empty or the word null, which both mean that there is no value. */
  default boolean isNull() {
    return false;
  }

  /**
   * Text as the user spelt it: {@code 1.10} and {@code no} are not converted.
   *
   * @param plain whether it stood without quotes
   * @param longForm what to write where it cannot stand without quotes, if quotes would change its
   *     meaning
   */
  record Scalar(String text, boolean plain, int line, Optional<Node> longForm) implements Node {
    public Scalar(String text, boolean plain, int line) {
      this(text, plain, line, Optional.empty());
    }

    public static Scalar of(String text) {
      return new Scalar(text, false, 0);
    }

    /** A number or flag, which is written without quotes. */
    public static Scalar bare(Object value) {
      return new Scalar(value.toString(), true, 0);
    }

    @Override
    public boolean isNull() {
      return plain && (text.isEmpty() || text.equals("null"));
    }

    @Override
    public String description() {
      return Report.quote(text);
    }
  }

  /**
   * A number, flag or null from one of Jackson's trees or buffers, which have lost its spelling. It
   * cannot be read as text: {@code 8} may have been {@code 010}, and {@code false} {@code no}.
   */
  record Converted(String text, int line) implements Node {
    @Override
    public boolean isNull() {
      return text.equals("null");
    }

    @Override
    public String description() {
      return "the unquoted value " + text;
    }
  }

  /** A list. */
  record Sequence(List<Node> items, int line) implements Node {
    @Override
    public String description() {
      return "a list";
    }
  }

  /** Keys and values, in the order written. */
  record Table(Map<String, Entry> entries, int line) implements Node {
    public static Table of(String key, Node value) {
      return new Table(Map.of(key, new Entry(value, value.line())), value.line());
    }

    @Override
    public String description() {
      return "a mapping";
    }
  }

  /** A value, and the line of its key. */
  record Entry(Node value, int line) {}
}
