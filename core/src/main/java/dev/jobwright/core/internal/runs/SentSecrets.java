package dev.jobwright.core.internal.runs;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Brings secrets from this process's variables to a host behind ssh, which would drop them. */
public final class SentSecrets {
  private SentSecrets() {}

  /** Whether the variable is taken from this process, and not from the login on the host. */
  public static boolean includes(Transport host, String variable) {
    return value(host, variable).isPresent();
  }

  /** Shell code that exports them. It travels on ssh's input, and must not be logged or stored. */
  static String exports(Transport host, List<JobSpec> jobs) {
    return jobs.stream()
        .flatMap(job -> Secrets.sources(job).stream())
        .distinct()
        .flatMap(
            name ->
                value(host, name)
                    .map(text -> "export " + name + "=" + Shell.BASH.quote(text))
                    .stream())
        .map(line -> line + "\n")
        .collect(Collectors.joining());
  }

  /** A value that the JVM's locale could not decode is not the user's any more. */
  private static Optional<String> value(Transport host, String variable) {
    return Optional.ofNullable(host.isRemote() ? System.getenv(variable) : null)
        .filter(text -> !text.isEmpty() && text.indexOf('\uFFFD') < 0);
  }
}
