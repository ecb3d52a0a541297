package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.gridengine.GridEngine;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.gridengine.ParallelEnvironment;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import java.util.List;
import org.junit.jupiter.api.Test;

class GridEngineFileTest {
  private static final SpecFiles FILES = SpecFiles.create();
  private static final String JOB =
      """
      shell: ./run "$NSLOTS"
      gridengine:
        parallelEnvironment: smp
        project: ours
        resources: {matlab: 1, highp: true}
        options: [-m be, -ac allow=L]
      """;

  @Test
  void everyKeyOfAJobIsReadAndWrittenBack() {
    JobSpec job = FILES.parseJob("job.yaml", JOB);
    assertThat(job.extension(GridEngineOptions.class))
        .hasValue(
            GridEngineOptions.builder()
                .parallelEnvironment("smp")
                .project("ours")
                .resource("matlab", "1")
                .resource("highp", "true")
                .option("-m be")
                .option("-ac allow=L")
                .build());
    assertThat(FILES.parseJob("job.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
  }

  @Test
  void everyKeyOfASiteIsReadAndWrittenBack() {
    Site site =
        FILES.parseSite(
            "site.yaml",
            """
            kind: site
            gridengine:
              parallelEnvironments:
                - {queues: [a.q], controlsSlaves: false, maxSlots: 8, allocationRule: 4, name: four}
                - {name: smp, allocationRule: $pe_slots}
              memory: {name: h_vmem, per: slot}
              gpus: {per: job, name: gpu}
              disk: {name: tmpfs, per: node}
              gpuModels: {a100: -ac allow=L}
              exclusive: -ac exclusive
              accountIsProject: true
              projects: [ours]
              maxArrayTasks: 100
            """);
    assertThat(site.extension(GridEngineSite.class).orElseThrow().parallelEnvironments())
        .containsExactly(
            ParallelEnvironment.of("four", "4")
                .withMaxSlots(8)
                .withControlsSlaves(false)
                .withQueues(List.of("a.q")),
            ParallelEnvironment.of("smp", "pe_slots"));
    assertThat(FILES.parseSite("site.yaml", SpecFiles.toYaml(site))).isEqualTo(site);
  }

  @Test
  void aResourceMustSayHowItIsCounted() {
    assertThatThrownBy(
            () -> FILES.parseSite("site.yaml", "{kind: site, gridengine: {memory: {name: mem}}}"))
        .hasMessageContaining("per");
  }

  @Test
  void whatOnlyOneSchedulerKnowsIsWarnedOfOnTheOther() {
    assertThat(Slurm.create().check(FILES.parseJob("job.yaml", JOB)))
        .filteredOn(found -> found.code().equals("not-carried-over"))
        .extracting(Diagnostic::field)
        .hasSize(7)
        .contains("gridengine.project", "gridengine.resources.matlab", "gridengine.options[1]");
    JobSpec forSlurm = FILES.parseJob("job.yaml", "{command: [./run], slurm: {constraint: ib}}");
    assertThat(GridEngine.create().check(forSlurm))
        .extracting(Diagnostic::field, Diagnostic::code)
        .contains(tuple("slurm.constraint", "not-carried-over"));
  }
}
