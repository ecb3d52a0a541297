package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;

/** The fixed shell of a step under Pyxis. Only such a step loads it. */
final class Functions {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Functions.class.getResourceAsStream(file));

  static final ShellFunction JOIN_MOUNTS = ShellFunction.load(FILES, "join_mounts");
  static final ShellFunction PREPARE_ENROOT = ShellFunction.load(FILES, "prepare_enroot");
  static final ShellFunction PASS_TO_TASKS = ShellFunction.load(FILES, "pass_to_tasks");
  static final ShellFunction REQUEST_ONE_TASK = ShellFunction.load(FILES, "request_one_task");
  static final ShellFunction MOUNT_AMD_GPUS = ShellFunction.load(FILES, "mount_amd_gpus");
  static final ShellFunction ENABLE_NVIDIA_HOOK = ShellFunction.load(FILES, "enable_nvidia_hook");
  static final ShellFunction PEERS_IN_IMAGE = ShellFunction.load(FILES, "find_peers_in_image");
  static final String DETECT_GPUS = FILES.shell("detect-gpus.sh");
  static final String BIND_TMPDIR = FILES.shell("bind-tmpdir.sh");

  private Functions() {}
}
