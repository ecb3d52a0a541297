package dev.jobwright.core.run;

import dev.jobwright.core.internal.host.Transport;
import java.time.Duration;
import java.util.List;

/**
 * Where a scheduler's commands run: on this machine, or on one that the user's own {@code ssh}
 * reaches. It needs bash. Immutable and thread-safe.
 *
 * <pre>{@code
 * SlurmScheduler.create().via(Host.ssh("login").in("runs/today"))
 * }</pre>
 */
public sealed interface Host permits Transport {
  /** This machine, in the current directory, with this process's environment. */
  static Host local() {
    return Transport.here();
  }

  /**
   * Another machine, in the home directory, with the environment of a login shell. The user's ssh
   * configuration applies, with its jump hosts, keys and shared connections.
   *
   * @param destination what {@code ssh} takes: a host, {@code user@host} or an alias
   * @param options further arguments of {@code ssh}, such as {@code "-p", "2222"}
   */
  static Host ssh(String destination, String... options) {
    return Transport.here().overSsh(destination, List.of(options));
  }

  /** The same host, submitting from this directory there. It is made at the first submission. */
  Host in(String directory);

  /**
   * The same host, killing any single command that takes longer than this. The default is two
   * minutes.
   */
  Host withTimeout(Duration timeout);

  /**
   * The same host, with these pauses between the status queries of a wait. The pause starts at the
   * shortest and grows. By default it goes from 1 s to 30 s, and for jobs that run on this machine
   * from 50 ms to 2 s.
   */
  default Host withPolling(Duration shortestPause, Duration longestPause) {
    return Transport.of(this).withPolling(shortestPause, longestPause);
  }
}
