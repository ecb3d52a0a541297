package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.batch.BatchCommands;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.slurm.internal.render.Request;
import dev.jobwright.slurm.internal.render.SlurmDialect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's commands on one host, as the batch client needs them. */
public final class SlurmControl implements BatchCommands<Request> {
  /** What sbatch says when it could not get an answer from the controller. */
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)Unable to contact|timed out|Zero Bytes|Could not establish a"
              + " configuration|authentication error");

  /** What sbatch says when the controller may have taken the job without answering. */
  private static final Pattern NO_ANSWER =
      Pattern.compile(
          "(?i)timed out|Zero Bytes|Connection reset|receive failure|Unexpected message|Broken"
              + " pipe|\\(shutdown failure\\)");

  /** A job's number, cluster and script. */
  private static final Pattern LISTED = Pattern.compile("(\\d+)[^|]*\\|([^|]*)\\|(.*)");

  private final SlurmCommands commands;
  private final StatusQuery query;

  public SlurmControl(Transport host) {
    this.commands = new SlurmCommands(host);
    this.query = new StatusQuery(commands);
  }

  @Override
  public JobId id(String reply, Request request) {
    List<String> parts = List.of(reply.split(";", 2));
    return SlurmId.submitted(parts.get(0), parts.size() > 1 ? parts.get(1) : "", request.job());
  }

  @Override
  public boolean mayHaveQueued(String errors) {
    return NO_ANSWER.matcher(errors).find();
  }

  @Override
  public boolean wasUnreachable(String errors) {
    return UNREACHABLE.matcher(errors).find();
  }

  @Override
  public void find(Map<String, Request> scripts, BiConsumer<String, String> found) {
    for (String clusters : scripts.values().stream().map(Request::clusters).distinct().toList()) {
      for (String line :
          commands.squeue(clusters, "--me", "JobArrayID:|,Cluster:|,Command:").lines().toList()) {
        Matcher job = LISTED.matcher(line);
        if (job.matches()) {
          String reply = job.group(1) + (clusters.isEmpty() ? "" : ";" + job.group(2));
          scripts.forEach(
              (path, request) -> {
                if (job.group(3).strip().endsWith(path) && request.clusters().equals(clusters)) {
                  found.accept(path, reply);
                }
              });
        }
      }
    }
  }

  @Override
  public String listCommand() {
    return "squeue --me --states=all --format='%i %o'";
  }

  @Override
  public String testCommand(Request request) {
    return SlurmDialect.INSTANCE.testCommand(request);
  }

  @Override
  public String testName() {
    return "sbatch --test-only";
  }

  @Override
  public void checkId(JobId id) {
    SlurmId.of(id);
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
  public List<String> logPaths(JobId id, boolean errors) {
    return LogPaths.of(commands, SlurmId.of(id), errors);
  }
}
