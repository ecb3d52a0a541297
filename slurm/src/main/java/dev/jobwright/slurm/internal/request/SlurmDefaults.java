package dev.jobwright.slurm.internal.request;

import static java.util.Map.entry;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Merges the Slurm options of a site's defaults into a job's. */
final class SlurmDefaults {
  /** The key that native options stand for, or contradict, by a pattern of their long names. */
  private static final Map<String, String> NATIVE =
      Map.ofEntries(
          entry("queue", "partition"),
          entry("account", "account"),
          entry("qos", "qos"),
          entry("workdir", "chdir"),
          entry("stdout", "output"),
          entry("stderr", "error"),
          entry("inheritEnv", "export"),
          entry("gpus", "gpus(-per-.*)?"),
          entry("resources.nodes", "nodes"),
          entry("resources.tasks", "ntasks"),
          entry("resources.tasksPerNode", "ntasks-per-node"),
          entry("resources.cpusPerTask", "cpus-per-(task|gpu)"),
          entry("resources.memory", "mem(-per-[cg]pu)?"),
          entry("resources.disk", "tmp"),
          entry("resources.time", "time"),
          entry("resources.exclusive", "exclusive|oversubscribe"),
          entry("slurm.gres", "gres"),
          entry("slurm.constraint", "constraint"),
          entry("slurm.reservation", "reservation"),
          entry("slurm.clusters", "clusters"),
          entry("slurm.hint", "hint"),
          entry("slurm.tasksPerCore", "ntasks-per-core"),
          entry("slurm.mailOn", "mail-type"),
          entry("slurm.mailTo", "mail-user"),
          entry("slurm.requeue", "(no-)?requeue"),
          entry("slurm.loginEnv", "get-user-env"),
          entry("slurm.exportOnly", "export"),
          entry("slurm.waitAllNodes", "wait-all-nodes"),
          entry("slurm.dependency", "dependency"),
          entry("slurm.signal", "signal"));

  private SlurmDefaults() {}

  /** The job's options with the defaults; empty if they stay as they are. */
  static Optional<SlurmOptions> merge(JobSpec job, JobSpec defaults, DefaultsMerge merge) {
    SlurmOptions own = job.extension(SlurmOptions.class).orElse(SlurmOptions.none());
    own.options().forEach(option -> close(option, merge));
    // Each pair is written as one option of sbatch, so the job's choice displaces the other.
    if (job.inheritEnv().isPresent()) {
      merge.close("slurm.exportOnly");
    }
    if (!own.exportOnly().isEmpty()) {
      merge.close("inheritEnv");
    }
    if (job.checkpoint().isPresent()) {
      merge.close("slurm.signal");
    }
    if (own.signal().isPresent()) {
      merge.close("checkpoint");
    }
    return defaults
        .extension(SlurmOptions.class)
        .map(given -> merge(own, given, merge))
        .filter(merged -> !merged.equals(own));
  }

  private static SlurmOptions merge(SlurmOptions own, SlurmOptions given, DefaultsMerge merge) {
    SlurmOptions.Builder all = own.toBuilder();
    merge.value("slurm.gpuSpelling", own.gpuSpelling(), given.gpuSpelling(), all::gpuSpelling);
    merge.list("slurm.gres", own.gres(), given.gres(), all::gres);
    merge.value("slurm.constraint", own.constraint(), given.constraint(), all::constraint);
    merge.value("slurm.reservation", own.reservation(), given.reservation(), all::reservation);
    merge.list("slurm.clusters", own.clusters(), given.clusters(), all::cluster);
    merge.value("slurm.hint", own.hint(), given.hint(), all::hint);
    merge.count("slurm.tasksPerCore", own.tasksPerCore(), given.tasksPerCore(), all::tasksPerCore);
    merge.list("slurm.mailOn", own.mailOn(), given.mailOn(), all::mailOn);
    merge.value("slurm.mailTo", own.mailTo(), given.mailTo(), all::mailTo);
    merge.value("slurm.requeue", own.requeue(), given.requeue(), all::requeue);
    merge.flag("slurm.loginEnv", own.loginEnv(), given.loginEnv(), all::loginEnv);
    merge.list("slurm.exportOnly", own.exportOnly(), given.exportOnly(), all::exportOnly);
    merge.value("slurm.waitAllNodes", own.waitAllNodes(), given.waitAllNodes(), all::waitAllNodes);
    merge.value("slurm.dependency", own.dependency(), given.dependency(), all::dependency);
    merge.value("slurm.signal", own.signal(), given.signal(), all::signal);
    merge.list("slurm.components", own.components(), given.components(), all::component);
    List<String> named = own.options().stream().map(SlurmDefaults::longName).toList();
    for (NativeOption option : given.options()) {
      if (merge.takes("slurm.options." + option.name(), !named.contains(longName(option)))) {
        all.option(option);
      }
    }
    return all.build();
  }

  private static void close(NativeOption option, DefaultsMerge merge) {
    String name = longName(option);
    NATIVE.forEach(
        (key, names) -> {
          if (name.matches(names)) {
            merge.close(key);
          }
        });
    if (name.equals("gres")) {
      // Typed GPUs may be written as --gres too.
      merge.close("gpus");
    }
  }

  private static String longName(NativeOption option) {
    return OptionTable.find(option.name(), AllocationCommand.SBATCH)
        .map(OptionTable.Entry::name)
        .orElse(option.name());
  }
}
