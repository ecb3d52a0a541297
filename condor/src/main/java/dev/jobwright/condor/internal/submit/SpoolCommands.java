package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;

/** What a job needs, and what it cannot have, at a site that submits with {@code -spool}. */
final class SpoolCommands {
  /** By itself, HTCondor keeps a completed job for ten days, even after its output is fetched. */
  private static final String UNTIL_FETCHED =
      "JobStatus == 4 && StageOutFinish =?= undefined && time() - EnteredCurrentStatus < 864000";

  private SpoolCommands() {}

  static void add(SubmitContext context) {
    if (!context.pool().spool()) {
      return;
    }
    context.commands().addDefault("leave_in_queue", UNTIL_FETCHED);
    if (Jobs.array(context.job()).filter(array -> array.throttle().isPresent()).isPresent()
        || context.natives().hasAny("max_materialize", "max_idle")) {
      refuse(
          context, "array", "the tasks of a throttled array get no files", "remove the throttle");
    }
    if (context.options().streamLogs()) {
      refuse(
          context,
          "condor.streamLogs",
          "logs stay with the schedd until the job has ended",
          "remove it");
    }
  }

  static void refuse(SubmitContext context, String field, String why, String remedy) {
    context
        .report()
        .error(CoreCode.UNSUPPORTED, field, "the site sets condor.spool, and then " + why, remedy);
  }
}
