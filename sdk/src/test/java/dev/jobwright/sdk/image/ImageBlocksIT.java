package dev.jobwright.sdk.image;

import static dev.jobwright.sdk.image.ImageBuilder.DEBIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.core.Setup;
import dev.jobwright.core.image.Autotools;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.OsuBenchmarks;
import dev.jobwright.core.image.Packages;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.wi4mpi.Wi4mpiImage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Real Podman builds the examples, with a small MPI program in place of what they download. */
class ImageBlocksIT {
  private final ImageBuilder podman = ImageBuilder.withPackages();

  @Test
  void mpichImageRunsTwoRanks() throws IOException {
    Path tarball = podman.packRanks("it's ranks.tar.gz");
    ImageSpec image = example("omb-mpich", osu -> osu.withSource("it's ranks.tar.gz"));
    podman.build(image).succeeded();

    assertThat(podman.run(image, "mpirun", "-n", "2", "osu_bw").lines())
        .containsExactlyInAnyOrder("rank 0 of 2 on MPICH", "rank 1 of 2 on MPICH");
    assertThat(podman.run(image, "sh", "-c", "id -un; ls -d ~; unset TZ; date -d @0 +%z").lines())
        .containsExactly("poduser", "/home/poduser", "+0100");
    assertThat(
            podman.run(
                image,
                "find",
                "/tmp",
                "/var/lib/apt/lists",
                "/var/cache/apt/archives",
                "-maxdepth",
                "1",
                "-type",
                "f",
                "-size",
                "+0"))
        .isEmpty();

    // The same steps again come from Podman's cache.
    Autotools build =
        Autotools.of("it's ranks.tar.gz")
            .withPrefix("/opt/ranks")
            .withConfigure("CC=mpicc", "A=$b 'c';#");
    ImageSpec tampered =
        image.toBuilder().name("tampered").step(build.withSha256("0".repeat(64))).build();
    Outcome refused = podman.build(tampered);
    assertThat(refused.status()).isNotZero();
    assertThat(refused.err()).contains("did NOT match");

    ImageSpec more =
        image.toBuilder()
            .name("more")
            .step(build.withSha256(podman.sha256(tarball)))
            .step(BuildingBlock.nonRootUser("second", 4321))
            .step(Instruction.run("echo 'shift; export SEEN=\"$# $0\"; true' >~/setup.sh"))
            .step(
                BuildingBlock.entrypoint(
                    Setup.shell("set -- a b"), Setup.source("/home/second/setup.sh")))
            .build();
    podman.build(more).succeeded();
    assertThat(
            podman
                .run(
                    more,
                    "sh",
                    "-c",
                    "id -u; command -v ranks; echo $SEEN; cat /opt/ranks/share/arguments")
                .lines())
        .containsExactly(
            "4321",
            "/opt/ranks/bin/ranks",
            "1 /usr/local/bin/entrypoint",
            "--prefix=/opt/ranks",
            "CC=mpicc",
            "A=$b 'c';#");
    assertKeepsArguments(more);
  }

