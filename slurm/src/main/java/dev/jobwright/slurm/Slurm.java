package dev.jobwright.slurm;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobRenderer;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.SubmitScript;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.render.InputVariables;
import dev.jobwright.slurm.internal.render.InteractiveLine;
import dev.jobwright.slurm.internal.render.SlurmDialect;
import dev.jobwright.slurm.internal.request.Request;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Renders jobs for Slurm. Immutable and thread-safe; it reads no file, clock or environment.
 *
 * <pre>{@code
 * Artifacts files = Slurm.create().batch(job);
 * Path script = files.writeTo(directory);
 * }</pre>
 */
public final class Slurm implements JobRenderer {
  private final Site site;
  private final Templates templates;

  private Slurm(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any Slurm cluster. */
  public static Slurm create() {
    return at(Site.unknown());
  }

  /** For this cluster, with its spellings and limits. */
  public static Slurm at(Site site) {
    return new Slurm(site, Templates.standard());
  }

  /** The same renderer, with these templates. */
  @Override
  public Slurm withTemplates(Templates templates) {
    return new Slurm(site, templates);
  }

  /**
   * The job as one {@code .sbatch} script. An array that the site's limits split into several parts
   * is a {@code .submit.sh} script instead, as a workflow is. Rows that would make the script too
   * long for Slurm are a second file.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts batch(JobSpec job) {
    return SubmitScript.render(SlurmDialect.INSTANCE, site.applyDefaults(job), site, templates);
  }

  /**
   * The workflow as one {@code .submit.sh} script, to be run on a login node. It holds every job's
   * script, and queues them chained by {@code --dependency}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts batch(Workflow workflow) {
    return SubmitScript.of(SlurmDialect.INSTANCE, site.applyDefaults(workflow), site, templates)
        .asFile(workflow.name());
  }

  /**
   * A {@code salloc} line. With no steps it has no command. Steps run on the node through {@code
   * srun --pty}, since {@code salloc} would run them on the login node.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public CommandLine salloc(JobSpec job) {
    return InteractiveLine.render(
        AllocationCommand.SALLOC, site.applyDefaults(job), site, templates);
  }

  /**
   * An {@code srun --pty} line. With no steps it opens bash on the node, after any set-up.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public CommandLine srun(JobSpec job) {
    return InteractiveLine.render(AllocationCommand.SRUN, site.applyDefaults(job), site, templates);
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
   * Warns of each {@code SBATCH_*} variable in the submitter's environment that would overrule a
   * directive of this job. Modules and login scripts set them, and {@code sbatch} gives no warning.
   */
  public List<Diagnostic> checkEnvironment(JobSpec job, Map<String, String> environment) {
    JobSpec whole = site.applyDefaults(job);
    Report report = new Report(whole);
    List<Diagnostic> fromFile = report.diagnostics();
    InputVariables.check(
        Request.of(AllocationCommand.SBATCH, whole, site, new Report()), environment, report);
    return report.diagnostics().stream().skip(fromFile.size()).toList();
  }
}
