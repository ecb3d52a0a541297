package dev.jobwright.core.internal.mpi;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.Optional;

/** Chooses the plugin with which {@code srun} starts an MPI step, and reports what is in doubt. */
public final class StepPlugin {
  private StepPlugin() {}

  /**
   * The plugin; empty if {@code srun} cannot start the step.
   *
   * @param offered Slurm's plugins, if they are known
   * @param byDefault the one that the site takes where none is named, if that is known
   */
  public static Optional<String> choose(
      StepContext step, List<String> offered, Optional<String> byDefault) {
    Mpi mpi = MpiSteps.library(step);
    if (step.step().pmi().isPresent()) {
      checkPlugin(step, mpi, step.step().pmi().get(), offered);
      return step.step().pmi();
    }
    if (byDefault.equals(Optional.of(PmiChoice.CRAY_SHASTA)) && mayBeCrays(step, mpi)) {
      reportCrayGuess(step, mpi);
      return byDefault;
    }
    if (step.step().launcher() == Launcher.SRUN && isPlainIntelMpi(mpi)) {
      // It speaks the PMI-1 that pmi2 serves. Unless srun is asked for, its own mpirun starts it.
      PmiChoice.condition(mpi, "pmi2").ifPresent(condition -> warn(step, "launcher", condition));
      mpi = mpi.withBuiltFor(Mpi.Pmi.PMI2);
    }
    PmiChoice choice = PmiChoice.of(mpi, offered);
    report(step, choice);
    return choice.plugin();
  }

  /** An MPICH in an image is never the machine's own. */
  private static boolean mayBeCrays(StepContext step, Mpi mpi) {
    return mpi.implementation() == Mpi.Implementation.MPICH
        && !PmiChoice.isDescribed(mpi)
        && (step.container().isEmpty() || step.step().translation().isPresent());
  }

  private static boolean isPlainIntelMpi(Mpi mpi) {
    return mpi.implementation() == Mpi.Implementation.INTEL_MPI && !PmiChoice.isDescribed(mpi);
  }

  /** Who names a root has often built an MPICH there, whose ranks would each run alone. */
  private static void reportCrayGuess(StepContext step, Mpi mpi) {
    String message = "--mpi=cray_shasta is the site's default, so this MPICH is taken for Cray's";
    String remedy = "write \"mpi: craympich\" if it is; for another MPICH, give \"builtFor\"";
    if (mpi.root().isPresent()) {
      step.report().warning(MpiCode.MPI_GUESS, MpiSteps.field(step), message, remedy);
    } else {
      step.report().note(MpiCode.MPI_GUESS, MpiSteps.field(step), message, remedy);
    }
  }

  private static void report(StepContext step, PmiChoice choice) {
    Report report = step.report();
    if (choice.guessed()) {
      report.note(
          MpiCode.MPI_GUESS,
          MpiSteps.field(step),
          "--mpi=" + choice.plugin().orElseThrow() + " is a guess: " + choice.reason(),
          "\"pmi\", or \"builtFor\" in the job or site, settles it; "
              + (step.container().isPresent()
                  ? "an MPICH in an image usually takes \"pmi: pmi2\""
                  : "on an HPE Cray, write \"mpi: craympich\""));
    } else if (choice.plugin().isEmpty() && step.step().launcher() == Launcher.SRUN) {
      report.error(
          MpiCode.MPI_MISMATCH,
          step.field("launcher"),
          "srun cannot start this step: " + choice.reason(),
          "remove the launcher, so that mpirun is taken, or name a plugin that works in \"pmi\"");
    } else if (choice.plugin().isEmpty()) {
      report.note(
          MpiCode.MPI_FALLBACK,
          MpiSteps.field(step),
          "the MPI's own launcher starts this step, not srun: " + choice.reason(),
          "if srun can start it, say how in \"builtFor\"");
    }
  }

  private static void checkPlugin(StepContext step, Mpi mpi, String plugin, List<String> offered) {
    Report report = step.report();
    Optional<String> objection = PmiChoice.objection(mpi, plugin);
    if (!offered.isEmpty() && !offered.contains(plugin) && !plugin.equals("none")) {
      report.error(
          CoreCode.SITE_LIMIT,
          step.field("pmi"),
          "the site's Slurm has no plugin " + Report.quote(plugin),
          "remove \"pmi\", or use one of " + String.join(", ", offered));
    } else if (!PmiChoice.isKnown(plugin) && offered.isEmpty()) {
      report.warning(
          CoreCode.UNKNOWN_OPTION,
          step.field("pmi"),
          Report.quote(plugin) + " is not one of Slurm's usual plugins",
          "compare it with srun --mpi=list; the usual ones are pmix, pmix_vN and pmi2");
    }
    boolean meantAlone = plugin.equals("none") && step.tasks().orElse(2) == 1;
    if (objection.isPresent() && !meantAlone) {
      report.error(
          MpiCode.MPI_MISMATCH,
          step.field("pmi"),
          objection.get() + MpiSteps.APART,
          "remove \"pmi\", or correct the MPI's \"version\" and \"builtFor\"");
    } else {
      PmiChoice.condition(mpi, plugin).ifPresent(condition -> warn(step, "pmi", condition));
    }
  }

  private static void warn(StepContext step, String field, String condition) {
    step.report()
        .warning(
            MpiCode.MPI_GUESS,
            step.field(field),
            condition,
            "make sure of that, and say so with \"builtFor\"");
  }
}
