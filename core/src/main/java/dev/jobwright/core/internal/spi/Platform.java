package dev.jobwright.core.internal.spi;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import java.util.List;
import java.util.Optional;

/** The facts that a job's script needs about where it runs. Each scheduler has one. */
public interface Platform {
  /**
   * The environment variable that holds the job's id, the array's id or index, or the node's name.
   */
  String variable(WordPart.Kind kind);

  /** Chooses what starts a step whose launcher runs outside any container. */
  Launch launch(StepContext step);

  /** The scheduler's allocation; empty where a job is simply a process on one machine. */
  default Optional<Allocation> allocation() {
    return Optional.empty();
  }

  /** What the job was given. */
  default JobExtent extent(JobSpec job) {
    return JobExtent.onOneMachine(job.resources());
  }

  /** The CPUs of each task of a step that names none itself; empty if its tasks differ in that. */
  default Optional<Word> cpusOfTasks(StepContext step) {
    return Optional.of(Word.jobCpusPerTask());
  }

  /** A function that prints its node's position among the job's; empty if there is one node. */
  default Optional<ShellFunction> nodePosition() {
    return Optional.empty();
  }

  /** The dialect of the body. */
  default Shell shell() {
    return Shell.BASH;
  }

  /**
   * Whether a native option changes the number of tasks, so that the job's resources do not tell.
   */
  default boolean hidesTaskCount() {
    return false;
  }

  /** Whether the scheduler by itself sets OpenMP's thread count to the CPUs of a job's task. */
  default boolean setsThreads() {
    return false;
  }

  /** The GPUs of that part of the allocation on which the scheduler starts a step's tasks. */
  default Optional<GpuRequest> gpusOfTasks(StepContext step) {
    return step.job().resources().gpus();
  }

  /** The parts of the allocation on which the scheduler starts a step's tasks: at least one. */
  default List<Resources> resourcesOfTasks(StepContext step) {
    return List.of(step.job().resources());
  }

  /** What the scheduler tells a running job of its memory and its tasks on a node. */
  default NodeShare nodeShare() {
    return NodeShare.UNKNOWN;
  }

  /** The folder in which inputs with absolute paths arrive, if the scheduler may move them. */
  default Optional<Word> movedInputs() {
    return Optional.empty();
  }

  /** Whether a step's launcher must not be {@code srun}, so that no remedy may name it. */
  default boolean refusesSrun() {
    return false;
  }

  /** Whether a person sits at a terminal. */
  default boolean isInteractive() {
    return false;
  }

  /** A signal, such as {@code USR1}, that the script gets and must pass on to the programs. */
  default Optional<String> forwardedSignal() {
    return Optional.empty();
  }

  /**
   * Whether a cancel signals all the job's processes, and those that are left are killed when the
   * script ends. Each of the script's shells then has to outlive its programs.
   */
  default boolean endsWithScript() {
    return false;
  }

  /** The command that signals all tasks of a step, for a launcher that uses the scheduler. */
  default Optional<String> signalTasks(String signal) {
    return Optional.empty();
  }

  /** A test of whether {@link #signalTasks} also reaches the processes that a task has started. */
  default Optional<ShellFunction> signalsAllProcesses() {
    return Optional.empty();
  }

  /** How the job is started again; empty if it never is. */
  default Optional<Restarts> restarts() {
    return Optional.empty();
  }

  /** How to reach all of the job's nodes; empty if it has only the one that runs the script. */
  default Optional<EachNode> eachNode() {
    return Optional.empty();
  }

  /** The scheduler's own folder for a job that asks for scratch, if it has one. */
  default Optional<Sandbox> sandbox() {
    return Optional.empty();
  }

  /** Whether the scheduler moves the job's files and retries it. If not, the body does. */
  default boolean transfersAndRetries() {
    return false;
  }

  /** Whether the scheduler runs the whole body in the job's container, so that no layer must. */
  default boolean providesContainer() {
    return false;
  }

  /** Whether the scheduler sets each {@link WordResolver#rowVariable}. If not, the body does. */
  default boolean providesRows() {
    return false;
  }

  /** Lines that run after set-up and the job's variables, before the first step. */
  default List<String> afterSetup() {
    return List.of();
  }
}
