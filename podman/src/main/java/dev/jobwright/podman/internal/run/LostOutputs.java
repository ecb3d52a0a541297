package dev.jobwright.podman.internal.run;

import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.regex.Pattern;

/** Warns of a job's output files that no mount can hold, and that so end with the container. */
final class LostOutputs {
  /** The native options that mount something. */
  static final String[] MOUNT_OPTIONS = {"--volume", "-v", "--mount", "--tmpfs"};

  /** The likely ones of the directories that share_path.sh does not mount. */
  private static final Pattern IN_SYSTEM_DIRECTORY =
      Pattern.compile("(/dev/shm|/etc|/home|/opt|/run|/usr|/usr/local|/var)?/[^/]+/?");

  private LostOutputs() {}

  static void check(StepContainer container) {
    ContainerCall call = container.call();
    if (!call.spec().mounts().isEmpty() || call.hasOption(MOUNT_OPTIONS)) {
      return;
    }
    List<OutputFile> files = container.outputsWrittenInside();
    for (int i = 0; i < files.size(); i++) {
      Word path = files.get(i).path();
      boolean lost =
          Words.isRelative(path)
              ? !container.startsInTaskDirectory()
              : path.asText().filter(IN_SYSTEM_DIRECTORY.asMatchPredicate()).isPresent();
      if (lost) {
        call.report()
            .warning(
                CoreCode.NOT_ENFORCED,
                "files.out[" + i + "]",
                "the container does not see the node's directory of " + Report.quote(path),
                Words.isRelative(path)
                    ? "remove the container's workdir, or mount the job's directory there"
                    : "write it to another directory, or add its own to the container's mounts");
      }
    }
  }
}
