package dev.jobwright.core.internal.runs;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.report.CoreCode;
import java.util.List;

/** The notes that ask the user to make a log's directory. A client makes those itself. */
public final class DirectoryNotes {
  private DirectoryNotes() {}

  public static List<Diagnostic> without(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(
            found ->
                found.severity() != Diagnostic.Severity.NOTE
                    || !found.code().equals(CoreCode.LOG_DIRECTORY.id()))
        .toList();
  }
}
