package dev.jobwright.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalSchedulerTest {
  private static final Duration PATIENCE = Duration.ofMinutes(4);

  @TempDir Path directory;
  private LocalScheduler scheduler;

  @BeforeEach
  void create() {
    Processes.assumeInstalled("bash");
    scheduler =
        LocalScheduler.create()
            .via(Host.local().in(directory.toString()))
            .withRecordsIn("a=b records");
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }

  private long pidIn(String file) {
    Path path = directory.resolve(file);
    TestBed.await(file, () -> Files.exists(path) && Processes.read(path).endsWith("\n"));
    return Long.parseLong(Processes.read(path).split("\\s", 2)[0]);
  }

  private static void awaitEnd(long pid) {
    TestBed.await(
        "process " + pid + " to end",
        () -> ProcessHandle.of(pid).flatMap(p -> p.info().command()).isEmpty());
  }

  @Test
  void aThrottleKeepsTasksApart() throws Exception {
    SubmittedJob array =
        scheduler
            .withParallelism(4)
            .submit(
                job("one", "mkdir lock; sleep 0.2; rmdir lock")
                    .array(ArraySpec.parse("0-3%1"))
                    .build());

    assertThat(array.await(PATIENCE).summary()).isEqualTo("succeeded (4 succeeded)");
  }

  @Test
  void tasksRunSideBySideWithTheirOwnRowsIdsAndLogs() throws Exception {
    SubmittedJob rows =
        scheduler
            .withParallelism(2)
            .submit(
                job(
                        "meet",
                        "touch \"$ME\"; until [ -e a ] && [ -e b ]; do sleep 0.1; done; echo"
                            + " \"$IDS\"")
                    .rows(List.of(Map.of("me", "a"), Map.of("me", "b")))
                    .env("ME", Word.row("me"))
                    .env("IDS", Word.parse("${array.id} ${job.id}"))
                    .stdout(Word.parse("logs/${row.me}"))
                    .build());

    assertThat(rows.await(PATIENCE).succeeded()).isTrue();
    assertThat(rows.stdout()).isEqualTo("1 1_0\n1 1_1\n");
    assertThat(directory.resolve("logs/b")).hasContent("1 1_1");
  }

  @Test
  void cancellingOneTaskLeavesTheOthers() throws Exception {
    SubmittedJob array =
        scheduler
            .withParallelism(1)
            .submit(
                job("wait", "until [ -e go ]; do sleep 0.1; done")
                    .array(ArraySpec.range(0, 2))
                    .build());

    SubmittedJob middle = scheduler.job(array.status().tasks().get(1).id());
    middle.cancel();
    middle.await(PATIENCE);
    Files.createFile(directory.resolve("go"));

    assertThat(array.await(PATIENCE).summary()).isEqualTo("cancelled (2 succeeded, 1 cancelled)");
  }

  @Test
  void aCancelledJobMayCleanUpAndOneThatWillNotEndIsKilled() throws Exception {
    SubmittedJob tidy =
        scheduler.submit(
            job(
                    "tidy",
                    "trap 'sleep 0.5; echo cleaned; exit' TERM; echo $$ >tidy; sleep 600 & wait")
                .build());
    SubmittedJob deaf =
        scheduler.submit(job("deaf", "trap '' TERM; sleep 600 & echo $! >deaf; wait").build());
    pidIn("tidy");
    long sleeper = pidIn("deaf");

    scheduler.cancel(List.of(tidy.id(), deaf.id()));

    assertThat(tidy.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
    assertThat(tidy.stdout()).contains("cleaned");
    assertThat(deaf.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
    awaitEnd(sleeper);
  }

  @Test
  void nothingIsLeftRunningAfterAJob() throws Exception {
    scheduler
        .submit(job("litter", "sleep 600 & echo $! >child").timeLimit(Duration.ofHours(1)).build())
        .await(PATIENCE);

    awaitEnd(pidIn("child"));
    awaitEnd(pidIn("a=b records/1/pid"));
  }

  @Test
  void aJobThatKillsItsWholeGroupStillEnds() throws Exception {
    assertThat(scheduler.submit(job("all", "kill -KILL 0").build()).await(PATIENCE).signal())
        .hasValue(9);
  }

  @Test
  void anUnknownJobIsLost() {
    scheduler.submit(job("known", "true").build()).future().join();

    assertThat(
            scheduler
                .status(
                    Stream.of("local:99999", "local:1.5", "local:1_0").map(JobId::parse).toList())
                .values())
        .map(JobStatus::summary)
        .containsExactly(
            "lost (there is no record of this submission)",
            "lost (there is no record of this job)",
            "lost (there is no record of this job)");
  }

  /** A profile runs only over ssh. This ssh runs its command here, with a home of its own. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLoginsOptionsAndFunctionsReachNoneOfOurCode(boolean overSsh) throws Exception {
    Path profile =
        Files.writeString(
            directory.resolve(".bash_profile"),
            """
            set -o noclobber -o nounset -o errexit -o noglob
            export SHELLOPTS
            kill() { :; }; read() { :; }; env() { :; }; ln() { :; }; cp() { :; }; sleep() { :; }
            module() { echo "module $*"; }
            export -f kill read env ln cp sleep module
            """);
    Path bin = Files.createDirectory(directory.resolve("bin"));
    Files.writeString(bin.resolve("ssh"), "#!/bin/bash\nexec bash -c \"${*: -1}\"\n");
    assertThat(bin.resolve("ssh").toFile().setExecutable(true)).isTrue();
    Transport host =
        overSsh
            ? Transport.here()
                .through(
                    List.of(
                        "env", "HOME=" + directory, "PATH=" + bin + ":" + System.getenv("PATH")))
                .overSsh("nowhere", List.of())
            : Transport.here()
                .through(List.of("bash", "-c", ". \"$0\"; exec \"$@\"", profile.toString()));
    LocalScheduler withProfile = scheduler.via(host.in(directory.toString()));

    for (String word : List.of("first", "second")) {
      SubmittedJob job =
          withProfile.submit(job("again", "module " + word).stdout("fixed.out").build());

      assertThat(job.await(PATIENCE).summary()).isEqualTo("succeeded");
      assertThat(job.stdout()).isEqualTo("module " + word + "\n");
    }
    SubmittedJob late =
        withProfile.submit(
            job("late", "command sleep 600").timeLimit(Duration.ofSeconds(1)).build());
    assertThat(late.await(PATIENCE).state()).isEqualTo(JobState.TIMED_OUT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/^record-/d", "/^job /,/^record-/d", "s/^record-/x/"})
  void aGarbledReplyGivesNoState(String edit) {
    JobId id = scheduler.submit(job("done", "true").build()).future().join().id();
    List<String> garbling = List.of("bash", "-c", "\"$@\" | sed \"$0\"", edit);
    LocalScheduler garbled =
        scheduler.via(Transport.here().through(garbling).in(directory.toString()));
    CompletableFuture<JobStatus> first = new CompletableFuture<>();

    CompletableFuture<?> watch = garbled.watch(List.of(id), first::complete);

    assertThat(first.join().state()).isEqualTo(JobState.UNKNOWN);
    watch.cancel(true);
  }

  /** The stand-in for setsid kills the shell that would record the id, and lets the start go on. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterACrashTheLookUpTellsWhetherTheJobRuns(boolean beforeTheLookUp) throws Exception {
    Path bin = Files.createDirectory(directory.resolve("bin"));
    String script =
        """
        #!/bin/bash
        PATH=${PATH#*:}
        [[ $1 == -f && $2 == bash && ! -e crashed ]] || exec setsid "$@"
        touch crashed
        read -r submitter _ <<<"$(readlink .jobwright/*/attempt.1)"
        if %s; then
          setsid "$@"
          until [[ -s runs ]]; do sleep 0.1; done
        else
          (until [[ -e go ]]; do sleep 0.1; done; "${@:2}"; echo >over) >/dev/null 2>&1 &
        fi
        kill -KILL "$submitter"
        """;
    Processes.assumeInstalled("setsid");
    Files.writeString(bin.resolve("setsid"), script.formatted(beforeTheLookUp));
    assertThat(bin.resolve("setsid").toFile().setExecutable(true)).isTrue();
    LocalScheduler crashing =
        scheduler.via(
            Transport.here()
                .through(List.of("env", "PATH=" + bin + ":" + System.getenv("PATH")))
                .in(directory.toString()));
    JobSpec job = job("once", "echo ran >>runs").build();

    if (!beforeTheLookUp) {
      assertThatThrownBy(() -> crashing.submitOnce("key", job))
          .isInstanceOf(SubmissionException.class);
      Files.createFile(directory.resolve("go"));
      TestBed.await("the late supervisor", () -> Files.exists(directory.resolve("over")));
      assertThat(directory.resolve("runs")).doesNotExist();
    }
    SubmittedJob found = crashing.submitOnce("key", job);

    assertThat(found.await(PATIENCE).succeeded()).isTrue();
    assertThat(found.id()).hasToString(beforeTheLookUp ? "local:1" : "local:2");
    assertThat(directory.resolve("runs")).hasContent("ran");
  }

  @Test
  void theLogHoldsEveryAttempt() throws Exception {
    String code = "echo >>tries; wc -l <tries; [ \"$(wc -l <tries)\" -eq 2 ]";

    SubmittedJob job = scheduler.submit(job("flaky", code).retries(1).stdout("log").build());

    assertThat(job.await(PATIENCE).succeeded()).isTrue();
    assertThat(job.stdout().lines()).containsSubsequence("1", "2");
  }

  @Test
  void aChildWaitsForItsParentsRetries() throws Exception {
    Workflow workflow =
        Workflow.builder("again")
            .job(job("flaky", "echo try >>tries; [ \"$(wc -l <tries)\" -eq 3 ]").retries(2).build())
            .job(job("child", "cat tries").build(), "flaky")
            .build();

    SubmittedWorkflow submitted = scheduler.submit(workflow);

    assertThat(submitted.await(PATIENCE))
        .matches(WorkflowStatus::succeeded)
        .matches(WorkflowStatus::isFinal);
    assertThat(submitted.job("child").stdout()).isEqualTo("try\n".repeat(3));
  }

  @Test
  void aFailureSkipsAChainOfThousands() throws Exception {
    Workflow.Builder chain = Workflow.builder("chain").job(job("j0", "exit 1").build());
    for (int i = 1; i <= 2000; i++) {
      chain.job(job("j" + i, "true").build(), "j" + (i - 1));
    }

    assertThat(scheduler.submit(chain.build()).await(PATIENCE).jobs().values())
        .filteredOn(status -> status.state() == JobState.SKIPPED)
        .hasSize(2000);
  }

  @ParameterizedTest
  @CsvSource({"true, inherited", "false, unset"})
  void appliesInheritEnv(boolean inherit, String seen) throws Exception {
    SubmittedJob job =
        scheduler
            .via(
                Transport.here()
                    .through(List.of("env", "OUTER=inherited"))
                    .in(directory.toString()))
            .submit(job("env", "echo \"${OUTER-unset}\"").inheritEnv(inherit).build());

    job.await(PATIENCE);

    assertThat(job.stdout()).isEqualTo(seen + "\n");
    assertThat(job.warnings()).isEmpty();
  }

  @Test
  void inheritedVariablesKeepTheirValuesWhateverTheirNames() throws Exception {
    List<String> names = List.of("folder", "index", "job", "limit", "number", "records", "status");
    List<String> env =
        Stream.concat(Stream.of("env"), names.stream().map(name -> name + "=a b")).toList();
    SubmittedJob job =
        scheduler
            .via(Transport.here().through(env).in(directory.toString()))
            .submit(
                job(
                        "env",
                        "for name in "
                            + String.join(" ", names)
                            + "; do printenv $name; done; echo \"${!JOBWRIGHT_KEPT_*}\"")
                    .build());

    job.await(PATIENCE);

    assertThat(job.stdout()).isEqualTo("a b\n".repeat(names.size()) + "\n");
  }

  @Test
  void aMissingWorkdirIsExplainedInTheLog() throws Exception {
    SubmittedJob job =
        scheduler.submit(job("astray", "true").workdir("nowhere").stdout("log").build());

    assertThat(job.await(PATIENCE).state()).isEqualTo(JobState.FAILED);
    assertThat(job.stdout()).contains("nowhere");
  }

  @Test
  void refusesMoreTasksThanItCanRun() {
    assertThatThrownBy(
            () -> scheduler.submit(job("huge", "true").array(ArraySpec.range(0, 100_000)).build()))
        .hasMessageContaining("at most 100000 tasks");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void theSupervisorPassesShellCheck() throws IOException {
    try (InputStream script =
        LocalScheduler.class.getResourceAsStream("../internal/local/supervisor.sh")) {
      Processes.assertPassesShellCheck(new String(script.readAllBytes(), StandardCharsets.UTF_8));
    }
  }
}
