package dev.jobwright.contract;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalStagingTest extends StagingContract {
  @TempDir static Path directory;

  LocalStagingTest() {
    super(new LocalFixture(() -> directory));
  }
}
