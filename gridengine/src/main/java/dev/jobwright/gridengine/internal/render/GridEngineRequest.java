package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.BatchRequest;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.ArrayPart;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.workflow.Rerun;
import dev.jobwright.gridengine.internal.site.OptionList;
import dev.jobwright.gridengine.internal.site.SiteFit;
import dev.jobwright.gridengine.internal.site.Slots;
import java.util.List;
import java.util.Optional;

/**
 * What one job asks of Grid Engine.
 *
 * @param job the job, fitted to the site
 * @param tasks empty unless it is an array
 * @param index likewise
 */
public record GridEngineRequest(
    JobSpec job,
    Site site,
    GridEnginePlatform platform,
    OptionList options,
    Slots slots,
    Optional<TaskNumbers> tasks,
    Optional<TaskIndex> index,
    List<String> firstLines)
    implements BatchRequest {
  static final int FIRST_TASK = 1;

  public static GridEngineRequest of(JobSpec given, Site site, Report report) {
    return of(given, Rerun.wholeArray(given).map(all -> ArrayPart.Whole.of(all, 1)), site, report);
  }

  private static GridEngineRequest of(
      JobSpec given, Optional<ArrayPart.Whole> whole, Site site, Report report) {
    JobChecks.checkWithOwnLogs(given, report);
    LeastVersions.check(site, "gridengine", report);
    LeastVersions.check(site, "bash", report);
    Services.checkPortability(GridEnginePortability.INSTANCE, given, report);
    Optional<TaskNumbers> tasks = Jobs.array(given).map(GridEngineRequest::numbers);

    OptionList options = new OptionList(report);
    JobOptions own = new JobOptions(given, site, options, report);
    own.addNames();
    SiteFit.Fitted fitted = SiteFit.fit(given, site, options, report);
    tasks.ifPresent(own::addArray);
    own.addSurroundings();
    own.addNative();
    JobSpec job = fitted.job();
    SiteFit.checkRequired(job, site, options, report);
    GridEngineChecks.check(job, fitted.slots(), report);
    Optional<TaskIndex> index = whole.map(all -> new TaskIndex(job, fitted.slots(), all));
    index.ifPresent(found -> found.check(report));

    GridEnginePlatform platform = new GridEnginePlatform(job);
    String start =
        ScriptStart.code(
            job, site, tasks.map(numbers -> index.orElseThrow().code(numbers)), platform, report);
    return new GridEngineRequest(
        job, site, platform, options, fitted.slots(), tasks, index, List.of(start));
  }

  /** The request for a part of this array. It does not go through the whole array again. */
  GridEngineRequest part(JobSpec part) {
    return of(part, index.map(TaskIndex::whole), site, new Report(part));
  }

  boolean needsSingleTasks() {
    return index.filter(TaskIndex::needsSingleTasks).isPresent();
  }

  /** The numbers under which Grid Engine runs these indices. */
  public static TaskNumbers numbers(ArraySpec array) {
    return TaskNumbers.of(array, FIRST_TASK);
  }

  @Override
  public boolean wrapsScript() {
    return true;
  }

  /** The log of standard output. A relative one counts from the job's fixed directory, if any. */
  public Word stdout() {
    return ScriptStart.logs(job).stdout(job);
  }
}
