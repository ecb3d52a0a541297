package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.contract.Gates;
import dev.jobwright.contract.LogTrail;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.LogChunk.Part;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Listing, holding and following the kinds of job that only HTCondor has. */
class CondorQueueShapesIT {
  private final CondorFixture fixture = new CondorFixture();
  private final Transport host = Transport.of(fixture.host());
  private final Gates gates = new Gates(host);
  private final Scheduler condor = fixture.client();

  @Test
  void aLogIsReadFromItsNodeAndGoesOnWhenItComesBack() throws Exception {
    SubmittedJob job =
        condor.submit(
            JobSpec.builder("moved")
                .step(
                    Step.shell("echo early; echo oops >&2; " + gates.waitFor("go") + "; echo late"))
                .stderr(Word.text("errors"))
                .with(CondorOptions.builder().transfer(FileTransfer.ALWAYS).build())
                .build());
    try {
      LogTrail trail = new LogTrail(job.id());
      Gates.until(() -> trail.read(condor).isLast() || trail.parts().size() == 2);
      assertThat(trail.parts())
          .containsExactlyInAnyOrder(Part.stdout("early\n"), Part.stderr("oops\n"));
      assertThat(job.stdout()).isEmpty();

      gates.open("go");
      trail.readAll(condor);
      assertThat(trail.parts()).hasSize(3).endsWith(Part.stdout("late\n"));
    } finally {
      job.cancel();
    }
  }

  @Test
  void aJobOfPlainCondorSubmitIsListedAndCanBeHeld() {
    String code =
        "printf '%s\\n' executable=/bin/true requirements=false 'queue 2' | condor_submit -terse";
    String cluster = host.shell("condor_submit", code).orThrow().replaceAll("(?s)\\..*", "");
    JobId id = JobId.of("condor", cluster);
    try {
      condor.hold(List.of(JobId.of("condor", cluster + ".1")));

      assertThat(condor.list())
          .filteredOn(job -> job.status().id().equals(id))
          .singleElement()
          .satisfies(
              job -> {
                assertThat(job.name()).isEqualTo("true");
                assertThat(job.status().tasks().values())
                    .map(task -> task.state())
                    .containsExactly(JobState.PENDING, JobState.HELD);
              });
    } finally {
      condor.cancel(List.of(id));
    }
  }

  @Test
  void aTaskThatAThrottleKeepsOutOfTheQueueCannotBeHeldAlone() {
    SubmittedJob array =
        fixture.submitToWait(
            condor,
            JobSpec.builder("throttled")
                .step(Step.shell("true"))
                .array(ArraySpec.range(0, 2).withThrottle(1))
                .build());
    try {
      JobId last = JobId.of("condor", array.id().value() + ".2");
      assertThatThrownBy(() -> condor.hold(List.of(last)))
          .isInstanceOf(SchedulerException.class)
          .hasMessageContaining("whole array");
    } finally {
      array.cancel();
    }
  }
}
