package dev.jobwright.cli.internal.display;

import dev.jobwright.core.run.LogChunk;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Prints the growing logs of one job. A line of a task, or of one job among several, begins with a
 * label, and is kept back until it is whole so that lines do not mix.
 */
final class LogLines {
  /** A longer line, such as a progress bar's, is printed in pieces. */
  private static final int LONGEST_LINE = 1 << 16;

  private record Log(String label, boolean isStderr) {}

  private final String name;
  private final PrintWriter out;
  private final PrintWriter err;
  private final Map<Log, String> unfinished = new HashMap<>();
  private boolean isWithinLine;

  /** {@code name} is empty if it is the only job. */
  LogLines(String name, PrintWriter out, PrintWriter err) {
    this.name = name.replaceAll("\\p{Cntrl}", " ");
    this.out = out;
    this.err = err;
  }

  void print(LogChunk.Part part) {
    String label =
        (name + (part.task().isEmpty() ? "" : " task " + part.task().getAsInt())).strip();
    Log log = new Log(label.isEmpty() ? "" : "[" + label + "] ", part.isStderr());
    if (part.startsOver()) {
      finish(log);
      say(log.label() + "[the log starts over]");
    }
    if (label.isEmpty()) {
      stream(log).print(part.text());
      isWithinLine = !part.text().isEmpty() && !part.text().endsWith("\n");
    } else {
      printLines(log, unfinished.getOrDefault(log, "") + part.text());
    }
    stream(log).flush();
  }

  /** Prints the lines that have no end. */
  void finish() {
    Map.copyOf(unfinished).keySet().stream()
        .sorted(Comparator.comparing(Log::label).thenComparing(Log::isStderr))
        .forEach(this::finish);
    endLine();
  }

  /** Standard output stays as the job wrote it, so the break goes to standard error. */
  void endLine() {
    if (isWithinLine) {
      err.println();
      isWithinLine = false;
    }
  }

  private void say(String line) {
    endLine();
    err.println(line);
  }

  private void printLines(Log log, String text) {
    StringBuilder lines = new StringBuilder();
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      lines.append(log.label()).append(text, start, end + 1);
      start = end + 1;
    }
    stream(log).print(lines);
    unfinished.remove(log);
    if (start < text.length()) {
      unfinished.put(log, text.substring(start));
    }
    if (text.length() - start > LONGEST_LINE) {
      finish(log);
    }
  }

  private void finish(Log log) {
    String rest = unfinished.remove(log);
    if (rest != null) {
      stream(log).print(log.label() + rest + "\n");
      stream(log).flush();
    }
  }

  private PrintWriter stream(Log log) {
    return log.isStderr() ? err : out;
  }
}
