package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.logs.LogFollower.Lookup;
import dev.jobwright.core.internal.logs.NewLogText.Entry;
import dev.jobwright.core.internal.logs.NewLogText.Wanted;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogChunk.Part;
import dev.jobwright.core.run.SchedulerException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes one chunk: chooses whose turn it is, checks what was read, and moves the cursors on. */
final class LogRound {
  /** So many logs are copied from their nodes at a time. */
  private static final int MOST_ON_NODES = 8;

  private final Transport host;
  private final String functions;
  private final Lookup job;
  private final LogCursors cursors;

  /** Indices into the job's logs, in the order in which they are read. */
  private final List<Integer> order = new ArrayList<>();

  private final int nextNodeTurn;
  private final Set<Integer> replaced = new HashSet<>();
  private final Map<Integer, Part> parts = new TreeMap<>();
  private final List<String> problems = new ArrayList<>();
  private boolean hasMore;

  LogRound(Transport host, String functions, Lookup job, LogCursors cursors) {
    this.host = host;
    this.functions = functions;
    this.job = job;
    this.cursors = cursors;
    IntStream.range(0, job.logs().size())
        .filter(index -> !isFormer(index) || cursors.of(log(index)).offset() > 0)
        .forEach(order::add);
    List<Integer> onNodes =
        new ArrayList<>(order.stream().filter(index -> log(index).onNode().isPresent()).toList());
    boolean takeTurns = onNodes.size() > MOST_ON_NODES;
    this.nextNodeTurn = takeTurns ? (cursors.nodeTurn + MOST_ON_NODES) % onNodes.size() : 0;
    if (takeTurns) {
      Collections.rotate(onNodes, -cursors.nodeTurn);
      order.removeAll(Set.copyOf(onNodes.subList(MOST_ON_NODES, onNodes.size())));
    }
    Collections.rotate(order, -(int) order.stream().filter(index -> index < cursors.turn).count());
  }

  /** Reads the logs if the job's state is as expected. */
  NewLogText ask(String expected) {
    if (order.isEmpty() && expected.equals(NewLogText.ANY_STATE)) {
      return new NewLogText(Optional.empty(), true, List.of());
    }
    List<Wanted> wanted = order.stream().map(i -> new Wanted(log(i), cursor(i))).toList();
    return NewLogText.read(host, functions, expected, wanted, job.hasEnded());
  }

  /** Throws {@link SchedulerException} for a log that is gone, once no other can give more. */
  LogChunk chunk(NewLogText first) {
    for (Entry entry : first.entries()) {
      int index = order.get(entry.index());
      if (entry.word().equals("read") && !isFormer(index) && !cursor(index).fits(entry.bytes())) {
        replaced.add(index);
      }
    }
    NewLogText answer = replaced.isEmpty() ? first : ask(NewLogText.ANY_STATE);
    cursors.turn = 0;
    cursors.nodeTurn = nextNodeTurn;
    answer.entries().forEach(this::take);
    // The host has nothing to say of one that is empty now.
    for (int index : replaced) {
      if (!parts.containsKey(index)) {
        cursors.put(log(index), LogCursor.START);
        parts.put(index, part(index, ""));
      }
    }
    if (!problems.isEmpty() && parts.isEmpty() && !hasMore) {
      if (job.hasEnded() || (problems.size() == order.size() && log(0).file().task().isEmpty())) {
        throw SchedulerException.permanent(
            problems.get(0)
                + (problems.size() > 1
                    ? "; so it is with " + (problems.size() - 1) + " more"
                    : ""));
      }
    }
    hasMore |= job.hasEnded() && !problems.isEmpty();
    return LogChunk.builder(cursors.position())
        .parts(List.copyOf(parts.values()))
        .hasMore(hasMore)
        .isLast(job.hasEnded() && !hasMore)
        .build();
  }

  private void take(Entry entry) {
    int index = order.get(entry.index());
    switch (entry.word()) {
      case "read" -> takeText(index, entry);
      case "later" -> {
        cursors.turn = index;
        hasMore = true;
      }
      default -> {
        if (!isFormer(index)) {
          new LogReader(host).problem(log(index).file(), entry.word()).ifPresent(problems::add);
        }
      }
    }
  }

  private void takeText(int index, Entry entry) {
    LogCursor at = cursor(index);
    byte[] bytes = entry.bytes();
    if (!at.fits(bytes)) {
      if (isFormer(index)) {
        // Whoever has replaced it, it is not this job's log at present.
        cursors.put(log(index), new LogCursor(at.offset(), at.check(), entry.stamp(), false));
      } else {
        hasMore = true;
      }
      return;
    }
    int start = at.knownBytes();
    boolean isAll = at.offset() + bytes.length - start >= entry.size();
    int end = isAll && job.hasEnded() ? bytes.length : LogCursor.endOfCharacters(bytes, start);
    hasMore |= !isAll;
    cursors.put(log(index), at.after(bytes, end, isAll ? entry.stamp() : 0));
    if (end > start) {
      parts.put(index, part(index, new String(bytes, start, end - start, StandardCharsets.UTF_8)));
    }
  }

  private Part part(int index, String text) {
    LogFile file = log(index).file();
    Part part = file.holdsErrors() ? Part.stderr(text) : Part.stdout(text);
    Part ofTask = file.task().isPresent() ? part.withTask(file.task().getAsInt()) : part;
    return replaced.contains(index) ? ofTask.startingOver() : ofTask;
  }

  private LogCursor cursor(int index) {
    return replaced.contains(index) ? LogCursor.START : cursors.of(log(index));
  }

  private GrowingLog log(int index) {
    return job.logs().get(index);
  }

  private boolean isFormer(int index) {
    return job.former().contains(log(index).file().path());
  }
}
