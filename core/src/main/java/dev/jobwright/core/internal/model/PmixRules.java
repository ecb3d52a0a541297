package dev.jobwright.core.internal.model;

import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which Open MPI and PMIx fit together, and how one is built against the other. */
public final class PmixRules {
  private PmixRules() {}

  /** Reports a pair that does not fit, according to Open MPI's configure and release notes. */
  public static void checkOpenMpi(String openMpiVersion, String pmixVersion, Report report) {
    Version openMpi = Version.of(openMpiVersion);
    Version pmix = Version.of(pmixVersion);
    String needs = "Open MPI " + openMpiVersion + " ";
    String remedy = "take another version of one of the two; a missing number counts as 0";
    if (openMpi.isBefore(2, 0)) {
      report.error(
          MpiCode.MPI_MISMATCH,
          "openMpiVersion",
          needs + "is older than PMIx",
          "use pmi2, or a newer Open MPI");
    } else if (openMpi.isBefore(3, 0)) {
      if (pmix.major() > 1) {
        report.error(MpiCode.MPI_MISMATCH, "pmix.version", needs + "takes PMIx 1 only", remedy);
      }
    } else if (pmix.isBefore(openMpi.major() < 5 ? 1 : 4, 2)) {
      report.error(
          MpiCode.MPI_MISMATCH,
          "pmix.version",
          needs + "needs PMIx " + (openMpi.major() < 5 ? "1.2" : "4.2") + " or later",
          remedy);
    } else if (pmix.major() >= 4
        && (openMpi.isBefore(4, 0, 6) || (!openMpi.isBefore(4, 1) && openMpi.isBefore(4, 1, 2)))) {
      report.error(
          MpiCode.MPI_MISMATCH,
          "pmix.version",
          needs + "is older than the support for PMIx 4, of 4.0.6 and 4.1.2",
          remedy);
    } else if (openMpi.major() >= 5 && pmixVersion.matches("4\\.2\\.[0-3](?!\\d).*")) {
      report.error(
          MpiCode.MPI_MISMATCH,
          "pmix.version",
          needs + "comes with a PRRTE that needs PMIx 4.2.4 or later",
          remedy);
    } else if (openMpi.isBefore(4, 1, 6) && !pmix.isBefore(4, 2, 3)) {
      report.error(
          MpiCode.MPI_MISMATCH,
          "pmix.version",
          needs + "is older than 4.1.6, which follows a change in PMIx 4.2.3",
          remedy);
    }
  }

  /** With an external PMIx, Open MPI cannot use its own hwloc and libevent. */
  public static List<String> openMpiOptions(
      Optional<String> pmix, Optional<String> hwloc, Optional<String> libevent) {
    List<String> options = new ArrayList<>();
    pmix.ifPresent(prefix -> options.add("--with-pmix=" + prefix));
    Optional<String> system = pmix.map(external -> "external");
    hwloc.or(() -> system).ifPresent(prefix -> options.add("--with-hwloc=" + prefix));
    libevent.or(() -> system).ifPresent(prefix -> options.add("--with-libevent=" + prefix));
    return options;
  }
}
