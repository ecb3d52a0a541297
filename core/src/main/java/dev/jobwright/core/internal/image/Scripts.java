package dev.jobwright.core.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Pieces that several blocks share. */
public final class Scripts {
  /** The directories that blocks have added to those which the loader searches. */
  public static final String LOADER_PATHS = "/etc/ld.so.conf.d/image.conf";

  private Scripts() {}

  /** The command that writes a text that ends in a line break, with one word for each line. */
  public static String write(String path, String text) {
    StringJoiner command = new StringJoiner(" ", "printf '%s\\n' ", " >" + Shell.POSIX.quote(path));
    for (String line : text.substring(0, text.length() - 1).split("\n", -1)) {
      command.add(Shell.POSIX.quote(line));
    }
    return command.toString();
  }

  /** Puts a directory first on the image's {@code PATH}. */
  public static Instruction prependToPath(String directory) {
    return prepend("PATH", directory);
  }

  static Instruction prepend(String variable, String directory) {
    return Instruction.env(variable, Word.text(directory + ":").append(Word.env(variable)));
  }

  /** The commands that make the loader search directories, whatever a container's environment. */
  public static List<String> registerLibraries(String... directories) {
    return List.of(
        "printf '%s\\n' " + String.join(" ", directories) + " >>" + LOADER_PATHS, "ldconfig");
  }

  /** The packages of both. */
  public static Packages union(Packages one, Packages other) {
    Packages all = Packages.of(Copies.plusAll(one.names(), other.names()).toArray(String[]::new));
    for (PackageManager manager : PackageManager.values()) {
      all =
          all.with(
              manager,
              Copies.plusAll(one.names(manager), other.names(manager)).toArray(String[]::new));
    }
    return all;
  }

  /** What it takes to fetch the source code, and to build it with make. */
  public static Packages toBuild(SourceCode source, String... others) {
    // Red Hat's smallest images may lack what build scripts call.
    return union(compilers(others), source.needs())
        .with(PackageManager.DNF, "diffutils", "findutils");
  }

  /** Runs configure, make and make install. */
  public static List<String> autotools(
      String prefix, List<String> arguments, Optional<String> autogen) {
    Map<String, Object> values = new HashMap<>();
    values.put("prefix", prefix);
    values.put("arguments", BlockTemplates.words(arguments));
    autogen.ifPresent(script -> values.put("autogen", script));
    return BlockTemplates.AUTOTOOLS.lines(values, Shell.POSIX);
  }

  /** Refuses the argument that names a prefix, since a block must know its own. */
  public static List<String> withoutPrefix(String field, String pattern, String... arguments) {
    for (String argument : arguments) {
      if (argument.matches("(?s)(" + pattern + ")([:=].*)?")) {
        throw Require.refusal(
            CoreCode.CONFLICT,
            field,
            Report.quote(argument) + " chooses the prefix, which the block sets itself",
            "remove it; a block that builds has the key \"prefix\"");
      }
    }
    return List.of(arguments);
  }

  /** What it takes to compile C and C++ with make. */
  public static Packages compilers(String... others) {
    return Packages.of(
            Copies.plusAll(List.of("gcc", "make"), List.of(others)).toArray(String[]::new))
        .with(PackageManager.APT, "g++", "libc6-dev")
        .with(PackageManager.DNF, "gcc-c++");
  }
}
