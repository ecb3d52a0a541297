package dev.jobwright.core.internal.host;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.exec.ExecuteStreamHandler;

/** Hands a process's streams to a {@link Dialogue}, between the two marks of send.sh. */
final class DialogueStreams implements ExecuteStreamHandler, Dialogue.Peer {
  /** After a failure, more output than this is data that is no longer wanted. */
  private static final int LONGEST_REST = 1 << 16;

  private final Dialogue dialogue;
  private final Subprocess process;
  private final MarkedOutput out;
  private final MarkedOutput err;
  private final CompletableFuture<Void> talked = new CompletableFuture<>();
  private final CompletableFuture<Void> errorsRead = new CompletableFuture<>();
  private final CompletableFuture<Throwable> thrown = new CompletableFuture<>();

  private byte[] script = {};
  private OutputStream stdin = OutputStream.nullOutputStream();
  private InputStream stdout = InputStream.nullInputStream();
  private InputStream stderr = InputStream.nullInputStream();
  private volatile boolean isGivenUp;
  private volatile String trouble = "";

  DialogueStreams(Dialogue dialogue, Subprocess process, MarkedOutput out, MarkedOutput err) {
    this.dialogue = dialogue;
    this.process = process;
    this.out = out;
    this.err = err;
  }

  Subprocess.Exit run(List<String> command, String code) {
    script = code.getBytes(StandardCharsets.UTF_8);
    Subprocess.Exit exit = process.run(command, this);
    isGivenUp = true;
    if (exit.status() != Subprocess.Exit.NOT_STARTED) {
      awaitBriefly(talked);
    }
    Throwable failure = thrown.getNow(null);
    if (failure instanceof RuntimeException e) {
      throw e;
    }
    if (failure instanceof Error e) {
      throw e;
    }
    return exit.trouble().isEmpty() ? new Subprocess.Exit(exit.status(), trouble) : exit;
  }

  private void talk() {
    try (OutputStream input = stdin) {
      try {
        input.write(script);
        input.flush();
      } catch (IOException ignored) {
        // ssh has failed, and says why.
      }
      while (!out.hasStarted() && copyByte()) {
        // The login's own output is skipped.
      }
      if (out.hasStarted()) {
        dialogue.talk(this);
      }
    } catch (IOException e) {
      trouble = out.hasStarted() ? String.valueOf(e.getMessage()) : "";
    } catch (RuntimeException | Error e) {
      thrown.complete(e);
    }
    readRest();
  }

  /** The code sees the end of its input, and so tidies up before it gives its status. */
  private void readRest() {
    try {
      for (int read = 0; !out.isComplete() && copyByte(); read++) {
        if (read == LONGEST_REST) {
          process.abandon();
          stdout.close();
          return;
        }
      }
    } catch (IOException ignored) {
      // The reply then lacks its end.
    }
  }

  private boolean copyByte() throws IOException {
    int next = stdout.read();
    if (next >= 0) {
      out.write(next);
    }
    return next >= 0;
  }

  private void readErrors() {
    byte[] buffer = new byte[1 << 12];
    try {
      for (int count; !err.isComplete() && (count = stderr.read(buffer)) >= 0; ) {
        err.write(buffer, 0, count);
      }
    } catch (IOException ignored) {
      // The process is gone.
    }
  }

  private void moved() throws IOException {
    if (isGivenUp) {
      throw new InterruptedIOException("the transfer was given up");
    }
    process.restartTimeout();
  }

  @Override
  public InputStream output() {
    return new FilterInputStream(stdout) {
      @Override
      public int read() throws IOException {
        int next = in.read();
        moved();
        return next;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        moved();
        return count;
      }
    };
  }

  @Override
  public OutputStream input() {
    return new FilterOutputStream(stdin) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        moved();
      }
    };
  }

  @Override
  public void allowTimeFor(long bytes, int files) {
    process.extendTimeout(Transport.timeFor(bytes, files));
  }

  @Override
  public void setProcessInputStream(OutputStream stream) {
    stdin = stream;
  }

  @Override
  public void setProcessOutputStream(InputStream stream) {
    stdout = stream;
  }

  @Override
  public void setProcessErrorStream(InputStream stream) {
    stderr = stream;
  }

  @Override
  public void start() {
    startThread(this::talk, talked);
    startThread(this::readErrors, errorsRead);
  }

  /** The process has ended, but its last output may not have been used yet. */
  @Override
  public void stop() {
    talked.join();
    awaitBriefly(errorsRead);
  }

  private static void startThread(Runnable work, CompletableFuture<Void> end) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } finally {
                end.complete(null);
              }
            },
            "jobwright-transfer");
    thread.setDaemon(true);
    thread.start();
  }

  /** Also waits in a thread that is interrupted, whose caller is about to remove partial files. */
  private static void awaitBriefly(CompletableFuture<Void> end) {
    end.copy().completeOnTimeout(null, Subprocess.DRAIN.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
