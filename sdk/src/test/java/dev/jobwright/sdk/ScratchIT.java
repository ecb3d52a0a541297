package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.testsupport.CondorPool;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Scratch folders, and steps that always run or run on the host, on Slurm and on HTCondor. */
class ScratchIT {
  /** Its inner step sees no bash, and the job goes in and out of the container twice. */
  private static final String IN_AND_OUT =
      """
      scratch: true
      container: {image: %s, scope: job}
      env: {WORD: declared, HERE: "${job.scratch}"}
      files: {in: [input], out: [trace]}
      steps:
        - shell: echo "1 $(command -v bash || cat "$HERE/input")" >>trace
        - {shell: 'test -x /usr/bin/srun; echo "2 host $WORD" >>trace; mkfifo meet', onHost: true}
        - {shell: "cat meet >>trace; exit 3", onHost: true, parallel: true}
        - {shell: echo 3 beside >meet, parallel: true}
        - shell: echo skipped >>trace
        - {shell: 'echo "4 $(command -v bash || echo inside)" >>trace', always: true}
        - {shell: echo skipped >>trace, onHost: true}
        - {shell: "echo 5 host >>trace; exit 4", onHost: true, always: true}
      """;

  private static final String IN_AND_OUT_TRACE =
      "1 given\n2 host declared\n3 beside\n4 inside\n5 host\n";

  @Test
  void theHybridExampleBringsItsOutputsBackAfterAFailure() throws IOException {
    TestBed slurm = hybrid("4 50 0.25");
    TestBed failing = hybrid("4 50 0.9");
    TestBed condor = hybrid("4 50 0.25");
    TestBed failingCondor = hybrid("4 50 0.9");
    String job = Files.readString(Project.example("hybrid").resolve("heat.yaml"));
    String good = sbatch(slurm, job);
    String bad = sbatch(failing, job);
    String goodCluster = submit(condor, job);
    String badCluster = submit(failingCondor, job);

    assertThat(slurm.awaitSlurm(good)).isEqualTo("COMPLETED 0:0");
    assertThat(failing.awaitSlurm(bad)).isEqualTo("FAILED 3:0");
    assertThat(new CondorPool(condor).ended(goodCluster, "ExitCode")).containsExactly("0");
    assertThat(new CondorPool(condor).ended(badCluster, "ExitCode")).containsExactly("3");
    for (TestBed bed : List.of(slurm, failing, condor, failingCondor)) {
      boolean stable = bed.read("rod.txt").contains("0.25");
      for (int rank = 0; rank < 2; rank++) {
        assertThat(bed.read("results/rank-" + rank + ".txt"))
            .startsWith("rank " + rank + " of 2, 2 threads")
            .contains(stable ? "\nstable after 50 steps" : "\nunstable after")
            .doesNotContain(bed.directory().toString());
      }
      assertThat(bed.read("sizes.txt")).contains("results");
    }
    for (TestBed bed : List.of(slurm, failing)) {
      assertThat(ranks(bed, "on (\\S+) in.*")).containsExactly("amd1", "nv1");
      assertGoneOnBothNodes(bed, ranks(bed, "on \\S+ in (.*)").get(0));
    }
    for (TestBed bed : List.of(condor, failingCondor)) {
      String folder = ranks(bed, "on \\S+ in (.*)").get(0);
      TestBed.await(folder + " to go", () -> bed.runAsRoot("test", "-e", folder).status() != 0);
    }
  }

