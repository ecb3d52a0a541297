package dev.jobwright.core.internal.staging;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.runs.NoteLines;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Jobs' outputs in their run's folder, from which any process can fetch them. A job that has some
 * has a line with its name, its indices, its directory and their paths.
 */
public final class OutputNotes {
  private static final String FILE = "outputs";
  private static final int FIRST_PATH = 3;

  /** What one job declares. The paths are those at which the outputs end up. */
  public record Outputs(Optional<ArraySpec> array, Optional<Word> workdir, List<Word> paths) {}

  private OutputNotes() {}

  public static List<Artifact> of(List<JobSpec> jobs) {
    StringBuilder text = new StringBuilder();
    for (JobSpec job : jobs) {
      List<String> words = new ArrayList<>();
      words.add(job.name());
      words.add(Jobs.array(job).map(ArraySpec::toString).orElse(""));
      words.add(job.workdir().map(word -> PathValues.ofJob(job, word).toString()).orElse(""));
      for (OutputFile file : job.outputFiles()) {
        words.add(PathValues.ofJob(job, file.destination().orElse(file.path())).toString());
      }
      if (words.size() > FIRST_PATH) {
        text.append(NoteLines.of(words.toArray(String[]::new)));
      }
    }
    return List.of(new TextFile(FILE, text.toString(), false));
  }

  /** The path of a file that was written just before the run's jobs were queued. */
  public static String fileOf(RunRecord run) {
    return run.folder() + "/" + FILE;
  }

  /** By the jobs' names. */
  public static Map<String, Outputs> read(Runs runs, RunRecord run) {
    String text =
        runs.note(run.folder(), FILE)
            .orElseThrow(() -> unknown(run, "an earlier release did not keep them"));
    Map<String, Outputs> outputs = new HashMap<>();
    try {
      for (String line : text.lines().toList()) {
        List<String> words = NoteLines.words(line);
        outputs.put(
            words.get(0),
            new Outputs(
                Optional.of(words.get(1)).filter(any -> !any.isEmpty()).map(ArraySpec::parse),
                Optional.of(words.get(2)).filter(any -> !any.isEmpty()).map(Word::parse),
                words.stream().skip(FIRST_PATH).map(Word::parse).toList()));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw unknown(run, "its file " + FILE + " is damaged");
    }
    return outputs;
  }

  private static SchedulerException unknown(RunRecord run, String why) {
    return SchedulerException.permanent(
        "the outputs of the run in "
            + run.folder()
            + " are not known, since "
            + why
            + "; download them by their paths");
  }
}
