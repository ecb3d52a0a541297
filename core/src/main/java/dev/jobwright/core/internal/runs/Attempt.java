package dev.jobwright.core.internal.runs;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.CommandLog;
import dev.jobwright.core.internal.host.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One call of queue_steps.sh, which queues some steps in turn until one fails. */
final class Attempt {
  private static final Pattern QUEUED =
      Pattern.compile("queued (\\d{1,9}) (" + RunRecord.HANDLE + ")");
  private static final Pattern FAILED = Pattern.compile("failed (\\d{1,9}) (\\d{1,3})");

  private final RunFolders folders;
  private final String folder;
  private final Map<Integer, String> commands;
  private final BiConsumer<Integer, String> queued;

  private long stepStart = System.nanoTime();
  private int failedStatus;

  /**
   * Prepares one.
   *
   * @param commands by step, in order
   * @param queued gets each step's handle as it comes, on another thread
   */
  Attempt(
      RunFolders folders,
      String folder,
      Map<Integer, String> commands,
      BiConsumer<Integer, String> queued) {
    this.folders = folders;
    this.folder = folder;
    this.commands = commands;
    this.queued = queued;
  }

  /** The reply has the status of the step that failed, if one did. */
  Reply run(int number, List<JobSpec> jobs) {
    List<String> fields = new ArrayList<>();
    commands.forEach((step, command) -> fields.addAll(List.of(step.toString(), command)));
    Reply reply = folders.queue(folder, number, jobs, fields, this::read);
    return failedStatus == 0 || reply.isLost()
        ? reply
        : new Reply(reply.command(), failedStatus, reply.out(), reply.err());
  }

  /** Whether a step's own command has failed, and not the attempt around it. */
  boolean hasFailedStep() {
    return failedStatus != 0;
  }

  private void read(String line) {
    Matcher success = QUEUED.matcher(line);
    Matcher failure = FAILED.matcher(line);
    if (success.matches() && commands.containsKey(Integer.valueOf(success.group(1)))) {
      log(success.group(1), 0);
      queued.accept(Integer.valueOf(success.group(1)), success.group(2));
    } else if (failure.matches()) {
      failedStatus = Integer.parseInt(failure.group(2));
      log(failure.group(1), failedStatus);
    }
  }

  private void log(String step, int status) {
    long now = System.nanoTime();
    String command = commands.getOrDefault(Integer.valueOf(step), "");
    CommandLog.ran(folders.host(), command, Duration.ofNanos(now - stepStart), status);
    stepStart = now;
  }
}
