package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a step and its site say about the MPI that runs, and where they contradict each other. */
public final class MpiSteps {
  private static final String APART = ", so each task would run alone as rank 0, or fail";

  private static final Pattern STARTS_NOTHING =
      Pattern.compile("#|\\S++\\s++(--?version|-V|--?help|--mpi=list)\\b");

  private MpiSteps() {}

  /** The path of the field that names the MPI that runs. */
  public static String field(StepContext step) {
    return step.field(step.step().translation().isPresent() ? "translate.to" : "mpi");
  }

  /** The MPI library that the ranks use, completed from the site unless it is in an image. */
  static Mpi library(StepContext step) {
    return described(step, step.container().isEmpty());
  }

  /** The MPI whose launcher is called. With one container for each rank, that is the host's. */
  static Mpi launcher(StepContext step) {
    return described(step, !step.launchesInContainer());
  }

  /** Whether Wi4MPI's own {@code mpirun} starts the step. */
  public static boolean hasTranslatingLauncher(StepContext step) {
    return step.step()
        .translation()
        .filter(translation -> Mpis.form(translation, step.site()) == MpiTranslation.Form.MPIRUN)
        .isPresent();
  }

  /**
   * The plugin with which {@code srun} starts an MPI step; empty if it cannot, which is reported.
   *
   * @param offered Slurm's plugins, if they are known
   */
  public static Optional<String> plugin(StepContext step, List<String> offered) {
    Mpi mpi = library(step);
    Report report = step.report();
    if (step.step().pmi().isPresent()) {
      checkPlugin(step, mpi, step.step().pmi().get(), offered);
      return step.step().pmi();
    }
    PmiChoice choice = PmiChoice.of(mpi, offered);
    if (choice.guessed()) {
      report.note(
          MpiCode.MPI_GUESS,
          field(step),
          "--mpi=" + choice.plugin().orElseThrow() + " is a guess: " + choice.reason(),
          "nothing, if that is so; \"pmi\", or \"builtFor\" in the job or site, settles it");
    } else if (choice.plugin().isEmpty() && step.step().launcher() == Launcher.SRUN) {
      report.error(
          MpiCode.MPI_MISMATCH,
          step.field("launcher"),
          "srun cannot start this step: " + choice.reason(),
          "remove the launcher, so that mpirun is taken, or name a plugin that works in \"pmi\"");
    } else if (choice.plugin().isEmpty()) {
      report.note(
          MpiCode.MPI_FALLBACK,
          field(step),
          "the MPI's own launcher starts this step, not srun: " + choice.reason(),
          "nothing; if srun can start it, say how in \"builtFor\"");
    }
    return choice.plugin();
  }

  /** Reports what is wrong under any scheduler. */
  static void check(StepContext step, Launch launch) {
    checkSource(step);
    checkNoSecondLauncher(step, launch);
    if (step.step().pmi().isPresent() && !launch.usesScheduler()) {
      step.report()
          .warning(
              CoreCode.IGNORED,
              step.field("pmi"),
              "only srun takes a plugin, and it does not start this step",
              step.runningMpi().isPresent()
                  ? "nothing, if the job is also meant for srun"
                  : "give the step \"mpi\", so that it is started on all tasks");
    }
    if (step.runningMpi().isEmpty()) {
      if (launch.launcher() == Launcher.MPIRUN && step.tasks().orElse(2) > 1) {
        step.report()
            .warning(
                MpiCode.MPI_GUESS,
                step.field("launcher"),
                "the step names no MPI, so nothing checks that the first mpirun on the PATH is the"
                    + " program's own",
                "add \"mpi\"; under another MPI's launcher each task runs alone as rank 0");
      }
      return;
    }
    if (launch.launcher() == Launcher.NONE && step.tasks().orElse(2) > 1) {
      step.report()
          .warning(
              CoreCode.UNUSED_TASKS,
              step.field("launcher"),
              "with no launcher, this MPI program is one rank, though there are several tasks",
              "remove the launcher, unless the program starts the other ranks itself");
    }
    if (launch.usesScheduler()) {
      checkNoOtherPlugin(step, launch);
    } else if (launch.launcher() == Launcher.MPIRUN) {
      checkHydra(step);
    }
  }

