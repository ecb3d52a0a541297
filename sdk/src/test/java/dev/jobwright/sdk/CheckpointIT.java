package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that save their state and continue, on the real schedulers. */
class CheckpointIT {
  /**
   * {@code work NAME STATUS SAVES} finishes once it has saved so often. Further ranks only wait.
   */
  private static final String WORK =
      """
      #!/bin/sh
      saved=$(cat "$1.state" 2>/dev/null || echo 0)
      if [ "${PMI_RANK:-${OMPI_COMM_WORLD_RANK:-${SLURM_PROCID:-0}}}" != 0 ]; then
        [ "$4" -le "$3" ] || exit 0
        trap 'until [ "$(cat "$1.state")" = "$4" ]; do sleep 1; done; exit 0' USR2
        touch "$1.second-$4"
        while :; do sleep 1; done
      fi
      echo "= $1 has $saved in attempt $4"
      [ "$saved" -lt "$3" ] || { echo done >"$1.result"; exit 0; }
      trap 'echo $((saved + 1)) >"$1.state"; exit "$2"' USR2
      case $1 in *run) until [ -e "$1.second-$4" ]; do sleep 1; done ;; esac
      touch "${READY:-.}/$1.ready"
      while :; do sleep 1; done
      """;

  /**
   * Asks Slurm for the signal that its time limit would bring, and spares the wait after a requeue.
   */
  private static final String HURRY =
      """
      #!/bin/bash
      squeue -h -r -o '%i %j %K %T %r %Z' | while read -r id name index state reason folder; do
        [[ $folder == "$PWD" ]] || continue
        [[ $index == N/A ]] || name+=$index
        if [[ $state == RUNNING && -e $name.ready ]]; then
          rm "$name.ready"; scancel --batch --signal=USR2 "$id"
        elif [[ $state == PENDING && $reason != Dependency && -e $name.state ]]; then
          mark=$name.hurried-$(cat "$name.state")
          [[ -e $mark ]] || { scontrol update "JobId=$id" StartTime=now+3seconds && touch "$mark"; }
        fi
      done
      """;

  private static final String FAR_NODE =
      "condor: {transfer: always, attributes: {WantOwnFileSystem: true},"
          + " requirements: 'TARGET.FileSystemDomain == \"amd.test\"'}";

  private final TestBed bed = TestBed.open();
  private final List<JobId> submitted = new ArrayList<>();
  private Scheduler scheduler = LocalScheduler.create();
  private boolean onSlurm;

