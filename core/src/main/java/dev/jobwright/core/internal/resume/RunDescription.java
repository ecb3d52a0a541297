package dev.jobwright.core.internal.resume;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobField;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.runs.NoteLines;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.staging.OutputNotes;
import dev.jobwright.core.internal.workflow.Edge;
import dev.jobwright.core.internal.workflow.Rerun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * What a run was made from, as the file {@code run.jobs} in its folder has it. The format is in
 * docs/submitting.md. Rows are left out, since the folder has them already.
 *
 * @param workflow has just one job if the run was of a job
 */
public record RunDescription(
    Workflow workflow, boolean isWorkflow, Site site, Templates templates) {
  private static final String FILE = "run.jobs";
  private static final String HEADING = "jobwright-jobs 1";
  private static final String JOB = "job ";
  private static final String SITE = "site ";
  private static final String SUBMIT_AGAIN =
      "submit its jobs again, with \"array\" picking the tasks";

  private static final class Sdk {
    static final Optional<SpecCodec> CODEC =
        ServiceLoader.load(SpecCodec.class, SpecCodec.class.getClassLoader()).findFirst();
  }

  /** The plan with the notes that later calls read from the run's folder. */
  public static RunPlan addTo(
      RunPlan plan, Optional<Workflow> workflow, List<JobSpec> jobs, JobSubmitter submitter) {
    return plan.withNotes(() -> List.of(note(workflow, jobs, submitter)))
        .withNotes(() -> OutputNotes.of(jobs))
        .withNotes(() -> SourceNotes.of(workflow, jobs));
  }

  /** Throws {@link RefusedException} if the run has none, or it cannot be read. */
  static RunDescription read(Runs runs, RunRecord record) {
    SpecCodec codec =
        Sdk.CODEC.orElseThrow(
            () ->
                Require.refusal(
                    CoreCode.MISSING_MODULE,
                    "run",
                    "resuming needs Jobwright's sdk module, which is not present",
                    "add the dependency dev.jobwright:jobwright-sdk, also where runs are"
                        + " submitted"));
    String file = record.folder() + "/" + FILE;
    List<String> lines =
        runs.note(record.folder(), FILE)
            .orElseThrow(() -> lacking(record, "it was submitted by an earlier Jobwright"))
            .lines()
            .toList();
    try {
      if (!lines.get(0).equals(HEADING)) {
        throw Require.refusal(
            CoreCode.UNSUPPORTED,
            "run",
            file + " is damaged, or was written by a later Jobwright",
            "resume the run with the release that submitted it");
      }
      if (lines.get(1).startsWith("unwritten ")) {
        throw lacking(record, NoteLines.words(lines.get(1)).get(1));
      }
      return parse(lines.subList(1, lines.size()), record, file, codec);
    } catch (RefusedException e) {
      throw e;
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw damaged(file);
    }
  }

  static RefusedException damaged(String file) {
    return Require.invalid("run", file + " is damaged", "restore it, or " + SUBMIT_AGAIN);
  }

  /** The same with other jobs. */
  RunDescription with(Workflow other) {
    return new RunDescription(other, isWorkflow, site, templates);
  }

  List<JobSpec> jobs() {
    return workflow.jobs().stream().map(Workflow.Node::job).toList();
  }

  private static Artifact note(
      Optional<Workflow> workflow, List<JobSpec> jobs, JobSubmitter submitter) {
    String text;
    try {
      text =
          Sdk.CODEC
              .map(codec -> text(workflow, jobs, submitter, codec))
              .orElse(unwritten("it was submitted without dev.jobwright:jobwright-sdk"));
    } catch (RuntimeException e) {
      // A job that can run is submitted, even if a file cannot hold it.
      text = unwritten("they could not be written: " + e.getMessage());
    }
    return new TextFile(FILE, text, false);
  }

  private static String unwritten(String reason) {
    return HEADING + "\n" + NoteLines.of("unwritten", reason);
  }

  private static String text(
      Optional<Workflow> workflow, List<JobSpec> jobs, JobSubmitter submitter, SpecCodec codec) {
    StringBuilder text = new StringBuilder(HEADING + "\n");
    if (!submitter.site().equals(Site.unknown())) {
      text.append(SITE).append(codec.write(submitter.site())).append('\n');
    }
    KeptTemplates.write(submitter, jobs, text);
    workflow.ifPresent(given -> text.append("workflow\n"));
    for (int position = 0; position < jobs.size(); position++) {
      JobSpec job = jobs.get(position);
      Rerun.of(job)
          .ifPresent(
              rerun ->
                  text.append(
                      NoteLines.of(
                          "whole", "" + rerun.whole(), rerun.paired() ? "paired" : "alone")));
      if (workflow.isPresent()) {
        for (After after : workflow.get().jobs().get(position).conditions()) {
          text.append(
              NoteLines.of(
                  "after", after.job(), after.on().name(), after.isEach() ? "each" : "all"));
        }
      }
      text.append(JOB).append(codec.write(withoutRows(job))).append('\n');
    }
    return text.toString();
  }

  private static JobSpec withoutRows(JobSpec job) {
    return job.rows().isEmpty()
        ? job
        : job.toBuilder().array(Jobs.array(job).orElseThrow()).clear(JobField.ROWS).build();
  }

  private static RunDescription parse(
      List<String> lines, RunRecord record, String file, SpecCodec codec) {
    Workflow.Builder workflow = Workflow.builder(record.name());
    boolean isWorkflow = false;
    Site site = Site.unknown();
    Templates templates = Templates.standard();
    List<After> conditions = new ArrayList<>();
    Optional<Rerun> rerun = Optional.empty();
    List<String> names = new ArrayList<>();
    for (String line : lines) {
      // A diagnostic should not point at a line of this file, so the origins are taken off.
      if (line.startsWith(JOB)) {
        JobSpec job = codec.readJob(file, line.substring(JOB.length()));
        JobSpec.Builder plain = job.toBuilder().without(Origin.class);
        rerun.ifPresent(plain::with);
        ResumePlan.add(workflow, plain.build(), conditions);
        names.add(job.name());
        conditions.clear();
        rerun = Optional.empty();
      } else if (line.startsWith(SITE)) {
        site =
            codec.readSite(file, line.substring(SITE.length())).toBuilder()
                .without(Origin.class)
                .build();
      } else {
        List<String> words = NoteLines.words(line);
        switch (words.get(0)) {
          case "workflow" -> isWorkflow = true;
          case "whole" ->
              rerun =
                  Optional.of(
                      new Rerun(ArraySpec.parse(words.get(1)), words.get(2).equals("paired")));
          case "after" ->
              conditions.add(
                  Edge.condition(
                      words.get(1),
                      After.Outcome.valueOf(words.get(2)),
                      words.get(3).equals("each")));
          default -> templates = KeptTemplates.read(templates, words);
        }
      }
    }
    if (!names.equals(record.jobs().stream().map(RunPlan.Job::name).toList())) {
      throw damaged(file);
    }
    return new RunDescription(workflow.build(), isWorkflow, site, templates);
  }

  private static RefusedException lacking(RunRecord record, String reason) {
    return Require.refusal(
        CoreCode.UNSUPPORTED,
        "run",
        "the run in "
            + record.folder()
            + " cannot be resumed, since its jobs were not kept: "
            + reason,
        SUBMIT_AGAIN);
  }
}
