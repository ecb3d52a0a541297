package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.query.Listing;
import dev.jobwright.slurm.internal.query.Row;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds and releases jobs. Slurm would also take a running job, and keep it back when it is
 * requeued, and a release resets the priority of a job that was not held. So the queue is asked
 * first.
 */
record Holds(SlurmCommands commands) {
  private static final Listing.Columns COLUMNS = new Listing.Columns("|", List.of("PriorityLong"));

  private static final Pattern NOTHING_TO_DO =
      Pattern.compile("Job has already finished|Invalid job id specified|no longer pending");

  private static final int MOST_ARGUMENTS = 500;

  /** Unlike {@code hold}, {@code uhold} leaves the release to the owner, whoever calls it. */
  void hold(Collection<SlurmId> ids) {
    apply("uhold", ids, row -> row.state().equals("PENDING") && !isHeld(row));
  }

  /** A job that started just as it was held has no priority either. */
  void release(Collection<SlurmId> ids) {
    apply("release", ids, row -> !row.hasEnded() && isHeld(row));
  }

  private void apply(String verb, Collection<SlurmId> ids, Predicate<Row> isWanted) {
    SlurmId.byCluster(ids)
        .forEach(
            (cluster, some) -> {
              List<String> arguments = new ArrayList<>();
              for (List<SlurmId> batch : Copies.inBatches(some, SlurmCommands.MOST_IDS)) {
                arguments.addAll(choose(cluster, batch, isWanted));
              }
              Copies.inBatches(arguments, MOST_ARGUMENTS).forEach(all -> run(verb, cluster, all));
            });
  }

  private List<String> choose(String cluster, List<SlurmId> ids, Predicate<Row> isWanted) {
    Set<String> numbers = ids.stream().map(SlurmId::number).collect(Collectors.toSet());
    Listing queue = commands.queued(cluster, numbers, COLUMNS);
    if (queue.doubt().isPresent()) {
      throw new SchedulerException(queue.doubt().get());
    }
    Map<String, Set<String>> chosen = new TreeMap<>();
    for (SlurmId id : ids) {
      Set<String> parts = Set.copyOf(id.parts());
      queue.of(id.number()).stream()
          .filter(row -> id.part().isEmpty() || parts.contains(row.key()))
          .filter(isWanted)
          .forEach(
              row -> chosen.computeIfAbsent(row.number(), n -> new HashSet<>()).add(row.part()));
    }
    List<String> arguments = new ArrayList<>();
    chosen.forEach((number, parts) -> arguments.addAll(arguments(number, parts, queue.of(number))));
    return arguments;
  }

  private static List<String> arguments(String number, Set<String> parts, List<Row> listed) {
    if (!parts.stream().allMatch(part -> part.startsWith("_"))) {
      return parts.stream().sorted().map(part -> number + part).toList();
    }
    // The controller keeps waiting tasks in one record, unless they are named one by one.
    if (parts.size() > 1 && parts.size() == listed.size()) {
      return List.of(number);
    }
    List<Integer> indices =
        parts.stream().map(part -> Integer.valueOf(part.substring(1))).sorted().toList();
    return Copies.inBatches(indices, MOST_ARGUMENTS).stream()
        .map(some -> some.stream().map(String::valueOf).collect(Collectors.joining(",")))
        .map(some -> number + "_[" + some + "]")
        .toList();
  }

  private void run(String verb, String cluster, List<String> ids) {
    Reply reply = commands.run("scontrol", cluster, Copies.plusAll(List.of(verb), ids));
    List<String> errors =
        reply.err().lines().filter(line -> !NOTHING_TO_DO.matcher(line).find()).toList();
    if (!reply.succeeded() && (reply.status() != 1 || !errors.isEmpty() || reply.err().isBlank())) {
      throw SlurmCommands.failure(
          new Reply(reply.command(), reply.status(), reply.out(), String.join("\n", errors)));
    }
  }

  private static boolean isHeld(Row row) {
    return row.details().get(0).strip().equals("0");
  }
}
