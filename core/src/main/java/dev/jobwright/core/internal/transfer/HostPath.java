package dev.jobwright.core.internal.transfer;

import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Paths on a host, which this machine's {@link java.nio.file.Path} may not be able to hold. */
public final class HostPath {
  private HostPath() {}

  /**
   * The path without empty and {@code .} parts. It begins with {@code /}, {@code ~} or {@code .},
   * so no command takes it for an option. {@code ..} stays, since it may follow a link.
   */
  public static String normal(String path) {
    boolean inHome = path.equals("~") || path.startsWith("~/");
    String rest =
        Arrays.stream(path.substring(inHome ? 1 : 0).split("/", -1))
            .filter(part -> !part.isEmpty() && !part.equals("."))
            .collect(Collectors.joining("/"));
    return path.startsWith("/") ? "/" + rest : Member.join(inHome ? "~" : ".", rest);
  }

  /** The normal form of a user's path. */
  static String checked(String field, String path) {
    if (path.isBlank()) {
      throw Require.invalid(field, "the path is empty", "name a file or folder");
    }
    if (path.indexOf('\0') >= 0) {
      throw Require.invalid(field, Report.quote(path) + " holds a NUL", "remove it");
    }
    return normal(path);
  }

  /** A normal path and the folders that it names above it, the longest first. */
  public static List<String> andAbove(String path) {
    List<String> paths = new ArrayList<>();
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      paths.add(path.substring(0, end));
    }
    return paths;
  }

  public static boolean isRelative(String path) {
    return normal(path).startsWith(".");
  }
}
