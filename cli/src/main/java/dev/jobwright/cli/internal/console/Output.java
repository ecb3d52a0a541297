package dev.jobwright.cli.internal.console;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** A standard stream. It takes our own text as UTF-8, and a job's log as the bytes that it is. */
public final class Output extends PrintWriter {
  private final OutputStream stream;

  public Output(OutputStream stream) {
    super(stream, true, StandardCharsets.UTF_8);
    this.stream = stream;
  }

  public void writeBytes(byte[] bytes) {
    flush();
    try {
      stream.write(bytes);
    } catch (IOException e) {
      setError();
    }
  }
}
