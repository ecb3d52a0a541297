package dev.jobwright.benchmarks;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmScheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Queues 400 held jobs on the test bed's Slurm, beside a bash loop of sbatch. Runs from the root of
 * the checkout, as root, after {@code testbed/testbed up}.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 5) // Slurm keeps at most 10,000 jobs, with those that ended lately.
@Fork(1)
@State(Scope.Benchmark)
public class SubmitBenchmark {
  /** How many jobs each side queues. */
  @Param("400")
  public int jobs;

  private final Transport bed =
      Transport.here()
          .through(List.of(Path.of("testbed/testbed").toAbsolutePath().toString(), "run"))
          .in("submit-benchmark");

  /** Called by JMH. */
  public SubmitBenchmark() {}

  /** Writes the script that the loop submits. */
  @Setup(Level.Iteration)
  public void writeScript() {
    List<String> script = List.of(Slurm.create().batch(job(0)).main().text());
    bed.run(Call.of("tr", "tr -d '\\0' >job.sbatch").withInput(script).creatingDirectory())
        .orThrow();
  }

  /** Empties the queue of this benchmark's jobs, and its directory. */
  @TearDown(Level.Iteration)
  public void cancel() {
    bed.shell(
            "scancel",
            "squeue -h -o '%i %Z' | grep -F \" $PWD\" | cut -d' ' -f1 | xargs scancel;"
                + " rm -r .jobwright")
        .orThrow();
  }

  /** Both in turns, for their ratio. Jobwright also builds, checks, renders and stages the jobs. */
  @Benchmark
  public void inTurns(Turns turns) {
    turns.add(1, millisOf(this::jobwright), millisOf(this::loop));
  }

  /** Waits first until accounting has taken the earlier jobs, since it needs the same cores. */
  private double millisOf(Runnable submission) {
    bed.shell("sdiag", "until sleep 1; sdiag | grep -q 'DBD Agent queue size: 0'; do :; done")
        .orThrow();
    long start = System.nanoTime();
    submission.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private void jobwright() {
    Workflow.Builder sweep = Workflow.builder("sweep");
    for (int i = 0; i < jobs; i++) {
      sweep.job(job(i));
    }
    SlurmScheduler.create().via(bed).submit(sweep.build());
  }

  private void loop() {
    bed.shell("sbatch", "for _ in {1.." + jobs + "}; do sbatch job.sbatch || exit; done").orThrow();
  }

  private static JobSpec job(int number) {
    return JobSpec.builder("j" + number)
        .step(Step.of("./solve", "--part=" + number))
        .with(SlurmOptions.builder().option(NativeOption.flag("hold")).build())
        .build();
  }
}
