package dev.jobwright.sdk;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.yaml.Reading;
import dev.jobwright.slurm.Slurm;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * Renders a file for a target that is chosen at run time. It reports the file's own mistakes and
 * the target's objections together. Immutable and thread-safe.
 *
 * <pre>{@code
 * Renderer.at(site).render(Path.of("train.yaml"), Target.SLURM).writeTo(directory);
 * }</pre>
 */
public final class Renderer {
  private final Site site;
  private final SpecFiles files;
  private final Templates templates;
  private final Map<String, String> environment;

  private Renderer(
      Site site, SpecFiles files, Templates templates, Map<String, String> environment) {
    this.site = Objects.requireNonNull(site, "site");
    this.files = Objects.requireNonNull(files, "files");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.environment = environment;
  }

  /** For any site. */
  public static Renderer create() {
    return at(Site.unknown());
  }

  /** For this site. */
  public static Renderer at(Site site) {
    return new Renderer(site, SpecFiles.create(), Templates.standard(), Map.of());
  }

  /** The same renderer, reading files with this reader and its parameters. */
  public Renderer withFiles(SpecFiles files) {
    return new Renderer(site, files, templates, environment);
  }

  /** The same renderer, with these template blocks. */
  public Renderer withTemplates(Templates templates) {
    return new Renderer(site, files, templates, environment);
  }

  /** The same renderer, warning of variables in the submitter's environment that overrule a job. */
  public Renderer withEnvironment(Map<String, String> environment) {
    return new Renderer(site, files, templates, Map.copyOf(environment));
  }

  /**
   * Reads a file of any kind and renders it.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(Path file, Target target) {
    Document document = files.read(file, JobSpec.class);
    List<Diagnostic> objections;
    try {
      Artifacts artifacts = render(document.kind(), document.value(), target);
      if (!document.hasErrors()) {
        return artifacts;
      }
      objections = List.of();
    } catch (RefusedException e) {
      objections = e.diagnostics();
    }
    Set<Diagnostic> all = new LinkedHashSet<>(document.diagnostics());
    objections.stream()
        .filter(
            objection ->
                !document.hasErrors()
                    || FollowOnErrors.standsAlone(objection, document.diagnostics()))
        .map(
            objection ->
                objection.file().isPresent()
                    ? objection
                    : Finding.from(objection).at(document.file(), OptionalInt.empty()))
        .forEach(all::add);
    throw new RefusedException(Reading.byLine(all));
  }

  /**
   * Renders a job.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(JobSpec job, Target target) {
    return render(Document.kindOf(JobSpec.class), job, target);
  }

  /**
   * Renders a workflow.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(Workflow workflow, Target target) {
    return render(Document.kindOf(Workflow.class), workflow, target);
  }

  /**
   * The targets that a file's kind can be rendered to; none for a site.
   *
   * @throws RefusedException if the file cannot be read far enough to tell
   */
  public Set<Target> targets(Path file) {
    return Collections.unmodifiableSet(
        new TreeSet<>(files.read(file, JobSpec.class).kind().targets().keySet()));
  }

  /** All that {@link #render(Path, Target)} would report, errors included. */
  public List<Diagnostic> check(Path file, Target target) {
    return Report.of(() -> render(file, target).warnings());
  }

  /** All that {@link #render(JobSpec, Target)} would report, errors included. */
  public List<Diagnostic> check(JobSpec job, Target target) {
    return Report.of(() -> render(job, target).warnings());
  }

  /** All that {@link #render(Workflow, Target)} would report, errors included. */
  public List<Diagnostic> check(Workflow workflow, Target target) {
    return Report.of(() -> render(workflow, target).warnings());
  }

  private Artifacts render(Kind<?> kind, Object value, Target target) {
    Artifacts artifacts = kind.render(value, target, site, templates);
    if (target != Target.SLURM || environment.isEmpty() || !(value instanceof JobSpec job)) {
      return artifacts;
    }
    List<Diagnostic> overruled = Slurm.at(site).checkEnvironment(job, environment);
    return new ArtifactSet(
        artifacts.files(),
        Copies.plusAll(artifacts.warnings(), overruled),
        artifacts.directories());
  }
}
