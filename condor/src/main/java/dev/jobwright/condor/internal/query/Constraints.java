package dev.jobwright.condor.internal.query;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ClassAd expressions that select jobs, and that end a reading of the history. */
public final class Constraints {
  /** Keeps a constraint far below the 128 KiB that Linux allows one argument. */
  public static final int MOST_RANGES = 500;

  /** How long {@code -spool} leaves a completed job in the queue, and a day more. */
  private static final long LONGEST_STAY_SECONDS = 11 * 24 * 3600;

  private Constraints() {}

  /** Matches these clusters and the nodes of these DAGs, and perhaps others. */
  public static String jobs(IntStream clusters, IntStream dags) {
    String nodes = among("DAGManJobId", dags);
    return among("ClusterId", clusters) + (nodes.isEmpty() ? "" : " || " + nodes);
  }

  /**
   * Holds for an ad that entered the history before a time, in seconds. The history is in that
   * order, but no attribute has that time. A job that was kept in the queue after its end may have
   * entered days after any of its dates.
   */
  public static String leftQueueBefore(String time) {
    return ("(EnteredCurrentStatus < @ && (JobFinishedHookDone ?: 0) < @ && (StageOutFinish ?: 0) <"
            + " @ && (JobStatus == 3 || StageOutFinish > 0 =?= true || isUndefined(LeaveJobInQueue)"
            + " || unparse(LeaveJobInQueue) == \"false\" || EnteredCurrentStatus < @ - "
            + LONGEST_STAY_SECONDS
            + ")) =?= true")
        .replace("@", time);
  }

  /** Matches just these clusters and jobs. */
  public static String anyOf(List<CondorId> ids) {
    return ids.stream()
        .map(
            id ->
                "ClusterId == "
                    + id.cluster()
                    + (id.proc().isPresent() ? " && ProcId =?= " + id.proc().getAsInt() : ""))
        .collect(Collectors.joining(" || ", "(", ")"));
  }

  static String is(JobAd ad) {
    return "(ClusterId =?= "
        + ad.cluster()
        + " && ProcId =?= "
        + ad.proc()
        + " && QDate =?= "
        + ad.queuedAt()
        + ")";
  }

  /** The numbers as ranges. Where there are too many, the narrowest gaps are closed. */
  private static String among(String attribute, IntStream given) {
    int[] numbers = given.distinct().sorted().toArray();
    int[] gaps =
        IntStream.range(1, numbers.length).map(i -> numbers[i] - numbers[i - 1]).sorted().toArray();
    int closed = gaps.length < MOST_RANGES ? 1 : gaps[gaps.length - MOST_RANGES];
    StringJoiner ranges = new StringJoiner(" || ");
    int start = 0;
    for (int i = 0; i < numbers.length; i++) {
      if (i + 1 == numbers.length || numbers[i + 1] - numbers[i] > closed) {
        ranges.add(
            start == i
                ? attribute + " == " + numbers[i]
                : "(@ >= ".replace("@", attribute)
                    + numbers[start]
                    + " && @ <= ".replace("@", attribute)
                    + numbers[i]
                    + ")");
        start = i + 1;
      }
    }
    return ranges.toString();
  }
}
