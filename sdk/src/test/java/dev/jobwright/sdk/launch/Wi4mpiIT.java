package dev.jobwright.sdk.launch;

import static dev.jobwright.core.Mpi.Implementation.MPICH;
import static dev.jobwright.core.Mpi.Implementation.OPEN_MPI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiSite;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import dev.jobwright.testsupport.Wi4mpiRoots;
import dev.jobwright.wi4mpi.Wi4mpi;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Translations with real Wi4MPI. {@code WI4MPI_ROOT}, {@code OPENMPI_ROOT} and {@code MPICH_ROOT}
 * name self-contained prefixes under the test bed's work folder. The programs are built with the
 * test bed's own MPIs, which are also those in the image.
 */
class Wi4mpiIT {
  /** The test bed has no fabric, which an Open MPI from elsewhere has to be told. */
  private static final List<String> NO_FABRIC =
      List.of("OMPI_MCA_pml: ob1", "OMPI_MCA_btl: 'self,sm,tcp'");

  private static final List<String> FORMS = List.of("wrapper", "mpirun", "variables");

  private final String wi4mpi = Wi4mpiRoots.named("WI4MPI_ROOT");
  private final String openMpiRoot = Wi4mpiRoots.named("OPENMPI_ROOT");
  private final String mpichRoot = Wi4mpiRoots.named("MPICH_ROOT");
  private final TestBed bed = MpiRuns.bedWithPrograms();
  private final String openMpi = MpiRuns.libraryOf(bed, openMpiRoot + "/bin/mpirun");
  private final String mpich = MpiRuns.libraryOf(bed, mpichRoot + "/bin/mpirun");
  private final MpiRuns runs = new MpiRuns(bed);
  private final Site site =
      Site.builder("bed")
          .with(
              MpiSite.builder()
                  .wi4mpiRoot(Word.text(wi4mpi))
                  .installation(Mpi.of(OPEN_MPI).withRoot(openMpiRoot))
                  .installation(Mpi.of(MPICH).withRoot(mpichRoot))
                  .build())
          .build();

  @BeforeEach
  void buildAgainstTheInterface() {
    JobSpec.Builder build =
        JobSpec.builder("build").step(Step.of("mpicc", "hello.c", "-o", "interface"));
    Wi4mpi.at(site).compilerEnvironment("gcc", "g++", "gfortran").forEach(build::env);
    bed.run("bash", "-c", Bash.create().script(build.build()).main().text()).succeeded();
  }

  /** An inherited WI4MPI_FROM would turn interface mode into preload mode. */
  @Test
  void allFormsRunOnTheHost() {
    FORMS.forEach(this::addTheFour);

    runs.assertUnderBash(site, MpiRuns.ONE_NODE, env("WI4MPI_FROM: intelmpi"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"podman", "apptainer"})
  void allFormsRunInsideOneContainer(String engine) {
    Userland.install(bed);
    assertThat(bed.run("test", "-e", Userland.FOLDER + openMpiRoot).status()).isEqualTo(1);
    FORMS.forEach(form -> addTheFour(form, runs.container(engine, "step")));

    runs.assertUnderSbatch(site, MpiRuns.ONE_NODE, env());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "podman", "apptainer"})
  void srunStartsTranslatedRanksOnTwoNodes(String engine) {
    Userland.install(bed);
    String[] container =
        engine.isEmpty() ? new String[0] : new String[] {runs.container(engine, "rank")};
    addTheFour("wrapper", container);
    addTheFour("variables", container);

    runs.assertUnderSbatch(site, MpiRuns.TWO_NODES, env());
  }

  @Test
  void oneContainerHoldsTheWholeJob() {
    Userland.install(bed);
    FORMS.forEach(this::addTheFour);

    runs.assertUnderBash(site, MpiRuns.ONE_NODE, env() + "\n" + runs.container("podman", "job"));
  }

