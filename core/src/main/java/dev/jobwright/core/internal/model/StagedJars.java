package dev.jobwright.core.internal.model;

import dev.jobwright.core.JavaMain;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The jars that a submission has copied to its host, which are known by their paths.
 *
 * @param folder absolute
 * @param names each made of its jar's content
 */
public record StagedJars(String folder, List<String> names) {
  /** Where they are, below the host's directory. */
  public static final String FOLDER = ".jobwright/jars";

  /** So many hexadecimal digits of a jar's SHA-256 name it. */
  public static final int DIGITS = 32;

  private static final Pattern PATH =
      Pattern.compile("(?s)(?=/).*/" + Pattern.quote(FOLDER) + "/[0-9a-f]{" + DIGITS + "}\\.jar");

  /** Empty unless the whole class path lies in one such folder. */
  public static Optional<StagedJars> of(JavaMain main) {
    List<String> paths = main.classPath();
    if (paths.isEmpty() || !paths.stream().allMatch(StagedJars::isOne)) {
      return Optional.empty();
    }
    String folder = paths.get(0).substring(0, paths.get(0).lastIndexOf('/'));
    return Optional.of(new StagedJars(folder, paths.stream().map(StagedJars::nameOf).toList()))
        .filter(jars -> jars.paths().equals(paths));
  }

  public static boolean isOne(String path) {
    return PATH.matcher(path).matches();
  }

  public static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public List<String> paths() {
    return names.stream().map(name -> folder + "/" + name).toList();
  }
}
