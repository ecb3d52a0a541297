package dev.jobwright.cli.internal.console;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C, SIGTERM and SIGHUP into an interrupt of the thread that makes this object, and
 * keeps the JVM alive until that thread closes it. So a command can still say what it leaves
 * behind.
 */
public final class Signals implements AutoCloseable {
  private static final Duration LAST_WORDS = Duration.ofSeconds(30);
  private static final Duration DELIVERY = Duration.ofMillis(500);

  private final Thread command = Thread.currentThread();
  private final Thread hook = new Thread(this::interruptCommand);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean hangUp;

  /** Until this is called, a signal ends the JVM at once. */
  public void catchFromNow() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Whether the signal only says that the terminal is gone. */
  public boolean wasHangUp() {
    return hangUp;
  }

  /**
   * Whether a signal has just come. Ctrl-C also hits a child that is being started, whose failure
   * the command may see before its own interrupt.
   */
  public boolean isArriving() {
    try {
      Thread.sleep(DELIVERY.toMillis());
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException ignored) {
      // The hook is running, and now ends.
    }
  }

  /** Java has no public API for signals, but names the thread that handles one after it. */
  public static boolean hasArrived(String signal) {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals(signal + " handler"));
  }

  private void interruptCommand() {
    hangUp = hasArrived("SIGHUP");
    command.interrupt();
    try {
      closed.await(LAST_WORDS.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
