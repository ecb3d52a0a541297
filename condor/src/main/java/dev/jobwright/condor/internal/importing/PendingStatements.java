package dev.jobwright.condor.internal.importing;

import dev.jobwright.condor.internal.syntax.CommandTable;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The statements of a submit file, and which of them have been turned into typed fields. */
final class PendingStatements {
  private final List<Statement> all;
  private final Set<String> pinned;
  private final SourceFile file;
  private final Map<String, Statement> fixed = new LinkedHashMap<>();
  private final Set<Integer> takenLines = new HashSet<>();
  private final Set<String> keys;
  private final Macros macros;

  /** {@code pinned}: the macros whose statements must stay native. */
  PendingStatements(List<Statement> all, Set<String> pinned, SourceFile file) {
    this.all = all;
    this.pinned = pinned;
    this.file = file;
    Map<String, Integer> uses = new HashMap<>();
    for (Statement statement : all) {
      uses.merge(statement.key(), 1, Integer::sum);
      if (CommandTable.isQueue(statement.command())) {
        QueueItems.variables(statement.value())
            .forEach(variable -> uses.merge(CommandTable.key(variable), 2, Integer::sum));
      }
    }
    for (Statement statement : all) {
      if (statement.unconditional()
          && statement.isAssignment()
          && uses.getOrDefault(statement.key(), 0) == 1
          && !statement.reads().contains(statement.macro())
          && !uses.containsKey("include")) {
        fixed.put(statement.macro(), statement);
      }
    }
    this.keys = uses.keySet();
    this.macros = new Macros(fixed.values());
  }

  Macros macros() {
    return macros;
  }

  /** Whether anything sets this command, under any name, or may set it. */
  boolean mentions(String key) {
    return keys.contains(key) || keys.contains("include");
  }

  /** The custom attributes that are the same for every job. */
  List<Statement> attributes() {
    return fixed.values().stream().filter(statement -> statement.macro().startsWith("+")).toList();
  }

  /** The queue statement, if there is just one, at the end and in no condition. */
  Optional<Statement> onlyQueue() {
    return all.stream()
        .filter(statement -> CommandTable.isQueue(statement.command()))
        .findFirst()
        .filter(queue -> queue.unconditional() && queue.line() == all.get(all.size() - 1).line())
        .filter(queue -> !keys.contains("include") && !pinned.contains("queue"));
  }

  /** What the reader makes of a command's expanded value, if the command can be typed at all. */
  <T> Optional<T> read(String macro, Function<String, Optional<T>> reader) {
    try {
      return Optional.ofNullable(fixed.get(macro))
          .filter(statement -> !pinned.contains(macro) && !takenLines.contains(statement.line()))
          .flatMap(statement -> macros.expand(statement.value()))
          .flatMap(reader);
    } catch (RefusedException noTypedForm) {
      return Optional.empty();
    }
  }

  /** A command's expanded value, whether or not it stays native; empty if it is not known. */
  String peek(String macro) {
    return Optional.ofNullable(fixed.get(macro))
        .flatMap(statement -> macros.expand(statement.value()))
        .orElse("");
  }

  /** Whether the command is absent, or set to nothing, which is the same. */
  boolean isUnset(String macro) {
    Statement only = fixed.get(macro);
    return !mentions(macro) || (only != null && only.value().isEmpty() && !pinned.contains(macro));
  }

  /** Sets a field from a command, if the reader finds a typed form for it. */
  <T> boolean take(
      String macro, String field, Function<String, Optional<T>> reader, Consumer<T> setter) {
    Optional<T> value = read(macro, reader);
    try {
      value.ifPresent(setter);
    } catch (RefusedException noTypedForm) {
      return false;
    }
    value.ifPresent(any -> done(macro, field));
    return value.isPresent();
  }

  /** Records that a command, if it is there, has become this field. */
  void done(String macro, String field) {
    Optional.ofNullable(fixed.get(macro)).ifPresent(statement -> done(statement, field));
  }

  void done(Statement statement, String field) {
    takenLines.add(statement.line());
    file.locate(field, statement.line());
  }

  /** What stays native. A macro is dropped once every statement that reads it is typed. */
  List<Statement> rest() {
    Set<String> everRead = new HashSet<>();
    all.forEach(statement -> everRead.addAll(statement.reads()));
    return all.stream()
        .filter(statement -> !takenLines.contains(statement.line()))
        .filter(
            statement ->
                !fixed.containsKey(statement.macro())
                    || !everRead.contains(statement.macro())
                    || pinned.contains(statement.macro())
                    || CommandTable.isKnown(statement.macro()))
        .toList();
  }

  /** The macros that native statements read, themselves or through others. */
  Set<String> readByRest() {
    Set<String> read = new HashSet<>();
    Deque<Statement> open = new ArrayDeque<>(rest());
    while (!open.isEmpty()) {
      for (String macro : open.remove().reads()) {
        if (read.add(macro) && fixed.containsKey(macro)) {
          open.add(fixed.get(macro));
        }
      }
    }
    return read;
  }
}
