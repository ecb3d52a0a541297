package dev.jobwright.core.run;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.transfer.Download;
import dev.jobwright.core.internal.transfer.HostFiles;
import dev.jobwright.core.internal.transfer.Upload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Where a scheduler's commands run: on this machine, or on one that the user's own {@code ssh}
 * reaches. It needs bash, and GNU tar to copy files. Immutable and thread-safe.
 *
 * <p>A path on the host is text, never a pattern. A relative one starts in the {@linkplain #in
 * host's directory}, and a leading {@code ~/} means the home directory there.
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
   * minutes. A transfer may take any time, and is ended when it has stood still for this long.
   */
  Host withTimeout(Duration timeout);

  /**
   * The same host, with these pauses between the status queries of a wait. The pause starts at the
   * shortest and grows. By default it goes from 1 s to 30 s, and for jobs that run on this machine
   * from 50 ms to 2 s.
   *
   * @throws dev.jobwright.core.RefusedException unless the pauses are in order, from 10 ms to a day
   */
  default Host withPolling(Duration shortestPause, Duration longestPause) {
    return Transport.of(this).withPolling(shortestPause, longestPause);
  }

  /**
   * The same host, to which each submission first sends what the job reads: its program, its
   * standard input and {@code files.in}. Relative paths are looked up in this folder, and have the
   * same names in the host's directory. What is there with the same content is not sent again.
   *
   * @see Scheduler#fetch
   */
  default Host stagingFrom(Path localDirectory) {
    return Transport.of(this).stagingFrom(localDirectory);
  }

  /** Like {@link #run(List)}. */
  default CommandResult run(String... command) {
    return run(List.of(command));
  }

  /**
   * Runs a program with exactly these arguments and no input. It starts in the host's directory,
   * which is made if it is missing. An exit code other than 0 is a result, not an exception.
   *
   * @throws SchedulerException if the host is not reached, the connection breaks or the timeout
   *     passes; it is retryable only if the program cannot have started
   */
  default CommandResult run(List<String> command) {
    return Transport.of(this).run(command);
  }

  /** Like {@link #upload(Path, String, TransferListener)}, without a listener. */
  default void upload(Path from, String to) {
    upload(from, to, (bytes, total) -> {});
  }

  /**
   * Copies a file or folder to the host. Nothing there is replaced until all has arrived and its
   * checksum is right. A folder is merged into one that exists, whose other files stay.
   *
   * @param to the path of the copy itself; its parent folders are made
   * @throws SchedulerException if the transfer fails
   * @throws java.io.UncheckedIOException if a file of this machine cannot be read
   */
  default void upload(Path from, String to, TransferListener listener) {
    new Upload(Transport.of(this), listener).send(from, to);
  }

  /** Like {@link #download(String, Path, TransferListener)}, without a listener. */
  default void download(String from, Path to) {
    new Download(Transport.of(this)).fetch(from, to);
  }

  /**
   * Copies a file or folder from the host, by the rules of {@link #upload(Path, String,
   * TransferListener)}. Nothing is written outside the destination, whatever links it holds.
   *
   * @throws SchedulerException if the transfer fails; it is not retryable if the file is missing
   * @throws java.io.UncheckedIOException if a file of this machine cannot be written
   */
  default void download(String from, Path to, TransferListener listener) {
    new Download(Transport.of(this), listener).fetch(from, to);
  }

  /**
   * Removes a file, a link, or a folder with all that it holds. A path that does not exist is no
   * error. The host's directory, the home directory and the folders above them are refused.
   *
   * @throws SchedulerException if the host is not reached, or the path cannot be removed
   */
  default void delete(String path) {
    new HostFiles(Transport.of(this)).delete(path);
  }
}
