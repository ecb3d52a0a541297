package dev.jobwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The built jar, run on the test bed's login node. */
class SiteProbeIT {
  private TestBed bed;

  @BeforeEach
  void installTheJar() throws IOException {
    bed = TestBed.open();
    Files.copy(
        Project.root().resolve("cli/target/jobwright.jar"),
        bed.directory().resolve("jobwright.jar"));
  }

  @Test
  void draftsTheSameSlurmSiteHereAndOverSsh() {
    Site site = probe("slurm");

    assertThat(site.name()).isEqualTo("testbed");
    assertThat(site.nodeGroups())
        .extracting(NodeGroup::name, NodeGroup::gpus, NodeGroup::features, NodeGroup::gres)
        .containsExactly(
            tuple("amd1", List.of(NodeGpus.of(8, "mi325x")), List.of("amd"), Map.of("nvme", 100L)),
            tuple("nv1", List.of(NodeGpus.of(2, "v100")), List.of("nvidia"), Map.of()));
    assertThat(site.queues())
        .contains(
            SiteQueue.builder("batch")
                .isDefault(true)
                .nodes("amd1", "nv1")
                .maxTime(Duration.ofDays(2))
                .build());
    SlurmSite slurm = site.extension(SlurmSite.class).orElseThrow();
    assertThat(slurm.accounts()).containsExactly("myteam");
    assertThat(slurm.maxArrayIndex()).hasValue(1000);
    assertThat(site.versions()).containsKeys("slurm", "bash", "podman", "apptainer");
    assertThat(slurm.mpiDefault()).isEmpty();
    assertThat(slurm.mpiPlugins()).contains("pmi2", "pmix");
    assertThat(jobwright("site", "probe", "--on", "slurm", "--ssh", "head").succeeded())
        .isEqualTo(bed.read("site.yaml"));
  }

  @Test
  void theProbedPoolRefusesWhatNoSlotMatches() {
    TestBed.await(
        "both machines",
        () -> bed.run("condor_status", "-af", "GPUs_DeviceName").out().contains("gfx906"));
    Site site = probe("condor");
    assertThat(site.nodeGroups())
        .flatExtracting(NodeGroup::gpus)
        .extracting(gpus -> gpus.model().orElseThrow(), gpus -> gpus.count().orElseThrow())
        .containsExactlyInAnyOrder(tuple("Tesla V100-PCIE-32GB", 2), tuple("gfx906", 2));

    Map<String, Boolean> fits = new LinkedHashMap<>();
    fits.put("gpus: {count: 2, model: v100, minCapability: 7.0}", true);
    fits.put("gpus: {count: 3, model: v100}", false);
    fits.put("gpus: {model: mi50}", true);
    fits.put("gpus: {model: a100}", false);
    fits.put("gpus: {vendor: amd, minMemory: 20G}", false);
    fits.put("gpus: {vendor: nvidia, minMemory: 20G}", true);
    fits.put("resources: {cpusPerTask: 16, memory: 64000M}", true);
    fits.put("resources: {tasks: 3, cpusPerTask: 6}", false);
    fits.put("resources: {memory: 64001M}", false);
    fits.forEach(
        (keys, expected) -> {
          JobSpec job = SpecFiles.create().parseJob("job.yaml", "command: [/bin/true]\n" + keys);
          assertThat(Condor.at(site).check(job).stream().noneMatch(Diagnostic::isError))
              .as("check of %s", keys)
              .isEqualTo(expected);
          assertThat(someSlotMatches(job)).as("HTCondor on %s", keys).isEqualTo(expected);
        });
  }

  @Test
  void aSchedulerThatIsNotInstalledGivesOneLineAndNoSite() {
    Outcome outcome =
        bed.run(
            "bash",
            "-c",
            "mkdir bin; ln -s /bin/bash /bin/cat bin/;"
                + " PATH=$PWD/bin /usr/bin/java -jar jobwright.jar site probe --on slurm");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).startsWith("error: scontrol was not found").hasLineCount(1);
  }

  /** The pool's own verdict, on a held job so that no slot is taken. */
  private boolean someSlotMatches(JobSpec job) {
    Artifacts files = Condor.create().batch(job);
    files.files().forEach(file -> bed.write(file.name(), file.text()));
    String id =
        bed.run("condor_submit", "-terse", "hold=true", files.main().name())
            .succeeded()
            .replaceFirst("(?s) .*", "");
    try {
      return !bed.run("condor_q", "-better-analyze", id)
          .succeeded()
          .contains("No machines matched");
    } finally {
      bed.run("condor_rm", id);
    }
  }

  private Site probe(String scheduler) {
    String text = jobwright("site", "probe", "--on", scheduler).succeeded();
    return SpecFiles.create().readSite(bed.write("site.yaml", text));
  }

  private Outcome jobwright(String... arguments) {
    List<String> command = new ArrayList<>(List.of("java", "-jar", "jobwright.jar"));
    command.addAll(List.of(arguments));
    return bed.run("", command);
  }
}
