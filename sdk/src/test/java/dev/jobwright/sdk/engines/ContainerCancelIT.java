package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scheduler stops a job in its own way. {@link ContainerJobIT} has Slurm's. */
class ContainerCancelIT {
  /** It takes a while over the signal, and then goes on. */
  private static final String JOB =
      """
      resources: {memory: 200M}
      container: {image: localhost/busybox, mounts: "HERE:/here", options: [--label=LABEL]}
      shell: trap 'sleep 3; touch /here/saved' TERM; touch /here/up; while :; do sleep 1 || true; done
      """;

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(strings = {"local", "condor"})
  void theProgramGetsTimeAndNoContainerIsLeft(String name)
      throws InterruptedException, TimeoutException {
    Host host = BedHosts.loginNode(bed);
    Scheduler scheduler =
        name.equals("local")
            ? LocalScheduler.create().via(host)
            : CondorScheduler.create().via(host);
    String yaml = JOB.replace("HERE", bed.directory().toString()).replace("LABEL", label());
    SubmittedJob job = scheduler.submit(SpecFiles.create().parseJob("deaf.yaml", yaml));
    TestBed.await("the program", () -> Files.exists(bed.directory().resolve("up")));
    assertThat(containers()).isOne();

    job.cancel();

    assertThat(job.await(Duration.ofMinutes(2)).state()).isEqualTo(JobState.CANCELLED);
    TestBed.await("the container to go", () -> containers() == 0);
    assertThat(bed.directory().resolve("saved")).exists();
  }

  private String label() {
    return "test=" + bed.directory().getFileName();
  }

  private long containers() {
    return bed.run("podman", "ps", "--all", "--quiet", "--filter=label=" + label())
        .succeeded()
        .lines()
        .count();
  }
}
