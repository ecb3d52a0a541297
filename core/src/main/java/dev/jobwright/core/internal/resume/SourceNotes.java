package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.NoteLines;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.util.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The checksums of the job files and sheets that a run was read from. Resuming uses the stored
 * jobs, so a user who has mended a cell must be told that it has no effect.
 */
final class SourceNotes {
  private static final String FILE = "run.sources";

  private SourceNotes() {}

  /** Empty if no job was read from a file. */
  static List<Artifact> of(Optional<Workflow> workflow, List<JobSpec> jobs) {
    String text =
        Stream.concat(
                workflow.stream().map(whole -> whole.extension(Origin.class)),
                jobs.stream().map(job -> job.extension(Origin.class)))
            .flatMap(Optional::stream)
            .flatMap(origin -> origin.sources().stream())
            .distinct()
            .flatMap(file -> checksum(file).map(sum -> NoteLines.of(sum, file.toString())).stream())
            .collect(Collectors.joining());
    return text.isEmpty() ? List.of() : List.of(new TextFile(FILE, text, false));
  }

  static void warnOfChanges(Runs runs, RunRecord first, Report report) {
    try {
      for (String line : runs.note(first.folder(), FILE).orElse("").lines().toList()) {
        List<String> words = NoteLines.words(line);
        Path file = Path.of(words.get(1));
        if (checksum(file).filter(sum -> !sum.equals(words.get(0))).isPresent()) {
          report.warning(
              RunCode.RESUME,
              "",
              file + " has changed, but the jobs and rows run again as they were first submitted",
              "to use the change, submit the job file anew; \"array\" can pick the tasks");
        }
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw RunDescription.damaged(first.folder() + "/" + FILE);
    }
  }

  /** Empty for a pipe, and for a file that is gone or on another machine. */
  private static Optional<String> checksum(Path file) {
    try {
      return Files.isRegularFile(file) ? Optional.of(Sha256.of(file)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
