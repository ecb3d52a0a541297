package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LogPosition;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * What a {@link LogPosition} stands for. Positions are stored, so this form stays readable:
 *
 * <pre>1.TURN.NODE_TURN[_LOG.OFFSET.CHECK.STAMP[.p]]..._SUM</pre>
 *
 * <p>The numbers are in base 36. The sum also covers the job's handle, so that a position that was
 * cut short, or is another job's, is refused. A log is named by a hash of its path: a position may
 * come back from a browser, and must neither show a path nor choose one.
 */
final class LogCursors {
  private static final int RADIX = 36;
  private static final Pattern HEAD = Pattern.compile("1\\.([0-9a-z]{1,5})\\.([0-9a-z]{1,5})");
  private static final Pattern ENTRY =
      Pattern.compile("(N)\\.(N)\\.(N)\\.(N)(\\.p)?".replace("N", "[0-9a-z]{1,12}"));

  private final String owner;
  private final Map<String, LogCursor> cursors = new TreeMap<>();

  /** The log that is read first, so that busy logs do not starve the others. */
  int turn;

  /** The same among the logs that are on nodes. */
  int nodeTurn;

  LogCursors(JobId id, String handle, LogPosition position) {
    this.owner = id.scheduler() + ":" + handle;
    if (!position.equals(LogPosition.start()) && !read(position.toString())) {
      throw Require.invalid(
          "position",
          "this is not a position in the logs of " + id,
          "give the whole text of next() from a chunk of this job, or LogPosition.start()");
    }
  }

  LogCursor of(GrowingLog log) {
    return cursors.getOrDefault(key(log), LogCursor.START);
  }

  void put(GrowingLog log, LogCursor cursor) {
    if (cursor.offset() == 0) {
      cursors.remove(key(log));
    } else {
      cursors.put(key(log), cursor);
    }
  }

  LogPosition position() {
    StringJoiner text = new StringJoiner("_").add("1." + number(turn) + "." + number(nodeTurn));
    cursors.forEach(
        (log, at) ->
            text.add(
                String.join(".", log, number(at.offset()), number(at.check()), number(at.stamp()))
                    + (at.isWithinCharacter() ? ".p" : "")));
    return LogPosition.parse(text + "_" + sum(text.toString()));
  }

  private boolean read(String text) {
    int end = text.lastIndexOf('_');
    if (end < 0 || !text.substring(end + 1).equals(sum(text.substring(0, end)))) {
      return false;
    }
    String[] entries = text.substring(0, end).split("_", -1);
    Matcher head = HEAD.matcher(entries[0]);
    if (!head.matches()) {
      return false;
    }
    turn = Integer.parseInt(head.group(1), RADIX);
    nodeTurn = Integer.parseInt(head.group(2), RADIX);
    for (int i = 1; i < entries.length; i++) {
      Matcher entry = ENTRY.matcher(entries[i]);
      if (!entry.matches()) {
        return false;
      }
      cursors.put(
          entry.group(1),
          new LogCursor(
              Long.parseLong(entry.group(2), RADIX),
              Long.parseLong(entry.group(3), RADIX),
              Long.parseLong(entry.group(4), RADIX),
              entry.group(5) != null));
    }
    return true;
  }

  private String sum(String text) {
    CRC32 crc = new CRC32();
    crc.update((owner + " " + text).getBytes(StandardCharsets.UTF_8));
    return number(crc.getValue());
  }

  /** 60 bits of a name-based UUID. */
  private static String key(GrowingLog log) {
    byte[] path = log.file().path().getBytes(StandardCharsets.UTF_8);
    return number(UUID.nameUUIDFromBytes(path).getLeastSignificantBits() & (-1L >>> 4));
  }

  private static String number(long value) {
    return Long.toString(value, RADIX);
  }
}
