package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.internal.model.PmixRules;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Version;
import dev.jobwright.slurm.MpiStack;
import java.util.regex.Pattern;

/**
 * Which Open MPI, PMIx and Slurm fit together, according to their configure scripts and manuals.
 */
public final class StackRules {
  public static final String INTERNAL = "internal";

  private static final Pattern OPEN_MPI_SOURCE =
      Pattern.compile("/(opal/mca/pmix|3rd-party/openpmix)(/|$)");
  private static final Pattern SHARED_PREFIX = Pattern.compile("/(usr/(local/)?)?");

  private final MpiStack stack;
  private final Version openMpi;
  private final Report report = new Report();

  private StackRules(MpiStack stack) {
    this.stack = stack;
    this.openMpi = Version.of(stack.openMpiVersion());
  }

  public static Report check(MpiStack stack) {
    StackRules rules = new StackRules(stack);
    if (stack.pmix().isPresent() == stack.pmi2().isPresent()) {
      rules.report.error(
          stack.pmix().isPresent() ? CoreCode.CONFLICT : CoreCode.MISSING_VALUE,
          "pmix",
          "a stack has either an external PMIx or Slurm's PMI-2",
          "give one of pmix and pmi2");
    } else if (stack.pmix().isPresent()) {
      rules.checkExternal(stack.pmix().get());
      PmixRules.checkOpenMpi(
          stack.openMpiVersion(), stack.pmixVersion().orElseThrow(), rules.report);
      rules.checkSlurm();
    } else if (!rules.openMpi.isBefore(5, 0)) {
      rules.mismatch("pmi2", "Open MPI has no PMI-2 from version 5 on", "use an external PMIx");
    }
    return rules.report;
  }

  private void checkExternal(String pmix) {
    boolean inOpenMpi =
        stack
            .prefix()
            .map(StackRules::withFinalSlash)
            .filter(SHARED_PREFIX.asMatchPredicate().negate())
            .filter(withFinalSlash(pmix)::startsWith)
            .isPresent();
    if (pmix.equals(INTERNAL) || inOpenMpi || OPEN_MPI_SOURCE.matcher(pmix).find()) {
      mismatch(
          "pmix.prefix",
          "this is Open MPI's internal PMIx, which is no installation that Slurm can be built"
              + " against: before version 5, not even its headers are installed",
          "install PMIx under a prefix of its own, and build both against that");
    }
  }

  private void checkSlurm() {
    String version = stack.pmixVersion().orElseThrow();
    stack
        .slurmPmixVersion()
        .filter(other -> !(version + ".").startsWith(other + "."))
        .ifPresent(
            other ->
                mismatch(
                    "slurmPmixVersion",
                    "Slurm has PMIx " + other + ", and Open MPI would get " + version,
                    "build Open MPI against Slurm's PMIx, or build Slurm again and remove this"));
    stack.slurmVersion().ifPresent(slurm -> checkRange("slurmVersion", slurm, version, report));
  }

  /** Reports a PMIx that this Slurm does not take. */
  static void checkRange(String field, String slurmVersion, String pmixVersion, Report report) {
    Version slurm = Version.of(slurmVersion);
    int pmix = Version.of(pmixVersion).major();
    int oldest = slurm.isBefore(22, 5) ? 1 : 2;
    int newest = newestPmix(slurm);
    boolean laterThanKnown = !slurm.isBefore(26, 0) && pmix > newest;
    if (pmix < oldest || (pmix > newest && !laterThanKnown)) {
      report.error(
          MpiCode.MPI_MISMATCH,
          field,
          "Slurm "
              + slurmVersion
              + (newest == 0 ? " is older than PMIx" : " takes PMIx " + oldest + " to " + newest)
              + ", not "
              + pmixVersion,
          "take another version of one of the two; a missing number counts as 0");
    }
  }

  private static int newestPmix(Version slurm) {
    if (slurm.isBefore(16, 5)) {
      return 0;
    }
    if (slurm.isBefore(22, 5)) {
      return slurm.isBefore(18, 8) ? 2 : 3;
    }
    return slurm.isBefore(25, 11) ? 5 : 6;
  }

  private void mismatch(String field, String message, String remedy) {
    report.error(MpiCode.MPI_MISMATCH, field, message, remedy);
  }

  private static String withFinalSlash(String path) {
    return (path + "/").replaceAll("/+", "/");
  }
}
