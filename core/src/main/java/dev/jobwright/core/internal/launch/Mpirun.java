package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerVariables;
import dev.jobwright.core.internal.model.Ranks;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.mpi.MpiSteps;
import dev.jobwright.core.internal.mpi.PmiChoice;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.MpiCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.spi.SiteRules;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Starts a step with the launcher of the MPI that runs, in that launcher's own spelling. */
public final class Mpirun {
  public static final Set<String> PLACEMENT =
      Set.of(
          "map-by", "N", "npernode", "pernode", "npersocket", "rankfile", "rf", "ppn", "perhost");
  private static final Set<String> HOSTS =
      Set.of("H", "host", "hosts", "hostfile", "machinefile", "f");

  private final StepContext step;
  private final Mpi mpi;
  private final boolean allocated;
  private final Optional<List<Word>> placed;

  /**
   * With {@code allocated}, the launcher finds its nodes and slots in the scheduler's variables.
   */
  public Mpirun(StepContext step, boolean allocated) {
    this(step, allocated, Optional.empty());
  }

  /**
   * With {@code placed}, the caller has seen to the ranks' nodes and variables, and to all options
   * of PALS. It holds the options that this takes.
   */
  public Mpirun(StepContext step, boolean allocated, Optional<List<Word>> placed) {
    this.placed = placed;
    this.step = step;
    this.mpi = MpiSteps.launcher(step);
    this.allocated = allocated;
  }

  public Launch launch() {
    List<Word> options = new ArrayList<>(Words.texts(options()));
    placed.ifPresent(options::addAll);
    options.addAll(Words.texts(SiteRules.mpiOptions(step.job(), step.site(), Launcher.MPIRUN)));
    options.addAll(step.launcherOptions());
    Layer layer = MpiSteps.hasTranslatingLauncher(step) ? translating(options) : own(options);
    Optional<String> pmi =
        switch (mpi.implementation()) {
          case OPEN_MPI -> Optional.of("pmix");
          case MPICH, INTEL_MPI -> Optional.of("pmi2");
          case CRAY_MPICH -> Optional.of(PmiChoice.CRAY_SHASTA);
          case MPC -> Optional.empty();
        };
    Launch launch = new Launch(Launcher.MPIRUN, pmi, layer);
    return step.launchesInContainer() ? launch.and(this::onOneNode) : launch;
  }

  private Layer translating(List<Word> options) {
    MpiTranslation translation = step.step().translation().orElseThrow();
    return Services.translator(step.field("translate"), step.report())
        .map(translator -> translator.launcher(translation, step, ranks(), options))
        .orElse(inner -> inner);
  }

  private Layer own(List<Word> options) {
    UnaryOperator<Word> resolve = word -> step.resolve(MpiSteps.field(step), word);
    // A translation checks that its root holds the target's libraries.
    boolean checkedRoot = step.step().translation().isPresent() && mpi.cLibrary().isEmpty();
    Optional<Word> certain = MpirunSearch.certain(mpi, checkedRoot);
    if (certain.isPresent()) {
      return starting(List.of(resolve.apply(certain.get())), options);
    }
    checkCrayLauncher();
    MpirunSearch search = MpirunSearch.of(mpi, resolve);
    if (step.launchesInContainer()) {
      return starting(search.words(), options);
    }
    String variable = step.shellName("mpirun");
    Layer found = starting(List.of(Word.env(variable)), options);
    return inner -> search.before(found.around(inner), variable, step.shell());
  }

  private Layer starting(List<Word> launcher, List<Word> options) {
    List<Word> words = new ArrayList<>(launcher);
    ranks().ifPresent(ranks -> words.addAll(Words.texts("-n", Integer.toString(ranks))));
    words.addAll(options);
    return inner -> HydraSignals.relayed(Tasks.forLauncher(inner, step), step).prefixed(words);
  }

  /** PALS serves the Crays that have no Slurm, and is in no image. */
  private void checkCrayLauncher() {
    if (mpi.implementation() == Mpi.Implementation.CRAY_MPICH
        && ((allocated && placed.isEmpty()) || step.launchesInContainer())) {
      step.report()
          .error(
              MpiCode.MPI_MISMATCH,
              MpiSteps.field(step),
              "srun does not start this step, and Cray MPICH has no mpirun of its own",
              "start it with srun, or name a launcher in \"mpirun\"");
    }
  }

