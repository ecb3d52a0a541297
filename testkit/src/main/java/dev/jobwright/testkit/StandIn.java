package dev.jobwright.testkit;

import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** A program that records its calls, in place of one that this machine lacks. */
public final class StandIn {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> StandIn.class.getResourceAsStream(file));
  private static final Layout SETUP = Layout.load(FILES, "use-stand-ins.ftl");

  private static final String HOOKS = "hooks";

  private static final String ABSOLUTE = "absolute";
  private static final String IN_CONTAINER = "in-container";

  private final Path folder;
  private final Optional<Path> inPlaceOfAbsolutePath;
  private final AtomicInteger files = new AtomicInteger();

  private StandIn(Path folder, Optional<Path> inPlaceOfAbsolutePath) {
    this.folder = folder;
    this.inPlaceOfAbsolutePath = inPlaceOfAbsolutePath;
  }

  static StandIn install(String program, Path root, Path directory) {
    boolean elsewhere = isElsewhere(program, directory);
    Path folder =
        isOnPath(program) ? root.resolve("bin") : elsewhere ? root.resolve(ABSOLUTE) : directory;
    Path script = (elsewhere ? Path.of(folder + program) : folder.resolve(program)).normalize();
    if (!script.startsWith(folder)
        || script.equals(folder)
        || !(isOnPath(program) || program.contains("/"))) {
      throw new IllegalArgumentException(
          "\""
              + program
              + "\" is neither a name such as srun nor a path such as ./solver or /opt/solver");
    }
    try {
      Path own = Files.createTempDirectory(root, "calls");
      writeScript(
          script,
          String.join(
              "\n",
              "own=" + quoted(own),
              "absolute=" + quoted(root.resolve(ABSOLUTE)),
              FILES.shell("stand-in.sh"),
              ""));
      if (program.equals("conda") || program.equals("spack")) {
        installHooks(root.resolve(HOOKS));
      }
      return new StandIn(own, Optional.of(script).filter(any -> elsewhere));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether it is an absolute path at which a test must not put a file. */
  private static boolean isElsewhere(String program, Path directory) {
    return program.startsWith("/") && !Path.of(program).normalize().startsWith(directory);
  }

  /** The files that set-up reads before it calls conda or spack. They do nothing. */
  private static void installHooks(Path prefix) throws IOException {
    writeScript(prefix.resolve("conda"), "echo " + quoted(prefix));
    writeScript(prefix.resolve("etc/profile.d/conda.sh"), ":");
    writeScript(prefix.resolve("share/spack/setup-env.sh"), ":");
  }

  private static void writeScript(Path file, String code) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/bash\n" + code);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  /** A set-up block that makes the job find the stand-ins before the real programs. */
  static Templates templates(Set<String> programs, Path root, Path directory) {
    List<String> names = programs.stream().filter(StandIn::isOnPath).toList();
    // Bash allows a function to be named like a path, but not to have quotes in its name.
    List<String> paths =
        programs.stream()
            .filter(path -> isElsewhere(path, directory) && path.matches("[\\w/.+-]+"))
            .toList();
    if (names.isEmpty() && paths.isEmpty()) {
      return Templates.standard();
    }
    List<String> around =
        SETUP.parts(
            Map.of(
                "bin",
                root.resolve("bin").toString(),
                "hooks",
                root.resolve(HOOKS).toString(),
                "names",
                names,
                "paths",
                paths,
                "absolute",
                root.resolve(ABSOLUTE).toString(),
                "setup",
                Layout.HOLE),
            Shell.BASH);
    return Templates.standard()
        .with(
            Templates.Block.SETUP, literal(around.get(0)) + "${content}" + literal(around.get(1)));
  }

  /** From now on it prints this text. */
  public StandIn printing(String text) {
    return set("output", text);
  }

  /**
   * From now on it also writes this file, and makes its folder. A relative path starts where the
   * stand-in runs.
   */
  public StandIn writing(String path, String text) {
    return addFile("path-", path, text);
  }

  /**
   * From now on it also writes this text to the file that an argument of each call names.
   *
   * @param index the argument's position, from 0
   */
  public StandIn writingArgument(int index, String text) {
    if (index < 0) {
      throw new IllegalArgumentException("index is " + index + "; the first argument is 0");
    }
    return addFile("argument-", Integer.toString(index), text);
  }

  /**
   * From now on it also replaces the program of a step in a container, and no engine is started for
   * that step. It writes files through the container's mounts; those on no mount are lost.
   */
  public StandIn inContainer() {
    return set(IN_CONTAINER, "");
  }

  /** From now on it exits with this status. With any but 0, it launches nothing. */
  public StandIn exitingWith(int status) {
    return set("status", Integer.toString(status));
  }

  /**
   * From now on it runs what follows its options, once, as {@code srun} and {@code mpirun} would
   * for one task. Options other than the commonest, such as {@code -n}, must have their value
   * attached, as in {@code --cpu-bind=cores}.
   */
  public StandIn launching() {
    return set("launch", "");
  }

  /** The arguments of each call so far, in order. */
  public List<List<String>> calls() {
    List<List<String>> calls = new ArrayList<>();
    try {
      for (Path call = folder.resolve("0");
          Files.exists(call);
          call = folder.resolve(Integer.toString(calls.size()))) {
        List<String> words = List.of(Files.readString(call).split("\0", -1));
        calls.add(words.size() < 2 ? List.of() : words.subList(1, words.size() - 1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(calls);
  }

  /** From now on it answers {@code --version} with this text, and does not record that call. */
  StandIn withVersion(String text) {
    return set("version", text);
  }

  boolean isInContainer() {
    return Files.exists(folder.resolve(IN_CONTAINER));
  }

  /** Its script, if that is not where the job looks for the program. */
  Optional<Path> inPlaceOfAbsolutePath() {
    return inPlaceOfAbsolutePath;
  }

  private StandIn addFile(String kind, String place, String text) {
    int number = files.getAndIncrement();
    return set("text-" + number, text).set(kind + number, place);
  }

  private static boolean isOnPath(String program) {
    return program.matches("\\w[\\w.+-]*");
  }

  private static String quoted(Path path) {
    return Shell.BASH.quote(path.toString());
  }

  /** Lines that a block prints as they are. */
  private static String literal(String code) {
    return "<#noparse>" + code + "</#noparse>\n";
  }

  private StandIn set(String name, String value) {
    try {
      Files.writeString(folder.resolve(name), value);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