  @Test
  void aCancelledJobBringsBackWhatEachNodeSavedLast() throws IOException {
    TestBed slurm = TestBed.open();
    TestBed condor = TestBed.open();
    String job =
        """
        resources: {nodes: 1-2, tasks: 2}
        scratch: %s
        files: {in: [state], out: [state, never-written]}
        steps:
          - {command: [./work, %s], launcher: %s}
          - shell: touch state/skipped
          - {shell: pwd >state/folder, always: true}
        """;
    for (TestBed bed : List.of(slurm, condor)) {
      bed.run("sh", "-c", "mkdir state; echo old | tee state/0 state/1").succeeded();
      bed.write(
          "work",
          """
          #!/bin/bash
          trap 'sleep 1; echo saved >"state/${SLURM_PROCID:-0}"; exit 0' TERM
          touch "$1/started-${SLURM_PROCID:-0}"
          sleep 300 & wait
          """);
    }
    String id = sbatch(slurm, job.formatted("{under: /local}", slurm.directory(), "srun"));
    String cluster = submit(condor, job.formatted("true", condor.directory(), "none"));
    awaitFile(slurm, "started-0");
    awaitFile(slurm, "started-1");
    slurm.run("scancel", id).succeeded();
    awaitFile(condor, "started-0");
    condor.run("condor_rm", cluster).succeeded();

    assertThat(slurm.awaitSlurm(id)).startsWith("CANCELLED");
    assertThat(slurm.run("ls", "-A", "state").out()).isEqualTo("0\n1\nfolder\n");
    assertThat(slurm.read("state/0") + slurm.read("state/1")).isEqualTo("saved\nsaved\n");
    assertThat(slurm.read("state/folder")).startsWith("/local/");
    assertGoneOnBothNodes(slurm, slurm.read("state/folder").strip());
    new CondorPool(condor).await(cluster);
    assertThat(condor.run("ls", "-A", "state").out()).isEqualTo("0\n1\nfolder\n");
    assertThat(condor.read("state/0")).isEqualTo("saved\n");
  }

