package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.SharedPaths;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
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
  private static final ShellFunction BIND_JOB_DIRECTORY =
      ShellFunction.load(RunResources.FILES, "bind_job_folder");
  private static final ShellFunction MOVE_PMI_SOCKET =
      ShellFunction.load(RunResources.FILES, "move_pmi_socket");

  static Preparation of(StepContainer container, Dialect dialect, Command inner, Word image) {
    boolean startsHere = container.startsInTaskDirectory();
    List<ShellFunction> functions = new ArrayList<>();
    List<String> mounts =
        new ArrayList<>(
            container.mountCalls(
                startsHere ? List.of(Mount.of(SharedPaths.CURRENT_DIRECTORY)) : List.of(), inner));
    List<String> shared = sharedPaths(container);
    if (!mounts.isEmpty() || !shared.isEmpty()) {
      functions.add(StepContainer.BIND_PATH);
    }
    if (startsHere && container.startsInStepDirectory()) {
      functions.add(BIND_JOB_DIRECTORY);
      mounts.add(BIND_JOB_DIRECTORY.call(List.of(SharedPaths.JOB_DIRECTORY)));
    }
    if (!shared.isEmpty()) {
      functions.add(SharedPaths.FUNCTION);
      mounts.addAll(shared);
    }
    if (EntrypointCheck.isNeeded(container)) {
      functions.add(EntrypointCheck.MOUNT_MARKER);
      mounts.add(EntrypointCheck.MOUNT_MARKER.call(List.of(image)));
    }
    GpuDevices gpus = GpuDevices.of(container, dialect);
    functions.addAll(gpus.functions());
    String watchdog = "";
    if (!new HpcModules(container).shareContainer()) {
      ShellFunction guard = new ContainerWatchdog(dialect, container).guard();
      functions.add(guard);
      watchdog = guard.call(List.of(container.jobId()));
    }
    String pmiSocket = "";
    if (container.channel() == PmiChannel.SOCKET && dialect != Dialect.PODMAN_HPC) {
      functions.add(MOVE_PMI_SOCKET);
      pmiSocket = MOVE_PMI_SOCKET.call(List.of());
    }
    return new Preparation(mounts, gpus.call(), watchdog, pmiSocket, functions);
  }

  private static List<String> sharedPaths(StepContainer container) {
    boolean getsTmpdir =
        container.declaredVariables().contains("TMPDIR")
            || (container.passes("TMPDIR") && !container.spec().env().containsKey("TMPDIR"));
    List<String> calls =
        Copies.plusAll(
            getsTmpdir ? List.of(SharedPaths.existing(Word.env("TMPDIR", ""))) : List.of(),
            SharedPaths.files(container));
    if (calls.isEmpty() || !container.call().hasOption(LostOutputs.MOUNT_OPTIONS)) {
      return calls;
    }
    // The engine refuses two mounts on one path.
    Word options = Word.text("");
    for (Word option : container.call().options()) {
      options = options.append(option).append(",");
    }
    return Copies.plusAll(List.of("own_mounts=" + Shell.BASH.word(options)), calls);
  }

  /** The calls, in order. */
  List<String> lines() {
    return Stream.concat(mounts.stream(), Stream.of(gpus, watchdog, pmiSocket))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
