package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.NoteLines;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What staging replaced in a run's Java steps, as the file {@code run.classpaths} in its folder has
 * it. The format is in docs/submitting.md.
 */
public final class GivenClassPaths {
  private static final String FILE = "run.classpaths";

  /**
   * One step's.
   *
   * @param entries absolute, on the submitter's machine
   * @param release before it was raised to that of the main class
   */
  record Given(List<String> entries, OptionalInt release) {
    /** The step with its first release, and no class path. */
    JavaMain unstaged(JavaMain staged) {
      JavaMain main =
          JavaMain.of(staged.mainClass())
              .withNodeClassPath(staged.nodeClassPath())
              .withOptions(staged.options());
      main = staged.executable().map(main::withExecutable).orElse(main);
      return release.isPresent() ? main.withRelease(release.getAsInt()) : main;
    }
  }

  private record Place(String job, int step) {}

  private final Map<Place, Given> byStep = new HashMap<>();

  private GivenClassPaths() {}

  /** The plan with a note of these jobs, which are not staged yet, if one has a class path. */
  public static RunPlan noteIn(RunPlan plan, List<JobSpec> jobs) {
    return plan.withNotes(() -> notes(jobs));
  }

  public static RunPlan noteIn(RunPlan plan, Workflow workflow) {
    return noteIn(plan, workflow.jobs().stream().map(Workflow.Node::job).toList());
  }

  public static GivenClassPaths read(Runs runs, RunRecord run) {
    GivenClassPaths found = new GivenClassPaths();
    try {
      runs.note(run.folder(), FILE).orElse("").lines().map(NoteLines::words).forEach(found::add);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw Require.invalid(
          "run",
          run.folder() + "/" + FILE + " is damaged",
          "restore it, or remove it to resume with the classes that were staged");
    }
    return found;
  }

  Optional<Given> of(JobSpec job, int step) {
    return Optional.ofNullable(byStep.get(new Place(job.name(), step)));
  }

  private void add(List<String> words) {
    if (words.get(0).equals("step")) {
      OptionalInt release =
          words.get(3).isEmpty()
              ? OptionalInt.empty()
              : OptionalInt.of(Integer.parseInt(words.get(3)));
      byStep.put(
          new Place(words.get(1), Integer.parseInt(words.get(2))),
          new Given(words.subList(4, words.size()), release));
    }
  }

  private static List<Artifact> notes(List<JobSpec> jobs) {
    StringBuilder text = new StringBuilder();
    for (JobSpec job : jobs) {
      for (int step = 0; step < job.steps().size(); step++) {
        Optional<JavaMain> main = job.steps().get(step).javaMain();
        List<String> entries = main.map(JarStager::entriesOf).orElse(List.of());
        if (!entries.isEmpty()) {
          OptionalInt release = main.orElseThrow().release();
          List<String> words = new ArrayList<>(List.of("step", job.name(), "" + step));
          words.add(release.isPresent() ? "" + release.getAsInt() : "");
          entries.forEach(entry -> words.add(new File(entry).getAbsolutePath()));
          text.append(NoteLines.of(words.toArray(String[]::new)));
        }
      }
    }
    return text.isEmpty() ? List.of() : List.of(new TextFile(FILE, text.toString(), false));
  }
}
