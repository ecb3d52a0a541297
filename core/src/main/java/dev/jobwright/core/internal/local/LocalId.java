package dev.jobwright.core.internal.local;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parts of an id such as {@code local:7.2_3}.
 *
 * @param job the position in a workflow; a job that is submitted alone has 0
 * @param index the index of one task of an array, or {@link #WHOLE} for the whole job
 */
public record LocalId(int submission, int job, String index) {
  static final String SCHEDULER = "local";
  static final String WHOLE = "-";

  private static final Pattern FORM =
      Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?(?:_(0|[1-9]\\d{0,8}))?");

  static LocalId of(JobId id) {
    Matcher parts = Statuses.match(id, SCHEDULER, FORM, "7");
    return new LocalId(
        Integer.parseInt(parts.group(1)),
        Integer.parseInt(Objects.requireNonNullElse(parts.group(2), "0")),
        Objects.requireNonNullElse(parts.group(3), WHOLE));
  }

  boolean isWhole() {
    return index.equals(WHOLE);
  }
}
