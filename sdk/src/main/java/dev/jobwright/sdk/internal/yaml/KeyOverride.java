package dev.jobwright.sdk.internal.yaml;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Code;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A value that overrules one key of a file.
 *
 * @param key as it was given, such as {@code steps[1].env.MODE}
 * @param path its names as strings, and its indices as integers
 */
public record KeyOverride(String key, List<Object> path, Node value) {
  private static final int DEEPEST = 32;
  private static final Pattern PART =
      Pattern.compile("(?:^|(?<!^)\\.)(?:([^.\\[\\]\"]+)|\"([^\"]+)\")|(?<!^)\\[(\\d{1,9})]");

  /** Throws if the key is no path, or if a value that begins like YAML is none. */
  public static KeyOverride of(String key, String text) {
    List<Object> path = new ArrayList<>();
    Matcher part = PART.matcher(key);
    int end = 0;
    while (path.size() < DEEPEST && part.find() && part.start() == end) {
      String name = part.group(1) != null ? part.group(1) : part.group(2);
      path.add(name != null ? name : Integer.valueOf(part.group(3)));
      end = part.end();
    }
    if (path.isEmpty() || end < key.length()) {
      throw refusal(
          CoreCode.INVALID_VALUE,
          "",
          Report.quote(key) + " is not the path of a key",
          "write it as resources.time or steps[0].command, and a name with a dot in double quotes");
    }
    return new KeyOverride(key, List.copyOf(path), parse(key, text));
  }

  /** The file with this key set. */
  public Node.Table setIn(Node.Table file, Codec<?> codec) {
    return (Node.Table) setIn(Optional.of(file), 0, Optional.of(codec));
  }

  /** A value of the file, to which this many parts of the path lead, with the rest of it set. */
  public Node setIn(Optional<Node> old, int depth, Optional<Codec<?>> codec) {
    return new KeyEdit(this).set(old, depth, codec);
  }

  /** The position among named items that a part of the path picks, by name or by index. */
  public int position(int depth, List<String> names) {
    Object part = path.get(depth);
    int at = part instanceof Integer index ? index : names.indexOf(part.toString());
    if (at < 0 || at >= names.size()) {
      throw refusal(
          CoreCode.UNKNOWN_REFERENCE,
          key,
          place(depth) + " has no item " + Report.quote(part),
          Codecs.suggestion(part.toString(), names.subList(0, Math.min(names.size(), 100))));
    }
    return at;
  }

  /** The first parts of the path, for a message. */
  String place(int depth) {
    StringBuilder out = new StringBuilder();
    for (Object part : path.subList(0, depth)) {
      out.append(part instanceof Integer ? "[" + part + "]" : (out.isEmpty() ? "" : ".") + part);
    }
    return out.toString();
  }

  static RefusedException refusal(Code code, String key, String message, String remedy) {
    return new RefusedException(
        List.of(
            Finding.of(Diagnostic.Severity.ERROR, code, key, message, remedy)
                .at("", OptionalInt.of(Origin.OVERRIDE))));
  }

  /** Only a list, a mapping or quoted text is read as YAML, so "a: b" and "#1" stay as typed. */
  private static Node parse(String key, String text) {
    if (text.isEmpty() || "[{\"'".indexOf(text.charAt(0)) < 0) {
      return new Node.Scalar(text, true, Origin.OVERRIDE);
    }
    Reading reading = Reading.of(key, Optional.empty(), name -> Optional.empty());
    Diagnostic mistake;
    try {
      Node node = YamlParser.parse(text, reading);
      if (reading.diagnostics().isEmpty()) {
        return outsideFile(node);
      }
      mistake = reading.diagnostics().get(0);
    } catch (RefusedException e) {
      mistake = e.errors().get(0);
    }
    throw refusal(
        mistake::code,
        key,
        mistake.message(),
        "write [a, b] or {key: value} as in a file, and put text that begins with [, { or a quote"
            + " in quotes");
  }

  private static Node outsideFile(Node node) {
    if (node instanceof Node.Scalar scalar) {
      return new Node.Scalar(scalar.text(), scalar.plain(), Origin.OVERRIDE);
    }
    if (node instanceof Node.Sequence list) {
      return new Node.Sequence(
          list.items().stream().map(KeyOverride::outsideFile).toList(), Origin.OVERRIDE);
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    Codecs.entries(node)
        .forEach(
            (name, entry) ->
                entries.put(name, new Node.Entry(outsideFile(entry.value()), Origin.OVERRIDE)));
    return new Node.Table(entries, Origin.OVERRIDE);
  }
}
