package dev.jobwright.cli.compat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder of one release: {@code work/} holds a user's files, and the rest what came of them.
 */
record Release(Path folder) {
  static final List<String> TABLES =
      List.of("commands.txt", "targets.txt", "records.txt", "ids.txt");

  static List<Release> all() throws IOException {
    Path released = Project.root().resolve("cli/src/test/resources/released");
    try (Stream<Path> folders = Files.list(released)) {
      return folders.sorted().map(Release::new).toList();
    }
  }

  Path work() {
    return folder.resolve("work");
  }

  Path written() {
    return folder.resolve("written");
  }

  String table(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /**
   * Makes the table's calls in a copy of {@code work/}, and returns the table with their facts. One
   * JVM makes them all: they need a directory and an environment, and one each would take minutes.
   */
  String replay(String table, Path copy) throws IOException {
    String host = host();
    copy(work(), copy, text -> text.replace("@WORK@", copy.toString()).replace("@HOST@", host));
    Path bin = copy.resolve("bin");
    copy(folder.resolve("../../stand-ins"), bin, text -> text);
    run(bin, "chmod", "+x", "tool");
    // All of them, so that no call can reach a real cluster.
    for (String tool : Files.readAllLines(bin.resolve("names"))) {
      Files.createSymbolicLink(bin.resolve(tool), Path.of("tool"));
    }
    // The login shell of --ssh sets a PATH of its own.
    write(copy.resolve(".bash_profile"), "PATH=$HOME/bin:$PATH\n");
    Map<String, String> env =
        Map.of(
            "PATH", bin + File.pathSeparator + System.getenv("PATH"),
            "HOME", copy.toString(),
            "XDG_STATE_HOME", copy.resolve("state").toString());
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath(), Calls.class.getName());
    return output(Processes.run(copy, env, table, command));
  }

  /** The name that a local record has for this machine. */
  static String host() {
    return run(Path.of("."), "bash", "-c", "printf %s \"$HOSTNAME\"");
  }

  static String run(Path directory, String... command) {
    return output(Processes.run(directory, command));
  }

  /** Not {@code succeeded()}, since the recorder runs without AssertJ. */
  private static String output(Outcome outcome) {
    if (outcome.status() != 0) {
      throw new IllegalStateException(outcome.toString());
    }
    return outcome.out();
  }

  /** The plain files under a folder, as paths from it. */
  static List<Path> files(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).map(root::relativize).sorted().toList();
    }
  }

  static void copy(Path from, Path to, UnaryOperator<String> edit) throws IOException {
    for (Path file : files(from)) {
      write(to.resolve(file), edit.apply(Files.readString(from.resolve(file))));
    }
  }

  static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
