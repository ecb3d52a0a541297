package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Pip;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.image.ImageMpi;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.RootBlock;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Expands the blocks of one stage, and gathers their packages into few layers. */
final class StageSteps {
  private static final int DEEPEST_BLOCK = 32;
  private static final int MOST_STEPS = 20_000;
  private static final Word ROOT = Word.text("root");

  /** Steps that belong together. An installation's paragraph is filled when the stage ends. */
  private final List<List<StageStep>> paragraphs = new ArrayList<>();

  private final List<Installation> installations = new ArrayList<>();
  private final StageState state;
  private final Report report;
  private final StepChecks checks;
  private List<StageStep> paragraph = new ArrayList<>();
  private int count;
  private boolean writtenSinceOpen;

  /** The installation to which later blocks may still add their packages. */
  private @Nullable Installation open;

  private record Installation(
      String field,
      PackageManager manager,
      Optional<Word> user,
      Set<String> names,
      List<StageStep> paragraph) {
    void fill() {
      user.ifPresent(back -> switchTo(ROOT));
      List<String> words = names.stream().map(Shell.POSIX::quote).toList();
      paragraph.add(new StageStep.Installation(field, StageTemplates.installing(manager, words)));
      user.ifPresent(this::switchTo);
    }

    private void switchTo(Word name) {
      paragraph.add(new StageStep.Plain(field, Instruction.user(name), Optional.empty()));
    }
  }

  StageSteps(StageState state, Set<String> earlierStages, Report report) {
    this.state = state;
    this.report = report;
    this.checks = new StepChecks(state, earlierStages, report);
    paragraphs.add(paragraph);
  }

  /** Adds the steps that the user wrote. */
  void addWritten(String field, List<ImageStep> steps) {
    for (int i = 0; i < steps.size(); i++) {
      ImageStep step = steps.get(i);
      String place = field + "[" + i + "]";
      state.written.add(new Placed<>(place, step));
      if (step instanceof BuildingBlock) {
        beginParagraph();
        add(place, step, 0);
        beginParagraph();
      } else {
        if (!(step instanceof Packages)) {
          // The user's step may set a proxy, add a repository or remove a package.
          open = null;
          if (runsCode(step)) {
            state.installed.clear();
          }
        }
        add(place, step, 0);
      }
    }
  }

  /** Adds a step that follows from one at this field. */
  void addDerived(String field, ImageStep step) {
    add(field, step, 1);
  }

  /** Adds finished code that installs packages, as root. */
  void addInstallation(String field, String code) {
    open = null;
    paragraph.add(new StageStep.Installation(field, code));
  }

  /** Runs what adds steps with root as the user, who is restored unless they chose another. */
  void asRoot(String field, Runnable adding) {
    Optional<Word> setAside = state.ordinaryUser();
    setAside.ifPresent(user -> write(field, Instruction.user(ROOT), false));
    adding.run();
    if (setAside.isPresent() && state.user.equals(Optional.of(ROOT))) {
      write(field, Instruction.user(setAside.get()), false);
    }
  }

  void beginParagraph() {
    paragraph = new ArrayList<>();
    paragraphs.add(paragraph);
  }

  List<List<StageStep>> finish() {
    installations.forEach(Installation::fill);
    return paragraphs.stream().filter(each -> !each.isEmpty()).toList();
  }

  private void add(String field, ImageStep step, int depth) {
    if (++count > MOST_STEPS || depth > DEEPEST_BLOCK) {
      count = MOST_STEPS;
      report.error(
          CoreCode.UNSUPPORTED,
          "steps",
          "a stage has over " + MOST_STEPS + " steps, or blocks over " + DEEPEST_BLOCK + " deep",
          "look for a block that holds itself");
    } else if (step instanceof BuildingBlock block) {
      expand(field, block, depth);
    } else if (step instanceof Packages packages) {
      addPackages(field, packages);
    } else {
      Instruction instruction = (Instruction) step;
      StageStep planned = write(field, instruction, depth == 0);
      if (RuntimeSteps.repeats(instruction)) {
        state.settings.add(new Placed<>(planned.field(), instruction));
      }
    }
  }

  private StageStep write(String field, Instruction instruction, boolean byUser) {
    writtenSinceOpen = true;
    StageStep planned = checks.check(field, instruction, byUser);
    paragraph.add(planned);
    return planned;
  }

  private void expand(String field, BuildingBlock block, int depth) {
    BlockContext context = new BlockContext(state, field, report);
    List<ImageStep> steps;
    try {
      steps = block.steps(context);
      Packages needs = block.needs();
      if (!needs.equals(Packages.of())) {
        install(field, names(needs));
      }
    } catch (RefusedException e) {
      e.diagnostics().forEach(found -> report.add(Finding.from(found).about(field)));
      return;
    }
    ImageMpi.of(block, context).ifPresent(mpi -> noteMpi(field, mpi));
    Runnable adding = () -> steps.forEach(step -> add(field, step, depth + 1));
    if (block.needsRoot()) {
      asRoot(field, adding);
    } else {
      adding.run();
    }
    if (!(block instanceof RootBlock || block instanceof Pip)
        && block.installs().isEmpty()
        && steps.stream().anyMatch(step -> step instanceof Copy || runsCode(step))) {
      state.unaccounted.add(field);
    }
    state.blocks.add(new Placed<>(field, block));
  }

  private void noteMpi(String field, Mpi mpi) {
    if (state.mpi.filter(earlier -> !earlier.value().equals(mpi)).isPresent()) {
      report.warning(
          ImageCode.BUILDING_BLOCK,
          field,
          "the image has another MPI already, and only one of them can be mpicc and mpirun",
          "keep one MPI in a stage, or call each by its own name, such as mpicc.mpich");
    }
    state.mpi = Optional.of(new Placed<>(field, mpi));
  }

  private void addPackages(String field, Packages packages) {
    List<String> names = names(packages);
    if (names.isEmpty()) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "no package is named for " + Spelling.of(state.base.packageManager(report).name()),
          "name some, or remove the step");
    }
    // These packages may depend on an instruction since the last installation, so they start anew.
    if (writtenSinceOpen) {
      open = null;
    }
    install(field, names);
  }

  private List<String> names(Packages packages) {
    List<String> names = new ArrayList<>(packages.names());
    EnumSet.of(state.base.family(report), state.base.packageManager(report))
        .forEach(manager -> names.addAll(packages.names(manager)));
    return names;
  }

  private void install(String field, List<String> names) {
    for (String name : names) {
      if (state.installed.add(report.text(field, name))) {
        if (open == null) {
          open =
              new Installation(
                  field,
                  state.base.packageManager(report),
                  state.ordinaryUser(),
                  new TreeSet<>(),
                  new ArrayList<>());
          writtenSinceOpen = false;
          installations.add(open);
          paragraphs.add(open.paragraph());
          beginParagraph();
        }
        open.names().add(name);
      }
    }
  }

  static boolean runsCode(ImageStep step) {
    return step instanceof Run
        || (step instanceof PlainInstruction plain
            && (plain.kind() == PlainInstruction.Kind.RUN
                || plain.kind() == PlainInstruction.Kind.EXEC));
  }
}
