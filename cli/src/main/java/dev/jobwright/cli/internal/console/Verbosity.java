package dev.jobwright.cli.internal.console;

import dev.jobwright.core.internal.host.CommandLog;
import java.io.PrintWriter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Prints the log of commands for {@code --verbose}, until it is closed. */
public final class Verbosity extends Handler {
  /** The logging framework holds a logger only weakly, and would forget its level. */
  private final Logger commands = Logger.getLogger(CommandLog.NAME);

  private final PrintWriter err;

  public Verbosity(PrintWriter err) {
    this.err = err;
    commands.setLevel(Level.FINE);
    commands.addHandler(this);
  }

  @Override
  public void publish(LogRecord record) {
    err.println("+ " + record.getMessage());
  }

  @Override
  public void flush() {
    err.flush();
  }

  @Override
  public void close() {
    commands.removeHandler(this);
  }
}
