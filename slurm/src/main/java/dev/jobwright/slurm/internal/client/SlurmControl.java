package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.JobNumbers;
import dev.jobwright.core.internal.client.Listings;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.runs.RunIndex;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.slurm.internal.query.Origins;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Asks about, cancels and finds the logs of jobs that Slurm has queued. */
public final class SlurmControl implements JobControl {
  private final SlurmCommands commands;
  private final StatusQuery query;
  private final LogQuery logs;
  private final SlurmNumbers numbers;

  /** The single tasks that this client has cancelled. It expects them to vanish. */
  private final Set<SlurmId> cancelledTasks = ConcurrentHashMap.newKeySet();

  /** A control that also knows the ids of arrays that were queued in parts. */
  public static JobControl of(Transport host) {
    SlurmCommands commands = new SlurmCommands(host);
    RunIndex index = new RunIndex(host, SlurmId.SCHEDULER);
    SlurmControl slurm = new SlurmControl(commands, new Origins(index));
    return new SplitArrays(
        slurm, new RecordedSplits(commands, index), new SplitLogs(slurm.logs), commands);
  }

  private SlurmControl(SlurmCommands commands, Origins origins) {
    this.commands = commands;
    this.query = new StatusQuery(commands, origins);
    this.logs = new LogQuery(commands, origins);
    this.numbers = new SlurmNumbers(commands, origins);
  }

  @Override
  public String handle(JobId id) {
    return SlurmId.of(id).handle();
  }

  @Override
  public Map<JobId, JobNumbers> numbers(JobId job, int position, Collection<JobId> tasks) {
    return numbers.of(job, tasks);
  }

  @Override
  public String queueName() {
    return SlurmId.SCHEDULER;
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    return query.of(ids);
  }

  @Override
  public boolean restsOnAbsence(JobStatus status) {
    return status.state() == JobState.LOST
        || (status.reason().equals(Optional.of(Evidence.NO_SUCH_TASK))
            && !cancelledTasks.contains(SlurmId.of(status.id())))
        || status.reason().filter(why -> why.endsWith(Evidence.NOT_REQUEUED)).isPresent();
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    List<SlurmId> parsed = ids.stream().map(SlurmId::of).toList();
    Cancellation.of(commands, parsed);
    parsed.stream()
        .filter(id -> id.part().startsWith("_"))
        .forEach(id -> id.parts().forEach(task -> cancelledTasks.add(id.with(task))));
  }

  @Override
  public List<LogFile> logs(JobId id) {
    return logs.of(SlurmId.of(id));
  }

  @Override
  public void hold(Collection<JobId> ids) {
    new Holds(commands).hold(ids.stream().map(SlurmId::of).toList());
  }

  @Override
  public void release(Collection<JobId> ids) {
    new Holds(commands).release(ids.stream().map(SlurmId::of).toList());
  }

  @Override
  public List<ListedJob> list() {
    return Listings.unfinished(this, new OwnJobs(commands).names());
  }

  @Override
  public String followingFunctions(JobId id) {
    return LogGrowth.functions(List.of(SlurmId.of(id)));
  }
}
