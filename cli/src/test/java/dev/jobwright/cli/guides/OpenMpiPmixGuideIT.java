package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Userland;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenMpiPmixGuideIT {
  /** Stands in for the tools of a build: it prints its name and arguments. */
  private static final String BUILD_TOOL = "#!/bin/sh\necho \"${0##*/} $*\"\n";

  private static final String UNPACK =
      """
      ln -s make bin/rpmbuild
      for sources in openmpi-3.1.0 pmix-5.0.7; do install -D bin/make "$0/$sources/configure"; done
      mkdir -p "$0/openmpi-5.0.7/contrib/dist/linux" "$0/slurm-24.11.5"
      for pair in 3.1.0:mpich 5.0.7:openmpi; do
        printf '#!/bin/sh\\nexec mpicc.%s "$@"\\n' ${pair#*:} | install -D /dev/stdin /opt/openmpi-${pair%:*}/bin/mpicc
      done
      """;

  private final Guide guide = new Guide("openmpi-pmix");

  @Test
  void theReadmeStartsTwoRanksInEachWay() {
    guide.bed.write("bin/make", BUILD_TOOL);
    guide.bed.runAsRoot("sh", "-ec", UNPACK, guide.directory().toString()).succeeded();

    guide.run("-o hello");
    assertTwoRanks("mpirun.yaml", "Open MPI", "mpirun ");

    guide.run("render stack-pmi2.yaml");
    assertThat(guide.run("openmpi-configure"))
        .isEqualTo(
            "configure --prefix=/opt/openmpi-3.1.0 --with-slurm --with-pmi=/usr\nmake install\n");
    guide.run("-o hello-pmi2");
    assertTwoRanks("pmi2.yaml", "MPICH", "--mpi=pmi2 ");

    Outcome internal = guide.attempt("pmix=internal");
    assertThat(internal.status()).isEqualTo(1);
    assertThat(internal.out() + internal.err()).contains("error", "internal PMIx");
    guide.run("render stack.yaml");
    String shared = " --with-hwloc=/usr --with-libevent=/usr";
    assertThat(guide.run("cd pmix")).contains("--prefix=/opt/pmix-5.0.7" + shared);
    assertThat(guide.run("openmpi-rpm"))
        .startsWith("rpmbuild ")
        .contains("--with-slurm --with-pmix=/opt/pmix-5.0.7" + shared, "-ba openmpi.spec");
    assertThat(guide.run("slurm-rpm"))
        .startsWith("rpmbuild ")
        .contains("_with_pmix --with-pmix=/opt/pmix-5.0.7", "-ba slurm.spec");

    guide.run("site probe");
    guide.run("-o hello-pmix");
    assertTwoRanks("pmix.yaml", "Open MPI", "--mpi=pmix_v5 ");

    guide.append("--dry-run");
    assertThat(guide.run("build image.yaml")).contains("podman build", "hello-pmix");
    buildWithDebiansOpenMpi();
    assertTwoRanks("in-image.yaml", "Open MPI", "--mpi=pmix_v5 ");
    guide.assertFinished();
  }

  private void buildWithDebiansOpenMpi() {
    Userland.install(guide.bed);
    String dockerfile = "FROM " + Userland.IMAGE + "\nCOPY hello /usr/local/bin/\n";
    List<String> build =
        List.of("podman", "build", "--tag=hello-pmix", "--file=-", guide.directory().toString());
    guide.bed.run(dockerfile, build).succeeded();
  }

  private void assertTwoRanks(String job, String library, String launch) {
    assertThat(guide.run("run " + job))
        .contains("rank 0 of 2 on amd1: " + library, "rank 1 of 2 on nv1: " + library);
    String script = "*-" + job.replace(".yaml", ".sbatch");
    String find = "find \"$0\" -name \"$1\" -exec cat {} +";
    assertThat(guide.bed.run("sh", "-c", find, guide.directory().toString(), script).succeeded())
        .contains(launch);
  }
}
