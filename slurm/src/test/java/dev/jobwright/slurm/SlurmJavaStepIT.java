package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.JavaStepContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.SubmittedJob;
import org.junit.jupiter.api.Test;

class SlurmJavaStepIT extends JavaStepContract {
  SlurmJavaStepIT() {
    super(new SlurmFixture());
  }

  @Test
  void eachTaskGetsItsShareOfWhatSlurmGave() throws Exception {
    Step.Builder ranks = Step.java(probe).arg(Word.taskRank()).launcher(Launcher.SRUN);
    SubmittedJob uneven =
        client.submit(job("uneven", ranks).nodes(2).tasks(3).memory(Memory.ofGibibytes(4)).build());
    SubmittedJob perCpu =
        client.submit(
            job("per-cpu", ranks)
                .tasks(2)
                .memory(MemoryRequest.perCpu(Memory.ofMebibytes(400)))
                .build());
    SubmittedJob unsaid =
        client.submit(
            JobSpec.builder("unsaid").cpusPerTask(2).step(Step.java(probe).build()).build());

    assertThat(output(uneven)).contains("args [0]", "args [1]", "args [2]", "cpus 2\n");
    assertThat(uneven.stdout().lines().filter(line -> line.contains("-Xmx1536m"))).hasSize(3);
    assertThat(output(perCpu)).contains("args [1]", "-Xmx600m");
    // The test bed's DefMemPerCPU is 2000.
    assertThat(output(unsaid)).contains("-Xmx3000m");
  }
}
