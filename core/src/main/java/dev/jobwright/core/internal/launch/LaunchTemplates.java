package dev.jobwright.core.internal.launch;

import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;

/** The templates of this package. */
final class LaunchTemplates {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> LaunchTemplates.class.getResourceAsStream(file));

  static final Layout TASK = Layout.load(FILES, "task.ftl");
  static final Layout FIND_MPIRUN = Layout.load(FILES, "find-mpirun.ftl");
  static final ShellFunction SEARCH = ShellFunction.load(FILES, "find_mpirun");
  static final Layout EXEC_MPIRUN = Layout.load(FILES, "exec-mpirun.ftl");

  static final ShellFunction PICK_CPUS = ShellFunction.load(FILES, "pick_cpus");

  private LaunchTemplates() {}
}
