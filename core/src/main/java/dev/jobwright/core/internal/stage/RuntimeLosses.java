package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.internal.image.GitBlock;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.Prefix;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reports what a runtime stage would leave behind, and what it would take along needlessly. */
final class RuntimeLosses {
  private static final String KEEP =
      "list under runtime.keep what the image needs of it, or write keep: [] if it needs nothing";

  private static final Pattern ADDS_USER = Pattern.compile("\\b(useradd|adduser)\\b");

  private RuntimeLosses() {}

  /** Checks the stage that builds, of which these paths are copied. */
  static void check(
      String field, RuntimeStage runtime, StageState build, List<String> paths, Report report) {
    if (paths.contains("/usr")) {
      report.error(
          ImageCode.RUNTIME_STAGE,
          field,
          "copying /usr would bring the compilers, and replace the base's own files",
          "install under another prefix, or keep a folder within it");
    } else if (paths.contains(Prefix.DEFAULT) && build.base.name().contains("cuda")) {
      report.warning(
          ImageCode.RUNTIME_STAGE,
          field,
          "/usr/local is copied, and in a CUDA image it also holds the whole toolkit",
          "give each block a prefix of its own, such as /usr/local/solver");
    } else if (paths.isEmpty() && runtime.steps().isEmpty()) {
      report.warning(
          ImageCode.RUNTIME_STAGE,
          field,
          "no block installs anything, and nothing is kept, so the runtime stage gets no program of"
              + " yours",
          "build it in a cmake, autotools or build step, or list it under keep");
    }
    warnOfLostUsers(build, report);
    if (runtime.keep().isPresent()) {
      return;
    }
    for (Placed<ImageStep> step : build.written) {
      if (step.value() instanceof Packages packages) {
        if (runtime.steps().isEmpty()) {
          warnOfPackages(step.field(), packages, report);
        }
      } else if (mayBeLost(step, build, paths)) {
        report.warning(
            ImageCode.RUNTIME_STAGE,
            step.field(),
            "the runtime stage gets this step's files only where a block installs: " + paths,
            KEEP);
      }
    }
  }

  private static boolean mayBeLost(Placed<ImageStep> step, StageState build, List<String> paths) {
    if (step.value() instanceof Copy copy) {
      return !isWithin(Words.leadingText(copy.destination()), paths);
    }
    if (step.value() instanceof GitBlock git) {
      return !isWithin(git.directory(), paths);
    }
    return step.value() instanceof BuildingBlock
        ? build.unaccounted.contains(step.field())
        : StageSteps.runsCode(step.value());
  }

  /** The build would fail only at its last step. */
  private static void warnOfLostUsers(StageState build, Report report) {
    for (Placed<ImageStep> step : build.written) {
      if (build.ordinaryUser().isPresent()
          && step.value() instanceof PlainInstruction plain
          && StageSteps.runsCode(plain)
          && plain.texts().stream().anyMatch(ADDS_USER.asPredicate())) {
        report.warning(
            ImageCode.RUNTIME_STAGE,
            step.field(),
            "the runtime stage does not get the account that this step adds",
            "add it in a nonRootUser step");
      }
    }
  }

  private static boolean isWithin(String path, List<String> paths) {
    return paths.stream().anyMatch(kept -> (path + "/").startsWith(kept + "/"));
  }

  private static void warnOfPackages(String field, Packages packages, Report report) {
    Set<String> programs = new TreeSet<>(packages.names());
    Stream.of(PackageManager.values()).forEach(manager -> programs.addAll(packages.names(manager)));
    programs.removeIf(name -> name.matches(".*-dev(el)?(=.*)?"));
    if (!programs.isEmpty()) {
      report.warning(
          ImageCode.RUNTIME_STAGE,
          field,
          "the runtime stage gets a package only if a program links its library, so it may lack "
              + String.join(", ", programs),
          "install what programs start under runtime.steps, or write keep: [] if they need none");
    }
  }
}
