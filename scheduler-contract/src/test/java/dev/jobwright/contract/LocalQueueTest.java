package dev.jobwright.contract;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalQueueTest extends QueueContract {
  @TempDir static Path directory;

  LocalQueueTest() {
    super(new LocalFixture(() -> directory));
  }
}