  @Test
  void openMpiImageRunsTwoRanksOfADownloadedProgram() throws IOException {
    Path tarball = podman.packRanks("ranks.tar.xz");
    ImageSpec image;
    try (ServerSocket server = serve(Files.readAllBytes(tarball))) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/ranks.tar.xz?a=1&b=2";
      image = example("omb-openmpi", osu -> osu.withSource(url).withSha256(podman.sha256(tarball)));
      podman.build(image).succeeded();
    }
    assertThat(podman.run(image, "mpirun", "--oversubscribe", "-n", "2", "osu_bw").lines())
        .containsExactlyInAnyOrder("rank 0 of 2 on Open ", "rank 1 of 2 on Open ");
  }

  @Test
  void secondStageShipsOnlyTheProgram() throws IOException {
    ImageSpec image = SpecFiles.create().readImage(Project.example("images/two-stages.yaml"));
    podman.build(image).succeeded();

    assertThat(podman.run(image)).isEqualTo("Hello, world\n");
    assertThat(podman.run(List.of("--entrypoint=sh"), image, "-c", "command -v gcc || id -un"))
        .isEqualTo("greeter\n");
  }

  /** Wi4MPI is real, and Spack is a script in a local repository. */
  @Test
  void wi4mpiImageRunsOnAnMpiThatItWasNotBuiltWith() throws IOException {
    String root = System.getenv().getOrDefault("WI4MPI_ROOT", "");
    assumeTrue(!root.isEmpty(), "needs WI4MPI_ROOT to name an installation of Wi4MPI");
    podman.packRanks("ranks.tar.gz");
    String mirror = ImageBuilder.fixtures().resolve("mirror-spack").toString();
    Processes.run(podman.folder(), "sh", mirror, root).succeeded();
    ImageSpec.Builder builder =
        ImageSpec.builder("omb-wi4mpi", DEBIAN)
            .step(Copy.of("prebuilt", "/prebuilt"))
            .step(Copy.of("spack", "/mirror"));
    for (ImageStep step : example("omb-wi4mpi", osu -> osu.withSource("ranks.tar.gz")).steps()) {
      builder.step(
          step instanceof Wi4mpiImage wi4mpi
              ? wi4mpi.withSpack(wi4mpi.spack().withRepository("file:///mirror"))
              : step);
    }
    // Only now does a real MPI arrive, in the layout that Wi4MPI expects of a mounted one.
    ImageSpec image =
        builder
            .step(Packages.of("mpich"))
            .step(Instruction.workdir("/home/poduser"))
            .step(
                Instruction.run(
                    "mkdir -p mpich/bin mpich/lib",
                    "ln -s /usr/bin/mpirun.mpich mpich/bin/mpirun",
                    "ln -s /usr/bin/hydra_pmi_proxy mpich/bin/",
                    "ln -s /usr/lib/*/libmpich.so.12 mpich/lib/libmpi.so",
                    "ln -s /usr/lib/*/libmpichfort.so.12 mpich/lib/libmpifort.so"))
            .build();
    podman.build(image).succeeded();

    List<String> host =
        List.of("--env=MPICH_ROOT=/home/poduser/mpich", "--env=PATH=/usr/local/bin:/usr/bin");
    assertThat(podman.run(host, image, "mpirun", "-T", "mpich", "-n", "2", "--", "osu_bw"))
        .contains("Wi4MPI", "rank 0 of 2 on MPICH", "rank 1 of 2 on MPICH");
    assertThat(podman.run(image, "cat", "/usr/local/spack/calls"))
        .contains("install --fail-fast wi4mpi@4.0.1");
    assertKeepsArguments(image);
  }

  private void assertKeepsArguments(ImageSpec image) {
    List<String> command = new ArrayList<>(List.of("printf", "%s\\0"));
    command.addAll(AwkwardText.SAMPLES);
    assertThat(podman.run(image, command.toArray(String[]::new)))
        .isEqualTo(String.join("\0", AwkwardText.SAMPLES) + "\0");
  }

  private static ImageSpec example(String name, UnaryOperator<OsuBenchmarks> nearby) {
    ImageSpec example =
        SpecFiles.create().readImage(Project.example("guides/wi4mpi/" + name + ".yaml"));
    ImageSpec.Builder image = ImageSpec.builder(name, example.from());
    example
        .steps()
        .forEach(step -> image.step(step instanceof OsuBenchmarks osu ? nearby.apply(osu) : step));
    return image.build();
  }

  /** Answers one request on loopback with this file. */
  private static ServerSocket serve(byte[] file) throws IOException {
    ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    new Thread(
            () -> {
              try (Socket client = server.accept()) {
                new BufferedReader(
                        new InputStreamReader(client.getInputStream(), StandardCharsets.US_ASCII))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .forEach(header -> {});
                client
                    .getOutputStream()
                    .write("HTTP/1.0 200 OK\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
                client.getOutputStream().write(file);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .start();
    return server;
  }
}
