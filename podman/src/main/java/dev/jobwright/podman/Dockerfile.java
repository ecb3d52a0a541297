package dev.jobwright.podman;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.image.ImageValue;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.podman.internal.image.DockerfileLayout;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Renders an image as a Dockerfile that Podman, Buildah and Docker build. Immutable and
 * thread-safe.
 *
 * <pre>{@code
 * Dockerfile.create().render(image).writeTo(directory);
 * }</pre>
 */
public final class Dockerfile {
  private final Templates templates;

  private Dockerfile(Templates templates) {
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any builder. */
  public static Dockerfile create() {
    return new Dockerfile(Templates.standard());
  }

  /** The same, with your own {@link Templates.Output#DOCKERFILE} template and its parameters. */
  public Dockerfile withTemplates(Templates templates) {
    return new Dockerfile(templates);
  }

  /**
   * The image as one file named {@code Dockerfile}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(ImageSpec image) {
    Report report = new Report();
    String text = DockerfileLayout.render(image, templates, report);
    List<Diagnostic> warnings = located(image, report).orThrow();

    return new ArtifactSet(List.of(new TextFile("Dockerfile", text, false)), warnings, List.of());
  }

  /** All that {@link #render} would report, errors included. */
  public List<Diagnostic> check(ImageSpec image) {
    return Report.of(() -> render(image).warnings());
  }

  private static Report located(ImageSpec image, Report report) {
    Optional<Origin> origin = ImageValue.of(image).source().origin();
    if (origin.isEmpty()) {
      return report;
    }
    Report located = new Report();
    located.addAll(origin.get().warnings());
    report.diagnostics().stream().map(origin.get()::locate).forEach(located::add);
    return located;
  }
}
