package dev.jobwright.sdk;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.sdk.internal.format.Document;
import dev.jobwright.sdk.internal.format.Kind;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Renders a file for a target that is chosen at run time. It reports the file's own mistakes and
 * the target's errors together. Immutable and thread-safe.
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

  /** The same renderer, with these templates. */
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
    Document document = files.read(file, Kind.JOB);
    List<Diagnostic> targetErrors;
    try {
      Artifacts artifacts = render(document.kind(), document.value(), target);
      if (!document.hasErrors()) {
        return withWarnings(document.diagnostics(), artifacts);
      }
      targetErrors = List.of();
    } catch (RefusedException e) {
      targetErrors = e.diagnostics();
    }
    Set<Diagnostic> all = new LinkedHashSet<>(document.diagnostics());
    targetErrors.stream()
        .filter(
            error ->
                !document.hasErrors()
                    || FollowOnErrors.isIndependent(error, document.diagnostics()))
        .map(
            error ->
                error.file().isPresent()
                    ? error
                    : Finding.from(error).at(document.file(), OptionalInt.empty()))
        .forEach(all::add);
    throw new RefusedException(Reading.byLine(all));
  }

  /**
   * Renders a job.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(JobSpec job, Target target) {
    return render(Kind.JOB, job, target);
  }

  /**
   * Renders a workflow.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(Workflow workflow, Target target) {
    return render(Kind.WORKFLOW, workflow, target);
  }

  /**
   * The targets that a file's kind can be rendered to; none for a site.
   *
   * @throws RefusedException if the file cannot be read far enough to tell
   */
  public Set<Target> targets(Path file) {
    return targetsOf(files.read(file, Kind.JOB).kind());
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

  private Artifacts render(Kind kind, Object value, Target target) {
    Artifacts artifacts =
        kind.format()
            .render(value, target.toString(), site, templates)
            .orElseThrow(() -> unsupported(kind, target));
    artifacts = withWarnings(new Report(site).diagnostics(), artifacts);
    if (environment.isEmpty() || !(value instanceof JobSpec job)) {
      return artifacts;
    }
    List<Diagnostic> warnings = new ArrayList<>(artifacts.warnings());
    for (SchedulerProvider scheduler : Services.schedulers()) {
      if (scheduler.jobTargets().containsKey(target.toString())) {
        warnings.addAll(scheduler.checkEnvironment(target.toString(), job, site, environment));
      }
    }
    return new ArtifactSet(artifacts.files(), warnings, artifacts.directories());
  }

  /** Adds what the reader of a file has found, where the rendering has not reported it. */
  private static Artifacts withWarnings(List<Diagnostic> ofFile, Artifacts artifacts) {
    if (artifacts.warnings().containsAll(ofFile)) {
      return artifacts;
    }
    Set<Diagnostic> all = new LinkedHashSet<>(ofFile);
    all.addAll(artifacts.warnings());
    return new ArtifactSet(artifacts.files(), List.copyOf(all), artifacts.directories());
  }

  /** A scheduler's target counts only if {@link Target} has a constant of that name. */
  private static Set<Target> targetsOf(Kind kind) {
    Set<String> names = kind.format().targets().get().keySet();
    Set<Target> targets = EnumSet.allOf(Target.class);
    targets.removeIf(target -> !names.contains(target.toString()));
    return Collections.unmodifiableSet(targets);
  }

  private static RefusedException unsupported(Kind kind, Target target) {
    return Require.refusal(
        CoreCode.UNSUPPORTED,
        "kind",
        "a file of kind " + kind + " cannot be rendered to " + target,
        kind == Kind.SITE
            ? "pass it with --site"
            : "choose one of "
                + targetsOf(kind).stream().map(Target::toString).collect(Collectors.joining(", ")));
  }
}