  private static void checkNoSecondLauncher(StepContext step, Launch launch) {
    if (launch.launcher() == Launcher.NONE || step.tasks().orElse(2) <= 1) {
      return;
    }
    Optional<String> code = step.step().shellCode();
    if (code.isEmpty()) {
      refuseIfLauncher(step, "command", Words.leadingText(step.step().command().get(0)));
    } else {
      // Indented lines are passed over: they may run only on one rank.
      code.get()
          .lines()
          .filter(line -> !STARTS_NOTHING.matcher(line).lookingAt())
          .forEach(line -> refuseIfLauncher(step, "shell", line.split("\\s", 2)[0]));
    }
  }

  private static void refuseIfLauncher(StepContext step, String field, String path) {
    String program = path.substring(path.lastIndexOf('/') + 1);
    if (!path.contains("=") && isLauncher(program)) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field(field),
              "the step has a launcher already, which would start "
                  + program
                  + " once for each task",
              "begin with the program, and put options in \"launcherOptions\"; or set \"launcher:"
                  + " none\"");
    }
  }

  private static boolean isLauncher(String program) {
    for (LauncherProvider launcher : Services.launchers()) {
      if (launcher.isProgram(program)) {
        return true;
      }
    }
    return false;
  }

  private static void checkHydra(StepContext step) {
    Mpi mpi = library(step);
    if (mpi.implementation() == Mpi.Implementation.MPICH
        && mpi.builtFor().equals(List.of(Mpi.Pmi.PMIX))
        && launcher(step).mpirun().isEmpty()
        && step.tasks().orElse(2) > 1) {
      step.report()
          .error(
              MpiCode.MPI_MISMATCH,
              field(step),
              "this MPICH was built for PMIx alone, which its own mpirun does not serve" + APART,
              "start it with srun, name a launcher that serves PMIx in \"mpirun\", or add pmi2 to"
                  + " \"builtFor\" if it has both");
    }
  }

  private static Mpi described(StepContext step, boolean onHost) {
    Site site = step.site();
    Mpi declared = step.runningMpi().orElseThrow();
    return step.step()
        .translation()
        .map(translation -> Mpis.target(translation, site))
        .orElseGet(() -> onHost ? Mpis.at(site).complete(declared) : declared);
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
          objection.get() + APART,
          "remove \"pmi\", or correct the MPI's \"version\" and \"builtFor\"");
    } else {
      PmiChoice.condition(mpi, plugin)
          .ifPresent(
              condition ->
                  report.warning(
                      MpiCode.MPI_GUESS,
                      step.field("pmi"),
                      condition,
                      "make sure of that, and say so with \"builtFor\""));
    }
  }

  /** The last {@code --mpi} on a line wins, and the user's options come last. */
  private static void checkNoOtherPlugin(StepContext step, Launch launch) {
    List<Word> options = step.step().launcherOptions();
    for (int i = 0; i < options.size(); i++) {
      boolean same = options.get(i).asText().equals(launch.pmi().map(plugin -> "--mpi=" + plugin));
      if (!same && Words.leadingText(options.get(i)).matches("(?s)--mpi?(=.*)?")) {
        step.report()
            .error(
                MpiCode.MPI_MISMATCH,
                step.field("launcherOptions[" + i + "]"),
                "this would replace the plugin that suits the MPI, unchecked",
                "name the plugin in \"pmi\"");
      }
    }
  }

  private static void checkSource(StepContext step) {
    if (step.step().mpi().isEmpty() || step.step().translation().isEmpty()) {
      return;
    }
    Mpi.Implementation built = step.step().mpi().get().implementation();
    Optional<Mpi.Implementation> source = step.step().translation().get().source();
    if (!source.equals(Optional.of(built))) {
      step.report()
          .error(
              MpiCode.MPI_MISMATCH,
              step.field("translate.from"),
              "the program was built with "
                  + Mpis.title(built)
                  + ", but is translated from "
                  + source.map(Mpis::title).orElse("Wi4MPI's interface"),
              "make \"mpi\" and \"from\" agree, or remove \"mpi\"");
    }
  }
}
