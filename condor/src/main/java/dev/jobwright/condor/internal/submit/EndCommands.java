package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.FileTransfer;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;

/** The defaults that keep a job's logs when it fails, is stopped or starts again. */
final class EndCommands {
  private final SubmitContext context;
  private final JobSpec job;
  private final CommandList commands;

  EndCommands(SubmitContext context) {
    this.context = context;
    this.job = context.job();
    this.commands = context.commands();
  }

  /** Whether a job that could do without a wrapper needs one for its logs. */
  static boolean needWrapper(SubmitContext context) {
    JobSpec job = context.job();
    return job.checkpoint().isPresent()
        || EarlierLogs.areCarried(context)
        || (context.options().defaults()
            && hasTimeLimit(job)
            && !job.outputFiles().isEmpty()
            && context.expectsTransfer()
            && !context.pool().spool()
            && !context
                .natives()
                .hasAny(
                    "arguments",
                    "transfer_executable",
                    "when_to_transfer_output",
                    "checkpoint_exit_code"));
  }

  private static boolean hasTimeLimit(JobSpec job) {
    return job.resources().timeLimit().flatMap(TimeLimit::duration).isPresent();
  }

  void add(FileTransfer transfer, boolean wrapped) {
    boolean mayBeStopped =
        job.retries() > 0
            || job.checkpoint().isPresent()
            || context.hasReleasePolicy()
            || hasTimeLimit(job)
            || transfer == FileTransfer.ALWAYS
            || context.expectsTransfer();
    if ((mayBeStopped || wrapped)
        && job.checkpoint().isEmpty()
        && !context.natives().hasAny("erase_output_and_error_on_restart", "checkpoint_exit_code")) {
      // The command of this name takes no expression, and "false" would keep an earlier job's log.
      commands.addDefault("+EraseOutputAndErrorOnRestart", "NumJobStarts == 0");
    }
    warnOfLostLogs();
    if (transfer == FileTransfer.NEVER
        || context.natives().hasAny("when_to_transfer_output", "checkpoint_exit_code")) {
      return;
    }
    boolean hasOutputs =
        ScratchCommands.hasOutputs(context) || context.natives().hasAny("transfer_output_files");
    boolean endsOnFailure =
        ScratchCommands.hasOutputs(context)
            && !context.natives().hasAny("on_exit_remove", "retry_until");
    // A stopped job is held for its missing outputs unless it counts as failed. A wrapper sees to
    // that.
    boolean failsWhenStopped = endsOnFailure && wrapped && job.script().isEmpty();
    if (mayBeStopped
        && !context.pool().spool()
        && (failsWhenStopped || !hasOutputs)
        && canTransferWhenStopped(transfer)) {
      transferWhenStopped(transfer);
    } else if (endsOnFailure) {
      commands.addDefault("when_to_transfer_output", "ON_SUCCESS");
    }
    if (endsOnFailure) {
      transferOnlyLogsOnFailure();
    }
  }

  /** The schedd, which makes a throttled array's tasks, refuses it beside IF_NEEDED in any form. */
  private boolean canTransferWhenStopped(FileTransfer transfer) {
    boolean throttled =
        Jobs.array(job).filter(array -> array.throttle().isPresent()).isPresent()
            || context.natives().hasAny("max_materialize", "max_idle");
    if (transfer == FileTransfer.ALWAYS || !throttled) {
      return true;
    }
    if (hasTimeLimit(job) && context.expectsTransfer()) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              "array",
              "where HTCondor moves its files, a task of a throttled array that runs out of time"
                  + " leaves no log",
              "set condor.transfer to always");
    }
    return false;
  }

  private void transferWhenStopped(FileTransfer transfer) {
    if (transfer == FileTransfer.ALWAYS) {
      commands.addDefault("when_to_transfer_output", "ON_EXIT_OR_EVICT");
    } else {
      // Beside IF_NEEDED, condor_submit refuses the command for the sake of spooled files.
      if (Jobs.array(job).isPresent() || context.natives().hasAny("queue")) {
        // Without this, it would read the attribute back for the second task, and refuse that.
        commands.addDefault("when_to_transfer_output", "ON_EXIT");
      }
      commands.addDefault("+WhenToTransferOutput", "\"ON_EXIT_OR_EVICT\"");
    }
    // The files go to their own places, and not to the spool, which goes with the job. But only
    // from the spool does a checkpoint reach the next node.
    if (job.checkpoint().isEmpty()) {
      commands.addDefault("+SpoolOnEvict", false);
    }
  }

  /**
   * A job that fails before it has made its files would be held, instead of ending or being
   * retried.
   */
  private void transferOnlyLogsOnFailure() {
    commands.addDefault("success_exit_code", 0);
    if (CheckpointCommands.schedulerRetries(job) == 0) {
      // success_exit_code turns retries on.
      commands.addDefault("max_retries", 0);
    }
    // Without this attribute, HTCondor 23.9 drops the logs of a job that has failed.
    commands.addDefault("+FailureFiles", ScratchCommands.failureFiles(context));
  }

  private void warnOfLostLogs() {
    if (EarlierLogs.areAtRisk(context) && !EarlierLogs.areCarried(context)) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              job.retries() > 0 ? "retries" : "condor.releaseWhen",
              "where HTCondor moves this job's files, each attempt's log replaces the one before",
              "set condor.streamLogs, and give stdout and stderr a file each");
    }
  }
}
