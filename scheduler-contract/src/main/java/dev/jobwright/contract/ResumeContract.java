package dev.jobwright.contract;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Rows;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.Usage;
import dev.jobwright.core.run.WorkflowStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every scheduler must do to resume and clean runs. It needs the SDK on the class path. The
 * stories run side by side, each in a directory of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ResumeContract {
  private static final List<Map<String, String>> ROWS =
      Stream.of("a", "b c", "it's", "$d", "e").map(id -> Map.of("id", id)).toList();

  private final SchedulerFixture fixture;
  private final boolean limitsMemory;
  private Map<String, CompletableFuture<Void>> stories = Map.of();

  /** Stands for the user's own machine. */
  @TempDir private static Path here;

  /** Where a scheduler does not kill a job for its memory, a job runs out of time instead. */
  protected ResumeContract(SchedulerFixture fixture, boolean limitsMemory) {
    this.fixture = fixture;
    this.limitsMemory = limitsMemory;
  }

  /** Adds what makes the scheduler enforce a job's memory, where the site's own settings do not. */
  protected void enforceMemory(JobSpec.Builder job) {}

  private interface Story {
    void tell(Place place) throws Exception;
  }

  /** Not a BeforeAll, so that each test is reported as skipped if the scheduler is missing. */
  @BeforeEach
  void startAllOnce() {
    if (stories.isEmpty()) {
      stories =
          Map.of(
              "workflow", start("workflow", this::workflow),
              "array", start("array", this::array),
              "going", start("going", this::going),
              "staged", start("staged", this::staged),
              "heap", start("heap", this::heap),
              "growing", start("growing", this::growing));
    }
  }

  @AfterAll
  void close() throws Exception {
    fixture.close();
  }

  @Test
  void runsAgainOnlyWhatDidNotSucceedAndWhatFollowsIt() {
    join("workflow");
  }

  @Test
  void resumesARunOnceAndItsResumptionAgainUntilItIsCleaned() {
    join("array");
  }

  @Test
  void neitherResumesNorCleansARunThatIsGoing() {
    join("going");
  }

  @Test
  void growsWhatRanOut() {
    join("growing");
  }

  @Test
  void stagesMendedInputsAndFetchesEachTaskFromItsLastAttempt() {
    join("staged");
  }

  @Test
  void growsAJavaStepWhoseHeapWasFull() {
    join("heap");
  }

  private void join(String story) {
    Objects.requireNonNull(stories.get(story)).join();
  }

  private void workflow(Place place) throws Exception {
    place.breaks("first b c", "first $d", "second it's");
    SubmittedWorkflow run =
        place
            .client()
            .submit(
                Workflow.builder("rows")
                    .job(place.job("aside").build())
                    .job(place.job("unneeded").build(), After.failure("aside"))
                    .job(place.rows("first"))
                    .job(place.rows("second"), After.success("first").each())
                    .job(place.rows("mend"), After.failure("first").each())
                    .job(place.job("tidy").build(), After.any("second"), After.success("aside"))
                    .build());
    assertThat(run.await(PATIENCE).succeeded()).isFalse();

    place.breaks("first $d");
    SubmittedWorkflow again = place.client().resume(run.job("aside").id());
    WorkflowStatus end = again.await(PATIENCE);
    assertThat(place.ran())
        .containsExactlyInAnyOrder(
            "first b c", "first $d", "second b c", "second it's", "mend $d", "tidy -")
        .containsSubsequence("first b c", "second b c", "tidy -");
    assertThat(again.ids().keySet()).containsExactlyElementsOf(run.ids().keySet());
    assertThat(again.ids())
        .containsEntry("aside", run.job("aside").id())
        .containsEntry("unneeded", run.job("unneeded").id());
    assertThat(again.job("second").status().tasks()).containsOnlyKeys(1, 2, 3);
    assertThat(again.job("second").status().tasks().values().stream().map(JobStatus::state))
        .containsExactly(JobState.SUCCEEDED, JobState.SUCCEEDED, JobState.SKIPPED);
    assertThat(end.succeeded()).isFalse();
  }

  private void array(Place place) throws Exception {
    JobSpec job = place.rows("task").toBuilder().array(ArraySpec.parse("1-4%2")).build();
    place.breaks("task b c", "task e");
    SubmittedJob run = place.client().submitOnce("order 7", job);
    run.await(PATIENCE);

    place.breaks("task e");
    SubmittedWorkflow second = place.client().resume(run.id());
    assertThat(place.client().resume(run.id()).ids()).isEqualTo(second.ids());
    assertThat(second.job("task").await(PATIENCE).tasks()).containsOnlyKeys(1, 4);
    assertThat(place.client().resume(run.id()).ids()).isEqualTo(second.ids());
    assertThat(place.client().submitOnce("order 7", job).id()).isEqualTo(run.id());
    assertThat(place.ran()).containsExactlyInAnyOrder("task b c", "task e");

    place.breaks();
    SubmittedWorkflow third = place.client().resume(second.job("task").id());
    assertThat(third.await(PATIENCE).succeeded()).isTrue();
    JobId last = third.job("task").id();
    SubmittedWorkflow nothing = place.client().resume(last);
    assertThat(nothing.ids()).isEqualTo(third.ids());
    assertThat(messages(nothing)).containsExactly("nothing to resume: the run has succeeded");
    assertThat(place.ran()).containsExactly("task e");

    assertThat(place.client().clean()).hasSize(3);
    assertThat(place.output("find", ".jobwright")).containsOnly(".jobwright", ".jobwright/keys");
    assertThat(place.ran()).containsExactly("task e");
    assertThatThrownBy(() -> place.client().resume(last)).hasMessageContaining("no run");
  }

  private void going(Place place) throws Exception {
    SubmittedJob job = fixture.submitToWait(place.client(), place.job("waiting").build());
    try {
      assertThatThrownBy(() -> place.client().resume(job.id()))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("has not ended");
      assertThat(place.client().clean()).isEmpty();
    } finally {
      job.cancel();
    }
    assertThat(job.await(PATIENCE).state()).isEqualTo(JobState.CANCELLED);
  }

  private void staged(Place place) throws Exception {
    Files.writeString(here.resolve("x"), "x\n");
    Files.writeString(here.resolve("y"), "bad\n");
    Files.writeString(here.resolve("middle"), "stale\n");
    JobSpec make =
        JobSpec.builder("make").step(Step.shell("echo fresh >middle")).outputFile("middle").build();
    JobSpec sweep =
        JobSpec.builder("sweep")
            .rows(List.of(Map.of("id", "x"), Map.of("id", "y")))
            .env("ROW", Word.row("id"))
            .inputFile(Word.row("id"))
            .inputFile("middle")
            .step(Step.shell("cat middle \"$ROW\" >\"$ROW.out\"; ! grep -q bad \"$ROW\""))
            .outputFile(OutputFile.of(Word.row("id").append(".out")))
            .build();
    Scheduler staging = fixture.client(Site.unknown(), place.host.stagingFrom(here));
    SubmittedWorkflow run =
        staging.submit(Workflow.builder("staged").job(make).job(sweep, "make").build());
    assertThat(run.await(PATIENCE).succeeded()).isFalse();

    Files.writeString(here.resolve("y"), "y\n");
    SubmittedWorkflow unstaged = place.client().resume(run.job("sweep").id());
    assertThat(messages(unstaged)).anyMatch(message -> message.startsWith("the run was staged"));
    assertThat(unstaged.await(PATIENCE).succeeded()).isFalse();

    SubmittedWorkflow mended = staging.resume(unstaged.job("sweep").id());
    assertThat(mended.await(PATIENCE).succeeded()).isTrue();
    for (SubmittedWorkflow asked : List.of(run, mended)) {
      assertThat(place.client().fetch(asked.job("sweep").id(), here.resolve("back")))
          .map(Files::readString)
          .containsExactly("fresh\nx\n", "fresh\ny\n");
    }
  }

  private void growing(Place place) throws Exception {
    // The first attempt stays until it is killed, so that no test depends on when that happens.
    String work = limitsMemory ? "head -c 150M /dev/zero; sleep \"$0\"" : "sleep \"$0\"";
    JobSpec.Builder job =
        JobSpec.builder("hungry")
            .env("PLACE", place.directory.toString())
            .step(
                Step.shell(
                    "time=600; mkdir \"$PLACE/tried\" || time="
                        + (limitsMemory ? 6 : 0)
                        + "\n"
                        + "sh -c '"
                        + work
                        + "' $time | tail -n 1 | wc -c"));
    if (limitsMemory) {
      enforceMemory(job.memory(Memory.ofMebibytes(128)));
    } else {
      job.timeLimit(Duration.ofSeconds(3));
    }
    SubmittedJob run = place.client().submit(job.build());
    CompletableFuture<JobStatus> stopped = new CompletableFuture<>();
    CompletableFuture<?> watch =
        place
            .client()
            .watch(
                List.of(run.id()),
                now -> {
                  if (now.isFinal() || now.state() == JobState.HELD) {
                    stopped.complete(now);
                  }
                });
    assertThat(stopped.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).succeeded()).isFalse();
    watch.cancel(false);

    SubmittedWorkflow grown = place.client().resume(run.id(), ResumeOption.GROW);
    String change =
        limitsMemory
            ? "memory, so it gets 256M in place of 128M"
            : "time, so it gets 6s in place of 3s";
    assertThat(messages(grown)).contains("\"hungry\" ran out of " + change);
    assertThat(grown.await(PATIENCE).succeeded()).isTrue();
    SubmittedWorkflow repeated = place.client().resume(run.id(), ResumeOption.GROW);
    assertThat(repeated.ids()).isEqualTo(grown.ids());
    assertThat(messages(repeated)).contains("\"hungry\" ran out of " + change);
    assertThatThrownBy(() -> place.client().resume(run.id())).hasMessageContaining("other options");
  }

  private void heap(Place place) throws Exception {
    Path classes =
        Path.of(HeapFiller.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    JavaMain main = JavaMain.of(HeapFiller.class).withClassPath(classes.toString());
    JobSpec.Builder job = JobSpec.builder("heap").memory(Memory.ofMebibytes(256));
    SubmittedJob single =
        place.client().submit(job.steps(List.of(Step.java(main).arg("150").build())).build());
    SubmittedJob rows =
        place
            .client()
            .submit(
                job.rows(Rows.of("size", List.of(150, -1)))
                    .steps(List.of(Step.java(main).arg(Word.row("size")).build()))
                    .build());
    single.await(PATIENCE);
    rows.await(PATIENCE);
    assertThat(single.usage().cause()).contains(FailureCause.MEMORY);
    assertThat(rows.usage().tasks().values())
        .map(Usage::cause)
        .containsExactly(Optional.of(FailureCause.MEMORY), Optional.empty());

    SubmittedJob grown = place.client().resume(single.id(), ResumeOption.GROW).job("heap");
    assertThat(grown.await(PATIENCE).succeeded()).isTrue();
    assertThat(grown.stdout()).isEqualTo((150 << 20) + "\n");
  }

  private static List<String> messages(SubmittedWorkflow run) {
    return run.warnings().stream().map(Diagnostic::message).toList();
  }

  private CompletableFuture<Void> start(String name, Story story) {
    Host parent = fixture.host();
    Path directory = Path.of(Transport.of(parent).directory(), name);
    CompletableFuture<Void> end = new CompletableFuture<>();
    Runnable telling =
        () -> {
          try {
            story.tell(new Place(directory, parent.in(directory.toString())));
            end.complete(null);
          } catch (Exception | AssertionError e) {
            end.completeExceptionally(e);
          }
        };
    new Thread(telling, name).start();
    return end;
  }

  /** A directory whose jobs note that they ran, and fail if they are listed as broken. */
  private final class Place {
    private final Path directory;
    private final Host host;

    Place(Path directory, Host host) {
      this.directory = directory;
      this.host = host;
    }

    /** Each call is made as by a new process. */
    Scheduler client() {
      return fixture.client(Site.unknown(), host);
    }

    JobSpec.Builder job(String name) {
      return JobSpec.builder(name)
          .env("PLACE", directory.toString())
          .env("NAME", Word.jobName())
          .step(
              Step.shell(
                  "echo \"$NAME ${ROW:--}\" >>\"$PLACE/ran\"\n"
                      + "! grep -qxF \"$NAME ${ROW:--}\" \"$PLACE/broken\""));
    }

    JobSpec rows(String name) {
      return job(name).rows(ROWS).env("ROW", Word.row("id")).build();
    }

    /** Also forgets what ran. */
    void breaks(String... tasks) {
      List<String> command = List.of("sh", "-c", "rm -f ran; printf '%s\\n' \"$@\" >broken", "sh");
      output(Stream.concat(command.stream(), Stream.of(tasks)).toArray(String[]::new));
    }

    List<String> ran() {
      return output("cat", "ran");
    }

    /** The host's user may not be this JVM's. */
    List<String> output(String... command) {
      Call call = Call.ofProgram("", List.of(command)).creatingDirectory();
      return Transport.of(host).run(call).orThrow().lines().toList();
    }
  }
}
