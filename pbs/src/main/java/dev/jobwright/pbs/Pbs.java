package dev.jobwright.pbs;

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
import dev.jobwright.pbs.internal.render.PbsDialect;
import java.util.List;
import java.util.Objects;

/**
 * Renders jobs for PBS Professional and OpenPBS, but not for Torque. Immutable and thread-safe; it
 * reads no file, clock or environment.
 *
 * <pre>{@code
 * Path script = Pbs.create().render(job).writeTo(directory);
 * }</pre>
 */
public final class Pbs implements JobRenderer {
  private final Site site;
  private final Templates templates;

  private Pbs(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any PBS cluster. */
  public static Pbs create() {
    return at(Site.unknown());
  }

  /** For this cluster, with its resources and limits. */
  public static Pbs at(Site site) {
    return new Pbs(site, Templates.standard());
  }

  /** The same renderer, with these templates. */
  @Override
  public Pbs withTemplates(Templates templates) {
    return new Pbs(site, templates);
  }

  /**
   * The job as one {@code .pbs} script.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(JobSpec job) {
    return SubmitScript.render(PbsDialect.INSTANCE, site.applyDefaults(job), site, templates);
  }

  /**
   * The workflow as one {@code .submit.sh} script, to be run on a login node. It holds every job's
   * script, and queues them in order.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(Workflow workflow) {
    return SubmitScript.of(PbsDialect.INSTANCE, site.applyDefaults(workflow), site, templates)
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
