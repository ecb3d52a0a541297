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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A typical job of 20 lines and its helpers, warm. The baselines give the same text, and check and
 * quote nothing.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 15, time = 1)
@Measurement(iterations = 10, time = 1)
@Fork(
    value = 3,
    jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
public class RenderBenchmark {
  private static final String TEMPLATE =
      """
      #!/bin/bash
      #SBATCH --job-name=${name}
      #SBATCH --partition=${queue}
      #SBATCH --account=${account}
      #SBATCH --nodes=${nodes}
      #SBATCH --ntasks-per-node=${tasks}
      #SBATCH --cpus-per-task=${cpus}
      #SBATCH --mem=${memory}
      #SBATCH --time=${time}
      #SBATCH --gres=gpu:${model}:${gpus}
      #SBATCH --output=${log}

      set -eo pipefail

      main() {
        load_modules<#list modules as module> ${module}</#list>
      <#list env as name, value>
        export ${name}=${value}
      </#list>

        srun --cpus-per-task=${cpus} --export=ALL<#list command as word> ${word}</#list>
      }

      ${helpers}\
      """;

  private final Slurm slurm = Slurm.create();
  private final JobSpec job = typicalJob("train");
  private final Map<String, Object> values = new HashMap<>();
  private final List<String> modules = List.of("gcc", "openmpi");
  private final Map<String, String> env = Map.of("OMP_NUM_THREADS", "4");
  private final List<String> command = List.of("./solver", "--input", "'run one.dat'");
  private final String helpers = jobwright().replaceFirst("(?s).*?(?=# Helpers)", "");
  private final Template template;

  /** Parses the baseline's template once. */
  public RenderBenchmark() {
    values.putAll(
        Map.of(
            "name",
            "train",
            "queue",
            "gpu",
            "account",
            "myteam",
            "nodes",
            2,
            "tasks",
            2,
            "cpus",
            4,
            "memory",
            "16G",
            "time",
            "02:00:00"));
    values.putAll(
        Map.of(
            "model",
            "v100",
            "gpus",
            2,
            "log",
            "%x-%j.out",
            "modules",
            modules,
            "env",
            env,
            "command",
            command));
    values.put("helpers", helpers);
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setNumberFormat("c");
    try {
      template = new Template("bare", TEMPLATE, configuration);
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

  /** Checks and renders. */
  @Benchmark
  public String jobwright() {
    return slurm.batch(job).main().text();
  }

  /** The same, on two threads that share the renderer. */
  @Benchmark
  @Threads(2)
  public String jobwrightOnTwoThreads() {
    return jobwright();
  }

  /** Fills a cached template. */
  @Benchmark
  public String freemarker() throws IOException, TemplateException {
    StringWriter out = new StringWriter(1024);
    template.process(values, out);
    return out.toString();
  }

  /** Jobwright and the bare template in turns, for their ratio. */
  @Benchmark
  public int inTurns(Turns turns) throws Exception {
    return turns.take(1000, this::jobwright, this::freemarker);
  }

  /** Glues strings. */
  @Benchmark
  public String stringBuilder() {
    StringBuilder out = new StringBuilder(1024);
    out.append("#!/bin/bash\n#SBATCH --job-name=").append(values.get("name"));
    out.append("\n#SBATCH --partition=").append(values.get("queue"));
    out.append("\n#SBATCH --account=").append(values.get("account"));
    out.append("\n#SBATCH --nodes=").append(values.get("nodes"));
    out.append("\n#SBATCH --ntasks-per-node=").append(values.get("tasks"));
    out.append("\n#SBATCH --cpus-per-task=").append(values.get("cpus"));
    out.append("\n#SBATCH --mem=").append(values.get("memory"));
    out.append("\n#SBATCH --time=").append(values.get("time"));
    out.append("\n#SBATCH --gres=gpu:")
        .append(values.get("model"))
        .append(':')
        .append(values.get("gpus"));
    out.append("\n#SBATCH --output=").append(values.get("log"));
    out.append("\n\nset -eo pipefail\n\nmain() {\n  load_modules");
    modules.forEach(module -> out.append(' ').append(module));
    env.forEach((name, value) -> out.append("\n  export ").append(name).append('=').append(value));
    out.append("\n\n  srun --cpus-per-task=").append(values.get("cpus")).append(" --export=ALL");
    command.forEach(word -> out.append(' ').append(word));
    return out.append("\n}\n\n").append(helpers).toString();
  }
}
