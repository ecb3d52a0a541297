package dev.jobwright.gridengine;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobRenderer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.SubmitScript;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.internal.render.GridEngineDialect;
import java.util.List;
import java.util.Objects;

/**
 * Renders jobs for Grid Engine. Immutable and thread-safe; it reads no file, clock or environment.
 *
 * <pre>{@code
 * Artifacts files = GridEngine.at(site).render(job);
 * Path script = files.writeTo(directory);
 * }</pre>
 */
public final class GridEngine implements JobRenderer {
  private final Site site;
  private final Templates templates;

  private GridEngine(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /**
   * For any cluster. Names that differ between sites, such as those of parallel environments, are
   * guessed, with a warning.
   */
  public static GridEngine create() {
    return at(Site.unknown());
  }

  /** For this cluster, with its names and limits. */
  public static GridEngine at(Site site) {
    return new GridEngine(site, Templates.standard());
  }

  /** The same renderer, with these templates. */
  @Override
  public GridEngine withTemplates(Templates templates) {
    return new GridEngine(site, templates);
  }

  /**
   * The job as one {@code .sge} script, for {@code qsub}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(JobSpec job) {
    return SubmitScript.render(
        GridEngineDialect.INSTANCE, site.applyDefaults(job), site, templates);
  }

  /**
   * The workflow as one {@code .submit.sh} script, to be run on a login node. It holds every job's
   * script, and queues each after its parents.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(Workflow workflow) {
    return SubmitScript.of(
            GridEngineDialect.INSTANCE, site.applyDefaults(workflow), site, templates)
        .asFile(workflow.name());
  }

  /** All that {@link #render(JobSpec)} would report, errors included. */
  @Override
  public List<Diagnostic> check(JobSpec job) {
    return Report.of(() -> render(job).warnings());
  }

  /** All that {@link #render(Workflow)} would report, errors included. */
  @Override
  public List<Diagnostic> check(Workflow workflow) {
    return Report.of(() -> render(workflow).warnings());
  }
}
