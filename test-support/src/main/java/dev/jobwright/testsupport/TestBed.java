package dev.jobwright.testsupport;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** A fresh folder on the private cluster in {@code testbed/}, and the commands that run in it. */
public final class TestBed {
  private final String home;
  private final Path directory;

  private TestBed(String home, Path directory) {
    this.home = home;
    this.directory = directory;
  }

  /** Makes the folder; reports the test as skipped unless {@code TESTBED_HOME} is set. */
  public static TestBed open() {
    return openIn(mainHome());
  }

  /** The same on another suite's bed; reports the test as skipped unless that is up too. */
  public static TestBed open(String suite) {
    String home = mainHome() + "-" + suite;
    assumeTrue(
        Files.isDirectory(Path.of(home, "work"))
            && new TestBed(home, Path.of(home)).run("true").status() == 0,
        "needs a second bed: run TESTBED_SUITE=" + suite + " testbed/testbed up");
    return openIn(home);
  }

  /** The scheduler behind the main bed's {@code qsub}: {@code gridengine} or {@code pbs}. */
  public static String qsubScheduler() {
    String home = System.getenv().getOrDefault("TESTBED_HOME", "");
    return !home.isEmpty() && Files.exists(Path.of(home, "root/opt/pbs")) ? "pbs" : "gridengine";
  }

  private static String mainHome() {
    String home = System.getenv().getOrDefault("TESTBED_HOME", "");
    assumeTrue(!home.isEmpty(), "needs the test bed: run testbed/testbed test");
    return home;
  }

  private static TestBed openIn(String home) {
    try {
      Path directory = Files.createTempDirectory(Path.of(home, "work"), "test");
      Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
      return new TestBed(home, directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reports the test as skipped unless the bed has this program or file. */
  public TestBed needing(String program) {
    assumeTrue(
        run("sh", "-c", "command -v \"$0\" || test -e \"$0\"", program).status() == 0,
        "needs a test bed with " + program);
    return this;
  }

  /** The folder. It has the same path on this machine, on the login node and on every node. */
  public Path directory() {
    return directory;
  }

  /** Runs a command on the login node as an ordinary user. */
  public Outcome run(String... command) {
    return run("", List.of(command));
  }

  /** Runs a command on the login node as an ordinary user, with the given standard input. */
  public Outcome run(String input, List<String> command) {
    return enter(false, input, command);
  }

  /** Runs a command on the login node as its administrator. */
  public Outcome runAsRoot(String... command) {
    return enter(true, "", List.of(command));
  }

  /** Runs shell text under a pseudo-terminal, and types the input into it. */
  public Outcome runInTerminal(String shell, String input) {
    return run(input, List.of("script", "--quiet", "--return", "--command", shell, "/dev/null"));
  }

  /** Writes an executable file into the folder. */
  public Path write(String name, String text) {
    try {
      Path file = Files.writeString(directory.resolve(name), text);
      return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a file in the folder. */
  public String read(String name) {
    return Processes.read(directory.resolve(name));
  }

  /** Submits a batch script and returns the job's id. */
  public String sbatch(String script, String... options) {
    List<String> command = new ArrayList<>(List.of("sbatch", "--parsable"));
    command.addAll(List.of(options));
    return run(script, command).succeeded().strip().replaceAll(";.*", "");
  }

  /** Waits for a Slurm job to leave the queue, and returns its state and exit code: FAILED 3:0. */
  public String awaitSlurm(String id) {
    try {
      await("job " + id + " to end", () -> run("squeue", "-h", "-j", id).succeeded().isEmpty());
    } catch (AssertionError hangs) {
      // Later tests need its nodes.
      run("scancel", id);
      throw hangs;
    }
    String record = run("scontrol", "-o", "show", "job", id).succeeded();
    return record.replaceAll("(?s).*? JobState=(\\S+).*? ExitCode=(\\S+).*", "$1 $2");
  }

  /** Polls until the condition holds, and fails the test after four minutes. */
  public static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(4).toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("gave up waiting for " + what);
      }
      try {
        Thread.sleep(250);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }
  }

  /** The words that run a command after them in this bed. */
  public List<String> entrance(boolean asRoot) {
    String script = Project.root().resolve("testbed/testbed").toString();
    return List.of(
        "env", "TESTBED_HOME=" + home, "TESTBED_SUITE=", script, asRoot ? "root" : "run");
  }

  private Outcome enter(boolean asRoot, String input, List<String> command) {
    List<String> line = new ArrayList<>(entrance(asRoot));
    line.addAll(command);
    return Processes.run(directory, Map.of(), input, line);
  }
}
