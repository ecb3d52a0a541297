package dev.jobwright.sdk.faults;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.testsupport.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A scheduler, the way to it, and the commands on that way that can go wrong. */
enum Setting {
  SLURM("slurm", Map.of("sbatch", 20, "scontrol", 1, "squeue", 3, "sacct", 2)),
  SLURM_OVER_SSH("slurm", Map.of("ssh", 7)),
  CONDOR(
      "condor",
      Map.of("condor_config_val", 2, "condor_submit_dag", 1, "condor_q", 2, "condor_history", 3)),
  CONDOR_OVER_SSH("condor", Map.of("ssh", 6));

  final String scheduler;

  /** How often each command is called in the whole submission and the first rounds of the wait. */
  @SuppressWarnings("ImmutableEnumChecker") // It is never changed.
  final Map<String, Integer> calls;

  Setting(String scheduler, Map<String, Integer> calls) {
    this.scheduler = scheduler;
    this.calls = new TreeMap<>(calls);
  }

  /** A client that submits from this directory, and finds the commands in its "bin" first. */
  ClusterClient client(Path directory) {
    Transport direct =
        Transport.here()
            .through(
                List.of(
                    Project.root().resolve("testbed/testbed").toString(),
                    "run",
                    "env",
                    "PATH=" + directory.resolve("bin") + ":/usr/bin:/bin"))
            .in(directory.toString())
            .withTimeout(Duration.ofSeconds(20))
            .withPolling(Duration.ofSeconds(2), Duration.ofSeconds(5));
    Transport host = calls.containsKey("ssh") ? direct.overSsh("head", List.of()) : direct;
    return Services.schedulers().stream()
        .filter(provider -> provider.id().equals(scheduler))
        .findFirst()
        .orElseThrow()
        .connect(Site.unknown(), Templates.standard(), host);
  }
}
