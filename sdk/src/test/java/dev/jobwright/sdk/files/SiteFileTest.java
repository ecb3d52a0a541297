package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.MemorySpelling;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteFileTest {
  @TempDir Path directory;

  @Test
  void everyKeyReadsBackEqual() throws IOException {
    Site.Builder site =
        Site.builder("lab")
            .partial(true)
            .nodeGroup(
                NodeGroup.builder("a, b")
                    .count(2)
                    .cpus(8)
                    .memory(Memory.parse("1.5G"))
                    .disk(Memory.parse("1T"))
                    .feature("1.10")
                    .gres("bandwidth:lustre", 1L << 40)
                    .gpus(
                        List.of(
                            NodeGpus.builder().count(2).build(),
                            NodeGpus.of(1, "Tesla ${x}").toBuilder()
                                .vendor(GpuRequest.Vendor.NVIDIA)
                                .memory(Memory.parse("32G"))
                                .capability(7.5)
                                .build()))
                    .build())
            .nodeGroup(NodeGroup.builder("bare").noDisk().gpus(NodeGpus.builder().build()).build())
            .queue(SiteQueue.builder("no").build())
            .queue(
                SiteQueue.builder("gpu")
                    .isDefault(true)
                    .onlyByName(true)
                    .nodes("a, b", "bare")
                    .maxTime(Duration.ofHours(36))
                    .minNodes(1)
                    .maxNodes(2)
                    .maxCpusPerNode(4)
                    .maxMemoryPerNode(Memory.parse("1G"))
                    .maxMemoryPerCpu(Memory.parse("512M"))
                    .qos(List.of("short"))
                    .build())
            .with(
                SlurmSite.builder()
                    .memorySpelling(MemorySpelling.MEM_PER_CPU)
                    .accounts(List.of("a", "b"))
                    .qos(List.of("short", "long"))
                    .defaultQos("short")
                    .qosAboveLimits(List.of("long"))
                    .license("solver@server", 4)
                    .build());
    Stream.of(Site.Requirement.values()).forEach(site::require);

    assertThat(read(SpecFiles.toYaml(site.build()))).isEqualTo(site.build());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "queues: [{name: q, nodes: vlota}]|queues|did you mean volta?",
        "queues: [q, q]|queues|rename one of them",
        "partitions: [{name: a, default: true}, {name: b, default: true}]|queues|keep one of the"
            + " two",
        "queues: [{name: q, maxTime: 30}]|queues[0].maxTime|write 30m or 30h",
        "required: [acount]|required[0]|did you mean account?"
      })
  void refusesAMistakeWithItsLine(String line, String field, String remedy) {
    RefusedException refused =
        catchThrowableOfType(
            RefusedException.class, () -> read("nodes: [{name: volta}]\n" + line + "\n"));

    assertThat(refused.diagnostics())
        .extracting(Diagnostic::field, Diagnostic::line, Diagnostic::remedy)
        .containsExactly(tuple(field, OptionalInt.of(2), remedy));
  }

  @Test
  void aacSendsAnAmdJobToItsPartition() {
    assertThat(batch("aac", "gpus: {count: 8, vendor: amd}"))
        .contains("--partition=256C8G1H_MI325X_Ubuntu22\n", "--gres=gpu:8\n");
    assertThatThrownBy(() -> batch("aac", "gpus: 9\nqueue: 256C8G1H_MI325X_Ubuntu22"))
        .hasMessageContaining("asks for 9 GPUs on a node; the most is 8");
  }

  @Test
  void swanSendsOnlyGpuJobsToItsGpuPartition() {
    assertThat(batch("swan", "gpus: 1")).contains("--partition=gpu\n", "--gres=gpu:1\n");
    assertThat(batch("swan", "qos: short")).doesNotContain("--partition");
  }

  @Test
  void swanLoadsItsOwnForge() {
    assertThat(batch("swan", "debugger: ddt")).contains("load_modules allinea", "ddt --connect");
  }

  @Test
  void stoombootNamesTheNodesThatHaveFourGpus() {
    Condor condor = Condor.at(Sites.in(Project.example("none")).find("stoomboot"));
    JobSpec.Builder job = JobSpec.builder("train").step(Step.of("/bin/true"));

    assertThat(condor.check(job.gpus(GpuRequest.perNode(4).withModel("V100")).build()))
        .filteredOn(Diagnostic::isError)
        .extracting(Diagnostic::message)
        .containsExactly("the job asks for 4 V100 on a node; the most is 2; L40S nodes have 4");
    assertThat(condor.check(job.gpus(GpuRequest.perNode(2).withModel("MI50")).build()))
        .extracting(Diagnostic::code)
        .containsExactly("site-notice");
  }

  private static String batch(String site, String keys) {
    SpecFiles files = SpecFiles.create();
    return Slurm.at(Sites.in(Project.example("none")).find(site))
        .batch(files.parseJob("job.yaml", "command: [./a.out]\n" + keys))
        .main()
        .text();
  }

  private Site read(String text) throws IOException {
    return SpecFiles.create().readSite(Files.writeString(directory.resolve("site.yaml"), text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# to do\n", "---\n", "{}"})
  void anEmptyFileIsNoSite(String text) {
    assertThatThrownBy(() -> SpecFiles.create().parseSite("site.yaml", text))
        .hasMessageContaining("site.yaml: error: the site file is empty");
  }

  @Test
  void aSiteThatWasReadCanBeEdited() throws IOException {
    String file = "nodes: [{name: a, gpus: {count: %d}}]\nqueues: [{name: q, nodes: a}]";
    Site site = read(file.formatted(2));
    NodeGroup group = site.nodeGroups().get(0);
    NodeGroup larger = group.toBuilder().gpus(NodeGpus.builder().count(4).build()).build();

    assertThat(site.toBuilder().nodeGroups(List.of(larger)).build())
        .isEqualTo(read(file.formatted(4)));
    assertThat(site.toBuilder().queues(List.of()).build().queues()).isEmpty();
    assertThatThrownBy(() -> site.toBuilder().nodeGroups(List.of()))
        .hasMessageContaining("unknown nodes");
  }
}
