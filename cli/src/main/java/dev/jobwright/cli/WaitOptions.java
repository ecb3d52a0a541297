package dev.jobwright.cli;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of the commands that wait, and report how jobs ended. */
final class WaitOptions {
  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Stops waiting after this long, such as 30m. The jobs go on.")
  private @Nullable String timeout;

  @Option(names = "--json", description = "Prints the status of each job as JSON.")
  private boolean json;

  boolean hasTimeout() {
    return timeout != null;
  }

  TimeLimit timeLimit(CommandSpec spec) {
    try {
      return timeout == null ? TimeLimit.unlimited() : TimeLimit.parse(timeout);
    } catch (RefusedException e) {
      Diagnostic error = e.errors().get(0);
      throw new ParameterException(
          spec.commandLine(), "--timeout: " + error.message() + "; " + error.remedy(), e);
    }
  }

  boolean wantsJson() {
    return json;
  }

  static int exitStatus(Collection<JobStatus> statuses) {
    if (!statuses.stream().allMatch(JobStatus::isFinal)) {
      return Main.STILL_GOING;
    }
    return statuses.stream().allMatch(JobStatus::succeeded) ? 0 : Main.REFUSED;
  }
}
