package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.job;
import static dev.jobwright.slurm.Samples.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs on real Slurm that lose a rank, or are queued again. */
class EndsAndRestartsIT {
  /** Rank 1 exits with its argument, or raises the signal that a negative one names. */
  private static final String DYING_RANK =
      """
      #include <mpi.h>
      #include <signal.h>
      #include <stdlib.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int rank, end = atoi(argv[1]);
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        if (rank != 1) pause();
        if (end < 0) raise(-end);
        return end;
      }
      """;

  private static final Step TWO_ATTEMPTS =
      Step.shell(
          """
          echo "attempt ${SLURM_RESTART_COUNT:-0}"
          echo "error ${SLURM_RESTART_COUNT:-0}" >&2
          [ -n "$SLURM_RESTART_COUNT" ] || { touch "started-$SLURM_JOB_ID"; sleep 200; }
          """);

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @CsvSource({"MPICH, mpich", "OPEN_MPI, openmpi"})
  void aRankThatDiesEndsTheJobWithItsStatus(Mpi.Implementation mpi, String name) {
    bed.write("rank.c", DYING_RANK);
    bed.needing("mpicc." + name).run("mpicc." + name, "rank.c", "-o", "rank").succeeded();
    Function<String, String> endingWith =
        end ->
            submit(
                bed,
                job(Step.builder("./rank").arg(end).mpi(mpi).build())
                    .nodes(2)
                    .timeLimit(Duration.ofMinutes(2)));
    assertThat(Stream.of("-9", "-11", "3").map(endingWith).toList().stream().map(bed::awaitSlurm))
        .containsExactly("FAILED 137:0", "FAILED 139:0", "FAILED 3:0");
  }

  @Test
  void tasksWithoutMpiGoOnWhenOneFails() {
    Step step =
        Step.shell("[ \"$SLURM_PROCID\" = 0 ] || exit 3; sleep 1; echo done").toBuilder()
            .launcher(Launcher.SRUN)
            .stdout("out")
            .build();
    assertThat(bed.awaitSlurm(submit(bed, job(step).tasks(2)))).isEqualTo("FAILED 3:0");
    assertThat(bed.read("out")).isEqualTo("done\n");
  }

  @Test
  void aRequeuedJobKeepsTheOutputOfEachAttemptAndOfNoEarlierJob() {
    bed.write("fixed.out", "an earlier job\n").toFile().setWritable(true, false);
    bed.write("fixed.err", "an earlier job\n").toFile().setWritable(true, false);
    String asked =
        submit(
            bed,
            job(TWO_ATTEMPTS)
                .stdout("fixed.out")
                .stderr("fixed.err")
                .with(SlurmOptions.builder().requeue(true).build()));
    String unasked = submitWith(job(TWO_ATTEMPTS));
    for (String id : List.of(asked, unasked)) {
      TestBed.await("the start", () -> Files.exists(bed.directory().resolve("started-" + id)));
      bed.run("scontrol", "requeue", id).succeeded();
    }
    for (String id : List.of(asked, unasked)) {
      TestBed.await("the requeue", () -> queued(id, "%T").equals("PENDING"));
      // A node refuses a job that starts again within about a second of being killed.
      bed.run("scontrol", "update", "JobId=" + id, "StartTime=now+3seconds").succeeded();
    }
    assertThat(Stream.of(asked, unasked).map(bed::awaitSlurm)).containsOnly("COMPLETED 0:0");
    assertThat(bed.read("fixed.out")).isEqualTo("attempt 0\nattempt 1\n");
    assertThat(bed.read("fixed.err")).startsWith("error 0\n").endsWith("error 1\n");
    assertThat(bed.read("slurm-" + unasked + ".out")).containsSubsequence("attempt 0", "attempt 1");
  }

  @Test
  void theJobsOwnWordWinsOverTheSubmittersVariables() {
    SlurmOptions options =
        SlurmOptions.builder().requeue(false).option(NativeOption.flag("hold")).build();
    String id =
        submitWith(
            job().cpusPerTask(2).gpus(GpuRequest.perNode(1)).with(options),
            "SBATCH_REQUEUE=1",
            "SBATCH_GPUS=2",
            "SBATCH_CPUS_PER_GPU=3");
    String record = bed.run("scontrol", "show", "job", id).succeeded();
    bed.run("scancel", id).succeeded();
    assertThat(record).contains("Requeue=0", "CPUs/Task=2").doesNotContain("TresPerJob");
  }

  private String submitWith(JobSpec.Builder job, String... variables) {
    Transport login = BedHosts.loginNode(bed).in(bed.directory().toString());
    List<String> env = Copies.plusAll(List.of("env"), List.of(variables));
    return SlurmScheduler.create()
        .via(login.through(Copies.plusAll(login.prefix(), env)))
        .submit(job.build())
        .id()
        .toString()
        .replace("slurm:", "");
  }

  private String queued(String id, String format) {
    return bed.run("squeue", "-h", "-j", id, "-o", format).succeeded().strip();
  }
}
