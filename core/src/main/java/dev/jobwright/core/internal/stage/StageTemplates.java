package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The templates and scripts that stages get beside their own steps. */
final class StageTemplates {
  private static final ResourceFiles FILES =
      ResourceFiles.of(StageTemplates.class::getResourceAsStream);

  private static final Map<PackageManager, Layout> INSTALL =
      Map.of(
          PackageManager.APT, Layout.load(FILES, "install-apt.ftl"),
          PackageManager.DNF, Layout.load(FILES, "install-dnf.ftl"),
          PackageManager.MICRODNF, Layout.load(FILES, "install-microdnf.ftl"),
          PackageManager.YUM, Layout.load(FILES, "install-yum.ftl"));

  private static final Layout INSTALL_LIBRARIES = Layout.load(FILES, "install-libraries.ftl");

  /** Where list-libraries.sh leaves its notes. */
  static final String NOTES = "/var/lib/runtime-stage";

  private StageTemplates() {}

  /** The last step of a stage that has a runtime stage. */
  static Instruction listLibraries(List<String> paths) {
    return script("list-libraries.sh", paths);
  }

  /** The code that installs the packages which {@link #listLibraries} found. */
  static String installingLibraries(PackageManager manager) {
    Encoded install = new Encoded(installing(manager, List.of("$packages")));
    return INSTALL_LIBRARIES.code(
        Map.of("list", NOTES + "/packages", "install", install), Shell.POSIX);
  }

  /** The last step of a runtime stage. */
  static Instruction checkLinks(List<String> paths) {
    return script("check-links.sh", paths);
  }

  private static Instruction script(String name, List<String> arguments) {
    String words = arguments.stream().map(Shell.POSIX::quote).collect(Collectors.joining(" "));
    return Instruction.run("set -- " + words + "\n" + FILES.shell(name));
  }

  /** The code that installs packages in one layer. Each of the words is shell code. */
  static String installing(PackageManager manager, List<String> words) {
    return Objects.requireNonNull(INSTALL.get(manager))
        .code(Map.of("packages", Encoded.each(words)), Shell.POSIX);
  }
}
