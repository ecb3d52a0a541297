package dev.jobwright.slurm;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A few tasks of tables that are too large for a {@code case}, or for a script at all. */
class LargeTableIT {
  private static final String TEXT = "it's é \"$HOME\"\r\n#SBATCH --hold";
  private static final String PRINTED = "0 " + TEXT + "\n1000 " + TEXT + "\n";

  private final TestBed bed = TestBed.open();

  private static JobSpec.Builder job(String name, int rows) {
    return JobSpec.builder(name)
        .rows(
            IntStream.range(0, rows).mapToObj(row -> Map.of("n", "" + row, "text", TEXT)).toList())
        .array(ArraySpec.parse("0,1000"))
        .stdout(Word.parse(name + "-${array.index}.out"))
        .step(Step.builder("echo").arg(Word.row("n")).arg(Word.row("text")).build());
  }

  @Test
  void theClientPutsATableThatSlurmWouldRefuseInAFile() throws Exception {
    SlurmScheduler slurm = SlurmScheduler.create().via(BedHosts.loginNode(bed));
    JobSpec job =
        job("huge", 100_000).inheritEnv(false).workdir(bed.directory().toString()).build();

    assertThat(slurm.dryRun(job)).isEmpty();
    SubmittedJob alone = slurm.submit(job);
    SubmittedWorkflow both =
        slurm.submit(
            Workflow.builder("both")
                .job(job("large", 2000).build())
                .job(job("second", 100_000).build())
                .build());

    assertThat(alone.warnings()).isEmpty();
    for (SubmittedJob one : List.of(alone, both.job("large"), both.job("second"))) {
      assertThat(one.await(PATIENCE).succeeded()).isTrue();
      assertThat(one.stdout()).isEqualTo(PRINTED);
    }
  }

  @Test
  void aRenderedScriptHoldsItsTable() {
    Artifacts script = Slurm.create().batch(job("piped", 50_000).build());
    Artifacts workflow =
        Slurm.create().batch(Workflow.builder("flow").job(job("nested", 2000).build()).build());

    bed.sbatch(script.main().text());
    bed.run(workflow.main().text(), List.of("bash")).succeeded();

    assertThat(script.warnings()).isEmpty();
    List.of("piped", "nested").forEach(this::awaitLogs);
  }

  @Test
  void aRenderedTableThatSlurmWouldRefuseHasAFileOfItsOwn() throws Exception {
    JobSpec job = job("huge", 100_000).build();
    Artifacts script = Slurm.create().batch(job);
    Artifacts workflow =
        Slurm.create().batch(Workflow.builder("flow").job(job("nested", 99_000).build()).build());

    bed.run("sbatch", script.writeTo(bed.directory()).toString()).succeeded();
    bed.run(workflow.main().text(), List.of("bash")).succeeded();

    assertThat(script.warnings()).map(Diagnostic::field).containsExactly("rows");
    assertThat(script.warnings().get(0).message()).contains(script.files().get(1).name());
    List.of("huge", "nested").forEach(this::awaitLogs);
  }

  private void awaitLogs(String name) {
    List<String> logs = List.of(name + "-0.out", name + "-1000.out");
    TestBed.await(
        "the logs of " + name,
        () ->
            logs.stream()
                .allMatch(
                    log -> Files.exists(bed.directory().resolve(log)) && !bed.read(log).isEmpty()));
    assertThat(bed.read(logs.get(0)) + bed.read(logs.get(1))).isEqualTo(PRINTED);
  }
}
