package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.container.CommandTemplate;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;

/** The templates and scripts of this package. */
final class Wi4mpiResources {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Wi4mpiResources.class.getResourceAsStream(file));

  static final CommandTemplate STEP =
      new CommandTemplate(OutputTemplate.replaceable(FILES, Templates.Output.WI4MPI));
  static final Layout PREFLIGHT = Layout.load(FILES, "preflight.ftl");

  static final ShellFunction REQUIRE_PREFIX = ShellFunction.load(FILES, "require_prefix");
  static final ShellFunction REQUIRE_FILE = ShellFunction.load(FILES, "require_file");
  static final ShellFunction FIND_LIBRARY_DIRECTORY =
      ShellFunction.load(FILES, "find_library_directory");
  static final ShellFunction FIND_INSTALL_TREE = ShellFunction.load(FILES, "find_install_tree");
  static final String PREPEND_PATH = oneLine("prepend-path.sh");
  static final String LOAD_INTERFACE = oneLine("load-interface.sh");
  static final String PRELOAD = oneLine("preload.sh");

  private Wi4mpiResources() {}

  /** A script for {@code sh -c}. */
  private static String oneLine(String name) {
    return FILES.shell(name).replace("\n", "; ");
  }
}
