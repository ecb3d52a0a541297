package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fetches logs from a host, byte for byte. */
public record LogReader(Transport host) {
  /** The most bytes that are read of a job's logs. */
  static final int MOST_BYTES = 16 << 20;

  /** Each log costs the host two processes, and one call has one timeout. */
  private static final int LOGS_PER_CALL = 2000;

  private static final String FUNCTION =
      ResourceFiles.of(file -> LogReader.class.getResourceAsStream(file)).shell("read_logs.sh");

  /** The earlier logs are read whole, if not all fit. */
  public List<LogText> read(List<LogFile> logs) {
    List<LogText> texts = new ArrayList<>();
    long left = MOST_BYTES;
    for (List<LogFile> batch : Copies.inBatches(logs, LOGS_PER_CALL)) {
      for (LogText text : read(batch, Math.max(0, left))) {
        texts.add(text);
        left -= text.latin1().length();
      }
    }
    return texts;
  }

  /** The end of these logs as one text. Throws {@link SchedulerException} if one is missing. */
  public String joined(List<LogFile> logs) {
    List<LogFile> lastFirst = new ArrayList<>(logs);
    Collections.reverse(lastFirst);
    List<LogText> texts = read(lastFirst);
    Collections.reverse(texts);
    StringBuilder joined = new StringBuilder();
    if (texts.stream().anyMatch(LogText::isCut)) {
      joined.append(LogText.CUT).append('\n');
    }
    for (LogText text : texts) {
      if (text.problem().isPresent()) {
        throw SchedulerException.permanent(text.problem().get());
      }
      joined.append(new String(text.bytes(), StandardCharsets.UTF_8));
    }
    return joined.toString();
  }

  private List<LogText> read(List<LogFile> logs, long bytes) {
    String mark = "log-" + UUID.randomUUID();
    Call call =
        Call.ofFunction(
                "reading the log", FUNCTION, List.of("read_logs", mark, Long.toString(bytes)))
            .withInput(logs.stream().map(LogFile::path).toList())
            .keepingBytes();
    String out = host.run(call).orThrow();
    Matcher end = Pattern.compile(mark + " (\\w+)\n").matcher(out);
    List<LogText> texts = new ArrayList<>();
    int start = 0;
    for (LogFile log : logs) {
      if (!end.find()) {
        throw new SchedulerException("the logs arrived only in part from " + host);
      }
      boolean isCut = end.group(1).matches("[1-9]\\d*");
      texts.add(
          new LogText(log, out.substring(start, end.start()), isCut, problem(log, end.group(1))));
      start = end.end();
    }
    return texts;
  }

  /** Why a log is not there to be read, by the host's word for it. */
  Optional<String> problem(LogFile log, String word) {
    String named = "the log " + log.path() + " on " + host;
    if (word.equals("unreadable")) {
      return Optional.of(named + " may not be read");
    }
    return word.equals("missing") && log.mustExist()
        ? Optional.of(
            named
                + " does not exist: it has been removed, the job could not create it, or it is on a"
                + " disk of the job's node")
        : Optional.empty();
  }
}