  @Test
  void theLogNamesAFileThatSeveralNodesHaveWritten() throws IOException {
    TestBed bed = TestBed.open();
    String job =
        """
        scratch: true
        stdout: log
        resources: {nodes: 2, tasksPerNode: 1}
        files: {out: [out]}
        steps: [{shell: "mkdir out; hostname -s | tee 'out/for all' >out/$SLURM_PROCID", launcher: srun}]
        """;

    assertThat(bed.awaitSlurm(sbatch(bed, job))).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("out/for all")).isEqualTo(bed.read("out/0"));
    assertThat(bed.read("log"))
        .isEqualTo("Several nodes have written out/for all, and only one's is kept.\n");
  }

  @Test
  void aNodeThatCannotCopyBackKeepsItsFolderAndFailsTheJob() throws IOException {
    TestBed bed = TestBed.open();
    bed.write("blocked", "");
    String id =
        sbatch(
            bed,
            """
            scratch: true
            stdout: log
            resources: {nodes: 1, time: 2m}
            slurm: {components: [{resources: {nodes: 1, time: 2m}}]}
            files: {out: [{path: from-1, to: blocked/file}, from-0]}
            steps: [{shell: pwd >from-$SLURM_PROCID, launcher: srun}]
            """);

    assertThat(bed.awaitSlurm(id + "+0")).isEqualTo("FAILED 74:0");
    String folder = bed.read("from-0").strip();
    assertThat(bed.read("log")).contains(folder + " stays on ");
    assertThat(onBothNodes(bed, "ls " + folder + " 2>/dev/null; rm -rf " + folder))
        .isEqualTo("from-1\n");
  }

  @Test
  void aFailedJobOnHtcondorKeepsItsStatusAndItsOutputsFindTheirPlaces() throws IOException {
    String job =
        """
        %s
        files: {in: [data/in], out: [absent, out/kept, {path: out/moved, to: "else/where"}]}
        steps:
          - {shell: "mkdir out; cp data/in out/kept; cp data/in out/moved; touch litter"}
          - {shell: "pwd; exit 3", stdout: logs/step.out}
        """;
    List<String> ways =
        List.of(
            "scratch: true",
            "scratch: {under: /local}",
            "scratch: true\ncontainer: {image: /opt/images/busybox, scope: job}");
    List<TestBed> beds = ways.stream().map(way -> TestBed.open()).toList();
    String[] clusters = new String[ways.size()];
    for (int i = 0; i < ways.size(); i++) {
      beds.get(i).run("sh", "-c", "mkdir data; echo given >data/in").succeeded();
      clusters[i] = submit(beds.get(i), job.formatted(ways.get(i)));
    }

    for (int i = 0; i < ways.size(); i++) {
      TestBed bed = beds.get(i);
      assertThat(new CondorPool(bed).ended(clusters[i], "ExitCode")).containsExactly("3");
      assertThat(bed.read("out/kept") + bed.read("else/where")).isEqualTo("given\ngiven\n");
      assertThat(bed.read("logs/step.out").startsWith("/local/")).isEqualTo(i == 1);
      assertThat(bed.run("ls", "-A").out()).doesNotContain("litter", "absent", ".jobwright");
    }
  }

  @Test
  void stepsLeaveTheJobsContainerAndReturn() throws IOException {
    TestBed podman = TestBed.open();
    TestBed apptainer = TestBed.open();
    podman.write("input", "given\n");
    apptainer.write("input", "given\n");
    String id = sbatch(podman, IN_AND_OUT.formatted("localhost/busybox"));
    String cluster = submit(apptainer, IN_AND_OUT.formatted("/opt/images/busybox"));

    assertThat(podman.awaitSlurm(id)).isEqualTo("FAILED 3:0");
    assertThat(podman.read("trace")).isEqualTo(IN_AND_OUT_TRACE);
    assertThat(new CondorPool(apptainer).ended(cluster, "ExitCode")).containsExactly("3");
    assertThat(apptainer.read("trace")).isEqualTo(IN_AND_OUT_TRACE);
  }

  @Test
  void eachRanksContainerSeesItsNodesFolderAndGetsTheWarningSignal() throws IOException {
    TestBed bed = TestBed.open();
    bed.run("sh", "-c", "mkdir shared; echo mounted >shared/file; ln -s /opt/images/busybox image")
        .succeeded();
    String id =
        sbatch(
            bed,
            """
            scratch: {under: /local}
            resources: {nodes: 2, time: 10m}
            slurm: {signal: {name: USR2, before: 1m}}
            container: {image: ./image, workdir: /bin, mounts: ["./shared:/data"]}
            files: {out: [out]}
            steps:
              - launcher: srun
                shell: |
                  cd "$JOBWRIGHT_SCRATCH"; mkdir out
                  trap 'cp /data/file out/$SLURM_PROCID; exit 7' USR2
                  touch /data/started-$SLURM_PROCID
                  while :; do sleep 1 || true; done
              - {shell: "command -v srun >out/host", onHost: true, always: true}
            """);
    awaitFile(bed, "shared/started-0");
    awaitFile(bed, "shared/started-1");
    bed.run("scancel", "--batch", "--signal=USR2", id).succeeded();

    assertThat(bed.awaitSlurm(id)).isEqualTo("FAILED 7:0");
    assertThat(bed.read("out/0") + bed.read("out/1") + bed.read("out/host"))
        .isEqualTo("mounted\nmounted\n/usr/bin/srun\n");
  }

  private static TestBed hybrid(String rod) throws IOException {
    TestBed bed = TestBed.open();
    Files.copy(Project.example("hybrid").resolve("heat.c"), bed.directory().resolve("heat.c"));
    bed.write("rod.txt", rod);
    bed.run("mpicc.openmpi", "-fopenmp", "heat.c", "-o", "heat").succeeded();
    return bed;
  }

  /** What the pattern's group finds in the first line of each rank. */
  private static List<String> ranks(TestBed bed, String pattern) {
    return IntStream.range(0, 2)
        .mapToObj(rank -> bed.read("results/rank-" + rank + ".txt").lines().findFirst())
        .map(line -> line.orElseThrow().replaceFirst(".*, " + pattern, "$1"))
        .toList();
  }

  private static void assertGoneOnBothNodes(TestBed bed, String folder) {
    assertThat(folder).contains("/jobwright-");
    assertThat(onBothNodes(bed, "test -e " + folder + " || echo gone")).isEqualTo("gone\ngone\n");
  }

  private static String onBothNodes(TestBed bed, String code) {
    return bed.run("srun", "--nodes=2", "sh", "-c", code).succeeded();
  }

  private static void awaitFile(TestBed bed, String name) {
    TestBed.await(name, () -> Files.exists(bed.directory().resolve(name)));
  }

  private static String sbatch(TestBed bed, String yaml) throws IOException {
    return bed.sbatch(render(bed, yaml, Target.SLURM).main().text());
  }

  private static String submit(TestBed bed, String yaml) throws IOException {
    Artifacts files = render(bed, yaml, Target.CONDOR);
    files.directories().forEach(folder -> bed.run("mkdir", "-p", folder).succeeded());
    files.writeTo(bed.directory());
    return new CondorPool(bed).submit(files.main().name());
  }

  private static Artifacts render(TestBed bed, String yaml, Target target) throws IOException {
    Path file = Files.writeString(bed.directory().resolve("job.yaml"), yaml);
    return Renderer.create().render(file, target);
  }
}
