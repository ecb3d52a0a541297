package dev.jobwright.benchmarks;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.slurm.Slurm;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A typical job of 20 lines and its helpers, warm. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
public class RenderBenchmark {
  private static final int CALLS = 1000;

  /** The loops that slurm.ftl, setup.ftl and main.ftl run for this job, and nothing else. */
  private static final String TEMPLATE =
      """
      #!${interpreter}
      <#list directives as directive>
      #SBATCH ${directive}
      </#list>

      set -eo pipefail

      main() {
      <#list actions as action>
        ${action}
      </#list>
      <#list variables as variable>
        ${variable}
      </#list>
      <#list steps as step>

        <#list step as line>
        ${line}
        </#list>
      </#list>
      }

      # Helpers. The last line runs the steps above.
      <#list functions as function>

      ${function}
      </#list>

      main "$@"
      """;

  private final Slurm slurm = Slurm.create();
  private final JobSpec job = typicalJob("train");
  private final Map<String, Object> values = readyValues(slurm.batch(job).main().text());
  private final Template template;

  /** Parses the baseline's template once. */
  public RenderBenchmark() {
    try {
      template = new Template("bare", TEMPLATE, new Configuration(Configuration.VERSION_2_3_34));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JobSpec typicalJob(String name) {
    return JobSpec.builder(name)
        .queue("gpu")
        .account("myteam")
        .nodes(2)
        .tasksPerNode(2)
        .cpusPerTask(4)
        .memory(Memory.ofGibibytes(16))
        .timeLimit(Duration.ofHours(2))
        .gpus(GpuRequest.perNode(2).withModel("v100"))
        .stdout(Word.parse("${job.name}-${job.id}.out"))
        .setup(Setup.modules("gcc", "openmpi"))
        .env("OMP_NUM_THREADS", "4")
        .step(
            Step.builder("./solver").args("--input", "run one.dat").launcher(Launcher.SRUN).build())
        .build();
  }

  /** Jobwright and the bare template in turns. */
  @Benchmark
  public int inTurns(Turns turns) throws Exception {
    return turns.take(CALLS, this::jobwright, this::freemarker);
  }

  /** Two threads that share the renderer, in turns with one that does the work of both. */
  @Benchmark
  public int onTwoThreads(Turns turns) throws Exception {
    return turns.take(
        1,
        () -> {
          FutureTask<String> other = new FutureTask<>(this::many);
          new Thread(other).start();
          return many() + other.get();
        },
        () -> many() + many());
  }

  /** Checks and renders. */
  String jobwright() {
    return slurm.batch(job).main().text();
  }

  /** Fills a cached template with finished lines. */
  String freemarker() throws IOException, TemplateException {
    StringWriter out = new StringWriter(2048);
    template.process(values, out);
    return out.toString();
  }

  private String many() {
    int length = 0;
    for (int i = 0; i < 5 * CALLS; i++) {
      length += jobwright().length();
    }
    return Integer.toString(length);
  }

  /** Cuts the script into its lines and helpers, so that the baseline has nothing to work out. */
  private static Map<String, Object> readyValues(String script) {
    List<String> paragraphs = List.of(script.split("\n\n", -1));
    List<String> head =
        paragraphs.get(0).lines().map(line -> line.replace("#SBATCH ", "")).toList();
    List<String> setup = paragraphs.get(2).lines().map(String::strip).toList();
    return Map.of(
        "interpreter", "/bin/bash",
        "directives", head.subList(1, head.size()),
        "actions", List.of(setup.get(1)),
        "variables", List.of(setup.get(2)),
        "steps", List.of(List.of(paragraphs.get(3).lines().toList().get(0).strip())),
        "functions", paragraphs.subList(5, paragraphs.size() - 1));
  }
}
