package dev.jobwright.sdk.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.Site;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Schedulers;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.testsupport.TestBed;
import dev.jobwright.testsupport.Userland;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Steps on both nodes of the bed's Grid Engine or PBS. The jobs run at the same time. */
class ListedNodesIT {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  /** Says where it runs, whether under the scheduler's daemon, and what it was given. */
  private static final String SEE =
      """
      #!/bin/bash
      pid=$$ keeper=other
      while ((pid > 1)); do
        [[ $(</proc/$pid/comm) != @(sge_shepherd|pbs_mom) ]] || keeper=scheduler
        pid=$(awk '/^PPid/ { print $2 }' /proc/$pid/status)
      done
      echo "saw ${*:2} $(uname -n) $keeper ${PWD##*/} $TEXT $TOKEN"
      exec "$1"
      """;

  private static final String SIZES =
      """
      name: sizes
      resources: {nodes: 2, tasksPerNode: 2, cpusPerTask: 2}
      setup: [{shell: 'export TEXT="a \\"b\\" \\$c"'}]
      secrets: {TOKEN: {file: token}}
      steps:
        - {mpi: openmpi, workdir: it's here, stdout: ../openmpi.out, command: [../see, ../openmpi, RANKS]}
        - {mpi: mpich, workdir: it's here, stdout: ../mpich.out, command: [../see, ../mpich, RANKS]}
        - mpi: {implementation: intelmpi, root: /opt/intel-mpi}
          workdir: it's here
          stdout: ../intel.out
          command: [../see, ../intel, RANKS]
        - {mpi: mpich, stdout: names.out, command: [echo, '${node.name}', '${job.firstNode}', '${job.nodes}']}
        - {mpi: mpich, stdout: podman.out, command: [./mpich], container: {engine: podman, scope: rank, image: IMAGE}}
        - {mpi: openmpi, stdout: apptainer.out, command: [./openmpi], container: {engine: apptainer, scope: rank, image: FOLDER}}
        - {mpi: mpich, shell: 'exit $((PMI_RANK == 3 ? 7 : 0))'}
      """
          .replace("RANKS", "'${task.rank}', '${task.localRank}', '${node.rank}'")
          .replace("IMAGE", Userland.IMAGE)
          .replace("FOLDER", Userland.FOLDER);

  /** The last step ends without MPI_Finalize, beside the relay of the checkpoint's signal. */
  private static final String PARTS =
      """
      name: parts
      resources: {nodes: 2, tasks: 3, time: 20m}
      checkpoint: {signal: USR2, before: 1m, continueOn: 85}
      steps:
        - {mpi: openmpi, stdout: uneven.out, command: [./openmpi]}
        - {mpi: mpich, parallel: true, resources: {tasks: 2}, stdout: left.out, command: [./mpich]}
        - {mpi: openmpi, parallel: true, resources: {tasks: 1}, stdout: right.out, command: [./openmpi]}
        - {mpi: mpich, command: [sleep, '1']}
      """;

  /** On Grid Engine, the scratch folder's keeper holds the second node's only slot. */
  private static final String SCRATCH =
      """
      name: scratch
      resources: {nodes: 2, tasksPerNode: 1}
      scratch: true
      files: {in: [torchrun], out: [made, workers.out]}
      steps:
        - {mpi: mpich, shell: 'mkdir made; echo "$PWD" >made/$HOSTNAME'}
        - launcher: torchrun
          env: {PATH: '${job.scratch}:${PATH}'}
          stdout: workers.out
          shell: 'echo $RANK of $WORLD_SIZE with $(ls made); [ $RANK = 1 ] && exit 9; sleep 600'
      """
          // In the bed, PBS's own TMPDIR is on a disk that the nodes share.
          .replace("true", TestBed.qsubScheduler().equals("pbs") ? "{under: /tmp}" : "true");

  private static final String CANCELLED =
      """
      name: cancelled
      resources: {nodes: 2, tasksPerNode: 2}
      steps:
        - {mpi: mpich, parallel: true, resources: {nodes: 2, tasks: 2}, shell: 'echo $$ >pid.m$PMI_RANK; exec sleep 600'}
        - launcher: torchrun
          parallel: true
          resources: {nodes: 2, tasks: 2}
          env: {PATH: '${PWD}:${PATH}'}
          shell: 'echo $$ >pid.t$RANK; exec sleep 600'
      """;

  private static TestBed bed;
  private static SubmittedJob sizes;
  private static SubmittedJob parts;
  private static SubmittedJob scratch;
  private static SubmittedJob cancelled;

