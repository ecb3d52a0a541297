package dev.jobwright.core.internal.classpath;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.RunCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Looks for a step's main class in its jars, without loading it. */
public final class MainClass {
  private static final int OLDEST = 8;
  private static final int ANY_MAIN = 25;

  private final String name;
  private final List<Path> files;

  /** Whether the class path has more than these files. */
  private final boolean mayBeElsewhere;

  private MainClass(JavaMain main, List<Jar> jars) {
    this.name = main.mainClass();
    this.files = jars.stream().flatMap(jar -> jar.file().stream()).toList();
    this.mayBeElsewhere = files.size() < jars.size() || !main.nodeClassPath().isEmpty();
  }

  /**
   * The same, with a release that can run the class.
   *
   * @throws RefusedException without a field, if it is certain that no JVM can start the class
   */
  public static JavaMain checked(JavaMain main, List<Jar> jars) {
    try {
      return new MainClass(main, jars)
          .release()
          .map(release -> main.withRelease(Math.max(release, main.release().orElse(OLDEST))))
          .orElse(main);
    } catch (IOException e) {
      throw Require.invalid(
          "",
          "the class " + main.mainClass() + " cannot be read: " + e.getMessage(),
          "build it again");
    }
  }

  private Optional<Integer> release() throws IOException {
    String internal = name.replace('.', '/');
    Optional<ClassFile> found = find(internal);
    if (found.isEmpty()) {
      if (mayBeElsewhere) {
        return Optional.empty();
      }
      throw Require.refusal(
          RunCode.MISSING_FILE, "", name + " is not on the class path", remedyForMissing());
    }
    ClassFile main = found.get();
    if (!main.name().equals(internal)) {
      throw Require.invalid(
          "",
          "the file of " + name + " holds " + main.name().replace('/', '.'),
          "give that name, and the folder above its package as the class path");
    }
    ClassFile.Main method = mainOf(main);
    if (method == ClassFile.Main.NONE) {
      throw Require.invalid(
          "",
          name + " has no main method",
          "add public static void main(String[] args), or name the class that has it");
    }
    boolean needsNewer = method == ClassFile.Main.SINCE_25 && !main.preview();
    return Optional.of(Math.max(main.release(), needsNewer ? ANY_MAIN : OLDEST));
  }

  /** A superclass that cannot be read here may have one. */
  private ClassFile.Main mainOf(ClassFile main) throws IOException {
    ClassFile.Main best = ClassFile.Main.NONE;
    Set<String> seen = new HashSet<>();
    for (ClassFile type = main; seen.add(type.name()); ) {
      best = type.main().compareTo(best) > 0 ? type.main() : best;
      Optional<String> parent = type.superclass().filter(other -> !other.startsWith("java/"));
      if (parent.isEmpty() || best == ClassFile.Main.CLASSIC) {
        break;
      }
      Optional<ClassFile> found = find(parent.get());
      if (found.isEmpty()) {
        return ClassFile.Main.CLASSIC;
      }
      type = found.get();
    }
    return best;
  }

  private Optional<ClassFile> find(String internal) throws IOException {
    for (Path file : files) {
      try (ZipFile zip = new ZipFile(file.toFile())) {
        ZipEntry entry = zip.getEntry(internal + ".class");
        if (entry != null) {
          try (InputStream in = zip.getInputStream(entry)) {
            return Optional.of(ClassFile.read(in.readAllBytes()));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The usual slips are a missing package, and a dot before a nested class. */
  private String remedyForMissing() throws IOException {
    String simple = name.substring(name.lastIndexOf('.') + 1) + ".class";
    for (Path file : files) {
      try (ZipFile zip = new ZipFile(file.toFile())) {
        Optional<String> similar =
            zip.stream()
                .map(ZipEntry::getName)
                .filter(entry -> ("/" + entry.replace('$', '/')).endsWith("/" + simple))
                .findFirst();
        if (similar.isPresent()) {
          return "there is "
              + Report.quote(similar.get())
              + ": give its full name, and the folder or jar in which its package begins";
        }
      }
    }
    return "compile it, and list its folder or jar in java.classPath";
  }
}
