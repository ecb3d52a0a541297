package dev.jobwright.core.internal.spi;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A step within its rendering. */
public record StepContext(RenderContext rendering, int index) {
  public Step step() {
    return rendering.job().steps().get(index);
  }

  public JobSpec job() {
    return rendering.job();
  }

  public Report report() {
    return rendering.report();
  }

  /** The path of one of the step's fields. */
  public String field(String name) {
    return Jobs.stepField(index) + name;
  }

  /** The step's options for its launcher, resolved. */
  public List<Word> launcherOptions() {
    List<Word> options = step().launcherOptions();
    return options.isEmpty() ? options : rendering.resolve(field("launcherOptions"), options);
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

  /** Whether the job runs in an allocation of Slurm's. */
  public boolean isUnderSlurm() {
    return rendering.platform().variable(WordPart.Kind.JOB_ID).startsWith("SLURM_");
  }

  /** Whether a program that is started in this way has the user's terminal to itself. */
  public boolean hasTerminal(Launch launch) {
    Step step = step();
    return rendering.platform().isInteractive()
        && launch.launcher() == Launcher.NONE
        && !step.parallel()
        && step.stdin().isEmpty()
        && step.stdout().isEmpty()
        && step.stderr().isEmpty();
  }

  /** Whether the step asks for a part of the allocation. */
  public boolean hasOwnResources() {
    return !step().resources().equals(Resources.none());
  }

  /** The number of tasks that a launcher would start, if that is known before the job runs. */
  public OptionalInt tasks() {
    return rendering.platform().hidesTaskCount()
        ? step().resources().tasks()
        : tasks(job().resources());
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

  /** Whether a step for all tasks names only nodes, and so falls to one task on each. */
  public boolean hasUnknownShare() {
    Resources whole = job().resources();
    // An extension may place the step on another part of the allocation.
    return namesOnlyNodes(whole) && !takesShareOf(whole) && step().extensions().isEmpty();
  }

  /** Tasks of a size of the step's own might not fit as many times as the job's. */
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
