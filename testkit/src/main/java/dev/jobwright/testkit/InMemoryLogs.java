package dev.jobwright.testkit;

import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the logs of reactions from a position, which lists {@code LOG=LENGTH:HASH} for each. */
final class InMemoryLogs {
  private final Map<String, String> before = new HashMap<>();
  private final List<String> after = new ArrayList<>(List.of("read"));
  private final List<LogChunk.Part> parts = new ArrayList<>();

  private InMemoryLogs(LogPosition from) {
    Stream.of(from.toString().split(",", -1))
        .skip(1)
        .map(entry -> entry.split("=", 2))
        .forEach(entry -> before.put(entry[0], entry[1]));
  }

  static LogChunk read(Map<Integer, Reaction> started, LogPosition from, boolean hasEnded) {
    InMemoryLogs logs = new InMemoryLogs(from);
    started.forEach(
        (task, reaction) -> {
          logs.read("out" + task, task, reaction.stdout, LogChunk.Part::stdout);
          logs.read("err" + task, task, reaction.stderr, LogChunk.Part::stderr);
        });
    return LogChunk.builder(LogPosition.parse(String.join(",", logs.after)))
        .parts(logs.parts)
        .isLast(hasEnded)
        .build();
  }

  /** A reaction whose log does not go on from the earlier one's starts the log over. */
  private void read(String log, int task, String text, Function<String, LogChunk.Part> newPart) {
    String seen = before.getOrDefault(log, mark(""));
    int length = Integer.parseInt(seen.substring(0, seen.indexOf(':')));
    boolean goesOn = length <= text.length() && mark(text.substring(0, length)).equals(seen);
    LogChunk.Part part =
        goesOn ? newPart.apply(text.substring(length)) : newPart.apply(text).startingOver();
    if (!part.text().isEmpty()) {
      parts.add(task == InMemoryJob.WHOLE ? part : part.withTask(task));
    }
    after.add(log + "=" + mark(text));
  }

  private static String mark(String text) {
    return text.length() + ":" + text.hashCode();
  }
}
