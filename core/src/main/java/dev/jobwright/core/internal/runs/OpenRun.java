package dev.jobwright.core.internal.runs;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.SchedulerException;
import java.util.List;
import java.util.Optional;

/**
 * A run that has its folder and its record.
 *
 * @param isNew whether this call has made them; if not, its key has found them
 */
record OpenRun(RunIndex.Origin origin, RunPlan plan, boolean isNew) {
  /** Nothing is queued. Throws {@link SchedulerException} if the host fails. */
  static OpenRun of(RunRequest request, RunFolders folders, Recovery recovery) {
    Optional<RunIndex.Origin> existing =
        request.key().flatMap(key -> recovery.patiently(() -> folders.folderOf(key)));
    if (existing.isEmpty()) {
      String folder = RunFolders.newFolder(request.name());
      RunPlan plan = request.planner().apply(folder);
      List<JobSpec> withRows =
          request.jobs().stream().filter(job -> !job.rows().isEmpty()).toList();
      String record =
          RecordLines.begin(
                  folders.commands().scheduler(),
                  request.name(),
                  request.key(),
                  Digests.of(plan),
                  plan,
                  withRows.stream().map(JobSpec::name).toList())
              + RecordLines.handlers(request.handlers());
      List<Artifact> notes =
          Copies.plusAll(withRows.stream().map(RowNotes::of).toList(), plan.notes().get());
      existing = Optional.of(folders.create(folder, request.key(), plan, notes, record));
      if (existing.get().folder().equals(folder)) {
        return new OpenRun(existing.get(), plan, true);
      }
    }
    return new OpenRun(existing.get(), request.planner().apply(existing.get().folder()), false);
  }

  String folder() {
    return origin.folder();
  }

  /** Throws {@link RefusedException} if the key's run is of other jobs. */
  void checkSameAs(RunRecord record, String scheduler) {
    if (!record.scheduler().equals(scheduler)
        || !record.jobs().equals(plan.jobs())
        || !record.digest().equals(Digests.of(plan))) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "key",
          "the key belongs to the run in " + folder() + ", whose jobs differ from these",
          "use a new key for new jobs; jobwright list --runs shows what that run has queued");
    }
    if (record.isClosed()) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "key",
          "the key's run in " + folder() + " broke off, and has been resumed since",
          "resume it again to get its jobs' ids");
    }
  }
}
