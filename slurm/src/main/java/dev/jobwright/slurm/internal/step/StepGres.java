package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.request.Request;
import dev.jobwright.slurm.internal.request.ResourceOptions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A step's GPUs and other generic resources. Only {@code --gpus-per-task} gives each task its own
 * GPUs, however the job's are spelt. A step that names no generic resource inherits all of the
 * job's, and one that names any gets no others.
 */
final class StepGres {
  private final StepContext step;
  private final Resources part;
  private final Request.Component component;
  private final LauncherOptions given;
  private final Optional<GpuSpelling> jobSpelling;

  /** The GPUs that the step's own options ask for. */
  private final Optional<GpuRequest> gpus;

  StepGres(StepContext step, Resources part, Request.Component component, LauncherOptions given) {
    this.step = step;
    this.part = part;
    this.component = component;
    this.given = given;
    Optional<GpuRequest> ofJob = component.resources().gpus();
    this.jobSpelling =
        ofJob.map(all -> component.gpuSpelling().orElse(ResourceOptions.natural(all.scope())));
    this.gpus =
        part.gpus()
            .map(own -> withModelOf(ofJob, own))
            .or(() -> ofJob.filter(StepGres::isPerTask).filter(all -> repeatsJobGpus()));
  }

  /**
   * Adds the options.
   *
   * @param divided whether steps beside this one hold other parts of the allocation
   */
  void addTo(OptionList options, Site site, boolean divided) {
    List<String> others =
        !namesAny() || divided || given.has("gres")
            ? List.of()
            : jobGres().filter(item -> !item.matches("gpu(:.*)?")).toList();
    if (gpus.isPresent()) {
      Resources asked = part.toBuilder().gpus(gpus.get()).build();
      ResourceOptions.addGpus(asked, Optional.of(spelling(gpus.get())), others, site, options);
      return;
    }
    options.addJoined("gres", others, "slurm.gres");
    if (component.resources().gpus().filter(StepGres::isPerTask).isPresent()
        && !isLeftToUser()
        && !tasksFitGpus()) {
      step.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              step.field("gpus"),
              "the job's GPUs per task do not divide among this step's tasks",
              "give the step its own \"gpus\", or the job as many tasks on each node");
    }
  }

  /** The variables through which srun would inherit the job's GPUs beside the step's. */
  List<String> variablesToUnset() {
    if (gpus.isEmpty() || jobSpelling.isEmpty()) {
      return List.of();
    }
    boolean replaced = spelling(gpus.get()) == jobSpelling.get();
    return switch (jobSpelling.get()) {
      case GRES -> List.of();
      case GPUS -> replaced ? List.of() : List.of("SLURM_GPUS");
      case GPUS_PER_NODE -> replaced ? List.of() : List.of("SLURM_GPUS_PER_NODE");
      // The job's binding would outlast even the same option.
      case GPUS_PER_TASK ->
          List.of("SLURM_GPUS_PER_TASK", "SLURM_TRES_BIND", "SLURM_TRES_PER_TASK");
    };
  }

  /** Whether the step takes all the job's GPUs on its nodes. */
  boolean takesAllGpus() {
    return inheritsAll()
        && (jobSpelling.isPresent() || jobGres().anyMatch(item -> item.matches("gpu(:.*)?")));
  }

  /** The job's {@code --gres}, if the step takes all of it on its nodes. */
  Optional<String> gresTaken() {
    return component.options().value("gres").filter(all -> inheritsAll());
  }

  private boolean inheritsAll() {
    return !namesAny() && !given.has("gres|gpus.*");
  }

  private boolean namesAny() {
    return gpus.isPresent() || jobBindsGpus();
  }

  private boolean jobBindsGpus() {
    return jobSpelling.equals(Optional.of(GpuSpelling.GPUS_PER_TASK));
  }

  /** A step on whole nodes unsets a variable that holds both the CPUs and the GPUs of a task. */
  private boolean repeatsJobGpus() {
    return (!jobBindsGpus() || StepShape.takesWholeNodes(part))
        && !isLeftToUser()
        && tasksFitGpus();
  }

  private boolean isLeftToUser() {
    return given.has("gres|gpus.*|gpu-bind|tres-.*|ntasks.*")
        || component.options().find("gpu-bind").isPresent()
        || !StepFit.isSizeKnown(component);
  }

  private boolean tasksFitGpus() {
    Resources whole = component.resources();
    int tasks = ResourceMath.tasks(whole).orElse(Integer.MAX_VALUE);
    boolean perNode =
        jobSpelling.map(ResourceOptions::scope).equals(Optional.of(GpuRequest.Scope.NODE));
    boolean even =
        whole.tasks().isEmpty()
            || whole.nodes().orElse(1) == 1
            || whole.nodes().getAsInt() == tasks
            || component.options().find("ntasks-per-node").isPresent();
    return part.tasks().orElse(0) <= tasks && (even || !perNode);
  }

  /** The job's spelling, whose option then replaces the job's, unless one of the two binds. */
  private GpuSpelling spelling(GpuRequest request) {
    GpuSpelling natural = ResourceOptions.natural(request.scope());
    return isPerTask(request) || jobBindsGpus() ? natural : jobSpelling.orElse(natural);
  }

  private Stream<String> jobGres() {
    return component.options().value("gres").stream().flatMap(all -> Stream.of(all.split(",", -1)));
  }

  private static boolean isPerTask(GpuRequest request) {
    return request.scope() == GpuRequest.Scope.TASK;
  }

  private static GpuRequest withModelOf(Optional<GpuRequest> ofJob, GpuRequest own) {
    return own.model().isPresent()
        ? own
        : ofJob.flatMap(GpuRequest::model).map(own::withModel).orElse(own);
  }
}
