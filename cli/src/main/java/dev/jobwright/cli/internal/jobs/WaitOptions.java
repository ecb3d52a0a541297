package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.ExitStatus;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.host.Pauses;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of the commands that wait, and report how jobs ended. */
final class WaitOptions {
  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "Stops waiting after this long, such as 30m, and exits 3. The jobs are not"
              + " cancelled.")
  private @Nullable String timeout;

  @Option(
      names = "--poll",
      paramLabel = "TIME",
      description =
          "The minimum time between status queries, such as 1m. By default it grows from"
              + " 1s to 30s on a cluster.")
  private @Nullable String poll;

  @Option(names = "--json", description = "Prints the status of each job as JSON.")
  private boolean json;

  boolean hasTimeout() {
    return timeout != null;
  }

  TimeLimit timeLimit(CommandSpec spec) {
    return timeout == null ? TimeLimit.unlimited() : parse("--timeout", timeout, spec);
  }

  /** Gives a host the pauses that were asked for. */
  UnaryOperator<Host> polling(CommandSpec spec) {
    if (poll == null) {
      return host -> host;
    }
    Duration shortest =
        parse("--poll", poll, spec)
            .duration()
            .filter(pause -> pause.compareTo(Duration.ofDays(1)) <= 0)
            .orElseThrow(
                () -> new ParameterException(spec.commandLine(), "--poll: give at most 1d"));
    return host ->
        host.withPolling(shortest, Collections.max(List.of(shortest, Pauses.CLUSTER.longest())));
  }

  private static TimeLimit parse(String option, String time, CommandSpec spec) {
    try {
      return TimeLimit.parse(time);
    } catch (RefusedException e) {
      Diagnostic error = e.errors().get(0);
      throw new ParameterException(
          spec.commandLine(), option + ": " + error.message() + "; " + error.remedy(), e);
    }
  }

  boolean wantsJson() {
    return json;
  }

  /**
   * The status of the command.
   *
   * @param skipsAreHarmless whether the skipped jobs are failure handlers that were not needed. It
   *     is asked only if all others have succeeded
   */
  static int exitStatus(Collection<JobStatus> statuses, BooleanSupplier skipsAreHarmless) {
    if (!statuses.stream().allMatch(JobStatus::isFinal)) {
      return ExitStatus.STILL_GOING;
    }
    List<JobStatus> others = statuses.stream().filter(status -> !status.succeeded()).toList();
    boolean onlySkips = others.stream().allMatch(status -> status.state() == JobState.SKIPPED);
    return others.isEmpty() || (onlySkips && skipsAreHarmless.getAsBoolean())
        ? 0
        : ExitStatus.REFUSED;
  }
}
