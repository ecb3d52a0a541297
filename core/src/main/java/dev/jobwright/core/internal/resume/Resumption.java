package dev.jobwright.core.internal.resume;

import dev.jobwright.core.After;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.NoteLines;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a run that resumes another knows of the whole, as the file {@code run.resumes} in its folder
 * has it. The format is in docs/submitting.md.
 *
 * @param earlier all jobs in the first run's order, each with the id that it keeps; none for a job
 *     of this run
 * @param handlers those that run only after a failure
 * @param notes what was decided
 */
public record Resumption(
    Set<ResumeOption> options,
    Map<String, Optional<JobId>> earlier,
    Set<String> handlers,
    List<Diagnostic> notes) {
  private static final String FILE = "run.resumes";
  private static final String KEY = "resume ";

  /** A run is resumed under this key, and so only once. */
  public static String keyFor(RunRecord resumed) {
    return KEY + resumed.folder();
  }

  /** The folder of the run that this one resumes. */
  public static Optional<String> resumedBy(RunRecord record) {
    return record
        .key()
        .filter(key -> key.matches(KEY + "\\.jobwright/[\\w.-]+-\\p{XDigit}{12}"))
        .map(key -> key.substring(KEY.length()));
  }

  /** The run that began a chain of resumptions. */
  static RunRecord first(Runs runs, RunRecord start) {
    Set<String> seen = new HashSet<>();
    RunRecord run = start;
    while (resumedBy(run).isPresent()) {
      String earlier = resumedBy(run).orElseThrow();
      if (!seen.add(earlier)) {
        throw new SchedulerException("a run's record is damaged: " + earlier + " resumes itself");
      }
      run = runs.read(earlier);
    }
    return run;
  }

  public static Resumption read(Runs runs, RunRecord record) {
    String file = record.folder() + "/" + FILE;
    String text = runs.note(record.folder(), FILE).orElseThrow(() -> RunDescription.damaged(file));
    Resumption found =
        new Resumption(
            EnumSet.noneOf(ResumeOption.class),
            new LinkedHashMap<>(),
            new TreeSet<>(),
            new ArrayList<>());
    try {
      text.lines().map(NoteLines::words).forEach(found::add);
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw RunDescription.damaged(file);
    }
    return found;
  }

  Artifact asNote() {
    StringBuilder text = new StringBuilder();
    options.forEach(option -> text.append(NoteLines.of("option", option.name())));
    earlier.forEach(
        (name, id) -> text.append(NoteLines.of("job", name, id.map(JobId::toString).orElse(""))));
    handlers.forEach(name -> text.append(NoteLines.of("handler", name)));
    for (Diagnostic note : notes) {
      text.append(
          NoteLines.of(
              "note", note.severity().name(), note.field(), note.message(), note.remedy()));
    }
    return new TextFile(FILE, text.toString(), false);
  }

  /** The whole run, given the ids of this one. */
  SubmittedWorkflow whole(Scheduler scheduler, Map<String, JobId> own, List<Diagnostic> warnings) {
    Map<String, JobId> ids = new LinkedHashMap<>();
    earlier.forEach(
        (name, kept) ->
            kept.or(() -> Optional.ofNullable(own.get(name))).ifPresent(id -> ids.put(name, id)));
    return SubmittedWorkflow.of(scheduler, outline(), ids, Copies.plusAll(notes, warnings));
  }

  /** A submitted workflow needs no more of its jobs than which of them are handlers. */
  private Workflow outline() {
    String cause =
        earlier.keySet().stream()
            .filter(name -> !handlers.contains(name))
            .findFirst()
            .orElseThrow(() -> RunDescription.damaged("the run's record"));
    Workflow.Builder outline = Workflow.builder(cause).job(JobSpec.builder(cause).build());
    handlers.forEach(name -> outline.job(JobSpec.builder(name).build(), After.failure(cause)));
    return outline.build();
  }

  private void add(List<String> words) {
    switch (words.get(0)) {
      case "option" -> options.add(ResumeOption.valueOf(words.get(1)));
      case "job" ->
          earlier.put(
              words.get(1),
              Optional.of(words.get(2)).filter(id -> !id.isEmpty()).map(JobId::parse));
      case "handler" -> handlers.add(words.get(1));
      case "note" ->
          notes.add(
              Finding.of(
                  Diagnostic.Severity.valueOf(words.get(1)),
                  RunCode.RESUME,
                  words.get(2),
                  words.get(3),
                  words.get(4)));
      default -> {}
    }
  }
}
