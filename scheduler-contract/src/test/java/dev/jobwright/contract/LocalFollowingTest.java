package dev.jobwright.contract;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalFollowingTest extends FollowingContract {
  @TempDir static Path directory;

  LocalFollowingTest() {
    super(new LocalFixture(() -> directory));
  }
}
