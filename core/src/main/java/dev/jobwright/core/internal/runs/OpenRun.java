package dev.jobwright.core.internal.runs;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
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
      String record =
          RunRecord.begin(
              folders.commands().scheduler(),
              request.name(),
              request.key(),
              Digests.of(plan),
              plan);
      existing = Optional.of(folders.create(folder, request.key(), plan, record));
      if (existing.get().folder().equals(folder)) {
        return new OpenRun(existing.get(), plan, true);
      }
    }
    return new OpenRun(existing.get(), request.planner().apply(existing.get().folder()), false);
  }

  String folder() {
    return origin.folder();
  }

  /**
   * Throws {@link RefusedException} if the key's run is of other jobs. The same jobs may render
   * differently after an upgrade, so a run that is wholly queued draws only a warning for that.
   */
  void checkSameAs(RunRecord record, String scheduler, Report report) {
    boolean sameJobs =
        record.scheduler().equals(scheduler) && names(record.jobs()).equals(names(plan.jobs()));
    if (sameJobs && record.digest().equals(Digests.of(plan))) {
      return;
    }
    String message = "the key belongs to the run in " + folder() + ", whose jobs differ from these";
    String remedy = "use a new key for new jobs";
    if (!sameJobs || record.handles().size() < record.marks().size()) {
      throw Require.refusal(CoreCode.CONFLICT, "key", message, remedy);
    }
    report.warning(CoreCode.CONFLICT, "key", message + "; these were not queued", remedy);
  }

  private static List<String> names(List<RunPlan.Job> jobs) {
    return jobs.stream().map(RunPlan.Job::name).toList();
  }
}
