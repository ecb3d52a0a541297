package dev.jobwright.core.internal.usage;

import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.logs.LogReader;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Java steps that died of a full heap. The heap is fitted to the request, so such a step
 * runs out of memory before the scheduler would kill it, and only its log tells.
 */
final class FullHeaps {
  /** What the JVM prints when the error ends the main thread, also from a worker's exception. */
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?:Exception in thread \"main\"|Caused by:) java\\.lang\\.OutOfMemoryError: (?:Java heap"
              + " space|GC overhead limit exceeded)");

  private final Client client;
  private final JobStatus job;

  /** The ids whose logs have the message, once they have been read. */
  private @Nullable Set<JobId> full;

  FullHeaps(Client client, JobStatus job) {
    this.client = client;
    this.job = job;
  }

  /** The measurement of the job or of one of its tasks, with the cause if it was a full heap. */
  Measurement explain(JobStatus task, Measurement measured) {
    boolean mayBeFull =
        task.state() == JobState.FAILED
            && measured.usage().cause().isEmpty()
            && (measured.heap() == JavaHeap.WHOLE || measured.heap() == JavaHeap.DIVIDED);
    return mayBeFull && full().contains(task.id()) ? measured.with(FailureCause.MEMORY) : measured;
  }

  private Set<JobId> full() {
    if (full == null) {
      List<LogFile> logs =
          client.logs(job.id()).stream().filter(log -> failedWriter(log).isPresent()).toList();
      full =
          new LogReader(client.host())
              .read(logs).stream()
                  .filter(log -> MESSAGE.matcher(log.latin1()).find())
                  .flatMap(log -> failedWriter(log.file()).stream())
                  .collect(Collectors.toSet());
    }
    return full;
  }

  /** A log that the tasks of an array share tells nothing of any one. */
  private Optional<JobId> failedWriter(LogFile log) {
    Optional<JobStatus> writer =
        job.tasks().isEmpty()
            ? Optional.of(job)
            : log.task().stream().mapToObj(job.tasks()::get).filter(Objects::nonNull).findFirst();
    return writer.filter(task -> task.state() == JobState.FAILED).map(JobStatus::id);
  }
}
