package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

class ForgeGuideIT {
  /** Stands in for Forge: it records its call and its job, and runs what follows its options. */
  private static final String FORGE =
      """
      #!/bin/bash
      echo "${0##*/} $*" >>call
      scontrol -o show job "$SLURM_JOB_ID" >job
      while [[ $1 == --* ]]; do shift; done
      exec "$@"
      """;

  private static final String TWO_HOURS = "TimeLimit=02:00:00";

  private final Guide guide = new Guide("forge");

  @Test
  void theReadmeDebugsEachKindOfProgram() {
    installForge();

    Outcome settings = guide.attempt("check serial.yaml");
    assertThat(settings.succeeded() + settings.err())
        .contains("Swan", "USER@swan.unl.edu", "/util/opt/allinea/22.0");
    guide.converse("connect.yaml");
    assertCalledOnce("ddt --connect", "QOS=short");

    guide.run("threads.c");
    guide.run("hello.c");
    assertThat(guide.converse("serial.yaml")).containsOnlyOnce("thread 0 of 1");
    assertCalledOnce("ddt --connect ./threads", TWO_HOURS, "NumTasks=1 CPUs/Task=1");
    assertThat(guide.converse("openmp.yaml")).containsOnlyOnce("thread 3 of 4");
    assertCalledOnce("ddt --connect ./threads", TWO_HOURS, "NumTasks=1 CPUs/Task=4");
    assertFourRanks(guide.converse("mpi.yaml"));
    assertCalledOnce("ddt --connect srun .*--mpi=pmix.* ./ranks", TWO_HOURS, "NumTasks=4");
    assertThat(guide.converse("cuda.yaml")).containsOnlyOnce("thread 0 of ");
    assertCalledOnce("ddt --connect ./threads", TWO_HOURS, "Partition=gpu", "gres/gpu=1");

    assertFourRanks(guide.run("profile.yaml"));
    assertCalledOnce("map --profile --output=profile-[0-9]+.map srun .* ./ranks", "BatchFlag=1");
    guide.assertFinished();
  }

  private void installForge() {
    TestBed bed = guide.bed;
    bed.run("mkdir", "-m", "777", "forge", "modules").succeeded();
    bed.write("forge/ddt", FORGE);
    bed.write("forge/map", FORGE);
    bed.write("modules/allinea.lua", "prepend_path('PATH', '" + bed.directory() + "/forge')\n");
    guide.export("MODULEPATH", bed.directory() + "/modules");
  }

  private void assertCalledOnce(String call, String... inJob) {
    assertThat(guide.read("call")).matches(call + "\n");
    assertThat(guide.read("job")).contains(inJob);
    guide.bed.run("rm", guide.directory() + "/call").succeeded();
  }

  private static void assertFourRanks(String output) {
    for (int rank = 0; rank < 4; rank++) {
      assertThat(output).containsOnlyOnce("rank " + rank + " of 4 ");
    }
  }
}
