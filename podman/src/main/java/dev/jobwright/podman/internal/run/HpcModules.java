package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.PmiChannel;
import java.util.List;
import java.util.stream.Stream;

/** What follows from the MPI modules of podman-hpc, which a container names among its options. */
record HpcModules(StepContainer container) {
  private static final String[] SHARED_RUN = {"--mpi", "--cuda-mpi", "--openmpi-pmi2"};

  /**
   * Whether podman-hpc starts one container on each node, and runs each task in it. It then names
   * and removes that container, and passes no descriptor or pipe of a task's on.
   */
  boolean shareContainer() {
    return has(SHARED_RUN) || !implied().isEmpty();
  }

  /** The options that follow from the step: no image has a Cray MPICH of its own. */
  List<String> implied() {
    boolean isCray =
        container.engine() == ContainerSpec.Engine.PODMAN_HPC
            && container.launcher() == Launcher.SRUN
            && container
                .step()
                .runningMpi()
                .filter(mpi -> mpi.implementation() == Mpi.Implementation.CRAY_MPICH)
                .isPresent();
    return isCray && !has(SHARED_RUN) && !has("--openmpi-pmix") ? List.of("--mpi") : List.of();
  }

  /** Whether one puts the site's Cray MPICH in the place of the image's MPICH. */
  boolean bringCrayMpich() {
    return has("--mpi", "--cuda-mpi") || !implied().isEmpty();
  }

  /** Whether one asks for the node's namespaces, which Podman must not be told twice. */
  boolean setNamespaces() {
    return shareContainer() || has("--openmpi-pmix");
  }

  void check() {
    if (container.engine() != ContainerSpec.Engine.PODMAN_HPC) {
      return;
    }
    ContainerCall call = container.call();
    ContainerSpec spec = call.spec();
    if (!setNamespaces()) {
      noteOwnMpi(call);
      return;
    }
    if (Stream.of("--mpi", "--cuda-mpi", "--openmpi-pmi2", "--openmpi-pmix")
            .filter(this::has)
            .count()
        > 1) {
      refuse("options", "the MPI modules of podman-hpc exclude each other", "keep one");
    }
    String remedy = "remove it, or the module's option";
    String namespace = "the MPI module gives the container the node's own";
    spec.network().ifPresent(any -> refuse("network", namespace, remedy));
    spec.ipc().ifPresent(any -> refuse("ipc", namespace, remedy));
    spec.pid().ifPresent(any -> refuse("pid", namespace, remedy));
    if (shareContainer()) {
      checkSharedRun(call);
    }
    if (bringCrayMpich() && container.channel() != PmiChannel.NONE) {
      call.report()
          .warning(
              CoreCode.CONFLICT,
              call.field("options"),
              "the module brings in Cray MPICH, but the step starts its ranks for another MPI",
              "write \"mpi: craympich\", and leave \"pmi\" out");
    }
    if (bringCrayMpich()
        && (spec.env().containsKey("LD_LIBRARY_PATH")
            || container.declaredVariables().contains("LD_LIBRARY_PATH")
            || container.passes("LD_LIBRARY_PATH"))) {
      call.report()
          .warning(
              CoreCode.CONFLICT,
              call.field("options"),
              "the module brings in the site's MPI through LD_LIBRARY_PATH, which the job sets too",
              "leave LD_LIBRARY_PATH out, or keep the module's directories in it");
    }
  }

  private void checkSharedRun(ContainerCall call) {
    if (container.launcher() != Launcher.SRUN) {
      refuse(
          "options",
          "with this module podman-hpc counts the tasks of an srun, and none starts this container",
          "start the step with srun and \"scope: rank\", or give the module only to such a step");
    }
    if (!call.spec().entrypoint().orElse("").isEmpty()) {
      refuse(
          "entrypoint",
          "with this module podman-hpc runs each task by \"podman exec\", which has no entrypoint",
          "begin the command with that program");
    }
    if (container.step().step().wrappers().stream()
        .anyMatch(one -> one.layer() == Wrapper.Layer.CONTAINER)) {
      refuse(
          "options",
          "with this module a node's tasks find their container by their common parent, which a"
              + " wrapper around the container hides",
          "wrap the program");
    }
    if (container.forwardedSignal().isPresent()) {
      call.report()
          .warning(
              CoreCode.NOT_ENFORCED,
              call.field("options"),
              "with this module podman-hpc passes no signal on, so the warning signal may end the"
                  + " step unsaved",
              "have the program save at intervals, or use a container for each rank");
    }
    Resources own = container.step().step().resources();
    int nodes = own.nodes().orElse(container.step().job().resources().nodes().orElse(1));
    if (container.step().tasks().orElse(nodes) % nodes != 0) {
      refuse(
          "options",
          "with this module podman-hpc expects as many tasks on each node as on the first, and"
              + " would wait for ever",
          "give \"tasksPerNode\", or a number of tasks that the nodes divide");
    }
  }

  private void noteOwnMpi(ContainerCall call) {
    if (container.channel() != PmiChannel.NONE) {
      call.report()
          .note(
              CoreCode.NOT_ENFORCED,
              call.field("options"),
              "the ranks use the image's own MPI, which may not know the site's fast network",
              "on an HPE Cray, write \"mpi: craympich\" for an MPICH; for Open MPI, add the option"
                  + " --openmpi-pmi2");
    }
  }

  private boolean has(String... flags) {
    return container.engine() == ContainerSpec.Engine.PODMAN_HPC
        && container.call().hasOption(flags);
  }

  private void refuse(String key, String message, String remedy) {
    ContainerCall call = container.call();
    call.report().error(CoreCode.CONFLICT, call.field(key), message, remedy);
  }
}
