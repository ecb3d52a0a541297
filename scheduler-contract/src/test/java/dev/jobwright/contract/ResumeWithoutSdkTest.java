package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This module's class path has no SDK. */
class ResumeWithoutSdkTest {
  @TempDir Path directory;

  @Test
  void submitsAndCleansButNamesWhatResumingNeeds() throws Exception {
    Scheduler client = new LocalFixture(() -> directory).client();
    SubmittedJob job = client.submit(JobSpec.builder("job").step(Step.of("false")).build());
    assertThat(job.await(SchedulerContract.PATIENCE).exitCode()).hasValue(1);

    assertThatThrownBy(() -> client.resume(job.id()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("dev.jobwright:jobwright-sdk");
    assertThat(client.clean()).hasSize(1);
  }
}
