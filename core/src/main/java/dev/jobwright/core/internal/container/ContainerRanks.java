package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What MPI ranks need to find each other when each runs in a container of its own. */
public final class ContainerRanks {
  private final StepContainer container;
  private final StepContext step;
  private final Launch launch;

  ContainerRanks(StepContainer container, Launch launch) {
    this.container = container;
    this.step = container.step();
    this.launch = launch;
  }

  /**
   * Default values of the variables that let ranks in separate containers talk.
   *
   * @param ownUserNamespace whether each container has a user namespace of its own
   */
  public Map<String, String> defaultEnv(boolean ownUserNamespace) {
    Map<String, String> env = new LinkedHashMap<>();
    if (launch.channel() == PmiChannel.PMIX) {
      // PMIx's other data stores read the server's files, which would have to be mounted.
      env.put("PMIX_MCA_gds", "hash");
    }
    if (launch.channel() != PmiChannel.NONE && ownUserNamespace) {
      // Across user namespaces, one rank cannot open another's /proc/PID/fd.
      env.put("UCX_POSIX_USE_PROC_LINK", "n");
    }
    return env;
  }

  /** Reports settings under which ranks would not find each other. */
  public void check() {
    if (launch.channel() == PmiChannel.NONE) {
      if (launch.launcher() == Launcher.MPIRUN && launch.pmi().isEmpty()) {
        step.report()
            .error(
                CoreCode.MISSING_VALUE,
                step.field("mpi"),
                "what a container needs from mpirun depends on the MPI, which the step does not"
                    + " name",
                "add \"mpi\", or run mpirun inside with \"scope: step\"");
      }
      launch
          .pmi()
          .filter(pmi -> !pmi.equals("none"))
          .filter(
              pmi ->
                  Engines.provider(container.engine())
                      .filter(own -> own.bringsSitePmi(container))
                      .isEmpty())
          .ifPresent(
              pmi ->
                  step.report()
                      .warning(
                          CoreCode.NOT_ENFORCED,
                          step.field("pmi"),
                          "only pmix and pmi2 are known to reach a rank in a container, not "
                              + Report.quote(pmi),
                          "to use an MPICH in the image, write \"mpi: mpich\" and \"pmi: pmi2\"; to"
                              + " use the machine's MPI, load the site's modules that bind it in,"
                              + " or give the container the mounts and variables that the plugin"
                              + " needs, and check the world size"));
      return;
    }
    ContainerSpec spec = container.spec();
    Optional<ContainerSpec.Namespace> own = Optional.of(ContainerSpec.Namespace.PRIVATE);
    refuseIf(!spec.network().orElse("host").equals("host"), "network", "the node's network");
    refuseIf(spec.ipc().equals(own), "ipc", "the node's shared memory");
    refuseIf(spec.pid().equals(own), "pid", "process ids that differ from each other");
    refuseIf(
        launch.channel() == PmiChannel.PMIX
            && spec.user().equals(Optional.of(ContainerSpec.User.ROOT)),
        "user",
        "the user's own id, which PMIx checks");
  }

  /** Reports a native option under which ranks would not find each other. */
  public void refuseOption(String needed, Predicate<String> harmless, String... names) {
    refuseIf(
        launch.channel() != PmiChannel.NONE
            && !container.call().optionValues(names).stream().allMatch(harmless),
        "options",
        names[0],
        needed);
  }

  private void refuseIf(boolean wrong, String name, String needed) {
    refuseIf(wrong, name, name, needed);
  }

  private void refuseIf(boolean wrong, String key, String name, String needed) {
    if (wrong) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              container.call().field() + "." + key,
              "ranks in containers of their own need " + needed,
              "remove " + name + ", or run all ranks in one container with \"scope: step\"");
    }
  }
}
