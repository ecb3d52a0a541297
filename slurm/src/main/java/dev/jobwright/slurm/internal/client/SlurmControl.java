package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.client.JobControl;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Asks about, cancels and finds the logs of jobs that Slurm has queued. */
public final class SlurmControl implements JobControl {
  private final SlurmCommands commands;
  private final StatusQuery query;

  public SlurmControl(Transport host) {
    this.commands = new SlurmCommands(host);
    this.query = new StatusQuery(commands);
  }

  @Override
  public String handle(JobId id) {
    return SlurmId.of(id).with("").toJobId().value();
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
  public void cancel(Collection<JobId> ids) {
    SlurmCommands.inBatches(
        ids.stream().map(SlurmId::of).toList(),
        (cluster, batch) -> {
          List<String> arguments = new ArrayList<>(List.of("--quiet"));
          batch.forEach(id -> arguments.addAll(id.arguments()));
          commands.run("scancel", cluster, arguments).orThrow();
        });
  }

  @Override
  public List<LogFile> logs(JobId id) {
    List<LogFile> logs = new ArrayList<>();
    for (boolean errors : List.of(false, true)) {
      LogPaths.of(commands, SlurmId.of(id), errors)
          .forEach(path -> logs.add(new LogFile(OptionalInt.empty(), path, errors, false)));
    }
    return logs;
  }
}
