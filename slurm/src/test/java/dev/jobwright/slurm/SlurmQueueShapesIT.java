package dev.jobwright.slurm;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.Gates;
import dev.jobwright.contract.LogTrail;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk.Part;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Listing, holding and following the kinds of job that only Slurm has. */
class SlurmQueueShapesIT {
  private final SlurmFixture fixture = new SlurmFixture();
  private final Transport host = Transport.of(fixture.host());
  private final Gates gates = new Gates(host);
  private final Scheduler slurm = fixture.client();

  private JobId sbatch(String options) {
    String code = "sbatch --parsable --begin=now+1hour " + options + " --wrap true";
    return JobId.of("slurm", host.shell("sbatch", code).orThrow().strip());
  }

  private Map<JobId, ListedJob> listed() {
    return fixture.client(Site.unknown(), host.in("/")).list().stream()
        .collect(Collectors.toMap(job -> job.status().id(), job -> job));
  }

  @Test
  void jobsOfPlainSbatchAreListedOnceAndCanBeHeld() {
    JobId array = sbatch("--array=0-9 --job-name=$'a|b\\n7|c'");
    JobId components = sbatch("--job-name=both -n1 : -n1");
    List<JobId> ids = List.of(array, components);
    try {
      slurm.hold(List.of(JobId.of("slurm", array.value() + "_[3-4]"), components));
      Map<JobId, ListedJob> listed = listed();

      assertThat(listed.get(array).name()).isEqualTo("a|b\n7|c");
      assertThat(listed.get(array).status().tasks().values())
          .filteredOn(task -> task.state() == JobState.HELD)
          .map(task -> task.id().value())
          .containsExactly(array.value() + "_3", array.value() + "_4");
      assertThat(listed.get(components).status().steps())
          .map(JobStatus::state)
          .containsExactly(JobState.HELD, JobState.HELD);
      assertThat(listed.keySet()).noneMatch(id -> id.value().contains("+"));

      slurm.release(ids);
      assertThat(slurm.status(ids).values()).allMatch(job -> job.state() == JobState.PENDING);
    } finally {
      slurm.cancel(ids);
    }
  }

  @Test
  void anArrayInPartsIsOneJobFromAnyDirectory() throws Exception {
    JobSpec job =
        JobSpec.builder("parts")
            .step(Step.shell("echo \"task $INDEX\""))
            .env("INDEX", Word.arrayIndex())
            .array(ArraySpec.of(1, 2500))
            .with(SlurmOptions.builder().option(NativeOption.flag("hold")).build())
            .build();
    SubmittedJob array = fixture.client(slurm.probe(), host).submit(job);
    try {
      assertThat(array.id().value()).endsWith("/1000");
      assertThat(listed().get(array.id()).status().tasks()).containsOnlyKeys(1, 2500);

      slurm.release(List.of(array.id()));
      List<Part> parts = new ArrayList<>();
      assertThat(array.follow(PATIENCE, chunk -> parts.addAll(chunk.parts())).succeeded()).isTrue();
      assertThat(parts)
          .containsExactlyInAnyOrder(
              Part.stdout("task 1\n").withTask(1), Part.stdout("task 2500\n").withTask(2500));
    } finally {
      array.cancel();
    }
  }

  @Test
  void theLogOfARequeuedJobStartsOver() throws Exception {
    String shell = "echo \"attempt ${SLURM_RESTART_COUNT:-0}\"; " + gates.waitFor("end");
    SlurmOptions truncating = SlurmOptions.builder().option("open-mode", "truncate").build();
    SubmittedJob job =
        slurm.submit(JobSpec.builder("again").step(Step.shell(shell)).with(truncating).build());
    try {
      LogTrail trail = new LogTrail(job.id());
      trail.readUntil(slurm, "attempt 0\n");
      host.exec("scontrol", "requeue", job.id().value()).orThrow();
      Gates.until(() -> job.status().state() == JobState.PENDING);
      gates.open("end");
      // A node refuses a job that starts again within about a second of being killed.
      host.exec("scontrol", "update", "JobId=" + job.id().value(), "StartTime=now+3seconds")
          .orThrow();
      trail.readAll(slurm);

      assertThat(trail.parts()).filteredOn(Part::startsOver).hasSize(1);
      assertThat(trail.text()).startsWith("attempt 0\n").endsWith("attempt 1\n");
    } finally {
      job.cancel();
    }
  }
}
