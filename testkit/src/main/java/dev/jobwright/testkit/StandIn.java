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
import java.util.Set;

/** A program that records its calls, in place of one that this machine lacks. */
public final class StandIn {
  private static final ResourceFiles FILES = ResourceFiles.of(StandIn.class::getResourceAsStream);
  private static final Layout SETUP = Layout.load(FILES, "use-stand-ins.ftl");

  private static final String HOOKS = "hooks";

  private final Path folder;

  private StandIn(Path folder) {
    this.folder = folder;
  }

  static StandIn install(String program, Path root, Path directory) {
    Path folder = isOnPath(program) ? root.resolve("bin") : directory;
    Path script = folder.resolve(program).normalize();
    if (!script.startsWith(folder)
        || script.equals(folder)
        || !(isOnPath(program) || program.contains("/"))) {
      throw new IllegalArgumentException(
          "\"" + program + "\" is neither a name such as srun nor a path such as ./solver");
    }
    try {
      Path own = Files.createTempDirectory(root, "calls");
      writeScript(script, "own=" + quoted(own) + "\n" + FILES.shell("stand-in.sh") + "\n");
      if (program.equals("conda") || program.equals("spack")) {
        installHooks(root.resolve(HOOKS));
      }
      return new StandIn(own);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
  static Templates templates(Set<String> programs, Path root) {
    List<String> names = programs.stream().filter(StandIn::isOnPath).toList();
    if (names.isEmpty()) {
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
