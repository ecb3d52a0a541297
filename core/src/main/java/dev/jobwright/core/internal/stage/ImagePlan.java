package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Site;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.image.ImageValue;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Optional;

/**
 * An image as stages of plain instructions, checked by the rules of every format.
 *
 * @param args the build arguments of all stages, with their defaults
 * @param mpi the MPI that the last stage holds
 */
public record ImagePlan(List<Argument> args, List<Stage> stages, Optional<Mpi> mpi) {
  /** A build argument that every base and stage can read. */
  public record Argument(String field, String name, String value) {}

  /** The plan, which is of no use if an error has been reported. */
  public static ImagePlan of(ImageSpec image, Site site, Report report) {
    return new ImageStages(site, report).plan(image);
  }

  /** The report with files and lines, and the reader's warnings, if the image came from a file. */
  public static Report located(ImageSpec image, Report report) {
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
