package dev.jobwright.cli.internal.jobs;

import dev.jobwright.cli.internal.display.Announcer;
import dev.jobwright.cli.internal.options.InputOptions;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.Submitter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run} and {@code submit} are to queue. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SubmitOptions {
  @Parameters(paramLabel = "FILE", description = "The job or workflow file.")
  private Path file;

  @Option(
      names = "--key",
      paramLabel = "TEXT",
      description =
          "A name for this submission, which makes it safe to repeat: with the same key,"
              + " no job is queued twice.")
  private @Nullable String key;

  Path file() {
    return file;
  }

  SubmittedWorkflow submit(ClusterClient scheduler, InputOptions input, Announcer announcer) {
    ClusterClient keyed = key == null ? scheduler : scheduler.withKey(key);
    SubmittedWorkflow submitted =
        Submitter.to(keyed.withListener(announcer)).withFiles(input.files()).submit(file);
    input.warnOfUnreadParameters();
    submitted.warnings().forEach(input::print);
    return submitted;
  }
}
