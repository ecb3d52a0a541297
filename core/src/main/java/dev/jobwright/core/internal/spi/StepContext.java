package dev.jobwright.core.internal.spi;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** One step, and what a launcher or a layer may know and do while it handles that step. */
public final class StepContext {
  private final JobSpec job;
  private final int index;
  private final Site site;
  private final Platform platform;
  private final Templates templates;
  private final WordResolver words;
  private final Report report;

  public StepContext(
      JobSpec job,
      int index,
      Site site,
      Platform platform,
      Templates templates,
      WordResolver words,
      Report report) {
    this.job = job;
    this.index = index;
    this.site = site;
    this.platform = platform;
    this.templates = templates;
    this.words = words;
    this.report = report;
  }

  public Step step() {
    return job.steps().get(index);
  }

  /** The same place in the job, with another step in it. */
  public StepContext with(Step other) {
    List<Step> steps = new ArrayList<>(job.steps());
    steps.set(index, other);
    return new StepContext(
        job.toBuilder().steps(steps).build(), index, site, platform, templates, words, report);
  }

  public int index() {
    return index;
  }

  public JobSpec job() {
    return job;
  }

  public Site site() {
    return site;
  }

  public Platform platform() {
    return platform;
  }

  public Shell shell() {
    return platform.shell();
  }

  public Templates templates() {
    return templates;
  }

  public Report report() {
    return report;
  }

  /** Checks a word of the user's, and resolves its references to the job. */
  public Word resolve(String field, Word word) {
    return words.resolve(field, word);
  }

  /** The same for each word of a list. */
  public List<Word> resolve(String field, List<Word> list) {
    return words.resolve(field, list);
  }

  /** The environment variables that the job's words have read so far. */
  public Set<String> variablesRead() {
    return words.variablesRead();
  }

  /** The variables that hold the task's row. */
  public List<String> rowVariables() {
    return words.columns().stream().map(WordResolver::rowVariable).toList();
  }

  /** Whether the step's launch is inside its container. Of torchrun, only each node's agent is. */
  public boolean launchesInContainer() {
    return step().launcher() != Launcher.TORCHRUN
        && container()
            .filter(container -> container.scope() != ContainerSpec.Scope.RANK)
            .isPresent();
  }

  /** The path of one of the step's fields. */
  public String field(String name) {
    return Jobs.stepField(index) + name;
  }

  /** The step's options for its launcher, resolved. */
  public List<Word> launcherOptions() {
    List<Word> options = step().launcherOptions();
    return options.isEmpty() ? options : resolve(field("launcherOptions"), options);
  }

  /** A name for a shell variable or function that no other step uses. */
  public String shellName(String purpose) {
    return "step" + (index + 1) + "_" + purpose;
  }

  /** The step's container, or else the job's. */
  public Optional<ContainerSpec> container() {
    return Jobs.container(job(), step());
  }

  /** The path of the field that {@link #container()} came from. */
  public String containerField() {
    return Jobs.containerField(step(), index);
  }

  /** The MPI that really runs: the target of a translation, or what the program was built with. */
  public Optional<Mpi> runningMpi() {
    return step().translation().map(MpiTranslation::target).or(step()::mpi);
  }

  /** Whether a program that is started in this way has the user's terminal to itself. */
  public boolean hasTerminal(Launch launch) {
    Step step = step();
    return platform.isInteractive()
        && launch.launcher() == Launcher.NONE
        && !step.parallel()
        && step.stdin().isEmpty()
        && step.stdout().isEmpty()
        && step.stderr().isEmpty();
  }

  /** The steps that run at the same time as this one, in order, and this one among them. */
  public List<StepContext> parallelGroup() {
    if (!step().parallel()) {
      return List.of(this);
    }
    List<Step> steps = job.steps();
    int first = index;
    while (first > 0 && steps.get(first - 1).parallel()) {
      first--;
    }
    return IntStream.range(first, steps.size())
        .takeWhile(i -> steps.get(i).parallel())
        .mapToObj(i -> new StepContext(job, i, site, platform, templates, words, report))
        .toList();
  }

  /** Whether the step asks for a part of the allocation. */
  public boolean hasOwnResources() {
    return !step().resources().equals(Resources.none());
  }

  /** The number of tasks that a launcher would start, if that is known before the job runs. */
  public OptionalInt tasks() {
    return platform.hidesTaskCount() ? step().resources().tasks() : tasks(job().resources());
  }

  /** The same, within an allocation of these resources. */
  public OptionalInt tasks(Resources whole) {
    Resources own = step().resources();
    if (own.tasks().isPresent()) {
      return own.tasks();
    }
    if (own.nodes().isEmpty() && own.tasksPerNode().isEmpty()) {
      return ResourceMath.tasks(whole);
    }
    if (takesShareOf(whole)) {
      long share =
          (long) whole.tasks().getAsInt() * own.nodes().getAsInt() / whole.nodes().getAsInt();
      return OptionalInt.of((int) Math.min(Integer.MAX_VALUE, share));
    }
    OptionalInt nodes =
        own.nodes().isPresent() ? ResourceMath.nodes(own) : ResourceMath.nodes(whole);
    int perNode = own.tasksPerNode().orElse(whole.tasksPerNode().orElse(1));
    return nodes.isEmpty()
        ? nodes
        : ResourceMath.tasks(
            Resources.builder().nodes(nodes.getAsInt()).tasksPerNode(perNode).build());
  }

  /**
   * Whether the step names nodes but no task count that follows from the job's, so it gets one task
   * on each node.
   */
  public boolean hasUnknownShare() {
    Resources whole = job().resources();
    // An extension may place the step on another part of the allocation.
    return namesOnlyNodes(whole) && !takesShareOf(whole) && step().extensions().isEmpty();
  }

  /**
   * Whether the step gets the job's tasks in proportion to its nodes. It does not if it sizes its
   * own tasks, since fewer of those may fit.
   */
  private boolean takesShareOf(Resources whole) {
    Resources own = step().resources();
    return namesOnlyNodes(whole)
        && ResourceMath.nodes(whole).isPresent()
        && ResourceMath.nodes(own).isPresent()
        && own.cpusPerTask().isEmpty()
        && own.gpus().filter(gpus -> gpus.scope() == GpuRequest.Scope.TASK).isEmpty();
  }

  private boolean namesOnlyNodes(Resources whole) {
    Resources own = step().resources();
    return own.nodes().isPresent()
        && own.tasks().isEmpty()
        && own.tasksPerNode().isEmpty()
        && whole.tasks().orElse(1) > whole.nodes().orElse(1)
        && whole.tasksPerNode().isEmpty()
        && (runningMpi().isPresent() || step().launcher() != Launcher.AUTO);
  }
}
