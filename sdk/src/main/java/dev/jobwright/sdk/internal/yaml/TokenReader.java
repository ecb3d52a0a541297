package dev.jobwright.sdk.internal.yaml;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.jobwright.core.RefusedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds a {@link Node} tree from the tokens of a Jackson parser. As it is, it reads JSON text of
 * any size; a subclass adds limits, and what other parsers need.
 */
public class TokenReader {
  private static final int DEEPEST = 32;

  private final JsonParser parser;
  private final Reading reading;
  private final Deque<Object> path = new ArrayDeque<>();

  public TokenReader(JsonParser parser, Reading reading) {
    this.parser = parser;
    this.reading = reading;
  }

  /**
   * Reads the value that begins at the current token, and stops at its last one. Reports repeated
   * keys.
   *
   * @throws RefusedException if it is nested too deep, or a subclass refuses it
   */
  public final Node read() throws IOException {
    return node(0);
  }

  /** The keys and indices that lead to the current token, which is where a refusal arose. */
  public final List<Object> path() {
    return List.copyOf(path);
  }

  /** Called at each key, and at the first token of each value. It may throw a refusal. */
  protected void check(int depth) throws IOException {}

  /** Whether the parser has the current number, flag or null as it was written. */
  protected boolean keepsSpelling() throws IOException {
    return true;
  }

  /** Whether the current string stood without quotes. */
  protected boolean isPlain() throws IOException {
    return false;
  }

  /** A refusal at the current token. */
  protected final RefusedException refusal(FileCode code, String message, String remedy) {
    return code.refusal(reading.file(), line(), message, remedy);
  }

  private Node node(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw refusal(FileCode.SYNTAX, "the input ends where a value should be", "give all of it");
    }
    if (depth > DEEPEST) {
      throw refusal(
          FileCode.TOO_LARGE, "values are nested more than " + DEEPEST + " deep", "simplify them");
    }
    check(depth);
    return switch (token) {
      // A mapper that has read a type's id or a tool's own keys may hand over an open mapping.
      case START_OBJECT, FIELD_NAME, END_OBJECT -> table(depth);
      case START_ARRAY -> sequence(depth);
      case VALUE_STRING -> new Node.Scalar(parser.getText(), isPlain(), line());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT, VALUE_TRUE, VALUE_FALSE, VALUE_NULL ->
          keepsSpelling()
              ? new Node.Scalar(parser.getText(), true, line())
              : new Node.Converted(parser.getText(), line());
      default ->
          throw refusal(
              FileCode.WRONG_TYPE,
              "this is binary data or a Java object",
              "give text, a number, a flag, a list or a mapping");
    };
  }

  private Node sequence(int depth) throws IOException {
    int line = line();
    List<Node> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      path.addLast(items.size());
      items.add(node(depth + 1));
      path.removeLast();
    }
    return new Node.Sequence(items, line);
  }

  private Node table(int depth) throws IOException {
    int line = line();
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      parser.nextToken();
    }
    for (; parser.hasToken(JsonToken.FIELD_NAME); parser.nextToken()) {
      check(depth + 1);
      String key = parser.currentName();
      int keyLine = line();
      path.addLast(key);
      parser.nextToken();
      Node.Entry first = entries.putIfAbsent(key, new Node.Entry(node(depth + 1), keyLine));
      path.removeLast();
      if (first != null) {
        reading.duplicate(key, keyLine, first.line());
      }
    }
    if (!parser.hasToken(JsonToken.END_OBJECT)) {
      throw refusal(FileCode.SYNTAX, "the input ends inside a mapping", "give all of it");
    }
    return new Node.Table(entries, line);
  }

  private int line() {
    return Math.max(0, parser.currentTokenLocation().getLineNr());
  }
}
