package dev.jobwright.contract;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalJavaStepTest extends JavaStepContract {
  LocalJavaStepTest(@TempDir Path directory) {
    super(new LocalFixture(() -> directory));
  }
}
