package dev.jobwright.slurm.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Memory;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.slurm.StandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the test bed does not have, from stand-ins for Slurm's commands. */
class SlurmProbeTest {
  private static final String CONFIG =
      """
      Configuration data as of 2024-01-01T00:00:00
      AccountingStorageType   = (null)
      ClusterName             = big
      JobSubmitPlugins        = (null)
      MaxArraySize            = 5001
      MaxMemPerCPU            = 4000
      SchedulerParameters     = bf_continue,max_array_tasks=300,defer
      """;
  private static final String NODES =
      """
      NodeName=g1 CPUTot=64 AvailableFeatures=ib,rome Gres=gpu:a100:2(S:0,1),gpu:a100:2(S:2-3),bandwidth:lustre:no_consume:4G RealMemory=9000 MemSpecLimit=1000 TmpDisk=0 Partitions=gpu,cloud Reason=bad Gres=none [root]
      NodeName=g2 CPUTot=64 AvailableFeatures=ib,rome Gres=gpu:a100:4(S:0-3),bandwidth:lustre:no_consume:4G RealMemory=9000 MemSpecLimit=1000 TmpDisk=0 Partitions=gpu,cloud
      NodeName=old CPUEfctv=6 CPUTot=8 AvailableFeatures=(null) Gres=gpu:1 RealMemory=100 TmpDisk=5 Partitions=staff
      """;
  private static final String PARTITIONS =
      """
      PartitionName=gpu AllowGroups=ALL AllowAccounts=ALL AllowQos=ALL Default=NO MaxTime=1-00:00:00 MinNodes=2 State=UP TotalNodes=2 MaxMemPerNode=UNLIMITED
      PartitionName=cloud AllowGroups=ALL AllowQos=ALL Default=NO MaxTime=UNLIMITED State=UP TotalNodes=50 MaxMemPerNode=7000
      PartitionName=staff AllowGroups=no-such-group AllowQos=ALL Default=NO MaxTime=UNLIMITED State=UP TotalNodes=1
      """;

  @TempDir Path directory;

  @Test
  void readsAClusterWithoutAccounting() throws IOException {
    Files.writeString(directory.resolve("config"), CONFIG);
    Files.writeString(directory.resolve("nodes"), NODES);
    Files.writeString(directory.resolve("partitions"), PARTITIONS);
    Files.writeString(directory.resolve("licenses"), "No licenses configured in Slurm.\n");

    Site site = SlurmScheduler.create().via(host("cat \"${@: -1}\"")).probe();

    assertThat(site.nodeGroups())
        .containsExactly(
            NodeGroup.builder("g1..g2")
                .count(2)
                .cpus(64)
                .memory(Memory.ofMebibytes(8000))
                .noDisk()
                .feature("ib")
                .feature("rome")
                .gpus(NodeGpus.of(4, "a100"))
                .gres("bandwidth:lustre", 4L << 30)
                .build(),
            NodeGroup.builder("old")
                .count(1)
                .cpus(6)
                .memory(Memory.ofMebibytes(100))
                .disk(Memory.ofMebibytes(5))
                .gpus(NodeGpus.builder().count(1).build())
                .build());
    Memory perCpu = Memory.ofMebibytes(4000);
    assertThat(site.queues())
        .containsExactly(
            SiteQueue.builder("gpu")
                .nodes("g1..g2")
                .maxTime(Duration.ofDays(1))
                .minNodes(2)
                .maxMemoryPerCpu(perCpu)
                .build(),
            SiteQueue.builder("cloud").maxMemoryPerNode(Memory.ofMebibytes(7000)).build(),
            SiteQueue.builder("staff")
                .onlyByName(true)
                .nodes("old")
                .maxMemoryPerCpu(perCpu)
                .build());
    assertThat(site.required()).containsExactly(Site.Requirement.QUEUE);
    assertThat(site.extension(SlurmSite.class))
        .contains(SlurmSite.builder().maxArrayIndex(5000).maxArrayTasks(300).build());
  }

  @Test
  void readsTheDefaultPluginAndWarnsOfOldVersions() throws IOException {
    Files.writeString(
        directory.resolve("config"),
"""
ClusterName = cray
JobSubmitPlugins = lua
MpiDefault = cray_shasta
SLURM_VERSION = 20.02.7
""");
    StandIns tools = new StandIns(directory);
    tools.stub("scontrol", "[[ $2 != config ]] || cat config");
    tools.stub("srun", "exit 127");
    tools.stub("podman", "echo podman version 3.0.1");
    tools.stub("apptainer", "echo apptainer version 1.1.0-1.el8");
    tools.stub("singularity", "echo singularity-ce version 3.8.4");

    Site site = SlurmScheduler.create().via(tools.host()).probe();

    assertThat(site.extension(SlurmSite.class).flatMap(SlurmSite::mpiDefault))
        .contains("cray_shasta");
    assertThat(site.versions()).containsEntry("apptainer", "1.1.0").containsKey("bash");
    assertThat(LeastVersions.check(site))
        .extracting(Diagnostic::field)
        .containsExactly(
            "site.versions.slurm", "site.versions.podman", "site.versions.singularity");
  }

  @Test
  void aControllerThatIsDownGivesNoSite() {
    Host host = host("echo 'Unable to contact slurm controller' >&2; exit 1");

    assertThatThrownBy(() -> SlurmScheduler.create().via(host).probe())
        .isInstanceOf(SchedulerException.class)
        .hasMessageContaining("Unable to contact slurm controller");
  }

  private Host host(String scontrol) {
    StandIns tools = new StandIns(directory);
    tools.stub("scontrol", scontrol);
    tools.stub("srun", "exit 127");
    return tools.host();
  }
}
