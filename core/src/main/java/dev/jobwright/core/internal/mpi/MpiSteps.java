package dev.jobwright.core.internal.mpi;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.LauncherProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a step and its site say about the MPI that runs, and where they contradict each other. */
public final class MpiSteps {
  static final String APART = ", so each task would run alone as rank 0, or fail";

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
  public static Mpi launcher(StepContext step) {
    Mpi mpi = described(step, !step.launchesInContainer());
    // A job's "mpich" that the site's Cray MPICH completes keeps its name, but has no Hydra.
    boolean cray =
        mpi.implementation() == Mpi.Implementation.MPICH
            && mpi.builtFor().equals(List.of(Mpi.Pmi.CRAY_SHASTA))
            && mpi.mpirun().isEmpty()
            && step.step().translation().isEmpty()
            && step.runningMpi().orElseThrow().builtFor().isEmpty();
    return cray ? Mpi.of(Mpi.Implementation.CRAY_MPICH) : mpi;
  }

  /** Whether Wi4MPI's own {@code mpirun} starts the step. */
  public static boolean hasTranslatingLauncher(StepContext step) {
    return step.step()
        .translation()
        .filter(translation -> Mpis.form(translation, step.site()) == MpiTranslation.Form.MPIRUN)
        .isPresent();
  }

  /** Reports what is wrong under any scheduler. */
  public static void check(StepContext step, Launch launch) {
    checkSource(step);
    checkNoSecondLauncher(step, launch);
    if (step.step().pmi().isPresent() && !launch.usesScheduler()) {
      step.report()
          .warning(
              CoreCode.IGNORED,
              step.field("pmi"),
              "only srun takes a plugin, and it does not start this step",
              step.runningMpi().isPresent()
                  ? "remove it, unless the job is also meant for srun"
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
        && !mpi.builtFor().isEmpty()
        && Collections.disjoint(mpi.builtFor(), List.of(Mpi.Pmi.PMI2, Mpi.Pmi.NONE))
        && launcher(step).implementation() != Mpi.Implementation.CRAY_MPICH
        && launcher(step).mpirun().isEmpty()
        && step.tasks().orElse(2) > 1) {
      step.report()
          .error(
              MpiCode.MPI_MISMATCH,
              field(step),
              "this MPICH was built for "
                  + PmiChoice.titles(mpi.builtFor())
                  + " alone, which its own mpirun does not serve"
                  + APART,
              "start it with srun, name a launcher that serves it in \"mpirun\", or add pmi2 to"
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
