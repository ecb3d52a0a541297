package dev.jobwright.sdk.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.image.Autotools;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.MpiBuild;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Real Podman builds an MPI from Debian's source tarballs, and real srun starts it on two nodes.
 */
@EnabledIfSystemProperty(
    named = "jobwright.tarballs",
    matches = ".+",
    disabledReason = "too slow for CI: see docs/testing.md")
class MpiFromSourceIT {
  private final ImageBuilder podman = ImageBuilder.withPackages();
  private final TestBed bed = TestBed.open();

  @Test
  void openMpiWithAnExternalPmix() throws IOException {
    ImageSpec image =
        image(
            "openmpi-from-source",
            fromTarball("pmix", MpiBuild::pmix),
            fromTarball("openmpi", MpiBuild::openMpi).withConfigure("--disable-mpi-fortran"));
    podman.build(image).succeeded();

    assertThat(
            podman.run(
                image,
                "sh",
                "-c",
                "ldd /usr/local/openmpi/lib/libmpi.so /usr/local/openmpi/lib/openmpi/*.so || true"))
        .contains("=> /usr/local/pmix/lib/libpmix.so");
    assertStartsAtFullSize(image, "--mpi=pmix", "Open ");
  }

  @Test
  void mpichOnUcx() throws IOException {
    ImageSpec image =
        image(
            "mpich-from-source",
            fromTarball("ucx", MpiBuild::ucx),
            fromTarball("mpich", MpiBuild::mpich)
                .withConfigure("--disable-fortran", "--enable-fast=O0"));
    podman.build(image).succeeded();

    assertThat(podman.run(image, "mpichversion")).contains("ch4:ucx");
    assertStartsAtFullSize(image, "--mpi=pmi2", "MPICH");
  }

  private void assertStartsAtFullSize(ImageSpec image, String plugin, String library) {
    Path archive = bed.directory().resolve("image.tar");
    String testbed = Project.root().resolve("testbed/testbed").toString();
    Processes.run(
            bed.directory(),
            testbed,
            "podman",
            "save",
            "--output",
            archive.toString(),
            ImageBuilder.tag(image))
        .succeeded();
    bed.run("apptainer", "build", "--sandbox", "folder", "docker-archive:image.tar").succeeded();
    for (ContainerSpec container :
        List.of(
            ContainerSpec.builder("docker-archive:" + archive).build(),
            ContainerSpec.builder(bed.directory() + "/folder").build())) {
      JobSpec job =
          JobSpec.builder("ranks")
              .nodes(2)
              .tasksPerNode(2)
              .step(
                  Step.builder("ranks").mpi(image.mpi().orElseThrow()).container(container).build())
              .build();
      String script = Slurm.create().batch(job).main().text();
      assertThat(script).contains(plugin);
      String end = bed.awaitSlurm(bed.sbatch(script, "--output=out", "--error=err"));
      assertThat(end).as(bed.read("err")).isEqualTo("COMPLETED 0:0");
      assertThat(bed.read("out").lines())
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, 4)
                  .mapToObj(rank -> "rank " + rank + " of 4 on " + library)
                  .toList());
    }
  }

  private ImageSpec image(String name, MpiBuild first, MpiBuild mpi) {
    podman.packRanks("ranks.tar.gz");
    return ImageSpec.builder(name, ImageBuilder.DEBIAN)
        .step(first)
        .step(mpi)
        .step(Autotools.of("ranks.tar.gz").withConfigure("CC=mpicc"))
        .runtime(RuntimeStage.of(ImageBuilder.DEBIAN))
        .build();
  }

  /** The release of which the folder holds a tarball, such as pmix_5.0.7.orig.tar.xz. */
  private MpiBuild fromTarball(String project, Function<String, MpiBuild> release)
      throws IOException {
    Optional<Path> tarball;
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("jobwright.tarballs")))) {
      tarball =
          files
              .filter(file -> file.toString().matches(".*/" + project + "_.*\\.orig\\.tar\\.\\w+"))
              .findFirst();
    }
    assumeTrue(tarball.isPresent(), "needs a tarball of " + project);
    String name = tarball.get().getFileName().toString();
    Files.copy(tarball.get(), podman.folder().resolve(name));
    return release
        .apply(name.replaceFirst(".*?([\\d.]+)(\\+ds)?\\.orig.*", "$1"))
        .withSource(name)
        .withSha256(podman.sha256(tarball.get()));
  }
}
