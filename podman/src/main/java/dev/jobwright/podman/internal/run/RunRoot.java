package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** The run root of a storage whose path may be too long for an old Podman. See run_root.sh. */
record RunRoot(Word storage) {
  private static final int LONGEST_STORAGE = 46;

  static Optional<RunRoot> ifMaybeTooLong(Dialect dialect, ContainerCall call) {
    return call.storage()
        .filter(storage -> dialect == Dialect.PODMAN && !isShort(storage))
        .map(RunRoot::new);
  }

  /** Podman with its global options. */
  List<Word> program() {
    return List.of(
        Word.text("podman"),
        Word.text("--root=").append(storage).append("/root"),
        Words.shell("--runroot=\"$(" + function().call(List.of(storage)) + ")\""));
  }

  ShellFunction function() {
    return ShellFunction.load(RunResources.FILES, "run_root");
  }

  private static boolean isShort(Word storage) {
    return storage
        .asText()
        .filter(path -> path.getBytes(StandardCharsets.UTF_8).length <= LONGEST_STORAGE)
        .isPresent();
  }
}
