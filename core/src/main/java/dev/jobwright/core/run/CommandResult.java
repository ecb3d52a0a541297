package dev.jobwright.core.run;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a program that {@link Host#run(java.util.List)} started has ended. Immutable. */
public final class CommandResult {
  private final int exitCode;
  private final String stdout;
  private final String stderr;

  private CommandResult(int exitCode, String stdout, String stderr) {
    this.exitCode = exitCode;
    this.stdout = Objects.requireNonNull(stdout, "stdout");
    this.stderr = Objects.requireNonNull(stderr, "stderr");
  }

  /** A result with these values, for a test of your own. */
  public static CommandResult of(int exitCode, String stdout, String stderr) {
    return new CommandResult(exitCode, stdout, stderr);
  }

  /**
   * The exit code, as a shell gives it: 127 if the program was not found, 128 + n after signal n.
   */
  public int exitCode() {
    return exitCode;
  }

  /** Whether the exit code is 0. */
  public boolean succeeded() {
    return exitCode == 0;
  }

  /** The program's standard output, read as UTF-8, without what the login's profile printed. */
  public String stdout() {
    return stdout;
  }

  /** The program's standard error, read as UTF-8. */
  public String stderr() {
    return stderr;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CommandResult that
        && exitCode == that.exitCode
        && stdout.equals(that.stdout)
        && stderr.equals(that.stderr);
  }

  @Override
  public int hashCode() {
    return Objects.hash(exitCode, stdout, stderr);
  }

  @Override
  public String toString() {
    return "exit code " + exitCode + (stderr.isBlank() ? "" : ": " + stderr.strip());
  }
}
