package dev.jobwright.sdk.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.JobSpec;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What programs see under a real Pyxis. The test bed has one only with PYXIS_ROOT. */
class PyxisIT {
  private static final String NODES_PROGRAMS =
      "mounts: [/usr:ro, /lib:ro, /lib64:ro, /etc/alternatives:ro, /etc/openmpi:ro,"
          + " /etc/ld.so.cache:ro]";

  private final TestBed bed = TestBed.open().needing("enroot");
  private final String image = Squashfs.busybox(bed);

  @Test
  void variablesBeatTheImagesAndArriveUnchanged() {
    bed.write("token", "s3cr et$");
    String show =
        "printf '%s|' \"$A\" \"$B\" \"$C\" \"$D\" \"$E\" \"$LANG\" \"$TOKEN\" \"$PATH\""
            + " \"${F-none}\"";
    bed.write("show", "#!/bin/sh\n" + show + "\n");

    succeeds(
        """
        resources: {nodes: 2}
        setup: [{shell: export C=passed E=not-passed}]
        env: {A: "of 'the'\\nF=job", LANG: de_CH}
        secrets: {TOKEN: {file: token}}
        container:
          image: IMAGE
          env: {B: "\\"`id`\\" \\r\\n", D: "", PATH: "/bin:/inside"}
          passEnv: [C*, UNSET]
        steps:
          - {command: [./show], stdout: once}
          - {command: [./show], stdout: each, launcher: srun}
        """);

    String seen = "of 'the'\nF=job|\"`id`\" \r\n|passed||image|de_CH|s3cr et$|/bin:/inside|none|";
    assertThat(bed.read("once")).isEqualTo(seen);
    assertThat(bed.read("each").chars().sorted())
        .containsExactlyElementsOf((seen + seen).chars().sorted().boxed().toList());
  }

  @Test
  void aPlainStepRunsOnceWithAllThatTheJobHasOnItsNode() {
    succeeds(
        """
        resources: {nodes: 2, tasksPerNode: 2, cpusPerTask: 2}
        gpus: {count: 1, per: task}
        array: 7-7
        container: IMAGE
        steps:
          - shell: echo "$(hostname) $SLURM_NTASKS $SLURM_CPUS_PER_TASK $ROCR_VISIBLE_DEVICES" >>seen
          - {command: [echo, "${array.index}", "${task.rank}", ":"], stdout: words}
          - {shell: 'sacct -nP -j "$SLURM_JOB_ID.0" -o alloccpus', onHost: true, stdout: cpus}
        """);

    assertThat(bed.read("seen")).isEqualTo("amd1 4 2 0,1\n");
    assertThat(bed.read("words")).isEqualTo("7 0 :\n");
    assertThat(bed.read("cpus")).isEqualTo("4\n");
  }

  @Test
  void eachTaskGetsItsOwnValuesInAnImageWithoutBash() {
    succeeds(
        """
        resources: {nodes: 2, tasksPerNode: 2}
        scratch: {under: /local}
        files: {out: [rank-0]}
        container: {image: IMAGE, env: {OWN: "p${SLURM_PROCID}"}}
        steps:
          - launcher: srun
            command: [sh, -c, 'echo "$OWN $LOCAL $* $(dirname "$PWD")" | tee "rank-$1"', sh, "${task.rank}", "${node.name}", "${NO:-it's}",
              "${SLURM_NO:-a *}", ":"]
            env: {LOCAL: "${task.localRank}"}
        """);

    assertThat(bed.read("job.log").lines())
        .containsExactlyInAnyOrder(
            "p0 0 0 amd1 it's a * : /local",
            "p1 1 1 amd1 it's a * : /local",
            "p2 0 2 nv1 it's a * : /local",
            "p3 1 3 nv1 it's a * : /local");
    assertThat(bed.read("rank-0")).startsWith("p0");
  }

  @Test
  void mountsUserHomeAndEntrypointDoNotDependOnTheSitesDefaults() {
    bed.run("sh", "-c", "mkdir 'a b' sub && echo data >'a b/in' && touch ~/marker").succeeded();

    succeeds(
        """
        steps:
          - container: {image: IMAGE, mounts: ["a b:/in put", "${PWD}/sub:ro"]}
            shell: |
              id -un; cat '/in put/in'; touch /new; ls ~/marker 2>/dev/null || echo no home
              touch sub/x 2>/dev/null || echo read-only
          - container: {image: IMAGE, user: root, workdir: /bin, entrypoint: env, network: none, uts: private}
            command: [sh, -c, 'id -u; pwd; ip -o link | grep -c eth0 || true']
          - container: {image: IMAGE, options: [--container-mount-home, "--container-mounts=tmpfs:/own"]}
            shell: ls -d /own ~/marker
            wrap: [env, A=b]
        """);

    assertThat(bed.read("job.log").lines())
        .containsExactly(
            "tester",
            "data",
            "no home",
            "read-only",
            "0",
            "/bin",
            "0",
            "/home/tester/marker",
            "/own");
  }

