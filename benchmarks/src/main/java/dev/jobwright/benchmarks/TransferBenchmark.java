package dev.jobwright.benchmarks;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Copies 1 GiB through the test bed's sshd in a heap of 128 MB, in turns with scp. Runs from the
 * root of the checkout, as root, after {@code testbed/testbed up}, with {@code TESTBED_HOME} set
 * unless it has its default.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@Fork(value = 1, jvmArgs = "-Xmx128m")
@State(Scope.Benchmark)
public class TransferBenchmark {
  private static final int MEBIBYTES = 1024;

  private final Path folder =
      Path.of(System.getenv().getOrDefault("TESTBED_HOME", "/var/tmp/jobwright-testbed"))
          .resolve("work/transfer-benchmark");
  private final Path original = folder.resolve("original");
  private final Path copy = folder.resolve("copy");
  private final Transport bed =
      Transport.here()
          .through(List.of(Path.of("testbed/testbed").toAbsolutePath().toString(), "run"))
          .withTimeout(Duration.ofMinutes(10));
  private final Host head = bed.overSsh("head", List.of());

  /** Called by JMH. */
  public TransferBenchmark() {}

  /** Writes a file that cannot be compressed. */
  @Setup
  public void write() throws IOException {
    bed.exec("mkdir", "-p", folder.toString()).orThrow();
    byte[] piece = new byte[1 << 20];
    Random random = new Random(1);
    try (OutputStream out = Files.newOutputStream(original)) {
      for (int i = 0; i < MEBIBYTES; i++) {
        random.nextBytes(piece);
        out.write(piece);
      }
    }
  }

  /** Removes it. */
  @TearDown
  public void remove() {
    bed.delete(folder.toString());
  }

  /** To the host. */
  @Benchmark
  public void up(Turns turns) throws IOException {
    turns.add(
        1,
        millisOf(() -> head.upload(original, copy.toString())),
        millisOf(() -> scp(original.toString(), "head:" + copy)));
  }

  /** From the host. */
  @Benchmark
  public void down(Turns turns) throws IOException {
    turns.add(
        1,
        millisOf(() -> head.download(original.toString(), copy)),
        millisOf(() -> scp("head:" + original, copy.toString())));
  }

  private void scp(String from, String to) {
    bed.exec("scp", "-q", from, to).orThrow();
  }

  private double millisOf(Runnable transfer) throws IOException {
    long start = System.nanoTime();
    transfer.run();
    double millis = (System.nanoTime() - start) / 1e6;
    if (Files.mismatch(original, copy) >= 0) {
      throw new IllegalStateException("the copy differs");
    }
    Files.delete(copy);
    return millis;
  }
}
