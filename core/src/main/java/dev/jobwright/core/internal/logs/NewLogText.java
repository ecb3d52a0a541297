package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.GrowingLog;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One answer of read_new_logs.sh.
 *
 * @param state the checksum of the job's state, if it was asked for and there is one
 * @param isRead whether the logs were looked at, since the state was as expected
 * @param entries one for each log that has changed or cannot be read
 */
record NewLogText(Optional<String> state, boolean isRead, List<NewLogText.Entry> entries) {
  /** The most new bytes in an answer. */
  static final int MOST_BYTES = 4 << 20;

  /** The most logs that an answer has bytes of. Each costs the host up to three processes. */
  static final int MOST_LOGS = 200;

  /** A log on a node can only be copied whole, each time. A larger one is left there. */
  private static final int MOST_NODE_BYTES = 4 << 20;

  /** For so long, a file that is older than its job is taken for an earlier job's. */
  private static final int DOUBT_SECONDS = 60;

  /** Expected to read the logs in any state, and to read them in none. */
  static final String ANY_STATE = "any";

  static final String NO_STATE = "none";

  private static final String FUNCTIONS =
      ResourceFiles.of(file -> NewLogText.class.getResourceAsStream(file))
          .shell("read_new_logs.sh");

  /** A log to read, and from where. */
  record Wanted(GrowingLog log, LogCursor cursor) {}

  /**
   * What the host says of one log.
   *
   * @param index among those that were wanted
   * @param word {@code read}, {@code missing} or {@code unreadable}; or {@code later} for the first
   *     that has to wait for its turn
   * @param latin1 what was read, one byte in each character
   */
  record Entry(int index, String word, String latin1, long size, long stamp) {
    byte[] bytes() {
      return latin1.getBytes(StandardCharsets.ISO_8859_1);
    }
  }

  /** Makes one call. {@code functions} are the scheduler's. */
  static NewLogText read(
      Transport host, String functions, String expected, List<Wanted> wanted, boolean hasEnded) {
    String mark = "log-" + UUID.randomUUID();
    List<String> words =
        List.of(
            "read_new_logs", mark, expected, "" + MOST_BYTES, "" + MOST_LOGS, "" + MOST_NODE_BYTES);
    Call call =
        Call.ofFunction("reading the log", functions + "\n" + FUNCTIONS, words)
            .withInput(wanted.stream().flatMap(one -> fields(one, hasEnded).stream()).toList())
            .keepingBytes();
    String out = host.run(call).orThrow();
    Matcher line =
        Pattern.compile(mark + " (?:state (\\S+)|(end)|(\\d+) (\\w+)(?: (\\d+) (\\d+))?)\n")
            .matcher(out);
    Optional<String> state = Optional.empty();
    List<Entry> entries = new ArrayList<>();
    for (int start = 0; line.find(); start = line.end()) {
      if (line.group(1) != null) {
        state = Optional.of(line.group(1)).filter(sum -> !sum.equals(NO_STATE));
        if (!state.equals(Optional.of(expected))) {
          return new NewLogText(state, false, List.of());
        }
      } else if (line.group(2) != null) {
        return new NewLogText(state, true, entries);
      } else {
        boolean hasText = line.group(5) != null;
        entries.add(
            new Entry(
                Integer.parseInt(line.group(3)),
                line.group(4),
                out.substring(start, line.start()),
                hasText ? Long.parseLong(line.group(5)) : 0,
                hasText ? Long.parseLong(line.group(6)) : 0));
      }
    }
    throw new SchedulerException("the logs arrived only in part from " + host);
  }

  private static List<String> fields(Wanted wanted, boolean hasEnded) {
    GrowingLog log = wanted.log();
    LogCursor at = wanted.cursor();
    // A job that was stopped as it started may never have opened its log.
    long doubt = !hasEnded ? DOUBT_SECONDS : log.file().mustExist() ? 0 : Integer.MAX_VALUE;
    return List.of(
        log.file().path(),
        log.onNode().orElse(""),
        String.join(
            " ",
            "" + at.offset(),
            "" + at.headBytes(),
            "" + at.readFrom(),
            "" + (hasEnded && at.isWithinCharacter() ? 0 : at.stamp()),
            "" + (doubt == 0 ? 0 : log.started()),
            "" + doubt));
  }
}
