package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cancel reaches a program's TERM handler, and the job lasts until that has ended. */
class CancelIT {
  private static final String APP =
      """
      #!/bin/sh
      trap 'echo term >>"$1.marks"; sleep 3; echo cleaned >>"$1.marks"; exit 0' TERM
      echo started >>"$1.marks"
      for i in $(seq 240); do sleep 1; done
      """;

  /** By the name that the program gets. A second step must not run, though the handler exits 0. */
  private static final Map<String, String> JOBS =
      Map.of(
          "plain", "command: ./app plain",
          "setup", "setup: [shell: 'true'], command: ./app setup",
          "steps", "steps: [{command: ./app steps, env: {A: b}}, command: ./app steps]",
          "shell", "steps: [{shell: './app shell; true'}, command: ./app shell]",
          "parallel",
              "steps: [{command: sleep 200, parallel: true}, {shell: './app parallel; true',"
                  + " parallel: true}]",
          "retries", "retries: 1, shell: './app retries; true'",
          "apptainer",
              "container: {image: /opt/images/busybox, scope: job}, steps: [{shell: './app"
                  + " apptainer; true'}, command: 'true']",
          "step", "container: {image: localhost/busybox, engine: podman}, command: ./app step",
          "podman",
              "container: {image: localhost/busybox, scope: job}, steps: [command: ./app podman,"
                  + " command: 'true']");

  /** Without its proxy, Podman ends at the signal. It also does after the proxy has failed. */
  private static final String NO_PROXY =
      "container: {image: localhost/busybox, options: [--sig-proxy=false]}, ";

  private static final Map<String, String> ONLY_ON_SLURM =
      Map.of(
          "launched", "container: localhost/busybox, launcher: srun, command: ./app launched",
          "orphan", NO_PROXY + "command: ./app orphan",
          "orphan-shell", NO_PROXY + "shell: exec ./app orphan-shell",
          "orphan-task", NO_PROXY + "launcher: srun, command: ./app orphan-task");

  /** Both Podman and the container's watcher may pass the signal on. */
  private static final Set<String> IN_PODMAN = Set.of("step", "podman", "launched");

  private final TestBed bed = TestBed.open();

  @ParameterizedTest
  @ValueSource(strings = {"slurm", "condor", "local"})
  void theHandlerRunsToItsEnd(String name) throws Exception {
    bed.write("app", APP);
    Scheduler scheduler = scheduler(name);
    Map<String, String> shapes = new LinkedHashMap<>(JOBS);
    if (name.equals("slurm")) {
      shapes.putAll(ONLY_ON_SLURM);
    }
    Map<String, SubmittedJob> jobs = new LinkedHashMap<>();
    Map<String, String> marks = new LinkedHashMap<>();
    try {
      shapes.forEach(
          (shape, keys) ->
              jobs.put(
                  shape,
                  scheduler.submit(
                      SpecFiles.create()
                          .parseJob(
                              shape + ".yaml", "{resources: {memory: 200M}, " + keys + "}"))));
      for (Map.Entry<String, SubmittedJob> job : jobs.entrySet()) {
        TestBed.await(
            job.getKey() + " to start",
            () -> Files.exists(bed.directory().resolve(job.getKey() + ".marks")));
      }
    } finally {
      scheduler.cancel(jobs.values().stream().map(SubmittedJob::id).toList());
    }
    Map<String, CompletableFuture<String>> ends = new LinkedHashMap<>();
    jobs.forEach(
        (shape, job) -> ends.put(shape, job.future().thenApply(end -> bed.read(shape + ".marks"))));
    for (Map.Entry<String, CompletableFuture<String>> end : ends.entrySet()) {
      marks.put(end.getKey(), end.getValue().get(4, TimeUnit.MINUTES));
    }

    assertThat(marks)
        .allSatisfy(
            (shape, seen) ->
                assertThat(seen)
                    .as(shape)
                    .matches(
                        "started\n(term\n){1,%d}cleaned\n"
                            .formatted(IN_PODMAN.contains(shape) ? 2 : 1)));
  }

  private Scheduler scheduler(String name) {
    Transport host =
        Transport.here()
            .through(List.of(Project.root().resolve("testbed/testbed").toString(), "run"))
            .in(bed.directory().toString());
    return switch (name) {
      case "slurm" -> SlurmScheduler.create().via(host);
      case "condor" -> CondorScheduler.create().via(host);
      default -> LocalScheduler.create().via(host);
    };
  }
}