  @BeforeAll
  static void submit() throws Exception {
    bed = MpiRuns.bedWithPrograms();
    MpiRuns.buildForIntel(bed);
    Userland.install(bed);
    bed.write("see", SEE);
    bed.write("token", "hush");
    try (InputStream in =
        ListedNodesIT.class.getResourceAsStream("/dev/jobwright/sdk/training/torchrun")) {
      byte[] code = Objects.requireNonNull(in).readAllBytes();
      bed.write("torchrun", new String(code, StandardCharsets.UTF_8));
    }
    bed.run("mkdir", "it's here").succeeded();
    sizes = submit(SIZES);
    parts = submit(PARTS);
    scratch = submit(SCRATCH);
    cancelled = submit(CANCELLED);
  }

  private static SubmittedJob submit(String yaml) {
    Site site = Site.builder("bed").scheduler(TestBed.qsubScheduler()).build();
    return Schedulers.at(site, BedHosts.loginNode(bed).in(bed.directory().toString()))
        .submit(SpecFiles.create().parseJob("job.yaml", yaml));
  }

  @Test
  void eachMpiRunsAtFullSizeUnderTheScheduler() throws Exception {
    JobStatus end = sizes.await(PATIENCE);
    assertThat(end.exitCode()).as(sizes.stdout()).hasValue(7);

    String first = lines("names.out", "").get(0).split(" ", -1)[1];
    String second = first.equals("amd1") ? "nv1" : "amd1";
    assertThat(lines("names.out", ""))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(first, first, second, second)
                .map(node -> node + " " + first + " 2")
                .toList());
    String rest = " scheduler it's here a \"b\" $c hush";
    for (String mpi : List.of("openmpi", "mpich", "intel")) {
      assertThat(lines(mpi + ".out", "saw "))
          .as(mpi)
          .containsExactly(
              "saw 0 0 0 " + first + rest,
              "saw 1 1 0 " + first + rest,
              "saw 2 0 1 " + second + rest,
              "saw 3 1 1 " + second + rest);
    }
    for (String step : List.of("openmpi", "mpich", "intel", "podman", "apptainer")) {
      assertThat(hosts(step, 4)).as(step).containsExactly(first, first, second, second);
    }
  }

  @Test
  void stepsSideBySideShareOutAnUnevenJob() throws Exception {
    assertThat(parts.await(PATIENCE).state()).as(parts.stdout()).isEqualTo(JobState.SUCCEEDED);

    List<String> all = hosts("uneven", 3);
    assertThat(all).contains("amd1", "nv1");
    assertThat(Stream.concat(hosts("left", 2).stream(), hosts("right", 1).stream()))
        .containsExactlyElementsOf(all);
  }

  @Test
  void mpiAndTorchrunRunInEachNodesScratch() throws Exception {
    assertThat(scratch.await(PATIENCE).exitCode()).as(scratch.stdout()).hasValue(9);

    assertThat(bed.read("made/amd1")).contains("/jobwright-").isEqualTo(bed.read("made/nv1"));
    assertThat(lines("workers.out", ""))
        .isIn(
            List.of("0 of 2 with amd1", "1 of 2 with nv1"),
            List.of("0 of 2 with nv1", "1 of 2 with amd1"));
  }

  @Test
  void aCancelLeavesNoProcessAndNoFile() throws Exception {
    List<String> files = List.of("pid.m0", "pid.m1", "pid.t0", "pid.t1");
    TestBed.await(
        "all tasks", () -> files.stream().map(bed.directory()::resolve).allMatch(Files::exists));
    assertThat(alive()).hasSize(4);

    cancelled.cancel();

    for (SubmittedJob job : List.of(cancelled, sizes, parts, scratch)) {
      job.await(PATIENCE);
    }
    TestBed.await("the tasks' end", () -> alive().isEmpty());
    TestBed.await(
        "the relays' end", () -> !bed.run("ls", "-A").succeeded().contains(".jobwright-task"));
  }

  /** The bed's nodes share their process numbers. */
  private static List<String> alive() {
    String code = "for pid in $(cat pid.*); do [ ! -e /proc/$pid ] || echo $pid; done";
    return bed.run("sh", "-c", code).succeeded().lines().toList();
  }

  /** Each rank's node, in a world of this size. */
  private static List<String> hosts(String step, int size) {
    MpiRuns.assertWorld(step, bed.read(step + ".out"), size, ".*");
    return lines(step + ".out", "rank ").stream().map(line -> line.split("[ :]", -1)[5]).toList();
  }

  private static List<String> lines(String file, String start) {
    return bed.read(file).lines().filter(line -> line.startsWith(start)).sorted().toList();
  }
}
