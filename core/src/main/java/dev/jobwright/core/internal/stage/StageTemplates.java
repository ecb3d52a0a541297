package dev.jobwright.core.internal.stage;

import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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

  private StageTemplates() {}

  /** The code that installs packages in one layer. Each of the words is shell code. */
  static String installing(PackageManager manager, List<String> words) {
    return Objects.requireNonNull(INSTALL.get(manager))
        .code(Map.of("packages", Encoded.each(words)), Shell.POSIX);
  }
}
