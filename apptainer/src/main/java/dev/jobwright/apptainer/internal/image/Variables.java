package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is known of a stage's variables before it is built. */
final class Variables {
  /** A shell refuses to set these, or acts on them. They are kept under another name. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "E?UID|GID|PPID|IFS|OPTIND|PWD|CDPATH|SHELLOPTS|BASHOPTS|SINGULARITY_(ENVIRONMENT|LABELS|ROOTFS)");

  private static final String DEFAULT_PATH =
      "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

  /**
   * A word's text, with the build arguments at their defaults and nothing from the base.
   *
   * @param fixed whether neither of them can change it
   */
  record Value(String text, boolean fixed) {}

  private final Map<String, Value> environment = new LinkedHashMap<>();
  private final Map<String, Value> arguments = new LinkedHashMap<>();
  private final boolean onScratch;

  Variables(boolean onScratch) {
    this.onScratch = onScratch;
  }

  /** Those of a stage that builds on this one. */
  Variables continued() {
    Variables next = new Variables(onScratch);
    next.environment.putAll(environment);
    next.environment.keySet().removeIf(Variables::isReserved);
    return next;
  }

  static boolean isReserved(String name) {
    return RESERVED.matcher(name).matches();
  }

  /** The name under which the build's shell holds a variable. */
  static String inShell(String name) {
    return isReserved(name) ? "jobwright_" + name : name;
  }

  void set(String name, Value value) {
    environment.put(name, value);
  }

  void declare(String name, String atDefault) {
    arguments.put(name, new Value(atDefault, false));
  }

  /** Whether an {@code env} step has set it, which then hides a build argument of that name. */
  boolean isSet(String name) {
    return environment.containsKey(name);
  }

  /** The assignments that give a command the reserved variables. */
  List<String> reserved() {
    return Stream.concat(environment.keySet().stream(), arguments.keySet().stream())
        .filter(Variables::isReserved)
        .distinct()
        .map(name -> name + "=" + DefinitionSyntax.word(Word.env(name)))
        .toList();
  }

  /** The word, with the text of each fixed variable in its place. */
  Word resolved(Word word) {
    return Words.replace(
        word, part -> valueOf(part).fixed() ? Word.text(valueOf(part).text()) : Words.of(part));
  }

  Value valueOf(Word word) {
    List<Value> parts = Words.parts(word).stream().map(this::valueOf).toList();
    return new Value(
        parts.stream().map(Value::text).collect(Collectors.joining()),
        parts.stream().allMatch(Value::fixed));
  }

  private Value valueOf(WordPart part) {
    if (part.kind() == WordPart.Kind.TEXT) {
      return new Value(part.value(), true);
    }
    String name = part.value();
    Value ofBase =
        name.equals("PATH") ? new Value(DEFAULT_PATH, onScratch) : new Value("", onScratch);
    Value value = environment.getOrDefault(name, arguments.getOrDefault(name, ofBase));
    String fallback = part.fallback();
    return value.text().isEmpty() && fallback != null ? new Value(fallback, value.fixed()) : value;
  }
}
