package dev.jobwright.core.internal.host;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.CommandResult;
import dev.jobwright.core.run.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * The one implementation of {@link Host}.
 *
 * @param prefix a command that wraps {@code bash} or {@code ssh}; tests use it to enter a cluster
 * @param ssh the arguments of {@code ssh}, ending in the destination; empty for this machine
 * @param pauses empty for the scheduler's default
 * @param staging the folder of this machine from which jobs' files are sent, if they are
 * @param standIn answers every call in place of a process; the fuzzers use it
 */
public record Transport(
    List<String> prefix,
    List<String> ssh,
    String directory,
    Duration timeout,
    Optional<Pauses> pauses,
    Optional<Path> staging,
    Optional<Function<Call, Reply>> standIn)
    implements Host {
  /** These overrule what a user's configuration may hold for interactive logins. */
  private static final List<String> SSH_OPTIONS =
      List.of("-T", "-oRemoteCommand=none", "-oClearAllForwardings=yes", "--");

  private static final long SLOWEST_BYTES_PER_MILLI = 5_000;
  private static final long SLOWEST_MILLIS_PER_FILE = 50;

  public Transport {
    prefix = List.copyOf(prefix);
    ssh = List.copyOf(ssh);
  }

  public static Transport here() {
    return new Transport(
        List.of(),
        List.of(),
        ".",
        Duration.ofMinutes(2),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  public static Transport of(Host host) {
    return (Transport) Objects.requireNonNull(host, "host");
  }

  public Transport through(List<String> command) {
    return new Transport(command, ssh, directory, timeout, pauses, staging, standIn);
  }

  public Transport answeredBy(Function<Call, Reply> replies) {
    return new Transport(prefix, ssh, directory, timeout, pauses, staging, Optional.of(replies));
  }

  public Transport overSsh(String destination, List<String> options) {
    if (!destination.matches("[^-\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*")) {
      throw Require.invalid(
          "ssh",
          Report.quote(destination) + " is not a destination",
          "write host or user@host, and put options in your ssh configuration");
    }
    List<String> arguments = Copies.plus(Copies.plusAll(options, SSH_OPTIONS), destination);
    return new Transport(prefix, arguments, directory, timeout, pauses, staging, standIn);
  }

  @Override
  public Transport in(String other) {
    Report report = new Report();
    report.text("directory", Require.notBlank("directory", other));
    report.orThrow();
    return new Transport(prefix, ssh, other, timeout, pauses, staging, standIn);
  }

  @Override
  public Transport withTimeout(Duration other) {
    if (other.compareTo(Duration.ofSeconds(1)) < 0 || other.compareTo(Duration.ofDays(1)) > 0) {
      throw Require.invalid(
          "timeout", other + " is out of range", "give between one second and one day");
    }
    return new Transport(prefix, ssh, directory, other, pauses, staging, standIn);
  }

  @Override
  public Transport withPolling(Duration shortestPause, Duration longestPause) {
    if (shortestPause.compareTo(Duration.ofMillis(10)) < 0
        || shortestPause.compareTo(longestPause) > 0
        || longestPause.compareTo(Duration.ofDays(1)) > 0) {
      throw Require.invalid(
          "polling",
          "pauses from " + shortestPause + " to " + longestPause + " are out of range",
          "give between 10 ms and one day, the shortest first");
    }
    Pauses given = new Pauses(shortestPause, longestPause);
    return new Transport(prefix, ssh, directory, timeout, Optional.of(given), staging, standIn);
  }

  @Override
  public Transport stagingFrom(Path folder) {
    return new Transport(
        prefix, ssh, directory, timeout, pauses, Optional.of(folder.toAbsolutePath()), standIn);
  }

  /**
   * The same host with a timeout that leaves room to go through files silently, even on a slow file
   * system.
   */
  public Transport withTimeFor(long bytes, int files) {
    Duration longer = timeout.plus(timeFor(bytes, files));
    return new Transport(prefix, ssh, directory, longer, pauses, staging, standIn);
  }

  static Duration timeFor(long bytes, int files) {
    return Duration.ofMillis(bytes / SLOWEST_BYTES_PER_MILLI + files * SLOWEST_MILLIS_PER_FILE);
  }

  public boolean isRemote() {
    return !ssh.isEmpty();
  }

  /** The arguments of {@code ssh}, asking for a terminal if this process has one. */
  List<String> sshWithTerminal() {
    List<String> arguments = new ArrayList<>(ssh);
    arguments.set(ssh.lastIndexOf("-T"), "-t");
    return arguments;
  }

  /** What is equal for all transports that reach the same login, whatever their directory. */
  public List<String> address() {
    return Copies.plusAll(prefix, ssh);
  }

  /** Runs a program with exactly these arguments, and no input. */
  public Reply exec(String... command) {
    return exec(List.of(command));
  }

  /** Runs a program with exactly these arguments, and no input. */
  public Reply exec(List<String> command) {
    return run(Call.ofProgram("", command));
  }

  @Override
  public CommandResult run(List<String> command) {
    return UserCommand.run(this, command);
  }

  /** Runs bash code, which has this name in messages. */
  public Reply shell(String name, String code) {
    return run(Call.of(name, code));
  }

  /** Runs the call in the directory. */
  public Reply run(Call call) {
    return run(call, Optional.empty());
  }

  /**
   * Runs a call whose input and output are streamed. The timeout is for a standstill, not for the
   * whole. The reply's output is what the dialogue has left unread.
   */
  public Reply run(Call call, Dialogue dialogue) {
    return run(call, Optional.of(dialogue));
  }

  private Reply run(Call call, Optional<Dialogue> dialogue) {
    if (standIn.isPresent()) {
      return standIn.get().apply(call);
    }
    long start = System.nanoTime();
    Reply reply =
        isRemote()
            ? Connections.to(this).run(this, call, dialogue)
            : new Exchange(this, call, dialogue).run(/* hasAnswered= */ true);
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    CommandLog.ran(this, call.description(), time, reply.status());
    return reply;
  }

  @Override
  public String toString() {
    return isRemote() ? ssh.get(ssh.size() - 1) : "this machine";
  }

  /** A leading {@code ~/} means the home directory of the host, which the caller cannot know. */
  Word directoryWord() {
    return directory.equals("~") || directory.startsWith("~/")
        ? Word.env("HOME").append(directory.substring(1))
        : Word.text(directory);
  }
}
