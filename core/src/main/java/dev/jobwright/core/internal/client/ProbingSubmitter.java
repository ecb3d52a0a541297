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
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For a scheduler whose clusters each name their resources in their own way. If the site does not
 * give those names, the cluster is asked, once, when the first job needs them. Thread-safe.
 */
public final class ProbingSubmitter implements JobSubmitter {
  private final JobSubmitter given;
  private final Predicate<JobSpec> needsNames;
  private final UnaryOperator<Site> complete;
  private final Optional<UnaryOperator<Site>> forDryRuns;
  private @Nullable JobSubmitter completed;

  /** The operator adds what a site lacks, and asks the cluster only if there is any such thing. */
  public ProbingSubmitter(
      JobSubmitter given, Predicate<JobSpec> needsNames, UnaryOperator<Site> complete) {
    this(given, needsNames, complete, Optional.empty());
  }

  private ProbingSubmitter(
      JobSubmitter given,
      Predicate<JobSpec> needsNames,
      UnaryOperator<Site> complete,
      Optional<UnaryOperator<Site>> forDryRuns) {
    this.given = given;
    this.needsNames = needsNames;
    this.complete = complete;
    this.forDryRuns = forDryRuns;
  }

  /** For a scheduler that cannot judge a job's size: the operator adds the cluster's limits. */
  public ProbingSubmitter testingAt(UnaryOperator<Site> withLimits) {
    return new ProbingSubmitter(given, needsNames, complete, Optional.of(withLimits));
  }

  @Override
  public RunPlan plan(JobSpec job, String folder) {
    return submitterFor(Stream.of(job)).plan(job, folder);
  }

  @Override
  public RunPlan plan(Workflow workflow, String folder) {
    return submitterFor(workflow.jobs().stream().map(Workflow.Node::job)).plan(workflow, folder);
  }

  @Override
  public List<Diagnostic> check(JobSpec job) {
    return submitterFor(Stream.of(job)).check(job);
  }

  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    JobSubmitter submitter = submitterFor(Stream.of(job));
    return forDryRuns
        .map(withLimits -> submitter.with(withLimits.apply(submitter.site()), templates()))
        .orElse(submitter)
        .dryRun(job);
  }

  @Override
  public QueueCommands commands() {
    return given.commands();
  }

  /** As it was given, so that a run which is resumed asks the cluster anew. */
  @Override
  public Site site() {
    return given.site();
  }

  @Override
  public Templates templates() {
    return given.templates();
  }

  @Override
  public JobSubmitter with(Site site, Templates templates) {
    return new ProbingSubmitter(given.with(site, templates), needsNames, complete, forDryRuns);
  }

  @Override
  public Optional<Site> probe() {
    return given.probe();
  }

  private JobSubmitter submitterFor(Stream<JobSpec> jobs) {
    return jobs.anyMatch(needsNames) ? completed() : given;
  }

  private synchronized JobSubmitter completed() {
    if (completed == null) {
      completed = given.with(complete.apply(site()), templates());
    }
    return completed;
  }
}
