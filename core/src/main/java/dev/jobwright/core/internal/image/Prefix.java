package dev.jobwright.core.internal.image;

import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.List;

/** A directory that a block installs into, and how programs, the loader and builds find it. */
public record Prefix(String path) {
  public static final String DEFAULT = "/usr/local";

  /**
   * Not under /opt, where a cluster's own software is often mounted, and would hide the image's.
   */
  public static String of(String project) {
    return DEFAULT + "/" + project;
  }

  /**
   * Builds source code under /tmp, and removes it in the same layer.
   *
   * @param commands what builds and installs it, from its top directory
   */
  public List<ImageStep> install(
      String name, SourceCode source, List<String> commands, ImageContext image) {
    String directory = "/tmp/" + name;
    List<String> all = new ArrayList<>(commands);
    all.addAll(Scripts.registerLibraries(path + "/lib", path + "/lib64"));
    all.add("rm -rf " + directory);
    return Copies.plusAll(source.into(directory, all, image), variables());
  }

  private List<ImageStep> variables() {
    return path.equals(DEFAULT) || path.equals("/usr")
        ? List.of()
        : List.of(
            Scripts.prependToPath(path + "/bin"),
            Scripts.prepend("CMAKE_PREFIX_PATH", path),
            Scripts.prepend("PKG_CONFIG_PATH", path + "/lib/pkgconfig"));
  }
}
