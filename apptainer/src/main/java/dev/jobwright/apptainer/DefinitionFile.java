package dev.jobwright.apptainer;

import dev.jobwright.apptainer.internal.image.DefinitionLayout;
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
import java.util.List;
import java.util.Objects;

/**
 * Renders an image as a definition file, from which {@code apptainer build} makes the image that
 * its Dockerfile gives. Immutable and thread-safe.
 *
 * <pre>{@code
 * DefinitionFile.create().render(image).writeTo(directory);
 * }</pre>
 */
public final class DefinitionFile implements SpecRenderer<ImageSpec> {
  private final Site site;
  private final Templates templates;

  private DefinitionFile(Site site, Templates templates) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
  }

  /** For any site. */
  public static DefinitionFile create() {
    return at(Site.unknown());
  }

  /** For an image that will run at this site, whose scheduler must be able to start its MPI. */
  public static DefinitionFile at(Site site) {
    return new DefinitionFile(site, Templates.standard());
  }

  /** The same, with your own {@link Templates.Output#APPTAINER_DEF} template and its parameters. */
  @Override
  public DefinitionFile withTemplates(Templates templates) {
    return new DefinitionFile(site, templates);
  }

  /**
   * The image as one file, which is named after it and ends in {@code .def}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  @Override
  public Artifacts render(ImageSpec image) {
    Report report = new Report();
    String text = DefinitionLayout.render(image, site, templates, report);
    List<Diagnostic> warnings = ImagePlan.located(image, report).orThrow();
    TextFile file = new TextFile(TextFile.stem(image.name()) + ".def", text, false);
    return new ArtifactSet(List.of(file), warnings, List.of());
  }

  /** All that {@link #render} would report, errors included. */
  @Override
  public List<Diagnostic> check(ImageSpec image) {
    return Report.of(() -> render(image).warnings());
  }
}
