package dev.jobwright.podman;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.SpecRenderer;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.podman.internal.image.DockerfileLayout;
import java.util.List;
import java.util.Objects;

/**
 * Renders an image as a Dockerfile that Podman, Buildah and Docker build. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * Dockerfile.create().render(image).writeTo(directory);
 * }</pre>
 */
public final class Dockerfile implements SpecRenderer<ImageSpec> {
  private final Site site;
  private final Templates templates;

  private Dockerfile(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any builder. */
  public static Dockerfile create() {
    return at(Site.unknown());
  }

  /** For an image that will run at this site, whose scheduler must be able to start its MPI. */
  public static Dockerfile at(Site site) {
    return new Dockerfile(site, Templates.standard());
  }

  /** The same, with your own {@link Templates.Output#DOCKERFILE} template and its parameters. */
  @Override
  public Dockerfile withTemplates(Templates templates) {
    return new Dockerfile(site, templates);
  }

  /**
   * The image as one file named {@code Dockerfile}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(ImageSpec image) {
    Report report = new Report();
    String text = DockerfileLayout.render(image, site, templates, report);
    List<Diagnostic> warnings = ImagePlan.located(image, report).orThrow();

    return new ArtifactSet(List.of(new TextFile("Dockerfile", text, false)), warnings, List.of());
  }

  /** All that {@link #render} would report, errors included. */
  @Override
  public List<Diagnostic> check(ImageSpec image) {
    return Report.of(() -> render(image).warnings());
  }
}
