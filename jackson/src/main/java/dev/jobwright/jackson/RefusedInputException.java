package dev.jobwright.jackson;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A refusal as a mapper's exception, with the path and the line of its first error. */
final class RefusedInputException extends MismatchedInputException {
  private static final long serialVersionUID = 1L;

  /** One step of a diagnostic's field, such as {@code steps} or {@code [0]}. */
  private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|\\.?[^.\\[]*+");

  private final RefusedException refusal;

  private RefusedInputException(
      JsonParser parser, String message, JsonLocation location, RefusedException refusal) {
    super(parser, message, location);
    this.refusal = refusal;
  }

  /** The constructor that takes a location has fixed the cause as none. */
  @Override
  public synchronized Throwable getCause() {
    return refusal;
  }

  /** For a value that has been parsed whole. */
  static RefusedInputException in(
      Node value, JsonParser parser, JsonLocation start, Class<?> type, RefusedException refusal) {
    return at(pathTo(refusal.errors().get(0).field(), value), parser, start, type, refusal);
  }

  /**
   * @param path the keys and indices within the value
   * @param start where the value begins
   */
  static RefusedInputException at(
      List<Object> path,
      JsonParser parser,
      JsonLocation start,
      Class<?> type,
      RefusedException refusal) {
    int line = refusal.errors().get(0).line().orElse(start.getLineNr());
    RefusedInputException mistake =
        new RefusedInputException(
            parser,
            "Cannot read "
                + type.getSimpleName()
                + ": "
                + refusal.errors().stream()
                    .map(RefusedInputException::describe)
                    .collect(Collectors.joining("\n")),
            line == start.getLineNr()
                ? start
                : new JsonLocation(start.contentReference(), -1, line, -1),
            refusal);
    mistake._targetType = type;
    for (int i = path.size() - 1; i >= 0; i--) {
      if (path.get(i) instanceof Integer index) {
        mistake.prependPath(i == 0 ? type : List.class, index);
      } else {
        mistake.prependPath(i == 0 ? type : Map.class, path.get(i).toString());
      }
    }
    return mistake;
  }

  private static String describe(Diagnostic error) {
    return (error.field().isEmpty() ? "" : error.field() + ": ")
        + error.message()
        + " ["
        + error.code()
        + "]\n  fix: "
        + error.remedy();
  }

  /**
   * The keys and indices of a field as they were written. A key may hold dots, and a short form has
   * fewer steps than the field: a job's {@code command} is {@code steps[0].command}.
   */
  private static List<Object> pathTo(String field, Node value) {
    List<Object> path = new ArrayList<>();
    Node node = value;
    String rest = field;
    while (!rest.isEmpty()) {
      Matcher step = STEP.matcher(rest);
      int length = step.lookingAt() ? Math.max(1, step.end()) : 1;
      if (node instanceof Node.Sequence list && step.group(1) != null) {
        int index = Integer.parseInt(step.group(1));
        if (index >= list.items().size()) {
          break;
        }
        path.add(index);
        node = list.items().get(index);
      } else if (node instanceof Node.Table table) {
        int dot = rest.startsWith(".") ? 1 : 0;
        Optional<Map.Entry<String, Node.Entry>> key = keyAtStartOf(rest.substring(dot), table);
        if (key.isPresent()) {
          path.add(key.get().getKey());
          node = key.get().getValue().value();
          length = dot + key.get().getKey().length();
        }
      }
      rest = rest.substring(length);
    }
    return path;
  }

  private static Optional<Map.Entry<String, Node.Entry>> keyAtStartOf(
      String field, Node.Table table) {
    return table.entries().entrySet().stream()
        .filter(
            entry -> {
              String key = entry.getKey();
              return !key.isEmpty()
                  && (field.equals(key)
                      || field.startsWith(key + ".")
                      || field.startsWith(key + "["));
            })
        .max(Comparator.comparingInt(entry -> entry.getKey().length()));
  }
}
