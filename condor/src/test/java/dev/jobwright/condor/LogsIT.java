package dev.jobwright.condor;

import static dev.jobwright.condor.Pool.PATIENCE;
import static dev.jobwright.condor.Pool.awaitState;
import static dev.jobwright.condor.Pool.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.internal.CondorProvider;
import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LogsIT {
  private final Pool pool = new Pool();
  private final TestBed bed = pool.bed;
  private final CondorScheduler scheduler = pool.scheduler();

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "ALWAYS"})
  void aLogIsThatOfThisJobOrAnError(FileTransfer transfer) throws Exception {
    CondorOptions options =
        CondorOptions.builder().transfer(transfer).command("hold", "true").build();
    String code = "echo new; until [ -e " + bed.directory() + "/go ]; do sleep 0.2; done";
    SubmittedJob job =
        scheduler.submit(shell("log", code).stdout("fixéd.out").with(options).build());
    bed.run("sh", "-c", "echo earlier >fix$(printf '\\303\\251')d.out").succeeded();

    assertThat(job.stdout()).isEmpty();
    bed.run("condor_release", job.id().value()).succeeded();
    awaitState(job, JobState.RUNNING);
    if (transfer == FileTransfer.NEVER) {
      TestBed.await("the log to grow", () -> job.stdout().equals("new\n"));
    } else {
      assertThat(job.stdout()).isEmpty();
    }
    bed.write("go", "");
    job.await(PATIENCE);
    assertThat(job.stdout()).isEqualTo("new\n");

    bed.run("sh", "-c", "rm fix*d.out").succeeded();
    assertThatThrownBy(job::stdout).hasMessageContaining(bed.directory() + "/fixéd.out");
  }

  @Test
  void eachLogOfAnArrayHasItsTasksIndex() throws Exception {
    ClusterClient client =
        new CondorProvider().connect(Site.unknown(), Templates.standard(), BedHosts.loginNode(bed));
    SubmittedJob job = client.submit(shell("tasks", "true").array(ArraySpec.parse("4,9")).build());
    job.await(PATIENCE);

    assertThat(client.logs(job.id()))
        .allMatch(LogFile::mustExist)
        .extracting(log -> log.task().orElseThrow())
        .containsExactly(4, 9);
  }
}
