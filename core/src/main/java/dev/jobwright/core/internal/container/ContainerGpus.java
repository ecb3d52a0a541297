package dev.jobwright.core.internal.container;

import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.GpuVariables;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.Optional;

/** The GPUs that one container gets. */
public final class ContainerGpus {
  /** The shell test for whether a task's GPUs are AMD's, for a job that names no vendor. */
  public static final ShellFunction ARE_AMD =
      ShellFunction.load(
          ResourceFiles.of(file -> ContainerGpus.class.getResourceAsStream(file)), "has_amd_gpus");

  private final StepContext step;
  private final Launch launch;

  ContainerGpus(StepContext step, Launch launch) {
    this.step = step;
    this.launch = launch;
  }

  /** The step's request, or else the job's; empty if the container gets no GPUs. */
  public Optional<GpuRequest> request() {
    return step.step().resources().gpus().or(this::allocated);
  }

  /** The vendor, if it is known before the job runs. */
  public Optional<GpuRequest.Vendor> vendor() {
    GpuCatalog catalog = GpuCatalog.at(step.site());
    return request().flatMap(catalog::vendorOf).or(() -> allocated().flatMap(catalog::vendorOf));
  }

  /** The variables that tell which GPUs are the job's. */
  public GpuVariables variables() {
    return step.platform().allocation().map(Allocation::gpus).orElse(GpuVariables.ENCLOSING);
  }

  /**
   * The numbers of this task's GPUs on its node; empty text if the scheduler does not tell them. It
   * reads the step's variable or the job's, never both: the other may come from another node.
   */
  public Word numbers() {
    boolean inStep = launch.launcher() != Launcher.NONE || step.platform().isInteractive();
    return Word.env(inStep ? variables().ofStep() : variables().ofJob(), "");
  }

  private Optional<GpuRequest> allocated() {
    return launch.usesScheduler()
        ? step.platform().gpusOfTasks(step)
        : step.job().resources().gpus();
  }
}