  @AfterEach
  void cancelWhatIsLeft() {
    scheduler.cancel(submitted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "condor", "local"})
  void aJobContinuesUntilItHasFinished(String name) throws Exception {
    use(name);
    bed.write("plain.log", "= an earlier job\n").toFile().setWritable(true, false);
    String after = ", command: [echo, '= after ${job.attempt}']]";
    Map<String, String> jobs = new LinkedHashMap<>();
    jobs.put("plain", keys(85) + "stdout: plain.log, steps: [" + work("plain", 85, 2) + after);
    jobs.put("any", keys("") + "steps: [" + work("any", 0, 1) + after);
    jobs.put("spent", keys(", maxRestarts: 1") + "steps: [" + work("spent", 0, 5) + after);
    jobs.put("other", keys(85) + "steps: [" + work("other", 3, 1) + after);
    jobs.put("task", keys(85) + "array: 1-2, " + work("task${array.index}", 85, "${array.index}"));
    jobs.put("retry", "retries: 2, command: [sh, -c, 'echo = $0; [ $0 = 3 ]', '${job.attempt}']");
    Map<String, SubmittedJob> all = new LinkedHashMap<>();
    jobs.forEach((job, keys) -> all.put(job, submit(job, keys)));
    SubmittedWorkflow flow =
        scheduler.submit(
            SpecFiles.create()
                .parseWorkflow(
                    "flow.yaml",
                    "{kind: workflow, jobs: [{name: first, %s%s},"
                            .formatted(keys(85), work("first", 85, 1))
                        + " {name: second, after: first, command: [cat, first.result]}]}"));
    submitted.addAll(flow.ids().values());
    Map<String, CompletableFuture<JobStatus>> ends = new LinkedHashMap<>();
    all.forEach((job, handle) -> ends.put(job, handle.future()));
    CompletableFuture<WorkflowStatus> flowEnd = flow.future();
    drive(CompletableFuture.allOf(ends.values().toArray(CompletableFuture[]::new)));
    drive(flowEnd);

    Map<String, String> seen = new LinkedHashMap<>();
    all.forEach(
        (job, handle) ->
            seen.put(
                job,
                ends.get(job).join().state().name() + (job.equals("task") ? "" : marks(handle))));
    assertThat(seen)
        .containsEntry(
            "plain",
            "SUCCEEDED, plain has 0 in attempt 1, plain has 1 in attempt 2,"
                + " plain has 2 in attempt 3, after 3")
        .containsEntry("any", "SUCCEEDED, any has 0 in attempt 1, any has 1 in attempt 2, after 2")
        .containsEntry("spent", "FAILED, spent has 0 in attempt 1, spent has 1 in attempt 2")
        .containsEntry("other", "FAILED, other has 0 in attempt 1")
        .containsEntry("task", "SUCCEEDED")
        .containsEntry("retry", "SUCCEEDED, 1, 2, 3");
    assertThat(all.get("spent").stdout()).contains("checkpoint.maxRestarts is 1");
    assertThat(ends.get("other").join().exitCode()).hasValue(3);
    assertThat(bed.read("task1.state") + bed.read("task2.state")).isEqualTo("1\n2\n");
    assertThat(flow.job("second").stdout()).isEqualTo("done\n");
    assertThat(bed.directory()).isDirectoryNotContaining("glob:**/.jobwright-{attempts,retries}*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "condor", "local"})
  @EnabledIfSystemProperty(
      named = "jobwright.slow",
      matches = "true",
      disabledReason = "takes two minutes: set -Djobwright.slow=true")
  void theSignalPassesContainersAndLaunchers(String name) throws Exception {
    use(name);
    Map<String, String> shapes = new LinkedHashMap<>();
    shapes.put("podman", "container: {image: localhost/busybox, engine: podman}");
    shapes.put("whole", "container: {image: localhost/busybox, engine: podman, scope: job}");
    shapes.put("apptainer", "container: {image: /opt/images/busybox}");
    shapes.put("apptainers", "container: {image: /opt/images/busybox, scope: job}");
    shapes.put("openrun", "mpi: openmpi, launcher: mpirun");
    shapes.put("hydrarun", "mpi: mpich, launcher: mpirun");
    if (onSlurm) {
      shapes.put("srun", "launcher: srun");
    }
    Map<String, SubmittedJob> all = new LinkedHashMap<>();
    shapes.forEach(
        (job, keys) -> {
          String tasks = job.endsWith("run") ? "tasks: 2, " : "";
          String timed =
              keys(85).replace("time: 65s", "time: 75s").replace("time:", tasks + "time:");
          all.put(job, submit(job, timed + keys + ", " + work(job, 85, 1)));
        });
    all.values().forEach(job -> drive(job.future()));

    assertThat(all)
        .allSatisfy(
            (job, handle) ->
                assertThat(handle.status().state().name() + marks(handle))
                    .as(handle.stdout())
                    .isEqualTo(
                        "SUCCEEDED, J has 0 in attempt 1, J has 1 in attempt 2".replace("J", job)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "condor", "local"})
  void aCancelNeverContinues(String name) throws Exception {
    use(name);
    bed.write(
        "quit",
        "#!/bin/sh\ntrap 'exit 85' TERM USR2\necho = runs\ntouch $1\nwhile :; do sleep 1; done");
    Map<String, SubmittedJob> all = new LinkedHashMap<>();
    for (String signal : List.of("USR2", "TERM")) {
      String checkpoint = "checkpoint: {signal: " + signal + ", before: 1m, continueOn: 85}";
      all.put(
          signal,
          submit(
              signal,
              "resources: {time: 1h, memory: 100M}, retries: 1, %s, command: [./quit, %s]"
                  .formatted(checkpoint, signal)));
    }
    all.keySet().forEach(this::awaitFile);
    scheduler.cancel(submitted);

    for (SubmittedJob job : all.values()) {
      assertThat(job.await(Duration.ofMinutes(4)).state()).isEqualTo(JobState.CANCELLED);
      assertThat(marks(job)).isEqualTo(", runs");
    }
  }

  @Test
  void onHtcondorTheStateFollowsAnEvictedJob() throws Exception {
    use("condor");
    String keys =
        "resources: {time: 1h, memory: 100M}, checkpoint: {signal: USR2, before: 1m, continueOn:"
            + " 85},"
            + " env: {READY: '%s'}, %s, ".formatted(bed.directory(), FAR_NODE);
    String named = "files: {in: [work], out: [named.state, named.result]}, ";
    Map<String, SubmittedJob> all =
        Map.of(
            "named", submit("named", keys + named + work("named", 85, 2)),
            "free", submit("free", keys + "files: {in: [work]}, " + work("free", 85, 2)));
    for (int round = 0; round < 2; round++) {
      for (Map.Entry<String, SubmittedJob> job : all.entrySet()) {
        awaitFile(job.getKey() + ".ready");
        Files.delete(bed.directory().resolve(job.getKey() + ".ready"));
        bed.run("condor_vacate_job", job.getValue().id().toString().replace("condor:", ""))
            .succeeded();
      }
    }

    for (Map.Entry<String, SubmittedJob> job : all.entrySet()) {
      JobStatus end = job.getValue().await(Duration.ofMinutes(4));
      assertThat(end.state().name() + marks(job.getValue()))
          .isEqualTo(
              "SUCCEEDED, J has 0 in attempt 1, J has 1 in attempt 2, J has 2 in attempt 3"
                  .replace("J", job.getKey()));
      assertThat(bed.read(job.getKey() + ".result")).isEqualTo("done\n");
    }
  }

  @Test
  void onHtcondorEachAttemptHasTheTimeLimit() throws Exception {
    use("condor");
    SubmittedJob moved =
        submit(
            "moved",
            keys(85)
                + FAR_NODE
                + ", files: {in: [work], out: [moved.result]}, "
                + work("moved", 85, 1));
    SubmittedJob deaf =
        submit(
            "deaf",
            "resources: {time: 3s, memory: 100M}, checkpoint: {signal: URG, before: 1s, continueOn:"
                + " 85}, command: sleep 200");

    assertThat(moved.await(Duration.ofMinutes(4)).state().name() + marks(moved))
        .isEqualTo("SUCCEEDED, moved has 0 in attempt 1, moved has 1 in attempt 2");
    assertThat(bed.read("moved.result")).isEqualTo("done\n");
    assertThat(deaf.await(Duration.ofMinutes(4)).state()).isEqualTo(JobState.TIMED_OUT);
  }

  @Test
  void aTaskThatHasSavedDoesNotHideTheFailureOfAnother() throws Exception {
    use("slurm");
    String step = "launcher: srun, shell: 'exit $((SLURM_PROCID ? 3 : 85))'";

    SubmittedJob job = submit("half", keys(85).replace("{time", "{tasks: 2, time") + step);

    assertThat(job.await(Duration.ofMinutes(1)).exitCode()).hasValue(3);
  }

  /** The test bed's Slurm signals every process of a step, and would kill squashfuse. */
  @Test
  void aSifImageOutlivesTheSignal() throws Exception {
    use("slurm");
    String path = "/usr/local/bin:/usr/bin:/opt/apptainer/bin";
    bed.run("env", "PATH=" + path, "apptainer", "build", "b.sif", "/opt/images/busybox")
        .succeeded();
    bed.write(
        "save",
        """
        #!/bin/sh
        [ ! -e sif.state ] || exit 0
        trap 'sleep 1; cat /.singularity.d/runscript >/dev/null || exit 9; echo 1 >sif.state; exit 85' USR2
        touch sif.ready
        while :; do sleep 1; done
        """);
    String step = "setup: [{shell: PATH=" + path + "}], launcher: srun, container: b.sif, ";

    SubmittedJob job = submit("sif", keys(85) + step + "command: ./save");
    drive(job.future());

    assertThat(job.status().succeeded()).as(job.stdout()).isTrue();
  }

  private void use(String name) {
    bed.write("work", WORK);
    bed.write("hurry", HURRY);
    onSlurm = name.equals("slurm");
    Transport host = Transport.here().through(bed.entrance(false)).in(bed.directory().toString());
    scheduler =
        switch (name) {
          case "slurm" -> SlurmScheduler.create().via(host);
          case "condor" -> CondorScheduler.create().via(host);
          default -> LocalScheduler.create().withParallelism(8).via(host);
        };
  }

  private String keys(int continueOn) {
    return keys(", continueOn: " + continueOn);
  }

  /** Slurm looks at time limits only twice a minute, so there the test asks for the signal. */
  private String keys(String more) {
    return "resources: {time: %s, memory: 100M}, checkpoint: {signal: USR2, before: 1m%s}, "
        .formatted(onSlurm ? "1h" : "65s", more);
  }

  private static String work(String name, int status, Object saves) {
    return "command: [./work, '%s', '%d', '%s', '${job.attempt}']".formatted(name, status, saves);
  }

  private SubmittedJob submit(String name, String keys) {
    SubmittedJob job =
        scheduler.submit(SpecFiles.create().parseJob(name + ".yaml", "{" + keys + "}"));
    submitted.add(job.id());
    return job;
  }

  private void drive(CompletableFuture<?> end) {
    TestBed.await("the jobs to end", () -> end.isDone() || (onSlurm && hurry()));
  }

  private boolean hurry() {
    bed.run("sh", "-c", "./hurry; sleep 1");
    return false;
  }

  private void awaitFile(String name) {
    TestBed.await(name, () -> Files.exists(bed.directory().resolve(name)));
  }

  /** The lines of a job's log that the test's programs wrote. */
  private static String marks(SubmittedJob job) {
    return String.join(
        "",
        job.stdout()
            .lines()
            .filter(line -> line.startsWith("= "))
            .map(line -> "," + line.substring(1))
            .toList());
  }
}
