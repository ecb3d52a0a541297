package dev.jobwright.condor;

import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.condor.internal.site.GpuMatch;
import dev.jobwright.condor.internal.submit.SubmitFile;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobRenderer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Objects;

/**
 * Renders jobs for HTCondor. Immutable and thread-safe; it reads no file, clock or environment.
 *
 * <pre>{@code
 * Artifacts files = Condor.create().batch(job);
 * Path submitFile = files.writeTo(directory);
 * }</pre>
 */
public final class Condor implements JobRenderer {
  private final Site site;
  private final Templates templates;

  private Condor(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any pool. */
  public static Condor create() {
    return at(Site.unknown());
  }

  /** For this pool, with its attributes and limits. */
  public static Condor at(Site site) {
    return new Condor(site, Templates.standard());
  }

  /** The same renderer, with these templates for its submit files and wrappers. */
  @Override
  public Condor withTemplates(Templates templates) {
    return new Condor(site, templates);
  }

  /**
   * The job as a {@code .sub} file and, unless it is one plain command, a script to go beside it.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts batch(JobSpec job) {
    return SubmitFile.render(site.applyDefaults(job), site, templates);
  }

  /**
   * The workflow as a {@code .dag} file, with the files of its jobs. Run {@code condor_submit_dag}
   * in the directory that holds them.
   *
   * @throws RefusedException with the diagnostics of all jobs, if any is an error
   */
  public Artifacts batch(Workflow workflow) {
    Report size = new Report(workflow);
    QueueLimit.check(workflow.jobs().stream().map(Workflow.Node::job).toList(), site, size);
    size.orThrow();
    return Dag.render(site.applyDefaults(workflow), site, templates);
  }

  /** The same as {@link #batch(JobSpec)}. */
  @Override
  public Artifacts render(JobSpec job) {
    return batch(job);
  }

  /** The same as {@link #batch(Workflow)}. */
  @Override
  public Artifacts render(Workflow workflow) {
    return batch(workflow);
  }

  /** All that {@link #batch(JobSpec)} would report, errors included. */
  @Override
  public List<Diagnostic> check(JobSpec job) {
    return Report.of(() -> batch(job).warnings());
  }

  /** All that {@link #batch(Workflow)} would report, errors included. */
  @Override
  public List<Diagnostic> check(Workflow workflow) {
    return Report.of(() -> batch(workflow).warnings());
  }

  /**
   * The {@code condor_status} line that lists the nodes with such GPUs, whether busy or free.
   *
   * @throws RefusedException if the request contradicts itself
   */
  public CommandLine gpuQuery(GpuRequest gpus) {
    Report report = new Report();
    ClassAdExpr node = new GpuMatch(gpus, site, report).node();
    return new WordLine(
        Words.texts("condor_status", "-gpus", "-constraint", node.toString()), report.orThrow());
  }
}
