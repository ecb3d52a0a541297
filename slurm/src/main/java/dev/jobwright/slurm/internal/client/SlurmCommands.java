package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Runs Slurm's commands, without the environment variables that would filter their output. */
record SlurmCommands(Transport host) {
  /** The ids go into one argument, which Linux limits to 128 KiB. */
  private static final int MOST_IDS = 10_000;

  private static final String CLEAN =
      ResourceFiles.of(SlurmCommands.class::getResourceAsStream).shell("clean-environment.sh");

  Reply run(String program, String cluster, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of(program));
    if (!cluster.isEmpty()) {
      command.add("--clusters=" + cluster);
    }
    command.addAll(arguments);
    return host.run(Call.ofProgram(CLEAN, command));
  }

  /** The lines of every job and task that the controller still knows, ended ones too. */
  String squeue(String cluster, String selection, String format) {
    Reply reply =
        run(
            "squeue",
            cluster,
            List.of(
                "--noheader", "--all", "--array", "--states=all", selection, "--Format=" + format));
    // Asked about a single job that it does not know, squeue fails instead of printing nothing.
    return reply.status() == 1 && reply.err().contains("Invalid job id specified")
        ? ""
        : reply.orThrow();
  }

  /** Accounting's lines for these jobs; empty if the cluster has no accounting. */
  Optional<String> sacct(String cluster, Collection<String> numbers, String... options) {
    Reply reply =
        run(
            "sacct",
            cluster,
            Copies.plusAll(
                List.of("--noheader", "--parsable2", "--jobs=" + String.join(",", numbers)),
                List.of(options)));
    return reply.isNotFound() || reply.err().contains("accounting storage is disabled")
        ? Optional.empty()
        : Optional.of(reply.orThrow());
  }

  /** Calls the action for each cluster, with as many of its ids as one command can take. */
  static void inBatches(Collection<SlurmId> ids, BiConsumer<String, List<SlurmId>> action) {
    ids.stream()
        .collect(Collectors.groupingBy(SlurmId::cluster, TreeMap::new, Collectors.toList()))
        .forEach(
            (cluster, all) ->
                Copies.inBatches(all, MOST_IDS).forEach(batch -> action.accept(cluster, batch)));
  }
}
