package dev.jobwright.core.internal.host;

import dev.jobwright.core.TimeLimit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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
import org.apache.commons.exec.ProcessDestroyer;
import org.apache.commons.exec.PumpStreamHandler;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program through commons-exec. A timeout, an interrupt and the end of this JVM end
 * the program with all its descendants, which that library's own watchdog would leave running.
 */
final class Subprocess implements ProcessDestroyer, ExecuteResultHandler {
  /**
   * How long to keep reading after the program exits: a shared ssh connection may keep the pipes
   * open.
   */
  private static final Duration DRAIN = Duration.ofSeconds(5);

  private final CompletableFuture<String> end = new CompletableFuture<>();
  private @Nullable Process process;
  private boolean killed;

  /**
   * What the program printed.
   *
   * @param trouble why it did not run to its end; empty if it did
   */
  record Output(String out, String err, String trouble) {}

  private Subprocess() {}

  static Output run(List<String> command, String input, Duration timeout) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PumpStreamHandler streams =
        new PumpStreamHandler(
            out, err, new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
    streams.setStopTimeout(DRAIN);
    DefaultExecutor executor = DefaultExecutor.builder().setExecuteStreamHandler(streams).get();
    executor.setExitValues(null);
    String trouble = new Subprocess().execute(executor, command, timeout);
    return new Output(
        out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8), trouble);
  }

  private String execute(DefaultExecutor executor, List<String> command, Duration timeout) {
    executor.setProcessDestroyer(this);
    Thread hook = new Thread(this::kill);
    unlessShuttingDown(() -> Runtime.getRuntime().addShutdownHook(hook));
    try {
      executor.execute(verbatim(command), this);
      return end.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    } catch (IOException | ExecutionException e) {
      return String.valueOf(e.getMessage());
    } catch (TimeoutException e) {
      kill();
      return "it was ended after " + TimeLimit.of(timeout);
    } catch (InterruptedException e) {
      kill();
      Thread.currentThread().interrupt();
      return "the waiting thread was interrupted";
    } finally {
      unlessShuttingDown(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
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

  private synchronized void kill() {
    killed = true;
    if (process != null) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public synchronized boolean add(Process started) {
    process = started;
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
    end.complete("");
  }

  @Override
  public void onProcessFailed(ExecuteException e) {
    end.complete(String.valueOf((e.getCause() == null ? e : e.getCause()).getMessage()));
  }
}
