package dev.jobwright.testsupport;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The test bed is no kinder than a cluster, in the ways on which other tests count. */
class TestBedIT {
  private final TestBed bed = TestBed.open();

  @Test
  void eachNodeHasDisksOfItsOwn() {
    String files = "{/local,/tmp,/dev/shm}/" + bed.directory().getFileName();
    String count = "ls " + files + " 2>/dev/null | wc -l";

    shell("srun -w amd1 touch " + files);

    assertThat(shell("srun -w amd1 " + count)).isEqualTo("3\n");
    assertThat(shell("srun -w nv1 " + count)).isEqualTo("0\n");
    assertThat(shell(count)).isEqualTo("0\n");
  }

  @Test
  void aContainerMountsTheDiskOfItsOwnNode() {
    String file = "/local/" + bed.directory().getFileName();
    shell("srun -N2 sh -c 'hostname >" + file + "'");

    assertThat(shell("srun -N2 podman run --rm -v /local:/local localhost/busybox cat " + file))
        .hasLineCount(2)
        .contains("amd1", "nv1");
  }

  @Test
  void eachNodeHasAnAddressOfItsOwnAndNoRouteOut() {
    assertThat(shell("srun -N2 ip -4 route").lines().map(String::strip))
        .containsExactlyInAnyOrder(
            "10.1.0.0/24 dev eth0 proto kernel scope link src 10.1.0.2",
            "10.1.0.0/24 dev eth0 proto kernel scope link src 10.1.0.3");
  }

  @Test
  void aContainerHasANetworkOfItsOwnUnlessItAsks() {
    String network = "readlink /proc/self/ns/net";
    String host = shell(network);

    assertThat(shell("podman run --rm localhost/busybox " + network)).isNotEqualTo(host);
    assertThat(shell("podman run --rm --network=host localhost/busybox " + network))
        .isEqualTo(host);
  }

  @Test
  void aJobOverItsMemoryIsKilledAndItsUsageKept() {
    String id =
        bed.sbatch(
            "#!/usr/bin/python3\nimport time\nheld = b'x' * (100 << 20)\ntime.sleep(60)\n",
            "--mem=50M",
            "--output=log");

    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 0:9");
    assertThat(bed.read("log")).contains("exceeded memory limit");
    TestBed.await(
        "its usage",
        () -> shell("sacct -nP --units=M -o MaxRSS -j " + id + ".batch").matches("[1-9].*M\n"));
  }

  @Test
  void mpirunOfOpenMpiSpansTheNodes() {
    bed.write(
        "sum.c",
        """
        #include <mpi.h>
        #include <stdio.h>
        int main(void) {
          char node[MPI_MAX_PROCESSOR_NAME];
          int one = 1, sum, length;
          MPI_Init(0, 0);
          MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
          MPI_Get_processor_name(node, &length);
          printf("%s %d\\n", node, sum);
          return MPI_Finalize();
        }
        """);

    assertThat(shell("mpicc.openmpi sum.c && salloc -N2 mpirun.openmpi ./a.out").lines())
        .containsExactlyInAnyOrder("amd1 2", "nv1 2");
  }

  private String shell(String code) {
    return bed.run("bash", "-c", code).succeeded();
  }
}
