package dev.jobwright.cli.internal.console;

import java.util.concurrent.TimeUnit;

/**
 * Waits for a child that has this terminal, as a shell does. Ctrl-C reaches both processes, and is
 * left to the child. SIGTERM and SIGHUP are passed on.
 */
public final class Foreground {
  private static final long PAUSE_MILLIS = 100;

  private Foreground() {}

  /** The child's exit status. After a signal, the JVM ends with that status. */
  public static int await(Process child) {
    Thread hook = new Thread(() -> outlive(child));
    Runtime.getRuntime().addShutdownHook(hook);
    int status = child.onExit().join().exitValue();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ignored) {
      // The hook is running, and now ends the JVM.
    }
    return status;
  }

  private static void outlive(Process child) {
    try {
      while (child.isAlive() && !Signals.hasArrived("SIGTERM") && !Signals.hasArrived("SIGHUP")) {
        child.waitFor(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
      }
      child.destroy();
      Runtime.getRuntime().halt(child.waitFor());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
