package dev.jobwright.benchmarks;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Rows;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Work of one size, in turns with work of a tenth of it. Each keeps all its output. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 8)
@Measurement(iterations = 3, time = 12) // The largest work fits only once or twice into each.
@Fork(
    value = 1,
    jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
public class ScaleBenchmark {
  private static final List<Target> SCHEDULERS =
      List.of(Target.SLURM, Target.GRIDENGINE, Target.PBS, Target.CONDOR);

  /** A job of 100,000 rows, for each scheduler. */
  @Benchmark
  public void rows(Turns turns) {
    againstATenth(turns, 100_000, ScaleBenchmark::renderRows);
  }

  /** A Slurm script for each of 100,000 jobs. */
  @Benchmark
  public void sweep(Turns turns) {
    againstATenth(turns, 100_000, ScaleBenchmark::renderSweep);
  }

  /** A workflow of 100,000 jobs, for HTCondor. */
  @Benchmark
  public void dag(Turns turns) {
    againstATenth(turns, 100_000, jobs -> renderWorkflow(jobs, Target.CONDOR));
  }

  /** A workflow of 50,000 jobs, for Slurm. Grid Engine and PBS use the same code. */
  @Benchmark
  public void workflow(Turns turns) {
    againstATenth(turns, 50_000, jobs -> renderWorkflow(jobs, Target.SLURM));
  }

  /** Reads a site file of 10,000 node groups, and fits a job to it for each scheduler. */
  @Benchmark
  public void nodeGroups(Turns turns) {
    againstATenth(turns, 10_000, ScaleBenchmark::renderAtSite);
  }

  /** The tenth runs ten times, so that both meet as many collections. */
  private static void againstATenth(Turns turns, int size, IntFunction<List<Artifacts>> work) {
    double whole = millisOf(work, size);
    turns.add(
        1, whole, IntStream.range(0, 10).mapToDouble(i -> millisOf(work, size / 10)).sum() / 10);
  }

  private static double millisOf(IntFunction<List<Artifacts>> work, int size) {
    long start = System.nanoTime();
    if (work.apply(size).get(0).main().text().isEmpty()) {
      throw new IllegalStateException("nothing was rendered");
    }
    return (System.nanoTime() - start) / 1e6;
  }

  static List<Artifacts> renderRows(int rows) {
    JobSpec job =
        JobSpec.builder("fit")
            .rows(Rows.range("seed", 1, rows))
            .step(Step.builder("./fit").args(Word.row("seed")).build())
            .build();
    return SCHEDULERS.stream().map(target -> Renderer.create().render(job, target)).toList();
  }

  static List<Artifacts> renderSweep(int jobs) {
    Renderer renderer = Renderer.create();
    return IntStream.range(0, jobs)
        .mapToObj(i -> renderer.render(RenderBenchmark.typicalJob("run" + i), Target.SLURM))
        .toList();
  }

  /** Each job waits for two earlier ones. */
  static List<Artifacts> renderWorkflow(int jobs, Target target) {
    Workflow.Builder workflow = Workflow.builder("large");
    for (int i = 0; i < jobs; i++) {
      JobSpec job = JobSpec.builder("n" + i).step(Step.of("./fit", Integer.toString(i))).build();
      workflow.job(job, i < 3 ? List.of() : List.of("n" + (i - 1), "n" + i / 2));
    }
    return List.of(Renderer.create().render(workflow.build(), target));
  }

  /** Every other group has GPUs, and each kind has its queue. */
  static List<Artifacts> renderAtSite(int groups) {
    StringBuilder site = new StringBuilder("kind: site\nnodes:\n");
    for (int i = 0; i < groups; i++) {
      site.append("  - {name: n" + i + ", count: 2, cpus: 64, memory: " + (128 + i % 100) + "G")
          .append(i % 2 == 0 ? "}\n" : ", gpus: {model: v100, count: 4}}\n");
    }
    site.append("queues:\n  - {name: cpu, default: true, nodes: " + names(0, groups) + "}\n")
        .append("  - {name: gpu, nodes: " + names(1, groups) + "}\n");
    SpecFiles files = SpecFiles.create();
    Renderer renderer = Renderer.at(files.parseSite("site.yaml", site.toString()));
    JobSpec job = files.parseJob("job.yaml", "{resources: {memory: 16G}, gpus: 2, command: ./fit}");
    return SCHEDULERS.stream().map(target -> renderer.render(job, target)).toList();
  }

  private static String names(int first, int end) {
    return IntStream.iterate(first, i -> i < end, i -> i + 2)
        .mapToObj(i -> "n" + i)
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
