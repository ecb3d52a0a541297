package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.spi.StepContainer;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The calls that a task makes before {@code podman run}. One that is not needed is empty.
 *
 * @param watchdog a call that still lacks its last arguments, the engine's words
 * @param functions the definitions of what is called
 */
record Preparation(
    List<String> mounts,
    String gpus,
    String watchdog,
    String pmiSocket,
    List<ShellFunction> functions) {
  private static final Word CURRENT_DIRECTORY = Words.shell("\"$PWD\"");

  /** The job's directory, once a step has changed to its own. */
  private static final Word JOB_DIRECTORY = Words.shell("\"${OLDPWD:-$PWD}\"");

  private static final ShellFunction BIND_JOB_DIRECTORY =
      ShellFunction.load(RunResources.FILES, "bind_job_folder");
  private static final ShellFunction MOVE_PMI_SOCKET =
      ShellFunction.load(RunResources.FILES, "move_pmi_socket");

  /** With {@code startsHere}, the task's current directory is mounted too. */
  static Preparation of(
      StepContainer container, Dialect dialect, Command inner, boolean startsHere) {
    List<ShellFunction> functions = new ArrayList<>();
    List<String> mounts =
        new ArrayList<>(
            container.mountCalls(
                startsHere ? List.of(Mount.of(CURRENT_DIRECTORY)) : List.of(), inner));
    if (!mounts.isEmpty()) {
      functions.add(StepContainer.BIND_PATH);
    }
    if (startsHere && container.startsInStepDirectory()) {
      functions.add(BIND_JOB_DIRECTORY);
      mounts.add(BIND_JOB_DIRECTORY.call(List.of(JOB_DIRECTORY)));
    }
    GpuDevices gpus = GpuDevices.of(container, dialect);
    functions.addAll(gpus.functions());
    ShellFunction watchdog = ContainerWatchdog.of(dialect, container.forwardedSignal());
    functions.add(watchdog);
    String pmiSocket = "";
    if (container.channel() == PmiChannel.SOCKET) {
      functions.add(MOVE_PMI_SOCKET);
      pmiSocket = MOVE_PMI_SOCKET.call(List.of());
    }
    return new Preparation(
        mounts, gpus.call(), watchdog.call(List.of(container.jobId())), pmiSocket, functions);
  }

  /** The calls, in order. */
  List<String> lines() {
    return Stream.concat(mounts.stream(), Stream.of(gpus, watchdog, pmiSocket))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
