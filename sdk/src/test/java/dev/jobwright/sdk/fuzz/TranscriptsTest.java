package dev.jobwright.sdk.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The seeds of {@link ReplyFuzzer}, and the damage to them that it has found a fault with. */
class TranscriptsTest {
  private static final Path SEEDS =
      Project.root().resolve("sdk/src/test/resources/dev/jobwright/sdk/fuzz");

  /** A seed that a client no longer understands would stop the fuzzer at its first check. */
  @Test
  void everySeedGetsAnAnswer() throws IOException {
    List<Path> seeds;
    try (Stream<Path> files = Files.walk(SEEDS)) {
      seeds = files.filter(Files::isRegularFile).toList();
    }

    assertThat(seeds).isNotEmpty();
    for (Path seed : seeds) {
      assertThat(ReplyFuzzer.ask(Files.readString(seed))).as("%s", seed).isPresent();
    }
  }
}
