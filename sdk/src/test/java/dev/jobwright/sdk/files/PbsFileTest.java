package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.pbs.Pbs;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import org.junit.jupiter.api.Test;

class PbsFileTest {
  private static final SpecFiles FILES = SpecFiles.create();

  private static final String JOB =
      """
      account: p1
      qos: economy
      resources: {disk: 1G}
      gpus: {count: 2, model: a100}
      command: [./run]
      pbs:
        resources: {abaqus: 1.10}
        chunkResources: {mps: 1}
        attributes: {umask: 027}
        options: {h: true, m: ae}
        rerunnable: false
      """;

  private static final String SITE =
      """
      kind: site
      name: centre
      scheduler: pbs
      defaults: {pbs: {resources: {filesystems: "home:eagle"}}}
      pbs:
        gpuResource: gpus
        gpuModelResource: gpu_type
        diskResource: jobfs
        qosResource: job_priority
        accountOption: project
        maxArrayTasks: 10
      """;

  @Test
  void everyKeyReachesTheScriptAndReadsBack() {
    JobSpec job = FILES.parseJob("job.yaml", JOB);
    Site site = FILES.parseSite("site.yaml", SITE);
    Artifacts files = Pbs.at(site).render(job);

    assertThat(FILES.parseJob("job.yaml", SpecFiles.toYaml(job))).isEqualTo(job);
    assertThat(FILES.parseSite("site.yaml", SpecFiles.toYaml(site))).isEqualTo(site);
    assertThat(files.warnings()).isEmpty();
    assertThat(files.main().text())
        .contains(
            """
            #PBS -P p1
            #PBS -l select=1:ncpus=1:gpus=2:gpu_type=a100:jobfs=1gb:mps=1
            #PBS -l job_priority=economy
            #PBS -r n
            #PBS -l abaqus=1.10
            #PBS -l filesystems=home:eagle
            #PBS -W umask=027
            #PBS -h
            #PBS -m ae
            """);
  }

  @Test
  void whatIsOneSchedulersOwnDrawsAWarningOnTheOther() {
    JobSpec forPbs =
        FILES.parseJob("job.yaml", "{shell: 'cat $PBS_NODEFILE', pbs: {options: {m: a}}}");
    JobSpec forSlurm =
        FILES.parseJob("job.yaml", "{shell: 'echo $SLURM_JOB_ID', slurm: {reservation: a}}");

    assertThat(Slurm.create().check(forPbs))
        .extracting(Diagnostic::field)
        .containsExactlyInAnyOrder("pbs", "pbs.options.m", "shell");
    assertThat(Pbs.create().check(forSlurm))
        .extracting(Diagnostic::field)
        .containsExactlyInAnyOrder("slurm", "slurm.reservation", "shell");
  }

  @Test
  void aSiteWithTorqueIsRefusedByName() {
    assertThatThrownBy(() -> FILES.parseSite("site.yaml", SITE.replace(": pbs", ": torque")))
        .hasMessageContainingAll("site.yaml:3", "Torque is not supported");
  }
}
