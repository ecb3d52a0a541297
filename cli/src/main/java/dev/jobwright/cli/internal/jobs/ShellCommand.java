package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.console.Foreground;
import dev.jobwright.cli.internal.options.HostOptions;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.cli.internal.options.SchedulerChoice;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.CommandLog;
import dev.jobwright.core.internal.host.Terminal;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "shell",
    description = {"Starts an interactive job in this terminal.", "Exits with the job's status."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ShellCommand implements Callable<Integer> {
  /** The values of {@code --to}, for help and completion. */
  static final class Targets implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Services.schedulers().stream()
          .flatMap(scheduler -> scheduler.interactiveTargets().stream())
          .iterator();
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "The job file. A job without steps opens bash.")
  private Path file;

  @Option(
      names = "--on",
      paramLabel = "SCHEDULER",
      converter = SchedulerChoice.Interactive.class,
      completionCandidates = SchedulerChoice.Interactive.class,
      description =
          "The scheduler to use. One of: ${COMPLETION-CANDIDATES}. By default the site's,"
              + " or else the first of these.")
  private @Nullable SchedulerProvider chosen;

  @Option(
      names = "--to",
      paramLabel = "TARGET",
      completionCandidates = Targets.class,
      description =
          "The command that starts the job. One of: ${COMPLETION-CANDIDATES}. By default"
              + " the first of these.")
  private @Nullable String target;

  @Mixin private HostOptions host;
  @Mixin private InputOptions input;

  @Override
  public Integer call() throws IOException {
    SchedulerChoice choice = new SchedulerChoice.Interactive();
    SchedulerProvider scheduler = choice.named(chosen, input.site()).orElseGet(choice::first);
    String via = targetOf(scheduler);
    JobSpec job = input.files().readJob(file);
    CommandLine line = scheduler.interactive(via, job, input.reportedSite(), input.templates());
    line.warnings().forEach(input::print);
    input.warnOfUnreadParameters();
    Transport where = Transport.of(host.host(input.site()));
    long start = System.nanoTime();
    int status = Foreground.await(Terminal.start(where, line.arguments()));
    CommandLog.ran(where, line.text(), Duration.ofNanos(System.nanoTime() - start), status);
    return status;
  }

  private String targetOf(SchedulerProvider scheduler) {
    List<String> targets = scheduler.interactiveTargets();
    if (target == null) {
      return targets.get(0);
    }
    return targets.stream()
        .filter(target::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new ParameterException(
                    spec.commandLine(),
                    "--to "
                        + target
                        + " is not interactive: choose "
                        + String.join(" or ", targets)));
  }
}
