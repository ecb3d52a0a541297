package dev.jobwright.core.internal.host;

import dev.jobwright.core.TimeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteException;
import org.apache.commons.exec.ExecuteResultHandler;
import org.apache.commons.exec.ExecuteStreamHandler;
import org.apache.commons.exec.ProcessDestroyer;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program through commons-exec. A timeout, an interrupt and the end of this JVM end
 * the program with all its descendants, which that library's own watchdog would leave running.
 */
final class Subprocess implements ProcessDestroyer, ExecuteResultHandler {
  /**
   * How long to read on after the program exits: a shared ssh connection may keep the pipes open.
   */
  static final Duration DRAIN = Duration.ofSeconds(5);

  /** How long a program that has given its whole answer may take to exit. */
  private static final Duration FAREWELL = Duration.ofSeconds(1);

  /**
   * How the program ended.
   *
   * @param status its exit status; negative if it has none
   * @param trouble why it did not run to its end; empty if it did
   */
  record Exit(int status, String trouble) {
    static final int STOPPED = -1;
    static final int NOT_STARTED = -2;
  }

  private volatile Duration timeout;
  private final boolean stopsItself;
  private final CompletableFuture<Exit> end = new CompletableFuture<>();
  private volatile long deadline;
  private @Nullable Process process;
  private boolean started;
  private boolean killed;

  /**
   * Prepares one.
   *
   * @param stopsItself whether its children come to a clean stop when it is gone, so that an
   *     interrupt or the end of this JVM need not kill them
   */
  Subprocess(Duration timeout, boolean stopsItself) {
    this.timeout = timeout;
    this.stopsItself = stopsItself;
  }

  Exit run(List<String> command, InputStream in, OutputStream out, OutputStream err) {
    PumpStreamHandler streams = new PumpStreamHandler(out, err, in);
    streams.setStopTimeout(DRAIN);
    return run(command, streams);
  }

  Exit run(List<String> command, ExecuteStreamHandler streams) {
    DefaultExecutor executor = DefaultExecutor.builder().setExecuteStreamHandler(streams).get();
    executor.setExitValues(null);
    executor.setProcessDestroyer(this);
    Thread hook = new Thread(this::abandon);
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(hook));
    try {
      restartTimeout();
      executor.execute(verbatim(command), this);
      return awaitExit();
    } catch (IOException | ExecutionException e) {
      return new Exit(Exit.STOPPED, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      abandon();
      Thread.currentThread().interrupt();
      return new Exit(Exit.STOPPED, "the waiting thread was interrupted");
    } finally {
      unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  void restartTimeout() {
    deadline = System.nanoTime() + timeout.toNanos();
  }

  /** Makes the timeout longer from now on, and starts it again. */
  synchronized void extendTimeout(Duration more) {
    timeout = timeout.plus(more);
    restartTimeout();
  }

  /**
   * Says that the answer is complete. ssh would stay for as long as anything that the login's
   * profile has started in the background. Its children are spared: a shared connection needs them.
   */
  void dismiss() {
    CompletableFuture.delayedExecutor(FAREWELL.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(this::killAlone);
  }

  private Exit awaitExit() throws InterruptedException, ExecutionException {
    for (long left = timeout.toNanos(); left > 0; left = deadline - System.nanoTime()) {
      try {
        return end.get(left, TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        // The deadline may have moved.
      }
    }
    kill();
    return new Exit(Exit.STOPPED, "it was ended after " + TimeLimit.of(timeout));
  }

  private static void unlessShuttingDown(Runnable hookChange) {
    try {
      hookChange.run();
    } catch (IllegalStateException ignored) {
      // The JVM is shutting down. A command that a hook runs, such as a cancellation, may finish.
    }
  }

  /** {@code addArgument} trims blanks even when told not to quote. */
  private static CommandLine verbatim(List<String> command) {
    return new CommandLine(command.get(0)) {
      @Override
      public String[] toStrings() {
        return command.toArray(String[]::new);
      }
    };
  }

  synchronized void abandon() {
    if (stopsItself && process != null) {
      killAlone();
    } else {
      kill();
    }
  }

  private synchronized void kill() {
    killed = true;
    if (process != null) {
      List<ProcessHandle> descendants = process.descendants().toList();
      killAlone();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private synchronized void killAlone() {
    if (process != null) {
      process.toHandle().destroyForcibly();
    }
  }

  @Override
  public synchronized boolean add(Process running) {
    process = running;
    started = true;
    if (killed) {
      kill();
    }
    return true;
  }

  @Override
  public synchronized boolean remove(Process ended) {
    process = null;
    return true;
  }

  @Override
  public synchronized int size() {
    return process == null ? 0 : 1;
  }

  @Override
  public void onProcessComplete(int status) {
    end.complete(new Exit(status, ""));
  }

  @Override
  public synchronized void onProcessFailed(ExecuteException e) {
    String message = String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage());
    end.complete(new Exit(started ? Exit.STOPPED : Exit.NOT_STARTED, message));
  }
}
