package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ForgeConnection;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mount;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerFileTest {
  private static final String FULL =
      """
      gpus: 1
      slurm: {signal: {name: USR1, before: 2m}}
      steps:
        - command: [./a.out, "${job.id}"]
          debugger: {tool: cuda-gdb, commands: [print $pc, run], options: [-q]}
          container:
            image: ${REGISTRY:-quay.io}/a:1
            engine: podman
            scope: step
            mounts: ["${DATA:-/d}:/data:ro", /apps, "/ro:ro", {source: "/a:b", target: "/c,d"}]
            workdir: /data
            env: {MODE: fast}
            passEnv: [TERM, NCCL_*]
            network: none
            ipc: host
            pid: private
            uts: host
            user: self
            devices: /dev/infiniband
            privileged: true
            entrypoint: ""
            storage: /local/${USER}
            options: [--shm-size=8g]
        - {shell: echo a | wc, container: {image: a.sif, mounts: /apps}, launcher: srun}
        - {command: ./a, mpi: mpich, container: a.org/b}
        - {command: ./b, mpi: mpich, container: a.org/b}
        - {shell: echo b, container: {image: debian, engine: docker, user: self}}
        - {command: ./a.out, debugger: {tool: ddt, offline: true, module: forge}}
        - {command: ./a.out, debugger: {tool: map, report: p.map}}
      """;

  @Test
  void everyKeyReadsBackEqualAndPassesShellCheck() {
    JobSpec job = parse(FULL);
    assertThat(job.steps().get(0).container().orElseThrow().mounts())
        .containsExactly(
            Mount.of(Word.env("DATA", "/d"), Word.text("/data")).asReadOnly(),
            Mount.of("/apps"),
            Mount.of("/ro").asReadOnly(),
            Mount.of("/a:b", "/c,d"));
    assertThat(parse(SpecFiles.toYaml(job))).isEqualTo(job);
    String script = Slurm.create().batch(job).main().text();
    Processes.assertPassesShellCheck(script);
    assertThat(script)
        .contains("ddt --offline ./a.out", "map --profile --output=p.map ./a.out")
        .doesNotContain("--tty");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "containers/gpus",
        "containers/whole-job",
        "containers/apptainer-mpi",
        "debuggers/gdb-batch",
        "guides/forge/profile"
      })
  void batchExamplesPassShellCheckAndAreNotPrivileged(String name) {
    String script =
        Renderer.create().render(Project.example(name + ".yaml"), Target.SLURM).main().text();
    Processes.assertPassesShellCheck(script);
    assertThat(script).doesNotContain("--privileged", "--tty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "container: {image: a.org/b, mounts: '/a:/b:z'}|mounts|SOURCE[:TARGET][:ro]",
        "container: {image: a.org/b, mounts: 'a:b'}|mounts|not a path below",
        "container: {image: a.org/b, workdir: b}|workdir|not an absolute path",
        "container: {image: a.org/b, options: [--name=x]}|options|names its container",
        "container: {image: a.org/b, engine: docker}, mpi: mpich|engine|each rank would run alone",
        "container: {image: a.org/b, network: none}, mpi: mpich|network|the node's network",
        "container: {image: a.sif, pid: private}, mpi: mpich|pid|process ids",
        "container: {image: a.org/b, user: root}, mpi: openmpi|user|PMIx checks",
        "container: {image: a.org/b, scope: step}, mpi: mpich, resources: {nodes: 2}|scope|one"
            + " node",
        "container: {image: a.org/b, scope: step}, launcher: srun|scope|srun cannot run inside",
        "container: {image: a.org/b, scope: job}, debugger: ddt|debugger|Forge runs on the node",
        "debugger: {tool: ddt, commands: run}|debugger.commands|no gdb commands",
        "debugger: {tool: gdb, offline: true}|debugger|for ddt and map"
      })
  void refusesWhatWouldNotWork(String keys, String field, String cause) {
    assertThatThrownBy(() -> Slurm.create().batch(parse("{command: ./a, " + keys + "}")))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(field)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"/data/${B}, true", "/data/${AB}, false", "/data/$B, false"})
  void aJobSetsOutsideItsContainerOnlyTheVariablesThatStartIt(String mount, boolean setsA) {
    String yaml =
        "{command: a, env: {A: one, B: '${A}', AB: two}, container: {image: a.org/b, scope: job,"
            + " mounts: ['%s']}}";

    String script = Slurm.create().batch(parse(yaml.formatted(mount))).main().text();

    assertThat(script.substring(0, script.indexOf("END_OF_JOB")).contains("A=one"))
        .isEqualTo(setsA);
  }

  @Test
  void aContainerOfTheWholeJobAllowsNoOther() {
    JobSpec job =
        parse(
            "{container: {image: a.org/b, scope: job}, steps: [{command: a}, {command: b,"
                + " container: c.sif}]}");
    assertThatThrownBy(() -> Slurm.create().batch(job)).hasMessageContaining("steps[1].container");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/dev/shm/x | | true",
        "x | workdir: /tmp | true",
        "x | workdir: /w, mounts: ['.:/w'] | false",
        "/scratch/x | | false",
        "x | | false"
      })
  void anOutputThatWouldEndWithTheContainerDrawsAWarning(String path, String more, boolean warns) {
    String yaml = "{command: a, files: {out: [%s]}, container: {image: localhost/a, %s}}";

    assertThat(Slurm.create().check(parse(yaml.formatted(path, more == null ? "" : more))))
        .filteredOn(found -> found.field().equals("files.out[0]"))
        .hasSize(warns ? 1 : 0);
  }

  @Test
  void aWorkdirThatNoEngineCanMountIsRefused() {
    JobSpec job = parse("{container: a.sif, steps: [{command: a, workdir: \"a\\r\\nb\"}]}");

    assertThat(Slurm.create().check(job))
        .anyMatch(found -> found.isError() && found.field().equals("steps[0].workdir"));
  }

  @Test
  void theSiteChoosesTheEngineUnlessTheImageDoes() {
    Site podman =
        Site.builder("s")
            .with(ContainerSite.builder().engine(ContainerSpec.Engine.PODMAN).build())
            .build();
    Site apptainer =
        Site.builder("s")
            .with(ContainerSite.builder().engine(ContainerSpec.Engine.APPTAINER).build())
            .build();
    assertThat(Slurm.at(apptainer).batch(parse("{command: a, container: a.org/b}")).main().text())
        .contains("apptainer exec \"${container_options[@]}\" docker://a.org/b a\n");
    assertThat(Slurm.at(podman).batch(parse("{command: a, container: b.sif}")).main().text())
        .contains("apptainer exec \"${container_options[@]}\" ./b.sif a\n");
  }

  @Test
  void aSiteGivesTheRemoteClientsSettings() {
    Site site = Sites.in(Project.example("none")).find("swan");
    assertThat(ForgeConnection.to(site, "demo").text().lines())
        .containsExactly(
            "Connection Name: Swan",
            "Host Name: demo@swan.unl.edu",
            "Remote Installation Directory: /util/opt/allinea/22.0");
    assertThat(
            Renderer.at(site)
                .check(Project.example("guides/forge/serial.yaml"), Target.SRUN)
                .toString())
        .contains("USER@swan.unl.edu");
    assertThatThrownBy(() -> ForgeConnection.to(Site.unknown(), "demo"))
        .hasMessageContaining("forge.host")
        .hasMessageContaining("forge.directory");
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
