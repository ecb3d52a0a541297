package dev.jobwright.core.internal.host;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Locale;

/** Logs each command that is run on a host. The logger's name and level are API. */
public final class CommandLog {
  public static final String NAME = "dev.jobwright.commands";

  private static final Logger LOG = System.getLogger(NAME);
  private static final int LONGEST_COMMAND = 300;

  private CommandLog() {}

  /** A negative status stands for no answer. */
  public static void ran(Transport host, String command, Duration time, int status) {
    LOG.log(
        Level.DEBUG,
        () ->
            String.format(
                Locale.ROOT,
                "on %s, %d ms, %s: %s",
                host,
                time.toMillis(),
                status < 0 ? "no answer" : "status " + status,
                command.length() > LONGEST_COMMAND
                    ? command.substring(0, LONGEST_COMMAND) + "..."
                    : command));
  }
}
