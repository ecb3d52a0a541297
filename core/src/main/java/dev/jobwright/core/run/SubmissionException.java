package dev.jobwright.core.run;

import dev.jobwright.core.internal.util.Copies;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Thrown when a submission fails. It says which jobs were queued despite the failure. */
public final class SubmissionException extends SchedulerException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_LISTED = 20;

  /** The ids as text, by name. Null in an exception that an earlier release has serialized. */
  private final @Nullable LinkedHashMap<String, String> ids;

  /** Whether a reply was lost. */
  private final boolean uncertain;

  /**
   * Makes an exception whose message also lists the queued jobs.
   *
   * @param queued the jobs that are known to be queued, by name
   * @param uncertain whether further jobs may have been queued
   */
  public SubmissionException(String message, Map<String, JobId> queued, boolean uncertain) {
    this(message, queued, uncertain, /* retryable= */ false);
  }

  /**
   * Like {@link #SubmissionException(String, Map, boolean)}, which makes an exception that is not
   * retryable.
   *
   * @param retryable whether the same call may succeed later, and would queue no job twice
   */
  public SubmissionException(
      String message, Map<String, JobId> queued, boolean uncertain, boolean retryable) {
    super(message + listed(queued), !retryable);
    LinkedHashMap<String, String> texts = new LinkedHashMap<>();
    queued.forEach((name, id) -> texts.put(name, id.toString()));
    this.ids = texts;
    this.uncertain = uncertain;
  }

  /** The jobs of a workflow that were queued before the failure, by name. They stay queued. */
  public Map<String, JobId> queued() {
    Map<String, JobId> queued = new LinkedHashMap<>();
    if (ids != null) {
      ids.forEach((name, id) -> queued.put(name, JobId.parse(id)));
    }
    return Copies.ordered(queued);
  }

  /** Whether a reply was lost, so that submitting again could run a job twice. */
  public boolean isUncertain() {
    return uncertain;
  }

  private static String listed(Map<String, JobId> queued) {
    if (queued.isEmpty()) {
      return "";
    }
    return queued.entrySet().stream()
            .limit(MOST_LISTED)
            .map(job -> job.getKey() + " as " + job.getValue())
            .collect(Collectors.joining(", ", "\nalready queued, and left so: ", ""))
        + (queued.size() > MOST_LISTED ? " and " + (queued.size() - MOST_LISTED) + " more" : "");
  }
}
