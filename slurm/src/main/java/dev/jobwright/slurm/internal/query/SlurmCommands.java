package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.Listing.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs Slurm's commands, without the environment variables that would change their output. */
public record SlurmCommands(Transport host) {
  /** The ids go into one argument, which Linux limits to 128 KiB. */
  public static final int MOST_IDS = 10_000;

  /** For each job that it gets, squeue goes through the whole list of ids. */
  private static final int MOST_FILTERED = 1000;

  public static final String CLEAN =
      ResourceFiles.of(file -> SlurmCommands.class.getResourceAsStream(file))
          .shell("clean-environment.sh");

  private static final Pattern PERMANENT =
      Pattern.compile(
          "No cluster .* known by database|unrecognized option|invalid option|Invalid job id:"
              + "|Invalid job format|Invalid field requested|Access/permission denied"
              + "|Invalid user");

  private static final Pattern REVOKED = Pattern.compile("\\d\\WREVOKED\\W\\d");
  private static final Pattern BACKLOG = Pattern.compile("DBD Agent queue size: *[1-9]");

  public Reply run(String program, String cluster, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(program));
    if (!cluster.isEmpty()) {
      command.add("--clusters=" + cluster);
    }
    command.addAll(arguments);
    return host.run(Call.ofProgram(CLEAN, command));
  }

  /** A heading, and a line for each of the user's jobs that the controller still knows. */
  public String ownJobs(String cluster, String format) {
    return checked(squeue(cluster, List.of("--me"), format)).out();
  }

  private Reply squeue(String cluster, List<String> options, String format) {
    List<String> all = List.of("--all", "--array", "--states=all", "--Format=" + format);
    Reply reply = run("squeue", cluster, Copies.plusAll(options, all));
    if (reply.succeeded() || !reply.err().matches("(?s).*unrecognized option .--me\\b.*")) {
      return reply;
    }
    // Before 20.02.
    String user = "--user=" + host.exec("id", "-u").orThrow().strip();
    List<String> older = options.stream().map(one -> one.equals("--me") ? user : one).toList();
    return run("squeue", cluster, Copies.plusAll(older, all));
  }

  /**
   * What the controller has of these jobs, whoever owns them. Unless there is only one, squeue
   * fetches the whole cluster's queue for that.
   */
  public Listing queued(String cluster, Collection<String> numbers, Columns columns) {
    return queue(cluster, List.of(jobs(numbers)), columns);
  }

  /** What it has of those among these jobs that are the user's own. It may list others too. */
  public Listing ownQueued(String cluster, Collection<String> numbers, Columns columns) {
    return queue(
        cluster,
        numbers.size() > MOST_FILTERED ? List.of("--me") : List.of("--me", jobs(numbers)),
        columns);
  }

  private Listing queue(String cluster, List<String> selection, Columns columns) {
    Function<List<String>, Reply> ask = options -> squeue(cluster, options, columns.forSqueue());
    Reply reply = acrossFederation(cluster, selection, ask);
    return knowsNoSuchJob(reply) ? Listing.NO_JOBS : Listing.of(checked(reply), columns);
  }

  /** What accounting has of at most {@link #MOST_IDS} jobs; empty if the cluster keeps none. */
  public Optional<Listing> recorded(
      String cluster, Collection<String> numbers, Columns columns, String... options) {
    List<String> arguments =
        Copies.plusAll(
            List.of(
                "--parsable",
                "--delimiter=" + columns.separator(),
                jobs(numbers),
                "--format=" + columns.forSacct()),
            List.of(options));
    Reply reply = acrossFederation(cluster, arguments, all -> run("sacct", cluster, all));
    return reply.isNotFound() || reply.err().contains("accounting storage is disabled")
        ? Optional.empty()
        : Optional.of(Listing.of(checked(reply), columns));
  }

  /** Whether the controller says that it has records that accounting has not taken yet. */
  public boolean accountingIsBehind(String cluster) {
    Reply reply = run("sdiag", cluster, List.of());
    return reply.isLost() || BACKLOG.matcher(reply.out()).find();
  }

  public static SchedulerException failure(Reply reply) {
    return reply.isLost() || reply.isPermanentFailure()
        ? reply.failure()
        : failure(reply.complaint());
  }

  public static SchedulerException failure(String complaint) {
    return PERMANENT.matcher(complaint).find()
        ? SchedulerException.permanent(complaint)
        : new SchedulerException(complaint);
  }

  /** A revoked job went to another cluster of a federation. Naming a cluster rules those out. */
  private static Reply acrossFederation(
      String cluster, List<String> options, Function<List<String>, Reply> ask) {
    Reply reply = ask.apply(options);
    return cluster.isEmpty() && REVOKED.matcher(reply.out()).find()
        ? ask.apply(Copies.plus(options, "--federation"))
        : reply;
  }

  private static Reply checked(Reply reply) {
    if (!reply.succeeded()) {
      throw failure(reply);
    }
    return reply;
  }

  /** Asked about a single job that it does not know, squeue fails instead of listing none. */
  private static boolean knowsNoSuchJob(Reply reply) {
    return reply.status() == 1 && reply.err().contains("Invalid job id specified");
  }

  private static String jobs(Collection<String> numbers) {
    return "--jobs=" + String.join(",", numbers);
  }
}