  @Test
  void aPathThatPyxisWouldExpandEndsTheJob() {
    String end =
        run(
            """
            env: {DATA: '/tmp/$USER'}
            container: {image: IMAGE, mounts: ["${DATA}:/data"]}
            command: [touch, ran]
            """);

    assertThat(end).isEqualTo("FAILED 1:0");
    assertThat(bed.read("job.log")).contains("Pyxis cannot mount", "/tmp/$USER");
    assertThat(bed.directory().resolve("ran")).doesNotExist();
  }

  @Test
  void gpusOfBothVendorsAreThere() {
    String job =
"""
gpus: {count: 1, model: %s}
container: IMAGE
shell: cat /nvidia-hook || grep -c ' /dev/kfd ' /proc/mounts
""";

    succeeds(job.formatted("v100"));
    assertThat(bed.read("job.log")).contains("--device=all", "--compute");
    succeeds(job.formatted("mi325x"));
    assertThat(bed.read("job.log")).contains("can't open '/nvidia-hook'").endsWith("1\n");
  }

  @Test
  void mpiRanksFindEachOther() {
    bed.write("hello.c", Processes.read(Project.example("mpi/hello.c")));
    bed.run("sh", "-c", "mpicc.openmpi hello.c -o openmpi && mpicc.mpich hello.c -o mpich")
        .succeeded();
    String container = "container: {image: IMAGE, env: {PATH: '/usr/bin:/bin'}, " + NODES_PROGRAMS;

    succeeds(
        """
        resources: {nodes: 2, tasksPerNode: 2}
        %1$s}
        steps:
          - {command: [./openmpi], mpi: openmpi, pmi: pmix, stdout: pmix}
          - {command: [./mpich], mpi: mpich, pmi: pmi2, stdout: pmi2}
          - {command: [./openmpi], mpi: openmpi, resources: {nodes: 1, tasks: 4}, stdout: inside, %1$s, scope: step}}
          - {command: [./mpich], mpi: mpich, resources: {nodes: 1, tasks: 4}, stdout: hydra, %1$s, scope: step}}
          - {command: [./openmpi], debugger: gdb, stdout: debugged, launcher: none}
        """
            .formatted(container));

    for (String log : List.of("pmix", "pmi2", "inside", "hydra")) {
      assertThat(bed.read(log).lines().map(line -> line.replaceAll(" on .*", "")))
          .as(log)
          .containsExactlyInAnyOrder("rank 0 of 4", "rank 1 of 4", "rank 2 of 4", "rank 3 of 4");
    }
    assertThat(bed.read("debugged")).contains("rank 0 of 1", "exited normally");
  }

  @Test
  void aWholeJobSharesOneContainerAndKeepsItsStatus() {
    String end =
        run(
            """
            resources: {nodes: 2}
            slurm: {exportOnly: []}
            setup: [{shell: echo set-up >/state}]
            container: {image: IMAGE, scope: job}
            steps: [{command: [cat, /state]}, {shell: exit 3}]
            """);

    assertThat(end).isEqualTo("FAILED 3:0");
    assertThat(bed.read("job.log")).startsWith("set-up\n").containsOnlyOnce("set-up");
  }

  @Test
  void theWarningSignalAndACancelReachTheProgram() {
    bed.write(
        "wait",
"""
#!/bin/sh
trap 'touch warned' USR1; trap 'sleep 1; touch ended; exit' TERM; touch ready
while :; do sleep 0.2; done
""");
    String id =
        submit(
"""
resources: {time: 10m}
slurm: {signal: {name: USR1, before: 1m}}
container: IMAGE
command: [./wait]
""");

    await("ready");
    bed.run("scancel", "--batch", "--signal=USR1", id).succeeded();
    await("warned");
    bed.run("scancel", id).succeeded();

    assertThat(bed.awaitSlurm(id)).startsWith("CANCELLED");
    await("ended");
  }

  @Test
  void anInteractiveJobOpensAShellInTheContainer() {
    String line = Slurm.create().salloc(job("container: IMAGE")).text();

    String screen = bed.runInTerminal(line, "echo \"from-$E\"; tty; exit\n").succeeded();

    assertThat(screen).contains("from-image", "/dev/pts/");
  }

  private void await(String file) {
    TestBed.await(file, () -> Files.exists(bed.directory().resolve(file)));
  }

  private void succeeds(String yaml) {
    String end = run(yaml);
    assertThat(end).as(bed.read("job.log")).isEqualTo("COMPLETED 0:0");
  }

  private String run(String yaml) {
    return bed.awaitSlurm(submit(yaml));
  }

  private String submit(String yaml) {
    String script = Slurm.create().batch(job(yaml)).main().text();
    bed.write("job.sbatch", script);
    Processes.assertPassesShellCheck(script);
    return bed.sbatch(script, "--output=job.log");
  }

  private JobSpec job(String yaml) {
    String text =
        yaml.replace("container: IMAGE", "container: {image: IMAGE}")
            .replace("{image: IMAGE", "{engine: pyxis, image: " + image)
            .replace("image: IMAGE", "engine: pyxis\n  image: " + image);
    return SpecFiles.create().parseJob("job.yaml", text);
  }
}
