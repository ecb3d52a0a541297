package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The templates and scripts that stages get beside their own steps. */
final class StageTemplates {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> StageTemplates.class.getResourceAsStream(file));

  private static final Map<PackageManager, Layout> INSTALL =
      Map.of(
          PackageManager.APT, Layout.load(FILES, "install-apt.ftl"),
          PackageManager.DNF, Layout.load(FILES, "install-dnf.ftl"),
          PackageManager.MICRODNF, Layout.load(FILES, "install-microdnf.ftl"),
          PackageManager.YUM, Layout.load(FILES, "install-yum.ftl"));

  private static final Layout INSTALL_LIBRARIES = Layout.load(FILES, "install-libraries.ftl");

  private static final Layout END_BUILD = Layout.load(FILES, "end-build.ftl");

  /** Where list-libraries.sh leaves its notes. */
  static final String NOTES = "/var/lib/runtime-stage";

  private StageTemplates() {}

  /** The last step of a stage that has a runtime stage. */
  static Instruction listLibraries(List<String> paths) {
    Map<String, Object> values =
        Map.of(
            "paths",
            paths,
            "list",
            new Encoded(FILES.shell("list-libraries.sh")),
            "check",
            new Encoded(FILES.shell("check-links.sh")),
            "notes",
            NOTES);
    return Instruction.run(END_BUILD.code(values, Shell.POSIX));
  }

  /** The code that installs the packages which {@link #listLibraries} found. */
  static String installingLibraries(PackageManager manager) {
    Encoded install = new Encoded(installing(manager, List.of("$packages")));
    return INSTALL_LIBRARIES.code(
        Map.of("list", NOTES + "/packages", "install", install), Shell.POSIX);
  }

  /** The step after a runtime stage's copies. */
  static Instruction settleCopies() {
    return Instruction.run(FILES.shell("settle-copies.sh").lines().toList());
  }

  /** The last step of a runtime stage. */
  static Instruction checkLinks(List<String> paths) {
    return Instruction.exec(
        Copies.plusAll(List.of("sh", NOTES + "/check-links"), paths).toArray(String[]::new));
  }

  /** The code that installs packages in one layer. Each of the words is shell code. */
  static String installing(PackageManager manager, List<String> words) {
    return Objects.requireNonNull(INSTALL.get(manager))
        .code(Map.of("packages", Encoded.each(words)), Shell.POSIX);
  }
}
