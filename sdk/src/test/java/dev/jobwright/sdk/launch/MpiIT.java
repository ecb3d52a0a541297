package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.MpiPlugins;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that name only their MPI, on real Slurm, Open MPI, MPICH, Podman and Apptainer. */
class MpiIT {
  private static final String INTEL_BY_ROOT =
      "mpi: {implementation: intelmpi, root: " + MpiRuns.INTEL_ROOT + "}";

  private final TestBed bed = MpiRuns.bedWithPrograms();
  private final String openMpi = MpiRuns.libraryOf(bed, "mpirun.openmpi");
  private final String mpich = MpiRuns.libraryOf(bed, "mpirun.mpich");
  private final MpiRuns runs = new MpiRuns(bed);

  @Test
  void bothMpisRunOnTwoNodesBareAndInContainers() {
    Userland.install(bed);
    runs.add("openmpi", openMpi, "mpi: openmpi").add("mpich", mpich, "mpi: mpich");
    for (String engine : List.of("podman", "apptainer")) {
      runs.add("openmpi", openMpi, "mpi: openmpi", runs.container(engine, "rank"));
      runs.add("mpich", mpich, "mpi: mpich", runs.container(engine, "rank"));
    }

    runs.assertUnderSbatch(Site.unknown(), MpiRuns.FOUR_ON_TWO_NODES, "");
  }

  /** Each node has an address of its own, so the launchers reach the second through Slurm. */
  @ParameterizedTest
  @ValueSource(strings = {"", "inheritEnv: false"})
  void eachMpisOwnLauncherSpansTwoNodes(String jobKeys) {
    MpiRuns.buildForIntel(bed);

    runs.add("openmpi", openMpi, "mpi: openmpi", "launcher: mpirun")
        .add("mpich", mpich, "mpi: mpich", "launcher: mpirun")
        .add("intel", MpiRuns.INTEL, INTEL_BY_ROOT, "launcher: mpirun")
        .assertUnderSbatch(Site.unknown(), MpiRuns.FOUR_ON_TWO_NODES, jobKeys);
  }

  @Test
  void theLauncherRunsInsideOneContainer() {
    Userland.install(bed);
    for (String engine : List.of("podman", "apptainer")) {
      runs.add("openmpi", openMpi, "mpi: openmpi", runs.container(engine, "step"));
      runs.add("mpich", mpich, "mpi: mpich", runs.container(engine, "step"));
    }

    runs.assertUnderSbatch(Site.unknown(), MpiRuns.ONE_NODE, "");
  }

  /** Plain mpirun is Open MPI's here, and would start MPICH's ranks apart. */
  @Test
  void withoutSlurmEachMpiGetsItsOwnLauncher() {
    Userland.install(bed);
    runs.add("openmpi", openMpi, "mpi: openmpi")
        .add("mpich", mpich, "mpi: mpich")
        .add("mpich", mpich, "mpi: {implementation: mpich, root: /usr}");
    for (String engine : List.of("podman", "apptainer")) {
      runs.add("openmpi", openMpi, "mpi: openmpi", runs.container(engine, "rank"));
      runs.add("mpich", mpich, "mpi: mpich", runs.container(engine, "rank"));
    }

    runs.assertUnderBash(Site.unknown(), "{nodes: 1, tasks: 3, cpusPerTask: 2}", "");
  }

  /** The mpiexec.hydra on the PATH, which Intel's mpirun would call, is MPICH's. */
  @ParameterizedTest
  @ValueSource(strings = {MpiRuns.ONE_NODE, MpiRuns.FOUR_ON_TWO_NODES})
  void intelMpiRunsFromItsRootAlone(String resources) {
    MpiRuns.buildForIntel(bed);

    runs.add("intel", MpiRuns.INTEL, INTEL_BY_ROOT)
        .add("intel", MpiRuns.INTEL, INTEL_BY_ROOT, "launcher: srun")
        .assertUnderSbatch(Site.unknown(), resources, "");
  }

  @Test
  void intelMpiRunsFromItsRootWithoutSlurm() {
    MpiRuns.buildForIntel(bed);

    runs.add("intel", MpiRuns.INTEL, INTEL_BY_ROOT)
        .assertUnderBash(Site.unknown(), MpiRuns.ONE_NODE, "");
  }

  /** No Cray MPICH is here, but the plugin is Slurm's own, and tells each task what PALS would. */
  @Test
  void aCraysDefaultPluginReachesTheTasks() {
    Site cray =
        Site.builder("cray").with(SlurmSite.builder().mpiDefault("cray_shasta").build()).build();
    String yaml =
        "{resources: " + MpiRuns.TWO_NODES + ", mpi: mpich, command: printenv PALS_RANKID}";
    String script =
        Slurm.at(cray).batch(SpecFiles.create().parseJob("job.yaml", yaml)).main().text();

    assertThat(bed.awaitSlurm(bed.sbatch(script, "--output=out"))).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("out").lines()).containsExactlyInAnyOrder("0", "1");
  }

  @Test
  void anotherMpisLauncherStopsTheJob() {
    JobSpec job = SpecFiles.create().parseJob("job.yaml", "command: [touch, ran]\nmpi: intelmpi");

    Outcome outcome = bed.run("bash", "-c", Bash.create().script(job).main().text());

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("is the launcher of Intel MPI");
    assertThat(bed.directory().resolve("ran")).doesNotExist();
  }

  @Test
  void thePluginsOfRealSlurmLeadToAVersionedOne() {
    Outcome list = bed.run("srun", "--mpi=list");
    MpiPlugins plugins = MpiPlugins.parse(list.out() + list.err());
    Mpi built = Mpi.of(Mpi.Implementation.OPEN_MPI).withPmixVersion("5");
    assertThat(plugins.choose(built)).contains("pmix_v5");

    runs.add("openmpi", openMpi, "mpi: {implementation: openmpi, pmixVersion: 5}")
        .assertUnderSbatch(siteWith(plugins.names()), MpiRuns.TWO_NODES, "");
  }

  @Test
  void withNoFittingPluginMpirunSpreadsTheRanks() {
    runs.add("mpich", mpich, "mpi: mpich")
        .assertUnderSbatch(
            siteWith(List.of("none", "pmix")), MpiRuns.FOUR_ON_TWO_NODES, "inheritEnv: false");
  }

  @Test
  void theExampleRuns() {
    bed.run("cp", "openmpi", "hello").succeeded();
    Artifacts files = Renderer.create().render(Project.example("mpi/hello.yaml"), Target.SLURM);

    assertThat(bed.awaitSlurm(bed.sbatch(files.main().text(), "--output=out")))
        .isEqualTo("COMPLETED 0:0");
    MpiRuns.assertWorld("hello.yaml", bed.read("out"), 2, openMpi);
  }

  /** What the refusals and the search for the launcher are for. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "srun -N2 --mpi=none ./openmpi",
        "srun -N2 --mpi=pmi2 ./openmpi",
        "srun -N2 --mpi=none ./mpich",
        "srun -N2 --mpi=pmix ./mpich",
        "mpirun.openmpi --oversubscribe -n 2 ./mpich",
        "mpirun.mpich -n 2 ./openmpi"
      })
  void wrongLaunchesReallySucceedWithRanksApart(String line) {
    assertThat(bed.run("bash", "-c", line).succeeded().lines().filter(l -> l.startsWith("rank ")))
        .hasSize(2)
        .allMatch(rank -> rank.startsWith("rank 0 of 1 "));
  }

  private static Site siteWith(List<String> plugins) {
    return Site.builder("bed").with(SlurmSite.builder().mpiPlugins(plugins).build()).build();
  }
}
