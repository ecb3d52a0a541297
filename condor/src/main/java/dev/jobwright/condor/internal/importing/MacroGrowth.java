package dev.jobwright.condor.internal.importing;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.ImportCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses macros that {@code condor_submit} would expand for ever, or until it runs out of memory.
 */
public final class MacroGrowth {
  private static final int DEEPEST = 32;

  /** A value: the length of its own text, and the macros that it reads, once for each use. */
  private record Definition(int line, long length, List<String> reads) {}

  private static final Pattern REFERENCE = Pattern.compile("(?<!\\$)\\$\\(([\\w.]++)[:)]");

  private final Map<String, Definition> definitions = new LinkedHashMap<>();
  private final Map<String, Long> lengths = new HashMap<>();
  private final SourceFile file;

  private MacroGrowth(SourceFile file) {
    this.file = file;
  }

  /** Looks at the last value of each macro. */
  public static void check(List<Statement> statements, SourceFile file) {
    MacroGrowth growth = new MacroGrowth(file);
    statements.stream().filter(Statement::isAssignment).forEach(growth::define);
    growth.definitions.keySet().forEach(macro -> growth.length(macro, 0));
  }

  /** A macro that reads itself gets its earlier value at once; others are read later. */
  private void define(Statement statement) {
    Definition earlier = definitions.get(statement.macro());
    long length = statement.value().length();
    List<String> reads = new ArrayList<>();
    for (Matcher use = REFERENCE.matcher(statement.value()); use.find(); ) {
      String macro = Statement.macro(use.group(1));
      if (!macro.equals(statement.macro())) {
        reads.add(macro);
      } else if (earlier != null) {
        length += earlier.length();
        reads.addAll(earlier.reads());
      }
      if (reads.size() > StatementReader.MOST_REFERENCES) {
        throw tooLong(statement.line());
      }
    }
    if (length > SourceFile.LARGEST) {
      throw tooLong(statement.line());
    }
    definitions.put(statement.macro(), new Definition(statement.line(), length, reads));
  }

  private long length(String macro, int depth) {
    Definition definition = definitions.get(macro);
    if (definition == null || lengths.containsKey(macro)) {
      return lengths.getOrDefault(macro, 0L);
    }
    if (depth > DEEPEST) {
      throw file.refusal(
          ImportCode.TOO_LARGE,
          definition.line(),
          "macros read each other in a circle, or more than " + DEEPEST + " deep",
          "write one of the values out");
    }
    long length = definition.length();
    for (String read : definition.reads()) {
      length += length(read, depth + 1);
    }
    if (length > SourceFile.LARGEST) {
      throw tooLong(definition.line());
    }
    lengths.put(macro, length);
    return length;
  }

  private RefusedException tooLong(int line) {
    return file.tooLarge(
        line, "this macro expands to more than " + (SourceFile.LARGEST >> 20) + " MiB");
  }
}
