package dev.jobwright.core.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.StringJoiner;

/** Pieces that several blocks share. */
public final class Scripts {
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
    return Instruction.env("PATH", Word.text(directory + ":").append(Word.env("PATH")));
  }

  /** The commands that make the loader search a directory, whatever a container's environment. */
  public static List<String> registerLibraries(String directory) {
    return List.of("echo " + directory + " >>/etc/ld.so.conf.d/image.conf", "ldconfig");
  }

  /** What it takes to compile C and C++ with make. */
  public static Packages compilers(String... others) {
    return Packages.of(
            Copies.plusAll(List.of("gcc", "make"), List.of(others)).toArray(String[]::new))
        .with(PackageManager.APT, "g++", "libc6-dev")
        .with(PackageManager.DNF, "gcc-c++");
  }
}