  /** The value of -n. It may be left out only in an allocation, which the launcher then fills. */
  private OptionalInt ranks() {
    if (isGiven(Set.of("n", "np"))) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcherOptions"),
              "the number of ranks is the number of tasks, and would be given twice",
              "say it through resources.tasks, of the job or the step");
    }
    if (step.tasks().isEmpty() && !allocated && step.platform().hidesTaskCount()) {
      step.report()
          .error(
              CoreCode.MISSING_VALUE,
              "resources.tasks",
              "mpirun must be told the number of ranks, which only a native option gives",
              "say it through resources, of the job or the step");
    }
    return step.tasks().isPresent() || allocated
        ? step.tasks()
        : OptionalInt.of(shape(step).nodes().orElse(1) * tasksPerNode().orElse(1));
  }

  private List<String> options() {
    List<String> options = new ArrayList<>();
    boolean spread =
        isGiven(HOSTS)
            || (allocated && placed.isEmpty() && ResourceMath.nodes(shape(step)).orElse(2) > 1);
    OptionalInt perNode = spread && !isGiven(PLACEMENT) ? tasksPerNode() : OptionalInt.empty();
    Optional<MpirunBinding> binding = binding();
    if (placed.isPresent() && mpi.implementation() == Mpi.Implementation.CRAY_MPICH) {
      return options;
    }
    switch (mpi.implementation()) {
      case OPEN_MPI -> {
        if (binding.isPresent()) {
          options.addAll(binding.get().ofOpenMpi(perNode, allocated));
        } else {
          perNode.ifPresent(count -> options.addAll(List.of("--map-by", "ppr:" + count + ":node")));
        }
        // By default it refuses more ranks than cores, and binds each rank of a small job to one
        // core.
        if (!allocated && !isGiven(Set.of("oversubscribe", "nooversubscribe", "map-by"))) {
          options.add("--oversubscribe");
        }
        if (binding.isEmpty()
            && Bindings.cpusPerTask(step) > 1
            && !isGiven(Set.of("bind-to", "map-by", "rankfile", "rf"))) {
          options.addAll(List.of("--bind-to", "none"));
        }
        if (spread) {
          // Hydra sends the whole environment to other nodes; Open MPI only what is named.
          declaredVariables().forEach(name -> options.addAll(List.of("-x", name)));
        }
      }
      case MPICH, CRAY_MPICH, INTEL_MPI ->
          perNode.ifPresent(count -> options.addAll(List.of("-ppn", Integer.toString(count))));
      case MPC -> {}
    }
    if (mpi.implementation() != Mpi.Implementation.OPEN_MPI) {
      binding.ifPresent(asked -> options.addAll(asked.of(mpi.implementation())));
    }
    return options;
  }

  private Optional<MpirunBinding> binding() {
    Optional<MpirunBinding> binding =
        step.step().binding().cpu().map(cpu -> new MpirunBinding(step, cpu));
    boolean placesRanks = mpi.implementation() == Mpi.Implementation.OPEN_MPI && isGiven(PLACEMENT);
    if (binding.isPresent() && (placesRanks || isGiven(MpirunBinding.RIVALS))) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("launcherOptions"),
              "these options place or bind the ranks, and so does \"bind\"",
              "keep one of the two");
    }
    return binding;
  }

  /** Whether the user tells the launcher which machines to use. */
  public static boolean namesHosts(StepContext step) {
    return isGiven(step, HOSTS);
  }

  /** Keeps a launcher inside a container from looking for ssh or srun, which it does not need. */
  private Command onOneNode(Command launcher) {
    return switch (mpi.implementation()) {
      case OPEN_MPI -> withDefault(launcher, "OMPI_MCA_plm_rsh_agent", "");
      case MPICH -> withDefault(launcher, "HYDRA_BOOTSTRAP", "fork");
      case CRAY_MPICH, INTEL_MPI, MPC -> launcher;
    };
  }

  private Command withDefault(Command launcher, String name, String value) {
    boolean declared =
        declaredVariables().contains(name)
            || step.container().orElseThrow().env().containsKey(name);
    return declared || isGiven(HOSTS) ? launcher : launcher.plusEnv(name, Word.text(value));
  }

  private Set<String> declaredVariables() {
    Set<String> names = new LinkedHashSet<>(step.job().env().keySet());
    names.addAll(Ranks.sharedEnv(step.step()).keySet());
    names.addAll(step.job().secrets().keySet());
    if (ContainerVariables.areCarried(step)) {
      names.add(ContainerVariables.CARRIER);
    }
    return names;
  }

  /** Whether the user passes one of these options, with one dash or two. */
  private boolean isGiven(Set<String> names) {
    return isGiven(step, names);
  }

  public static boolean isGiven(StepContext step, Set<String> names) {
    return step.step().launcherOptions().stream()
        .map(Words::leadingText)
        .filter(text -> text.startsWith("-"))
        .anyMatch(
            text -> names.contains(text.replaceFirst("^--?", "").replaceFirst("(?s)=.*", "")));
  }

  private OptionalInt tasksPerNode() {
    OptionalInt own = step.step().resources().tasksPerNode();
    return own.isPresent() ? own : shape(step).tasksPerNode();
  }

  /** The step's resources if they give nodes or tasks, or else the job's. */
  private static Resources shape(StepContext step) {
    Resources own = step.step().resources();
    return own.nodes().isPresent() || own.tasks().isPresent() ? own : step.job().resources();
  }
}
