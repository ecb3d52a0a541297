package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a job needs of one container, in terms that all engines share. */
public final class StepContainer {
  /** The word that expands to the options that shell functions compute on the node. */
  public static final Word RUN_TIME_OPTIONS = Words.shell("\"${container_options[@]}\"");

  /** Adds a mount to the {@link #RUN_TIME_OPTIONS}. */
  public static final ShellFunction BIND_PATH =
      ShellFunction.load(
          ResourceFiles.of(file -> StepContainer.class.getResourceAsStream(file)), "bind_path");

  private static final String SCRATCH = WordPart.Kind.JOB_SCRATCH.ownVariable().orElseThrow();

  private static final String[] WORKDIR_OPTIONS = {
    "--workdir", "-w", "--pwd", "--cwd", "--container-workdir"
  };

  private final ContainerSpec spec;
  private final ContainerSpec.Engine engine;
  private final String field;
  private final StepContext step;
  private final Launch launch;
  private final List<Step> steps;

  /**
   * The container of a step or of a whole job.
   *
   * @param launch what starts the container; a launcher inside it does not count
   * @param steps the steps that run inside: this one, or all of the job's
   */
  public StepContainer(
      ContainerSpec spec, String field, StepContext step, Launch launch, List<Step> steps) {
    this.spec = Images.atSite(spec, step.site());
    this.engine = Engines.of(spec, step.site());
    this.field = field;
    this.step = step;
    this.launch = launch;
    this.steps = steps;
  }

  public ContainerSpec spec() {
    return spec;
  }

  public StepContext step() {
    return step;
  }

  /** What starts the container. */
  public Launcher launcher() {
    return launch.launcher();
  }

  /**
   * A test of whether the warning signal reaches the engine's own processes; empty if it cannot.
   */
  public Optional<ShellFunction> signalsEngine() {
    return launch.usesScheduler() && step.platform().forwardedSignal().isPresent()
        ? step.platform().signalsAllProcesses()
        : Optional.empty();
  }

  public ContainerGpus gpus() {
    return new ContainerGpus(step, launch);
  }

  public ContainerRanks ranks() {
    return new ContainerRanks(this, launch);
  }

  /** How the rank in this container finds the others. */
  public PmiChannel channel() {
    return launch.channel();
  }

  /** The job's id, or 0 if the script runs outside a scheduler. */
  public Word jobId() {
    return Word.env(step.platform().variable(WordPart.Kind.JOB_ID), "0");
  }

  /**
   * The variables of the launcher, the scheduler and PMI that an engine has to pass in by name.
   *
   * @param byPrefix whether the engine takes a name that ends in {@code *}
   */
  public Set<String> variablesToPass(boolean byPrefix) {
    List<String> ofLauncher =
        launch
            .provider()
            .map(launcher -> launcher.containerVariables(channel(), byPrefix))
            .orElse(List.of());
    Set<String> names = new LinkedHashSet<>(launch.usesScheduler() ? ofLauncher : List.of());
    if (!(byPrefix && launch.usesScheduler())) {
      // Only those that the job reads. With all of them, an mpirun inside would call the scheduler.
      step.platform().allocation().ifPresent(allocation -> names.addAll(variablesRead(allocation)));
    }
    if (byPrefix && channel() != PmiChannel.NONE) {
      names.addAll(channel() == PmiChannel.PMIX ? List.of("PMIX_*", "OMPI_*") : List.of("PMI_*"));
    }
    names.addAll(ofLauncher);
    return names;
  }

  /** The variables to unset, for an engine that passes in all of the node's. */
  public List<String> variablesToHide() {
    return step.platform()
        .allocation()
        .filter(allocation -> mayHoldLauncher())
        .map(Allocation::launcherHints)
        .orElse(List.of());
  }

  private List<String> variablesRead(Allocation allocation) {
    List<String> names = new ArrayList<>();
    if (Jobs.array(step.job()).isPresent()) {
      names.add(step.platform().variable(WordPart.Kind.ARRAY_INDEX));
    }
    steps.forEach(
        inside -> inside.shellCode().map(allocation::variablesReadBy).ifPresent(names::addAll));
    return names;
  }

  public ContainerCall call() {
    return new ContainerCall(spec, step.site(), field, step.report(), step::resolve);
  }

  public ContainerSpec.Engine engine() {
    return engine;
  }

  /** The variables of the job's shell that the job declares, and that must reach the program. */
  public Set<String> declaredVariables() {
    Set<String> names = new LinkedHashSet<>(step.rowVariables());
    step.job().scratch().ifPresent(any -> names.add(SCRATCH));
    names.addAll(step.job().env().keySet());
    names.addAll(Ranks.sharedEnv(step.step()).keySet());
    names.removeAll(spec.env().keySet());
    return names;
  }

