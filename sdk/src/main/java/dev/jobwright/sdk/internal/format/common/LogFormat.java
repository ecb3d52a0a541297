package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The path of a log. */
public final class LogFormat {
  private static final Map<String, String> PATTERNS =
      new TreeMap<>(
          Map.of(
              "%j",
              "${job.id}",
              "%x",
              "${job.name}",
              "%A",
              "${array.id}",
              "%a",
              "${array.index}",
              "%N",
              "${node.name}",
              "$JOB_ID",
              "${job.id}",
              "$JOB_NAME",
              "${job.name}",
              "$TASK_ID",
              "${array.index}",
              "$HOSTNAME",
              "${node.name}"));

  /** A word. Warns of patterns such as %j and $JOB_ID, which are not expanded here. */
  public static final Codec<Word> LOG =
      Codec.of(LogFormat::read, Codecs.WORD::write, Codecs.WORD.schema());

  private LogFormat() {}

  private static Word read(Node node, Reading at) {
    Word log = Codecs.PATH.read(node, at);
    PATTERNS.forEach(
        (pattern, reference) -> {
          if (Pattern.compile(Pattern.quote(pattern) + "(?![a-z])")
              .matcher(log.toString())
              .find()) {
            at.warning(
                CoreCode.STAYS_TEXT,
                pattern + " stays text",
                "write " + reference + ", which works on every scheduler");
          }
        });
    return log;
  }
}
