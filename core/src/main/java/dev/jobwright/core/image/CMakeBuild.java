package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.BlockTemplates;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.Prefix;
import dev.jobwright.core.internal.image.Scripts;
import dev.jobwright.core.internal.image.SourceCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Builds and installs a CMake project as a release, and removes the sources in the same layer.
 *
 * <pre>{@code
 * CMakeBuild.of(Source.of("solver")).withOptions("-DWITH_MPI=ON")
 * }</pre>
 */
@AutoValue
public abstract class CMakeBuild implements BuildingBlock {
  CMakeBuild() {}

  /** The source code. */
  public abstract Source source();

  /** The folder within it that holds {@code CMakeLists.txt}; if empty, its top. */
  public abstract Optional<String> directory();

  /** Where it is installed. */
  public abstract String prefix();

  /** The further arguments of {@code cmake}. */
  public abstract List<String> options();

  /** Installs this project under {@code /usr/local}. */
  public static CMakeBuild of(Source source) {
    if (source.location().matches("\\d+\\.\\d+(\\.\\d+)?")) {
      throw Require.invalid(
          "source",
          source.location()
              + " looks like a release of CMake, and this block builds a project with the base's",
          "for a newer CMake, put pip: cmake=="
              + source.location()
              + " first; for a folder, write ./ before it");
    }
    return new AutoValue_CMakeBuild(source, Optional.empty(), Prefix.DEFAULT, List.of());
  }

  /** The same build, of the project in this folder of the source code. */
  public final CMakeBuild withDirectory(String folder) {
    return new AutoValue_CMakeBuild(
        source(), Optional.of(Require.notBlank("directory", folder)), prefix(), options());
  }

  /** The same build, installed here. The {@code PATH} and the loader are set to find it. */
  public final CMakeBuild withPrefix(String prefix) {
    return new AutoValue_CMakeBuild(
        source(), directory(), NameFormat.PREFIX.check("prefix", prefix), options());
  }

  /** The same build, with these arguments of {@code cmake}, such as {@code -DFAST=ON}. */
  public final CMakeBuild withOptions(String... options) {
    List<String> checked =
        Scripts.withoutPrefix("options", "(-D ?)?CMAKE_INSTALL_PREFIX|--install-prefix", options);
    return new AutoValue_CMakeBuild(source(), directory(), prefix(), checked);
  }

  @Override
  public final Packages needs() {
    return Scripts.toBuild(SourceCode.of(source()), "cmake");
  }

  @Override
  public final boolean needsRoot() {
    return true;
  }

  @Override
  public final List<String> installs() {
    return List.of(prefix());
  }

  @Override
  public final List<ImageStep> steps(ImageContext image) {
    Map<String, Object> values = new HashMap<>();
    values.put("build", "/tmp/cmake-build");
    values.put("prefix", prefix());
    values.put("options", BlockTemplates.words(options()));
    directory().ifPresent(folder -> values.put("directory", BlockTemplates.word(folder)));
    List<String> commands = BlockTemplates.CMAKE.lines(values, Shell.POSIX);
    return new Prefix(prefix()).install("cmake", SourceCode.of(source()), commands, image);
  }
}
