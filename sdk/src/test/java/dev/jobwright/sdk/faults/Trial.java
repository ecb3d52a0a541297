package dev.jobwright.sdk.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.runs.Runs;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Submits the pipeline and waits for it while one call goes wrong, and compares all that the client
 * says with what the scheduler has.
 *
 * @param position which call of the command goes wrong, from 1
 * @param seed where a reply is garbled
 */
record Trial(Setting setting, String command, int position, Fault fault, int seed) {
  /** The file "faulty" carries these out. */
  enum Fault {
    DROP_COMMAND,
    DROP_REPLY,
    KILL_BEFORE,
    KILL_AFTER,
    DELAY_COMMAND,
    DELAY_REPLY,
    GARBLE_CUT,
    GARBLE_NOISE,
    KILL_CLIENT_BEFORE,
    KILL_CLIENT_AFTER
  }

  private static final int MOST_SUBMISSIONS = 4;

  /** Returns whether the run lasted long enough for the fault to strike. */
  boolean run() throws Exception {
    TestBed bed = TestBed.open();
    long start = Instant.now().getEpochSecond();
    install(bed);
    if (fault == Fault.KILL_CLIENT_BEFORE || fault == Fault.KILL_CLIENT_AFTER) {
      runClientUntilKilled(bed);
      checkRecord(bed, start);
    }
    SubmittedWorkflow submitted = submit(bed, start);
    Map<String, JobStatus> ends = submitted.await(Pipeline.PATIENCE).jobs();

    Map<String, JobState> states = new HashMap<>();
    ends.forEach((name, end) -> states.put(name, end.state()));
    assertThat(states).as("%s in %s", ends, bed.directory()).isEqualTo(Pipeline.ends());
    assertThat(bed.read("ran").lines())
        .containsExactlyInAnyOrderElementsOf(
            states.keySet().stream().filter(name -> states.get(name) != JobState.SKIPPED).toList());
    assertThat(numbers(submitted.ids().values())).isEqualTo(reallyQueued(bed, start));
    return Files.exists(bed.directory().resolve("bin/struck"));
  }

  /** Does as a caller should: submits again under the same key. */
  private SubmittedWorkflow submit(TestBed bed, long start) {
    for (int submissions = 1; ; submissions++) {
      try {
        return setting
            .client(bed.directory())
            .submitOnce(Pipeline.KEY, Pipeline.in(bed.directory()));
      } catch (SubmissionException e) {
        if (submissions == MOST_SUBMISSIONS) {
          throw e;
        }
        if (e.isUncertain()) {
          assertThat(reallyQueued(bed, start))
              .as(e.getMessage())
              .containsAll(numbers(e.queued().values()));
        } else {
          assertThat(numbers(e.queued().values()))
              .as(e.getMessage())
              .isEqualTo(reallyQueued(bed, start));
        }
      }
    }
  }

  /** The record and one query tell exactly what a killed client has queued. */
  private void checkRecord(TestBed bed, long start) {
    ClusterClient client = setting.client(bed.directory());
    TestBed.await(
        "the killed client's last command",
        () ->
            bed.run(
                        "pgrep",
                        "-f",
                        "^/bin/bash "
                            + bed.directory()
                            + "/bin/|^/usr/bin/ssh .*"
                            + bed.directory())
                    .out()
                    .isEmpty()
                && records(client).stream().noneMatch(RunRecord::isBusy));
    Set<String> before = reallyQueued(bed, start);
    List<Runs.Summary> runs = records(client).stream().map(client.runs()::summarize).toList();
    Set<String> listed =
        numbers(runs.stream().flatMap(run -> run.ids().values().stream()).toList());

    assertThat(listed).containsAll(before).isSubsetOf(reallyQueued(bed, start));
  }

  private static List<RunRecord> records(ClusterClient client) {
    return client
        .runs()
        .list(
            reason -> {
              throw new AssertionError(reason);
            });
  }

  private void runClientUntilKilled(TestBed bed) throws IOException, InterruptedException {
    Process client =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djobwright.root=" + Project.root(),
                "-cp",
                System.getProperty("java.class.path"),
                Pipeline.class.getName(),
                setting.name(),
                bed.directory().toString())
            .redirectErrorStream(true)
            .redirectOutput(bed.directory().resolve("client.log").toFile())
            .start();
    try {
      TestBed.await(
          "the moment to kill",
          () -> Files.exists(bed.directory().resolve("bin/kill-client")) || !client.isAlive());
      assertThat(client.isAlive() || client.exitValue() == 0).as(bed.read("client.log")).isTrue();
    } finally {
      client.destroyForcibly().waitFor();
      bed.write("bin/client-killed", "");
    }
  }

  private void install(TestBed bed) {
    bed.run("mkdir", "-m", "777", "bin").succeeded();
    String faulty = ResourceFiles.of(Trial.class::getResourceAsStream).text("faulty");
    bed.write("bin/" + command, faulty);
    bed.write("bin/fault", position + " " + fault + " " + seed + "\n");
  }

  /** The numbers of all that was submitted from the directory, by the scheduler's own word. */
  private Set<String> reallyQueued(TestBed bed, long start) {
    String ask =
        setting.scheduler.equals("slurm")
            ? "squeue -h -t all -o '%i %Z' | awk -v here=\"$PWD\" '$2 == here { print $1 }' &&"
                + " sacct -nXP -S now-$(($(date +%s) - $1 + 2)) -o JobID,WorkDir | awk -F'|' -v"
                + " here=\"$PWD\" '$2 == here { print $1 }'"
            : "ours=\"JobUniverse == 7 && Iwd == \\\"$PWD\\\"\"; condor_q -constraint \"$ours\" -af"
                + " ClusterId && condor_history -constraint \"$ours\" -since"
                + " \"EnteredCurrentStatus < $1 - 60\" -af ClusterId";
    return bed.run("bash", "-o", "pipefail", "-c", ask, "-", Long.toString(start))
        .succeeded()
        .lines()
        .collect(Collectors.toSet());
  }

  private static Set<String> numbers(Collection<JobId> ids) {
    return ids.stream().map(id -> id.value().replaceAll("\\D.*", "")).collect(Collectors.toSet());
  }
}
