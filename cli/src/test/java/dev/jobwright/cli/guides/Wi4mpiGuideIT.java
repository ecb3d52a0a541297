package dev.jobwright.cli.guides;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Wi4mpiRoots;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The translations need the three installations that {@code Wi4mpiIT} needs. */
class Wi4mpiGuideIT {
  private static final Path FIXTURES =
      Project.root().resolve("sdk/src/test/resources/dev/jobwright/sdk/image");

  private static final List<String> ROOTS = List.of("WI4MPI_ROOT", "OPENMPI_ROOT", "MPICH_ROOT");

  /** Stands in for the host's Spack. It fails a job that loads before it has unloaded. */
  private static final String SPACK =
      """
      spack() {
        case $* in
          'unload --all') SPACK_LOADED_HASHES= ;;
          load*wi4mpi) [ -z "$SPACK_LOADED_HASHES" ] && export WI4MPI_ROOT=$INSTALLED_WI4MPI_ROOT ;;
          load*) [ -z "$SPACK_LOADED_HASHES" ] ;;
          'location --install-dir openmpi') echo "$INSTALLED_OPENMPI_ROOT" ;;
          'location --install-dir mpich') echo "$INSTALLED_MPICH_ROOT" ;;
          *) return 1 ;;
        esac
      }
      """;

  /** Copies an image into the test bed, which keeps it from one run to the next. */
  private static final String LOAD =
      """
      id=$("$0" podman image inspect --format '{{.Id}}' "$1")
      "$0" run podman tag "$id" "$1" || "$0" podman save "$1" | "$0" run podman load
      """;

  private final Guide guide = new Guide("wi4mpi");
  private final TestBed bed = guide.bed;
  private final String testbed = Project.root().resolve("testbed/testbed").toString();

  @TestFactory
  Stream<DynamicTest> theReadme() {
    outside("tar -C \"$0\" -czf ranks.tar.gz ranks", FIXTURES.toString());
    bed.run("mkdir", "-m", "777", "builder").succeeded();
    bed.write(
        "builder/podman",
        "#!/bin/sh\n[ \"$1\" != build ] || { shift; set -- build --network=host \"$@\"; }\n"
            + "PATH=${PATH#*builder:} exec '"
            + testbed
            + "' podman \"$@\"\n");
    return Stream.of(
        dynamicTest("runs two ordinary images", this::ordinaryImages),
        dynamicTest("translates", this::translations));
  }

  private void ordinaryImages() {
    build("omb-mpich");
    assertRanks(guide.run("run mpich.yaml"), "MPICH").doesNotContain("Wi4MPI");
    build("omb-openmpi");
    assertRanks(guide.run("run openmpi.yaml"), "Open").doesNotContain("Wi4MPI");
  }

  private void translations() {
    bed.run("mkdir", "-p", "-m", "777", "share/spack").succeeded();
    bed.write("share/spack/setup-env.sh", SPACK);
    ROOTS.forEach(name -> guide.export("INSTALLED_" + name, Wi4mpiRoots.named(name)));
    guide.export("SPACK_ROOT", bed.directory().toString());
    guide.export("SPACK_LOADED_HASHES", "another-mpi");

    assertRanks(guide.run("mpich-on-openmpi.yaml"), "Open").contains("from MPICH to OMPI");
    assertRanks(guide.run("openmpi-on-mpich.yaml"), "MPICH").contains("from OMPI to MPICH");

    outside(
        "sh \"$0\" \"$1\"",
        FIXTURES.resolve("mirror-spack").toString(),
        Wi4mpiRoots.named("WI4MPI_ROOT"));
    guide.replace(
        "omb-wi4mpi.yaml",
        "  - wi4mpi: 4.0.1\n",
        """
          - copy: [prebuilt, /prebuilt]
          - copy: [spack, /mirror]
          - wi4mpi: {version: 4.0.1, spack: {version: 1.2.2, repository: "file:///mirror"}}
        """);
    build("omb-wi4mpi");
    assertRanks(guide.run("interface-on-mpich.yaml"), "MPICH")
        .containsPattern("(?i)interface.* to MPICH");
    assertRanks(guide.run("interface-on-openmpi.yaml"), "Open")
        .containsPattern("(?i)interface.* to OMPI");

    assertRanks(guide.run("two-nodes.yaml"), "Open").contains("from MPICH to OMPI");
    guide.assertFinished();
  }

  private void build(String image) {
    guide.replace(image + ".yaml", "osu: 7.5.2", "osu: {version: 7.5.2, source: ranks.tar.gz}");
    guide.runOutside("build " + image + ".yaml", bed.directory().resolve("builder"));
    outside(LOAD, testbed, "localhost/" + image);
  }

  private void outside(String script, String... arguments) {
    Stream<String> shell = Stream.of("bash", "-eo", "pipefail", "-c", script);
    Processes.run(
            guide.directory(), Stream.concat(shell, Stream.of(arguments)).toArray(String[]::new))
        .succeeded();
  }

  private static AbstractStringAssert<?> assertRanks(String output, String library) {
    return assertThat(output).contains("rank 0 of 2 on " + library, "rank 1 of 2 on " + library);
  }
}
