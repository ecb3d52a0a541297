package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalQueueTest extends QueueContract {
  @TempDir static Path directory;

  LocalQueueTest() {
    super(new LocalFixture(() -> directory));
  }

  @Test
  void anEarlierReleasesSubmissionIsListedAndSaysThatItCannotHold(@TempDir Path own)
      throws Exception {
    Scheduler scheduler = new LocalFixture(() -> own).client();
    SubmittedJob job =
        scheduler.submit(JobSpec.builder("old").step(Step.shell("sleep 60")).build());
    Path record = own.resolve("records/1");
    Files.delete(record.resolve("names"));
    Files.delete(record.resolve("origin"));
    Files.delete(record.resolve("supervisor.sh"));
    Files.writeString(record.resolve("supervisor.sh"), "# It knows only cancel.\n");
    try {
      assertThat(scheduler.list())
          .map(ListedJob::status)
          .map(s -> s.id())
          .containsExactly(job.id());
      assertThatThrownBy(() -> scheduler.hold(List.of(job.id())))
          .isInstanceOf(SchedulerException.class)
          .hasMessageContaining("earlier Jobwright");
    } finally {
      job.cancel();
      job.await(SchedulerContract.PATIENCE);
    }
  }
}
