package dev.jobwright.cli.internal.build;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/**
 * The folder that a build copies from.
 *
 * @param confined whether the engine sees only this folder, as Podman and Docker do
 */
record BuildContext(Path folder, boolean confined) {
  /** Reports a source of a copy that the engine would not find. */
  void check(String field, String source, boolean glob, Report report) {
    try {
      List<Path> found = find(source, glob);
      if (found.isEmpty()) {
        report.error(
            CoreCode.MISSING_VALUE,
            field,
            (glob ? "nothing matches " : "there is no ") + Report.quote(source) + " in " + folder,
            "put it there, or name the folder that holds it with --context");
      } else if (confined && !glob && !found.get(0).toRealPath().startsWith(folder.toRealPath())) {
        report.error(
            CoreCode.INVALID_VALUE,
            field,
            Report.quote(source) + " leads out of " + folder + ", and the engine does not follow",
            "copy it into that folder, or name one that holds it with --context");
      }
    } catch (IOException | PatternSyntaxException unreadable) {
      // The engine has the last word.
    }
  }

  private List<Path> find(String source, boolean glob) throws IOException {
    List<Path> found = List.of(folder);
    for (String name : source.split("/", -1)) {
      List<Path> next = new ArrayList<>();
      for (Path parent : found) {
        if (!glob || !name.matches("(?s).*[*?\\[\\\\].*")) {
          next.add(parent.resolve(name));
        } else if (Files.isDirectory(parent)) {
          try (DirectoryStream<Path> matches = Files.newDirectoryStream(parent, javaGlob(name))) {
            matches.forEach(next::add);
          }
        }
      }
      found = next;
    }
    return found.stream().filter(Files::exists).toList();
  }

  /** The engines' patterns negate a class with ^, and have no groups in braces. */
  private static String javaGlob(String pattern) {
    return pattern.replace("[^", "[!").replaceAll("(?<!\\\\)\\{", "\\\\{");
  }
}
