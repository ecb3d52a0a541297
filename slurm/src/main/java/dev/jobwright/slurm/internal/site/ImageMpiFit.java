package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.mpi.PmiChoice;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Version;
import dev.jobwright.slurm.SlurmSite;
import java.util.List;

/** Checks that a site's srun can start the MPI in an image. */
public final class ImageMpiFit {
  private ImageMpiFit() {}

  /** A site that says nothing of Slurm draws nothing. */
  public static void check(String field, Mpi mpi, Site site, Report report) {
    List<String> plugins =
        site.extension(SlurmSite.class).map(SlurmSite::mpiPlugins).orElse(List.of());
    String slurm = site.versions().get("slurm");
    if (slurm != null) {
      mpi.pmixVersion().ifPresent(pmix -> StackRules.checkRange(field, slurm, pmix, report));
    }
    PmiChoice choice = PmiChoice.of(mpi, plugins);
    if (choice.plugin().isPresent()) {
      mpi.pmixVersion().ifPresent(pmix -> checkSamePmix(field, pmix, plugins, report));
      return;
    }
    String message = "srun cannot start the image's MPI at " + site.name() + ": " + choice.reason();
    String remedy = "build an MPI for a plugin that srun --mpi=list shows there";
    // Only of an MPI from source do we know how it was built.
    if (mpi.version().isPresent()) {
      report.error(MpiCode.MPI_MISMATCH, field, message, remedy);
    } else {
      report.warning(MpiCode.MPI_MISMATCH, field, message, remedy);
    }
  }

  private static void checkSamePmix(
      String field, String pmix, List<String> plugins, Report report) {
    List<String> versioned = plugins.stream().filter(name -> name.startsWith("pmix_v")).toList();
    if (!versioned.isEmpty() && !versioned.contains("pmix_v" + Version.of(pmix).major())) {
      report.warning(
          MpiCode.MPI_MISMATCH,
          field,
          "the image gets PMIx "
              + pmix
              + ", and Slurm has "
              + String.join(" and ", versioned)
              + ", so the ranks start only if the two versions agree on a protocol",
          "build a PMIx of the same major version");
    }
  }
}
