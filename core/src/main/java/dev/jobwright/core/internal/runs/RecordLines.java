package dev.jobwright.core.internal.runs;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the lines that {@link RunRecord} reads. */
final class RecordLines {
  static final String FORMAT = "jobwright-run";

  /** A record's first line: the format and its version. */
  static final String FIRST = FORMAT + " 1";

  private static final String EMPTY = "-";

  private RecordLines() {}

  /** The lines with which a record begins. The host adds the time. */
  static String begin(
      String scheduler,
      String name,
      Optional<String> key,
      String digest,
      RunPlan plan,
      List<String> jobsWithRows) {
    StringBuilder text = new StringBuilder(line(FIRST));
    text.append(line("scheduler", scheduler)).append(line("name", encode(name)));
    key.ifPresent(given -> text.append(line("key", encode(given))));
    text.append(line("digest", digest));
    for (RunPlan.Step step : plan.steps()) {
      RunPlan.Mark mark = step.mark();
      text.append(
          line("step", encode(mark.file()), encode(mark.place()), mark.held() ? "held" : "free"));
    }
    for (RunPlan.Job job : plan.jobs()) {
      String fields = String.join(" ", encode(job.name()), "" + job.step(), encode(job.idSuffix()));
      text.append(
          job.parts().isEmpty()
              ? line("job", fields)
              : line("array", fields, "" + job.parts().getAsInt()));
    }
    jobsWithRows.forEach(job -> text.append(line("rows", encode(job))));
    return text.toString();
  }

  /** The lines that name the jobs which run only after a failure. */
  static String handlers(Set<String> handlers) {
    return handlers.stream()
        .sorted()
        .map(job -> line("handler", encode(job)))
        .collect(Collectors.joining());
  }

  static String queued(int step, String handle) {
    return "queued " + step + " " + handle;
  }

  static String absent(int step, int attempt) {
    return "absent " + step + " " + attempt;
  }

  /** Makes one word of any text, the empty one included. */
  static String encode(String text) {
    String encoded = URLEncoder.encode(text, StandardCharsets.UTF_8);
    return text.isEmpty() ? EMPTY : encoded.equals(EMPTY) ? "%2D" : encoded;
  }

  static String decode(String word) {
    return word.equals(EMPTY) ? "" : URLDecoder.decode(word, StandardCharsets.UTF_8);
  }

  private static String line(String... words) {
    return String.join(" ", words) + "\n";
  }
}
