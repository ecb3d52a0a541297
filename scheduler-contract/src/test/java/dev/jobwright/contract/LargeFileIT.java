package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.Host;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file goes up and down through the bed's sshd, in a JVM whose heap could not hold it. */
class LargeFileIT {
  private static final int MEBIBYTES = Integer.getInteger("jobwright.mebibytes", 256);

  @Test
  void goesUpAndDownIntactInAHeapOf128Megabytes(@TempDir Path here) throws IOException {
    TestBed bed = TestBed.open();
    Path there = bed.directory().resolve("large");
    byte[] piece = new byte[1 << 20];
    Random random = new Random(1);
    try (OutputStream out = Files.newOutputStream(here.resolve("large"))) {
      for (int i = 0; i < MEBIBYTES; i++) {
        random.nextBytes(piece);
        out.write(piece);
      }
    }

    try {
      Processes.run(
              here,
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-Xmx128m",
              "-cp",
              String.join(
                  ":",
                  List.of(System.getProperty("java.class.path").split(":", -1)).stream()
                      .map(entry -> Path.of(entry).toAbsolutePath().toString())
                      .toList()),
              UpAndDown.class.getName(),
              there.toString(),
              BedHosts.loginNode(bed).prefix().get(0))
          .succeeded();

      assertThat(Files.mismatch(here.resolve("large"), there)).isEqualTo(-1);
      assertThat(Files.mismatch(here.resolve("large"), here.resolve("back"))).isEqualTo(-1);
    } finally {
      Files.deleteIfExists(there);
    }
  }

  /** Takes the file's path in the bed, and the script that enters it. */
  static final class UpAndDown {
    private UpAndDown() {}

    public static void main(String[] args) {
      Host host = Transport.here().through(List.of(args[1], "run")).overSsh("head", List.of());
      host.upload(Path.of("large"), args[0]);
      host.download(args[0], Path.of("back"));
    }
  }
}
