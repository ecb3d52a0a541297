package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import java.util.List;
import java.util.Optional;

/** Renders jobs for one scheduler, with the commands that queue them. */
public interface JobSubmitter {
  /** The folder will hold the plan's files. It is relative, and needs no quoting. */
  RunPlan plan(JobSpec job, String folder);

  RunPlan plan(Workflow workflow, String folder);

  QueueCommands commands();

  /** Whether jobs run on the host itself, and so see its files. */
  default boolean runsOnHost() {
    return false;
  }

  Site site();

  Templates templates();

  /** The same submitter, for another site and other templates. */
  JobSubmitter with(Site site, Templates templates);

  /** All that rendering the job reports, without asking the host. */
  List<Diagnostic> check(JobSpec job);

  /** What the scheduler tells of its site; empty if it cannot be asked. */
  default Optional<Site> probe() {
    return Optional.empty();
  }

  /** The warnings of the rendering, and the scheduler's objections. Nothing is queued. */
  List<Diagnostic> dryRun(JobSpec job);
}