  /** The job's own mount stands for an image that has Wi4MPI. The host's is never named. */
  @Test
  void theImagesWi4mpiServes() {
    Userland.install(bed);
    String container =
        runs.container("podman", "step").replace("mounts: [", "mounts: ['" + wi4mpi + ":/w:ro', ");
    for (String form : FORMS) {
      runs.add(
          "interface",
          mpich,
          "translate: {from: interface, to: mpich, imageRoot: /w, form: " + form + "}",
          container);
    }

    runs.assertUnderBash(Site.unknown(), MpiRuns.ONE_NODE, env("MPICH_ROOT: " + mpichRoot));
  }

  /** Like a package of Spack's, this root is of no use without the rest of its tree. */
  @Test
  void theSpackTreeAroundTheTargetIsMounted() {
    Userland.install(bed);
    TestBed elsewhere = TestBed.open();
    String layOut =
        "mkdir -p tree/.spack-db tree/mpich; cp -a \"$0\"/{lib,bin} tree; ln -s ../{lib,bin}"
            + " tree/mpich";
    elsewhere.run("bash", "-ec", layOut, mpichRoot).succeeded();
    String root = elsewhere.directory() + "/tree/mpich";

    runs.add(
            "openmpi",
            mpich,
            "translate: {from: openmpi, to: mpich, targetRoot: " + root + "}",
            runs.container("podman", "rank"))
        .assertUnderBash(site, MpiRuns.ONE_NODE, env());
    elsewhere.run("rm", "-r", "tree").succeeded();
  }

  @Test
  void namedLibrariesReachDebiansMpich() {
    String folder = "/usr/lib/" + bed.run("gcc", "-print-multiarch").succeeded().strip();
    String to =
        "{implementation: mpich, libraries: {c: %1$s/libmpich.so.12, fortran: %1$s/libmpichfort.so.12}}"
            .formatted(folder);
    String debian = MpiRuns.libraryOf(bed, "mpirun.mpich");

    runs.add("openmpi", debian, "translate: {from: openmpi, to: " + to + "}")
        .add("interface", debian, "translate: {from: interface, to: " + to + "}")
        .assertUnderBash(Site.unknown(), MpiRuns.ONE_NODE, env("WI4MPI_ROOT: " + wi4mpi));
  }

  @ParameterizedTest
  @EnumSource(MpiTranslation.Form.class)
  void aLineRunsWithoutAJob(MpiTranslation.Form form) {
    MpiTranslation translation = MpiTranslation.preload(OPEN_MPI, MPICH).withForm(form);

    List<String> line = Wi4mpi.at(site).launch(translation, 2, "./openmpi").arguments();

    MpiRuns.assertWorld(line.toString(), bed.run("", line).succeeded(), 2, mpich);
  }

  @Test
  void wi4mpiReadsTheConfig() {
    bed.write(".wi4mpi.cfg", Wi4mpi.at(site).config().main().text());
    String byHand = "HOME=$PWD srun -N2 --mpi=pmi2 \"$0\"/bin/wi4mpi -t mpich ./interface";

    MpiRuns.assertWorld(byHand, bed.run("bash", "-c", byHand, wi4mpi).succeeded(), 2, mpich);
  }

  private void addTheFour(String form, String... keys) {
    for (String to : List.of("openmpi", "mpich")) {
      boolean toMpich = to.equals("mpich");
      for (String from : List.of(toMpich ? "openmpi" : "mpich", "interface")) {
        String translate = "translate: {from: %s, to: %s, form: %s}".formatted(from, to, form);
        runs.add(
            from,
            toMpich ? mpich : openMpi,
            Stream.concat(Stream.of(translate), Stream.of(keys)).toArray(String[]::new));
      }
    }
  }

  private static String env(String... more) {
    return Stream.concat(NO_FABRIC.stream(), Stream.of(more))
        .collect(Collectors.joining(", ", "env: {", "}"));
  }
}
