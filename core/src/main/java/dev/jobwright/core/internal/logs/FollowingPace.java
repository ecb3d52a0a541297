package dev.jobwright.core.internal.logs;

import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.run.Scheduler;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The pauses between readings of logs. They grow as in a wait, but stay short while text comes. */
public final class FollowingPace {
  /** A scheduler that is not ours may be a test double, or a cluster. */
  private static final Pauses UNKNOWN = new Pauses(Duration.ofMillis(50), Pauses.CLUSTER.longest());

  /** Each reading asks the scheduler too, so even a busy log is not read at the shortest pause. */
  private static final int BUSY_FACTOR = 5;

  private final Pauses pauses;
  private Duration pause;

  public FollowingPace(Scheduler scheduler) {
    this.pauses =
        scheduler instanceof Client client
            ? client.host().pauses().orElse(client.control().pauses())
            : UNKNOWN;
    this.pause = pauses.shortest();
  }

  /** The pause after a reading that brought text, or did not. */
  public Duration next(boolean hadText) {
    Duration now =
        hadText
            ? Collections.min(List.of(pause, pauses.shortest().multipliedBy(BUSY_FACTOR)))
            : pause;
    pause = pauses.after(now);
    return now;
  }
}