  /**
   * The variables to set inside, given those that a command needs. The container's own win over
   * defaults.
   */
  public Map<String, Word> env(Map<String, String> defaults, Command inner) {
    Map<String, Word> env = new LinkedHashMap<>();
    // A value that set-up has exported wins over the default.
    defaults.forEach((name, value) -> env.put(name, Word.env(name, value)));
    env.keySet().removeAll(declaredVariables());
    env.putAll(call().env());
    env.putAll(inner.env());
    return env;
  }

  /** The calls of {@link #BIND_PATH} for the container's mounts, then these, then the command's. */
  public List<String> mountCalls(List<Mount> more, Command inner) {
    if (startsInTaskDirectory()) {
      step.job().workdir().ifPresent(path -> call().checkMountable("workdir", path));
      step.step().workdir().ifPresent(path -> call().checkMountable(step.field("workdir"), path));
    }
    List<String> calls = new ArrayList<>();
    List<Mount> scratch =
        step.job().scratch().isPresent() ? List.of(Mount.of(Word.env(SCRATCH))) : List.of();
    for (List<Mount> mounts : List.of(call().mounts(), scratch, more, inner.mounts())) {
      for (Mount mount : mounts) {
        List<Word> paths = List.of(mount.source(), mount.target());
        calls.add(BIND_PATH.call(mount.readOnly() ? Copies.plus(paths, Word.text("ro")) : paths));
      }
    }
    return calls;
  }

  /** Whether the container's {@code passEnv} covers this variable. */
  public boolean passes(String name) {
    return spec.passEnv().stream().anyMatch(passed -> name.matches(passed.replace("*", ".*")));
  }

  /** Tells whether a word will hold CR LF, as far as the job shows. Engines drop that CR. */
  public Predicate<Word> hasWindowsLineEnd() {
    return new WindowsLineEnds(step);
  }

  /** The job's set-up, if it runs outside this container. */
  public List<Setup> setupOutside() {
    return step.job().setup();
  }

  /** Whether the step has left the job's directory for its own before the container starts. */
  public boolean startsInStepDirectory() {
    return step.step().workdir().isPresent();
  }

  /**
   * Whether the program starts in the task's directory on the node, and not in one of the image.
   */
  public boolean startsInTaskDirectory() {
    return spec.workdir().isEmpty() && !call().hasOption(WORKDIR_OPTIONS);
  }

  /** Whether the container's command is a shell that runs the job's own code. */
  public boolean runsShell() {
    return spec.scope() == ContainerSpec.Scope.JOB || step.step().shellCode().isPresent();
  }

  /** Whether a launcher starts the container. */
  public boolean isLaunched() {
    return launch.launcher() != Launcher.NONE;
  }

  /** Whether other tasks or steps run at the same time, and may need to reach this one. */
  public boolean hasPeers() {
    return launch.launcher() != Launcher.NONE || step.step().parallel();
  }

  /** Whether a cancel signals all processes of the job at once, the engine's own included. */
  public boolean isSignalledWithItsJob() {
    return step.platform().endsWithScript() || launch.usesScheduler();
  }

  /** The job's output files, if its last step runs in this container; else none. */
  public List<OutputFile> outputsWrittenInside() {
    return step.index() == step.job().steps().size() - 1 ? step.job().outputFiles() : List.of();
  }

  /** The warning signal that has to reach the program. */
  public Optional<String> forwardedSignal() {
    return step.platform().forwardedSignal();
  }

  /** That signal, if the scheduler sends it to the task that starts this container. */
  public Optional<String> signalOfTask() {
    return forwardedSignal().filter(signal -> launch.usesScheduler());
  }

  /** Whether a step inside uses torchrun. */
  public boolean runsTorchrun() {
    return steps.stream().anyMatch(inside -> inside.torchrun().isPresent());
  }

  /** Whether a step inside uses MPI. */
  public boolean runsMpi() {
    return steps.stream()
        .anyMatch(
            inside ->
                inside.mpi().isPresent()
                    || inside.translation().isPresent()
                    || inside.launcher() == Launcher.MPIRUN);
  }

  /** Whether the program has the user's terminal. */
  public boolean hasTerminal() {
    return step.hasTerminal(launch);
  }

  /** Whether a debugger inside traces the program. */
  public boolean isDebugged() {
    return steps.stream().anyMatch(inside -> inside.debugger().isPresent());
  }

  /**
   * Whether an mpirun may run inside. It must start its ranks itself, not through the scheduler.
   */
  public boolean mayHoldLauncher() {
    return launch.launcher() == Launcher.NONE
        && (spec.scope() != ContainerSpec.Scope.RANK
            || step.step().launcher() == Launcher.NONE
            || step.step().shellCode().isPresent());
  }

  /**
   * Reports the site's warning about containers, if it has one and this container names no engine.
   */
  public void passOnSiteWarning() {
    step.site()
        .extension(ContainerSite.class)
        .flatMap(ContainerSite::warning)
        .filter(text -> spec.engine().isEmpty())
        .ifPresent(
            text ->
                step.report()
                    .warning(
                        SiteCode.SITE_NOTICE,
                        field,
                        text,
                        "follow the site's advice, or name an \"engine\" that you know to work"
                            + " there"));
  }
}
