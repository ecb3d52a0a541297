package dev.jobwright.sdk.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteRulesTest {
  private static final SpecFiles FILES = SpecFiles.create();
  private static final Site SITE =
      FILES.parseSite(
          "lab.yaml",
          """
          defaults: {env: {KIND: any}}
          nodes: [{name: thin, cpus: 64}, {name: volta, cpus: 16, gpus: {model: v100, count: 2}}]
          queues: [{name: main, default: true, nodes: thin}, {name: gpu, nodes: volta}]
          slurm: {defaultQos: short}
          rules:
            - {when: {qos: short}, maxTime: 1h}
            - {when: {qos: long}, minTime: 1h, maxTime: 2d, maxNodes: 4, maxQueuedJobs: 3}
            - {when: {queue: main, nodes: 1-9}, maxTime: 1d}
            - {when: {queue: main}, defaults: {account: cpu-hours}}
            - when: {queue: gpu}
              defaults: {account: gpu-hours, env: {KIND: gpu}}
              mpiOptions: {srun: --network=disable_rdzv_get, mpirun: [--mca, btl, ^tcp]}
              taskCpus: [8-15, 0-7]
            - {when: {gpuModel: V100}, defaults: {slurm: {options: {comment: old}}}}
          """);

  private static JobSpec job(String keys) {
    return FILES.parseJob("job.yaml", "{command: [./a.out], " + keys + "}");
  }

  private static String script(String keys) {
    return Slurm.at(SITE).batch(job(keys)).main().text();
  }

  @Test
  void rulesReadBackEqual() {
    assertThat(FILES.parseSite("copy.yaml", SpecFiles.toYaml(SITE))).isEqualTo(SITE);
  }

  @Test
  void theDefaultQosHasItsLimitAndTheRemedyNamesAnother() {
    assertThatThrownBy(() -> script("resources: {time: 2h}"))
        .hasMessageContainingAll(
            "in the queue main, the job asks for the time 2h; the most is 1h with the QOS short",
            "set time to 1h, or set qos to long");
    assertThat(script("resources: {time: 2h}, slurm: {options: {qos: LONG}}")).contains("02:00:00");
  }

  @Test
  void aSizeThatAnotherLimitForbidsIsNotSuggested() {
    assertThat(Slurm.at(SITE).check(job("qos: long, resources: {nodes: 2, time: 2d}")))
        .filteredOn(Diagnostic::isError)
        .extracting(Diagnostic::remedy)
        .containsExactly("set time to 1d; or use the queue gpu");
    assertThatThrownBy(() -> script("qos: other, resources: {nodes: 2, time: 2d}"))
        .hasMessageContaining("set time to 1d, or ask for 10 nodes");
  }

  @Test
  void aJobThatMayBeLargerIsNotRefused() {
    assertThat(script("qos: other, resources: {tasks: 10, time: 2d}")).contains("--ntasks=10");
    assertThatThrownBy(() -> script("qos: other, resources: {tasks: 9, time: 2d}"))
        .hasMessageContaining("the most is 1d with 1 to 9 nodes");
  }

  @Test
  void aWorkflowCountsOnlyTheJobsOfTheRule() {
    String jobs =
        """
        kind: workflow
        defaults: {command: [./a.out]}
        jobs: [{name: a, qos: long, array: 1-2}, {name: b, qos: %s, array: 1-2}]
        """;
    assertThat(Slurm.at(SITE).check(FILES.parseWorkflow("w.yaml", jobs.formatted("short"))))
        .noneMatch(Diagnostic::isError);
    assertThat(Slurm.at(SITE).check(FILES.parseWorkflow("w.yaml", jobs.formatted("long"))))
        .anyMatch(found -> found.message().startsWith("the run has 4 jobs with the QOS long"));
  }

  @Test
  void aPoolHasRulesToo() {
    Site pool = FILES.parseSite("pool.yaml", "rules: [{when: {gpus: 1+}, maxTime: 4h}]");
    assertThat(Condor.at(pool).check(job("resources: {time: 5h}"))).noneMatch(Diagnostic::isError);
    assertThat(Condor.at(pool).check(job("gpus: 1, resources: {time: 5h}")))
        .anyMatch(found -> found.message().endsWith("the most is 4h with 1 or more GPUs"));
  }

  @Test
  void aJobGetsTheDefaultsOfTheQueueThatItGoesTo() {
    assertThat(script("retries: 0")).contains("--account=cpu-hours", "KIND=any");
    assertThat(script("gpus: 1"))
        .contains("--partition=gpu", "--account=gpu-hours", "KIND=gpu")
        .doesNotContain("--comment");
    assertThat(script("gpus: {count: 1, model: v100}, account: own"))
        .contains("--account=own", "--comment=old");
    assertThat(script("slurm: {options: {partition: gpu}}")).doesNotContain("cpu-hours");
  }

  @Test
  void aSecondApplicationChangesNothing() {
    Site chained =
        FILES.parseSite(
            "s.yaml",
            "rules: [{when: {qos: low}, defaults: {account: free}}, {defaults: {qos: low}}]");
    JobSpec once = chained.applyDefaults(job("retries: 0"));
    assertThat(once.account()).contains("free");
    assertThat(chained.applyDefaults(once)).isEqualTo(once);
  }

  @Test
  void eachLauncherGetsItsOwnOptionsAndOnlyForMpi() {
    String ranks = "gpus: 1, resources: {nodes: 1, tasks: 2}, ";
    assertThat(script(ranks + "mpi: openmpi, launcherOptions: [--label]"))
        .containsSubsequence("--network=disable_rdzv_get", "--label")
        .doesNotContain("btl");
    assertThat(script(ranks + "mpi: openmpi, launcher: mpirun"))
        .contains("--mca btl")
        .doesNotContain("--network");
    assertThat(script(ranks + "launcher: srun")).doesNotContain("--network");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tasksPerNode: 2|cores|map_cpu:8,0",
        "nodes: 1, tasks: 2, cpusPerTask: 8|cores|mask_cpu:0xff00,0xff",
        "tasksPerNode: 2|threads|threads",
        "tasksPerNode: 3|cores|cores",
        "nodes: 2, tasks: 4|cores|cores"
      })
  void theSitesCpusServeOnlyTheShapeThatTheyAreFor(String shape, String cpu, String bind) {
    String keys = "gpus: 1, launcher: srun, resources: {%s}, bind: {cpu: %s}";
    assertThat(script(keys.formatted(shape, cpu))).contains("--cpu-bind=" + bind + " ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{when: {queue: mian}}|did you mean main?",
        "{when: {nodes: 9-1}}|write the lower number first",
        "{when: {cpus: many}}|write 4, 1-91 or 92+",
        "{minTime: 2h, maxTime: 1h}|swap them",
        "{taskCpus: [4+]}|first and last CPU",
        "{mpiOptions: {mpiexec: -x}}|mpirun",
        "{defaults: {command: x}}|move it into the job"
      })
  void aMistakeIsRefusedWithItsLine(String rule, String remedy) {
    assertThatThrownBy(() -> FILES.parseSite("s.yaml", "queues: [main]\nrules: [" + rule + "]"))
        .hasMessageContainingAll("s.yaml:2", remedy);
  }
}
