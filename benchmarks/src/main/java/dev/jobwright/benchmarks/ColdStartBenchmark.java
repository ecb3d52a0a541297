package dev.jobwright.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** A new process for each call. Runs from the root of the checkout. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 30)
@Fork(1)
public class ColdStartBenchmark {
  /** A program that does nothing. */
  public static final class Empty {
    private Empty() {}

    /** Returns at once. */
    public static void main(String[] args) {}
  }

  /** Starts a JVM with its default options. */
  private static String emptyJvm() throws IOException, InterruptedException {
    return run(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        "benchmarks/target/classes",
        Empty.class.getName());
  }

  /** Renders a job file, with the launcher's own checks. */
  private static String render() throws IOException, InterruptedException {
    return run("bin/jobwright", "render", "examples/hello.yaml", "--to", "slurm");
  }

  /** Both in turns, for their ratio. */
  @Benchmark
  public int inTurns(Turns turns) throws Exception {
    return turns.take(1, ColdStartBenchmark::render, ColdStartBenchmark::emptyJvm);
  }

  private static String run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(List.of(command) + " failed: " + output);
    }
    return output;
  }
}
