package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.Condor;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which engine runs an image, and what Pyxis and podman-hpc refuse. */
class EnginesTest {
  private final SpecFiles files = SpecFiles.create();

  @ParameterizedTest
  @CsvSource({
    "podman, podman run",
    "podman-hpc, podman-hpc run",
    "apptainer, apptainer exec",
    "singularity, singularity exec",
    "pyxis, --container-image=${HOME?}/images/busybox.sqsh"
  })
  void theExampleRendersCleanlyAtEachSite(String engine, String call) {
    Artifacts script =
        Slurm.at(files.readSite(Project.example("engines/" + engine + ".yaml")))
            .batch(files.readJob(Project.example("engines/job.yaml")));

    assertThat(script.main().text()).contains(call);
    assertThat(script.warnings()).isEmpty();
    Processes.assertPassesShellCheck(script.main().text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                    | /i.sqsh                                | apptainer exec
          {engine: podman}      | /i.sqsh                                | apptainer exec
          {engine: podman-hpc}  | /i.sif                                 | apptainer exec
          {engine: pyxis}       | /i.sif                                 | apptainer exec
          {engine: pyxis}       | /i.sqsh                                | --container-image=/i.sqsh
          {}                    | {image: i.sqsh, engine: pyxis}         | $PWD""/i.sqsh
          {engine: pyxis}       | docker.io/library/debian:13            | --container-image=library/debian:13
          {engine: pyxis}       | docker://nvcr.io/nvidia/pytorch:25.01  | =nvcr.io#nvidia/pytorch:25.01
          {engine: pyxis}       | "r.org:5000/a/b:${TAG}"                | =r.org:5000#a/b:${TAG?}
          {}                    | "nvcr.io#nvidia/pytorch"               | nvcr.io/nvidia/pytorch
          {images: {r.org/a: /a.sif}} | r.org/a                          | /a.sif
          {engine: pyxis, images: {r.org/a: /a.sqsh}} | {image: r.org/a, engine: podman} | ' r.org/a '
          """)
  void choosesEngineAndImage(String containers, String container, String expected) {
    JobSpec job = job("command: [a]\ncontainer: " + container);

    assertThat(Slurm.at(site(containers)).batch(job).main().text()).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mounts: ['/a,b']                     |                                   | ERROR container.mounts[0]
          mounts: ['/a:/$b']                   |                                   | ERROR container.mounts[0]
          mounts: ['/${SLURM_PROCID}']         | launcher: srun                    | ERROR container.mounts[0]
          network: bridge                      |                                   | ERROR container.network
          pid: private                         |                                   | ERROR container.pid
          devices: [nvidia.com/gpu=0]          |                                   | ERROR container.devices
          options: [--shm-size=1g]             |                                   | ERROR container.options[0]
          options: [--container-image=b]       |                                   | ERROR container.options
          privileged: true                     |                                   | WARNING container.privileged
          storage: /local                      |                                   | WARNING container.storage
          shmSize: 1G                          |                                   | NOTE container.shmSize
          scope: rank                          | launcher: mpirun, mpi: openmpi    | ERROR steps[0].launcher
          scope: rank                          | wrap: {command: [a], around: container} | ERROR steps[0].wrap
          scope: rank | launcher: srun, launcherOptions: [--container-mounts=/a]    | ERROR steps[0].launcherOptions
          """)
  void pyxisReportsWhatItCannotDo(String keys, String stepKeys, String expected) {
    assertThat(found("pyxis, image: /i.sqsh, " + keys, stepKeys))
        .anyMatch(one -> one.startsWith(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "/folder/, ERROR",
    "/i.sif, ERROR",
    "docker-archive:/a.tar, ERROR",
    "/folder, WARNING",
    "localhost/a, WARNING",
    "r.org/a, NOTE"
  })
  void pyxisReportsImagesThatItDoesNotRunWell(String image, String severity) {
    assertThat(found("pyxis, image: '" + image + "'", null))
        .containsExactly(severity + " container.image");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          options: [--mpi]                        |                | ERROR container.options
          options: [--mpi, --openmpi-pmix]        | launcher: srun | ERROR container.options
          options: [--mpi], entrypoint: sh        | launcher: srun | ERROR container.entrypoint
          options: [--mpi], network: host         | launcher: srun | ERROR container.network
          options: [--mpi]                        | resources: {nodes: 2, tasks: 3} | ERROR container.options
          options: [--mpi], env: {LD_LIBRARY_PATH: /a} | launcher: srun | WARNING container.options
          storage: /local                         |                | WARNING container.storage
          scope: rank                             | mpi: mpich, pmi: pmi2 | NOTE container.options
          """)
  void podmanHpcReportsWhatItsModulesBreak(String keys, String stepKeys, String expected) {
    assertThat(found("podman-hpc, image: r.org/a, " + keys, stepKeys)).contains(expected);
  }

  @Test
  void crayMpichAsksPodmanHpcForItsModule() {
    JobSpec job = job("{command: [a], mpi: craympich, container: r.org/a, resources: {tasks: 2}}");

    Artifacts script = Slurm.at(site("{engine: podman-hpc}")).batch(job);

    assertThat(script.main().text())
        .contains("--mpi=cray_shasta", " --mpi ")
        .doesNotContain("guard_");
    assertThat(script.warnings()).noneMatch(one -> one.severity() == Diagnostic.Severity.WARNING);
  }

  @Test
  void pyxisNeedsSrun() {
    JobSpec job = job("command: [a]\ncontainer: {engine: pyxis, image: r.org/a}");
    JobSpec launched =
        job("command: [a]\nlauncher: srun\ncontainer: {engine: pyxis, image: /a.sqsh}");

    assertThat(found(() -> Bash.create().script(job))).contains("ERROR container.engine");
    assertThat(found(() -> Condor.create().batch(job))).contains("ERROR container.engine");
    assertThat(found(() -> Bash.create().script(launched)))
        .noneMatch(one -> one.startsWith("ERROR"));
  }

  @Test
  void aSignalThatSrunWouldNotPassOnIsRefused() {
    JobSpec job =
        job(
"""
command: [a]
container: {engine: pyxis, image: /a.sqsh}
slurm: {signal: {name: TERM, before: 1m}}
""");

    assertThat(found(() -> Slurm.create().batch(job))).contains("ERROR container.engine");
  }

  private List<String> found(String containerKeys, String stepKeys) {
    String yaml =
        "resources: {nodes: 2, tasks: 4}\ncontainer: {engine: %s}\nsteps: [{command: [a], %s}]"
            .formatted(containerKeys, Objects.toString(stepKeys, ""));
    return found(() -> Slurm.create().batch(job(yaml))).stream()
        .filter(one -> !one.contains("resources"))
        .toList();
  }

  private static List<String> found(Supplier<Artifacts> rendering) {
    List<Diagnostic> all;
    try {
      all = rendering.get().warnings();
    } catch (RefusedException e) {
      all = e.diagnostics();
    }
    return all.stream().map(one -> one.severity() + " " + one.field()).toList();
  }

  private JobSpec job(String yaml) {
    return files.parseJob("job.yaml", yaml);
  }

  private Site site(String containers) {
    return files.parseSite("site.yaml", "kind: site\ncontainers: " + containers);
  }
}
