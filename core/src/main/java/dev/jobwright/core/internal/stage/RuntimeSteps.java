package dev.jobwright.core.internal.stage;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.UserBlock;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Derives the steps of a runtime stage from those of the stage that builds. */
final class RuntimeSteps {
  private static final Set<PlainInstruction.Kind> BUILD_ONLY =
      EnumSet.of(
          PlainInstruction.Kind.RUN,
          PlainInstruction.Kind.EXEC,
          PlainInstruction.Kind.RUN_SHELL,
          PlainInstruction.Kind.COMMENT);

  private static final String SAME_RELEASE = "take a base of the same distribution and release";

  private final String field;
  private final RuntimeStage runtime;
  private final StageState build;
  private final Report report;
  private final List<String> paths;

  RuntimeSteps(String field, RuntimeStage runtime, StageState build, Report report) {
    this.field = field;
    this.runtime = runtime;
    this.build = build;
    this.report = report;
    Set<String> all = new TreeSet<>(runtime.keep().orElse(List.of()));
    build.blocks.forEach(block -> all.addAll(block.value().installs()));
    this.paths =
        all.stream()
            .filter(path -> all.stream().noneMatch(other -> path.startsWith(other + "/")))
            .toList();
  }

  /** Whether the instruction is a setting of the image, rather than a change to its files. */
  static boolean repeats(Instruction instruction) {
    return instruction instanceof HealthCheck
        || (instruction instanceof PlainInstruction plain && !BUILD_ONLY.contains(plain.kind()));
  }

  /** Ends the stage that builds. */
  void endBuild(StageSteps steps) {
    RuntimeLosses.check(field, runtime, build, paths, report);
    if (!paths.isEmpty()) {
      // The script is for plain sh: it would fail under a runShell with pipefail.
      build.shell = Optional.empty();
      steps.beginParagraph();
      steps.addDerived(
          field,
          Instruction.comment("Note which packages hold the libraries that the programs link."));
      steps.asRoot(field, () -> steps.addDerived(field, StageTemplates.listLibraries(paths)));
    }
  }

  /**
   * Fills the runtime stage. Packages come first, so that a change of a program keeps their layers.
   */
  void fill(String buildStage, StageState state, StageSteps steps) {
    checkFamily(state.base);
    List<Placed<ImageStep>> users = new ArrayList<>();
    List<Placed<ImageStep>> later = new ArrayList<>();
    steps.asRoot(
        field,
        () -> {
          addPackages(state, steps, block -> block instanceof UserBlock ? users : later);
          // A user's home must be made before anything is copied into it.
          users.forEach(step -> steps.addDerived(step.field(), step.value()));
          if (!paths.isEmpty()) {
            copy(buildStage, state, steps);
          }
          steps.beginParagraph();
          later.forEach(step -> steps.addDerived(step.field(), step.value()));
        });
    build.blocks.stream()
        .filter(block -> !state.blocks.contains(block))
        .toList()
        .forEach(state.blocks::add);
    steps.beginParagraph();
    build.settings.forEach(setting -> steps.addDerived(setting.field(), setting.value()));
    if (!runtime.steps().isEmpty()) {
      steps.beginParagraph();
      steps.asRoot(field, () -> steps.addWritten(field + ".steps", runtime.steps()));
    }
    if (!paths.isEmpty()) {
      steps.beginParagraph();
      steps.addDerived(field, Instruction.comment("Fail if a program cannot be linked."));
      steps.addDerived(field, StageTemplates.checkLinks(paths));
    }
    state.mpi = state.mpi.or(() -> build.mpi);
  }

  /** Installs the packages with which the blocks' steps begin, and leaves the rest for later. */
  private void addPackages(
      StageState state, StageSteps steps, Function<BuildingBlock, List<Placed<ImageStep>>> rest) {
    if (!paths.isEmpty() && state.base.family(report) == PackageManager.DNF) {
      steps.addDerived(field, Packages.of("findutils"));
    }
    Set<List<ImageStep>> seen = new HashSet<>();
    for (Placed<BuildingBlock> block : build.blocks) {
      List<ImageStep> own = runtimeSteps(block, state);
      if (seen.add(own)) {
        own.stream()
            .takeWhile(Packages.class::isInstance)
            .forEach(step -> steps.addDerived(block.field(), step));
        own.stream()
            .dropWhile(Packages.class::isInstance)
            .forEach(step -> rest.apply(block.value()).add(new Placed<>(block.field(), step)));
      }
    }
  }

  private List<ImageStep> runtimeSteps(Placed<BuildingBlock> block, StageState state) {
    try {
      return block.value().runtimeSteps(new BlockContext(state, block.field(), report));
    } catch (RefusedException e) {
      e.diagnostics().forEach(found -> report.add(Finding.from(found).about(block.field())));
      return List.of();
    }
  }

  private void copy(String buildStage, StageState state, StageSteps steps) {
    steps.addDerived(
        field, Copy.of(StageTemplates.NOTES, StageTemplates.NOTES).withFrom(buildStage));
    steps.addInstallation(
        field, StageTemplates.installingLibraries(state.base.packageManager(report)));
    steps.beginParagraph();
    paths.forEach(path -> steps.addDerived(field, Copy.of(path, path).withFrom(buildStage)));
    steps.addDerived(
        field, Copy.of(Scripts.LOADER_PATHS, "/etc/ld.so.conf.d/build.conf").withFrom(buildStage));
    steps.addDerived(field, StageTemplates.settleCopies());
  }

  private void checkFamily(BaseImage base) {
    if (base.known().isPresent()
        && build.base.known().isPresent()
        && base.family(report) != build.base.family(report)) {
      report.error(
          CoreCode.CONFLICT,
          field + ".from",
          Report.quote(base.name()) + " has other packages than " + Report.quote(build.base.name()),
          SAME_RELEASE);
    } else if (base.release().isPresent()
        && build.base.release().isPresent()
        && !base.release().equals(build.base.release())) {
      report.warning(
          ImageCode.RUNTIME_STAGE,
          field + ".from",
          Report.quote(base.name())
              + " is another release than "
              + Report.quote(build.base.name())
              + ", so the programs may not link there",
          SAME_RELEASE);
    }
  }
}
