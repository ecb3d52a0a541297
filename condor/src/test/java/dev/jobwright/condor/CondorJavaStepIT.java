package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.JavaStepContract;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.run.SubmittedJob;
import org.junit.jupiter.api.Test;

class CondorJavaStepIT extends JavaStepContract {
  CondorJavaStepIT() {
    super(new CondorFixture());
  }

  @Test
  void theJarsTravelOnlyWhereFilesDo() throws Exception {
    CondorOptions.Builder options = CondorOptions.builder();
    SubmittedJob moved =
        client.submit(
            job("moved", Step.java(probe).workdir("/usr"))
                .with(options.transfer(FileTransfer.ALWAYS).build())
                .build());
    SubmittedJob shared =
        client.submit(
            JobSpec.builder("shared")
                .step(Step.java(probe).build())
                .with(
                    options.transfer(FileTransfer.NEVER).command("request_memory", "2048").build())
                .build());

    assertThat(output(moved)).containsPattern("path \\S*/execute/dir_\\S*\\.jar\n");
    assertThat(output(shared)).contains("/.jobwright/jars/", "-Xmx1536m");
  }
}
