package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.report.CoreCode;
import java.util.Optional;
import java.util.stream.Stream;

/** A container's {@code /dev/shm}, which the engine would make 64 MB. */
record SharedMemory(ContainerCall call) {
  /** The option for a command line, which adds nothing that was not asked for. */
  Optional<Word> sizeOption() {
    return size(false).map(size -> Word.text("--shm-size=" + size));
  }

  /**
   * The option for a step. With no size, it is as large as the node's own. --shm-size would be
   * refused where the site's settings share the node's.
   *
   * @param rank whether the container is an MPI rank's, and so shares the node's
   */
  Optional<String> mountOption(boolean rank) {
    String mount = "--tmpfs=/dev/shm:mode=1777";
    return size(rank)
        .map(size -> mount + ",size=" + size)
        .or(() -> rank || isChosen() ? Optional.empty() : Optional.of(mount));
  }

  private Optional<String> size(boolean rank) {
    if (call.spec().shmSize().isEmpty()) {
      return Optional.empty();
    }
    call.forbidOption("shmSize", "--shm-size");
    if (rank || isChosen()) {
      call.report()
          .note(
              CoreCode.IGNORED,
              call.field("shmSize"),
              rank
                  ? "MPI ranks share the node's own /dev/shm, whatever its size"
                  : "the container's ipc, mounts or options choose its /dev/shm, whatever the size",
              "leave shmSize out; a node's is usually half of its memory");
      return Optional.empty();
    }
    return call.spec().shmSize().map(size -> size.toMebibytes() + "m");
  }

  private boolean isChosen() {
    ContainerSpec spec = call.spec();
    return spec.ipc().equals(Optional.of(ContainerSpec.Namespace.HOST))
        || call.hasOption("--ipc", "--shm-size", "--pod")
        || Stream.concat(spec.options().stream(), spec.mounts().stream().map(Mount::target))
            .anyMatch(word -> word.toString().matches("(?s)(.*[=:])?/dev(/shm)?/?([:,].*)?"));
  }
}
