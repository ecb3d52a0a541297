package dev.jobwright.podman;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.image.ImageValue;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.podman.internal.image.ImageStages;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  private static final Layout LAYOUT =
      Layout.load(ResourceFiles.of(Dockerfile.class::getResourceAsStream), "dockerfile.ftl");

  private Dockerfile() {}

  /** For any builder. */
  public static Dockerfile create() {
    return new Dockerfile();
  }

  /**
   * The image as one file named {@code Dockerfile}.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public Artifacts render(ImageSpec image) {
    Report report = new Report();
    ImageStages stages = ImageStages.of(image, report);
    List<Diagnostic> warnings = located(image, report).orThrow();
    String text =
        LAYOUT.render(
            Map.of("tag", tag(image.name()), "args", stages.args(), "stages", stages.stages()),
            (value, before) -> value);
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

  /** The name, or the nearest thing to it that is a valid tag: it defaults to a file's name. */
  private static String tag(String name) {
    try {
      ImageReference reference = ImageReference.parse(name);
      if (reference.repository().isPresent() && reference.transport().isEmpty()) {
        return Shell.BASH.quote(name);
      }
    } catch (RefusedException notATag) {
      // One is made below.
    }
    String tag = TextFile.stem(name).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip();
    return tag.isEmpty() ? "image" : tag.replace(' ', '-');
  }
}
