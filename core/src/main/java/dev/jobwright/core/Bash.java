package dev.jobwright.core;

import dev.jobwright.core.internal.local.LocalScript;
import dev.jobwright.core.internal.local.WorkflowScript;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Objects;

/**
 * Renders a job as a script that needs only bash: for a laptop, a test, or an allocation that you
 * already hold. An array's tasks run one after another. Immutable and thread-safe.
 */
public final class Bash implements JobRenderer {
  private final Site site;
  private final Templates templates;

  private Bash(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any machine. */
  public static Bash create() {
    return at(Site.unknown());
  }

  /** For a machine of this site. */
  public static Bash at(Site site) {
    return new Bash(site, Templates.standard());
  }

  /** The same renderer, with these templates. */
  @Override
  public Bash withTemplates(Templates templates) {
    return new Bash(site, templates);
  }

  /**
   * The job as one {@code .sh} file.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts script(JobSpec job) {
    return LocalScript.render(job, site, templates);
  }

  /**
   * The workflow as one {@code .sh} file, which runs its jobs one after another.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts script(Workflow workflow) {
    return WorkflowScript.render(workflow, site, templates);
  }

  /** The same as {@link #script(JobSpec)}. */
  @Override
  public Artifacts render(JobSpec job) {
    return script(job);
  }

  /** The same as {@link #script(Workflow)}. */
  @Override
  public Artifacts render(Workflow workflow) {
    return script(workflow);
  }

  /** All that {@link #script(JobSpec)} would report, errors included. */
  @Override
  public List<Diagnostic> check(JobSpec job) {
    return Report.of(() -> script(job).warnings());
  }

  /** All that {@link #script(Workflow)} would report, errors included. */
  @Override
  public List<Diagnostic> check(Workflow workflow) {
    return Report.of(() -> script(workflow).warnings());
  }
}
