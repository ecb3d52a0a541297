package dev.jobwright.sdk.resume;

import dev.jobwright.contract.ResumeContract;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.testsupport.Processes;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalResumeTest extends ResumeContract {
  @TempDir static Path directory;

  LocalResumeTest() {
    super(
        new Fixtures(
            LocalResumeTest::host,
            (site, host) ->
                LocalScheduler.at(site).via(host).withParallelism(4).withRecordsIn("records")),
        /* limitsMemory= */ false);
  }

  private static Host host() {
    Processes.assumeInstalled("bash");
    return Host.local().in(directory.toString());
  }
}
