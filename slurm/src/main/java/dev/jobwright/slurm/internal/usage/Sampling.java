package dev.jobwright.slurm.internal.usage;

import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.slurm.internal.query.ScontrolRecord;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a cluster measures its jobs.
 *
 * @param interval the time between two samples of a task
 * @param killsOverMemory whether Slurm itself kills a step whose sample is above its request
 * @param hasCgroups whether a job's processes are those in its cgroup, and not its descendants
 */
record Sampling(Duration interval, boolean killsOverMemory, boolean hasCgroups) {
  private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(30);
  private static final Pattern INTERVAL = Pattern.compile("(?:^|task=)(\\d{1,5})");

  /** Slurm's defaults stand in if the controller does not tell. */
  static Sampling of(SlurmCommands commands, String cluster) {
    Reply reply = commands.run("scontrol", cluster, List.of("show", "config"));
    if (reply.isLost()) {
      throw reply.failure();
    }
    ScontrolRecord config = ScontrolRecord.config(reply.out());
    Matcher seconds = INTERVAL.matcher(config.text("JobAcctGatherFrequency"));
    Duration interval =
        seconds.find() ? Duration.ofSeconds(Long.parseLong(seconds.group(1))) : DEFAULT_INTERVAL;
    return new Sampling(
        // With 0, Slurm takes no samples while a task runs.
        interval.isZero() ? Duration.ofDays(Integer.MAX_VALUE) : interval,
        config.text("JobAcctGatherParams").toLowerCase(Locale.ROOT).contains("overmemorykill"),
        config.text("JobAcctGatherType").endsWith("cgroup"));
  }

  /** The engines whose containers are not measured. */
  List<Engine> unseenEngines() {
    return hasCgroups
        ? List.of(Engine.DOCKER)
        : List.of(Engine.DOCKER, Engine.PODMAN, Engine.PODMAN_HPC);
  }
}
