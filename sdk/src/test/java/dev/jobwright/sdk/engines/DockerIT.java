package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.podman.Dockerfile;
import dev.jobwright.podman.Podman;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.AwkwardContainer;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Command lines, jobs and images on a real Docker engine, with BuildKit and a registry. */
class DockerIT {
  private static final String IMAGE = "localhost/busybox";
  private final Podman docker = Podman.create().asDocker();
  private final TestBed bed = TestBed.open().needing("docker");

  @Test
  void anyTextArrives() {
    ContainerSpec.Builder container = ContainerSpec.builder(IMAGE);
    AwkwardContainer.env().forEach(container::env);
    AwkwardContainer.mounts(bed).forEach(container::mount);

    AwkwardContainer.assertArrived(
        run(docker.run(container.build(), AwkwardContainer.command().toArray(String[]::new))));
  }

  @Test
  void settingsTakeEffect() {
    bed.write("data", "kept");
    ContainerSpec container =
        ContainerSpec.builder(IMAGE)
            .mount(Mount.of("data", "/data").asReadOnly())
            .workdir("/bin")
            .uts(ContainerSpec.Namespace.HOST)
            .pid(ContainerSpec.Namespace.PRIVATE)
            .network("none")
            .device("/dev/nvidia1")
            .passEnv("LANG")
            .entrypoint("sh")
            .build();
    String code =
        "echo lost >/data; echo $(cat /data) $PWD $(hostname) $$ /dev/nvidia* $LANG"
            + " /sys/class/net/*";

    assertThat(run(docker.run(container, "-c", code)))
        .isEqualTo("kept /bin head 1 /dev/nvidia1 C.UTF-8 /sys/class/net/lo\n");
  }

  @Test
  void anImageIsBuiltByBuildKitPushedPulledStartedEnteredAndStopped() throws IOException {
    String name = bed.directory().getFileName().toString();
    String tag = "localhost:5000/" + name + ":1";
    ImageSpec image =
        ImageSpec.builder(name, "localhost:5000/busybox")
            .arg("WORD", "unset")
            .step(Instruction.run("echo \"$WORD\" >/word"))
            .build();
    Dockerfile.create().render(image).writeTo(bed.directory());

    run(docker.build(tag, ".", "--build-arg=WORD=two words"));
    assertThat(bed.run("docker", "history", tag).succeeded()).contains("buildkit.dockerfile");
    bed.run("docker", "push", tag).succeeded();
    bed.run("docker", "rmi", tag).succeeded();
    assertThat(run(docker.images())).doesNotContain(name);
    run(docker.pull("docker://" + tag));
    assertThat(run(docker.images())).contains(name);

    run(docker.start(name, ContainerSpec.builder(tag).build(), "sleep", "600"));
    assertThat(run(docker.exec(name, "cat", "/word"))).isEqualTo("two words\n");
    assertThat(bed.runInTerminal(docker.asInteractive().exec(name, "tty").text(), "").succeeded())
        .contains("/dev/pts/");
    run(docker.stop(name, Duration.ZERO));
    assertThat(bed.run(docker.exec(name, "true").text(), List.of("bash")).status()).isNotZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rank", "job"})
  void variablesRowsFilesAndFailuresCrossTheBorder(String scope) {
    bed.write("in", "input\n");
    String id =
        submit(
            """
            rows: [{size: a b}]
            env: {JOB: j, BOTH: job}
            container: {image: localhost/busybox, engine: docker, scope: SCOPE, env: {OWN: o}}
            steps:
              - shell: echo "$JOB $BOTH $OWN $SIZE $(cat)" >seen
                env: {BOTH: step, SIZE: "${row.size}"}
                stdin: in
              - shell: (exit 5) | cat
              - command: touch too-far
            """
                .replace("SCOPE", scope));

    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("FAILED 5:0");
    assertThat(bed.read("seen")).isEqualTo("j step o a b input\n");
    assertThat(bed.directory().resolve("too-far")).doesNotExist();
  }

  @Test
  void eachTaskSeesItsOwnGpu() {
    String id =
        submit(
            """
            resources: {tasks: 2}
            gpus: {count: 1, per: task, model: mi325x}
            launcher: srun
            container: {image: localhost/busybox, engine: docker}
            command: ls /dev/dri
            """);

    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("log")).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("log").lines())
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(seen -> seen.matches("renderD\\d+"));
  }

  @Test
  void aScriptWritesItsFilesAsTheUser() {
    JobSpec job =
        parse(
            "{container: {image: localhost/busybox, engine: docker, user: self}, command: touch"
                + " made}");

    Outcome outcome = bed.run(Bash.create().script(job).main().text(), List.of("bash"));

    assertThat(outcome.succeeded() + outcome.err()).isEmpty();
    assertThat(bed.run("stat", "-c", "%U", "made").succeeded()).isEqualTo("tester\n");
  }

  /** The container is a child of the daemon, so Slurm alone would leave it running. */
  @Test
  void aCancelledProgramGetsItsSignalAndNoContainerIsLeft() {
    String id =
        submit(
            """
            container: {image: localhost/busybox, engine: docker}
            shell: trap 'touch saved' TERM; touch up; while :; do sleep 1 || true; done
            """);
    TestBed.await("the program", () -> Files.exists(bed.directory().resolve("up")));
    assertThat(containersOf(id)).hasLineCount(1);

    bed.run("scancel", id).succeeded();

    TestBed.await("the container to go", () -> containersOf(id).isEmpty());
    assertThat(bed.directory().resolve("saved")).exists();
  }

  private String containersOf(String id) {
    return bed.run("docker", "ps", "--all", "--quiet", "--filter=name=^jobwright-" + id + "-")
        .succeeded();
  }

  private String submit(String yaml) {
    return bed.sbatch(Slurm.create().batch(parse(yaml)).main().text(), "--output=log");
  }

  private String run(CommandLine line) {
    return bed.run(line.text(), List.of("bash")).succeeded();
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
