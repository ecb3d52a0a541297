package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.run.FailureCause;
import java.util.Optional;

/** What PBS's own exit statuses mean. They are negative; its job.h calls them JOB_EXEC_*. */
final class ExitStatuses {
  private ExitStatuses() {}

  static boolean isTime(int status) {
    return status == -29;
  }

  /** More wall time would not help a job that has used up its CPU time, so that is no cause. */
  static Optional<FailureCause> cause(int status) {
    return switch (status) {
      case -29 -> Optional.of(FailureCause.TIME);
      case -26, -27 -> Optional.of(FailureCause.MEMORY);
      case -4, -5, -6, -14, -20, -30 -> Optional.of(FailureCause.NODE);
      default -> Optional.empty();
    };
  }

  static String reason(int status) {
    String reason =
        switch (status) {
          case -1, -2, -3 -> "it could not be started";
          case -4, -5, -6 -> "its node was restarted";
          case -10, -13, -21, -23 -> "its node refused the user or the credentials";
          case -11 -> "it was to be run again";
          case -14, -20, -30 -> "one of its nodes failed";
          case -16, -17, -18, -19, -22 -> "one of the site's hooks stopped it";
          case -24, -25 -> "it used more CPUs than it asked for";
          case -26 -> "it used more virtual memory than it asked for";
          case -27 -> "it used more memory than it asked for";
          case -28 -> "it used more CPU time than it asked for";
          case -29 -> "it was stopped at its time limit";
          default -> "PBS ended it";
        };
    return reason + ", Exit_status " + status;
  }
}
