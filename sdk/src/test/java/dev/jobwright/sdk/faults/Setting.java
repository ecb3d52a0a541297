package dev.jobwright.sdk.faults;

import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.testsupport.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A scheduler, the way to it, and the commands on that way that can go wrong. */
enum Setting {
  SLURM("slurm", 24, "sbatch", "scontrol", "squeue", "sacct"),
  SLURM_OVER_SSH("slurm", 7, "ssh"),
  CONDOR("condor", 5, "condor_submit_dag", "condor_q", "condor_history"),
  CONDOR_OVER_SSH("condor", 5, "ssh");

  final String scheduler;

  /**
   * How many calls of those commands make the whole submission and the first rounds of the wait.
   */
  final int calls;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> commands;

  Setting(String scheduler, int calls, String... commands) {
    this.scheduler = scheduler;
    this.calls = calls;
    this.commands = List.of(commands);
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
    Transport host = commands.contains("ssh") ? direct.overSsh("head", List.of()) : direct;
    return Services.schedulers().stream()
        .filter(provider -> provider.id().equals(scheduler))
        .findFirst()
        .orElseThrow()
        .connect(Site.unknown(), Templates.standard(), host);
  }
}
