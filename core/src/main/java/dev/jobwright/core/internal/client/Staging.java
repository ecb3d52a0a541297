package dev.jobwright.core.internal.client;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Puts a submission's files on the host, and makes the directories that its logs need. */
public final class Staging {
  private Staging() {}

  /**
   * Writes the files into a new directory, and returns its path.
   *
   * @throws SubmissionException if that fails; nothing has been queued then
   */
  public static String stage(
      Transport host, String name, List<Artifact> files, Collection<String> directories) {
    try {
      return host.stage(name, files, directories);
    } catch (SchedulerException e) {
      throw new SubmissionException(String.valueOf(e.getMessage()), Map.of(), false);
    }
  }

  /**
   * Leaves out the notes that ask the user to make log directories, since the client makes them.
   */
  public static List<Diagnostic> withoutDirectoryNotes(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(
            found ->
                found.severity() != Diagnostic.Severity.NOTE
                    || !found.code().equals(CoreCode.LOG_DIRECTORY.id()))
        .toList();
  }
}
