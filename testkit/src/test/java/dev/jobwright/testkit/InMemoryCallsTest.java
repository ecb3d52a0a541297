package dev.jobwright.testkit;

import static dev.jobwright.core.run.JobState.CANCELLED;
import static dev.jobwright.core.run.JobState.FAILED;
import static dev.jobwright.core.run.JobState.HELD;
import static dev.jobwright.core.run.JobState.PENDING;
import static dev.jobwright.core.run.JobState.RUNNING;
import static dev.jobwright.core.run.JobState.SKIPPED;
import static dev.jobwright.core.run.JobState.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.LogChunk;
import dev.jobwright.core.run.LogPosition;
import dev.jobwright.core.run.MissingOutputException;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SubmissionException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.slurm.Dependency;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InMemoryCallsTest {
  private final InMemoryScheduler scheduler =
      InMemoryScheduler.checkingWith(Slurm.create()::check).usingIdsOf("slurm");

  private static JobSpec.Builder job(String name) {
    return JobSpec.builder(name).step(Step.of("true"));
  }

  private static JobSpec.Builder array(String name) {
    return job(name).array(ArraySpec.range(0, 2));
  }

  private SubmittedJob submit(JobSpec.Builder job, Dependency dependency) {
    return scheduler.submit(
        job.with(SlurmOptions.builder().dependency(dependency).build()).build());
  }

  private SubmittedJob running(JobSpec.Builder job) {
    return scheduler.script(job.build().name(), Reaction.state(RUNNING)).submit(job.build());
  }

  private static List<JobState> tasks(SubmittedJob job) {
    return job.status().tasks().values().stream().map(JobStatus::state).toList();
  }

  @Test
  void everyArrayHasTasks() {
    SubmittedJob sweep = running(array("sweep"));
    assertThat(tasks(sweep)).containsExactly(RUNNING, RUNNING, RUNNING);
    scheduler.cancel(List.of(sweep.status().tasks().get(1).id()));
    scheduler.update(sweep.id(), Reaction.exit(0));
    assertThat(tasks(sweep)).containsExactly(SUCCEEDED, CANCELLED, SUCCEEDED);
  }

  @Test
  void jobsWaitForIds() {
    JobId first = running(job("first")).id();
    JobId other = running(job("other")).id();
    List<SubmittedJob> later =
        Stream.of(
                Dependency.afterOk(first),
                Dependency.afterNotOk(first),
                Dependency.afterAny(first),
                Dependency.afterStart(first),
                Dependency.afterAny(first, other),
                Dependency.afterOk(first).or(Dependency.afterAny(other)))
            .map(dependency -> submit(job("later"), dependency))
            .toList();
    assertThat(later)
        .extracting(job -> job.status().state())
        .containsExactly(PENDING, PENDING, PENDING, SUCCEEDED, PENDING, PENDING);
    scheduler.update(first, Reaction.exit(1));
    assertThat(later)
        .extracting(job -> job.status().state())
        .containsExactly(SKIPPED, SUCCEEDED, SUCCEEDED, SUCCEEDED, PENDING, PENDING);
    scheduler.update(other, Reaction.exit(0));
    assertThat(later.subList(4, 6)).allMatch(job -> job.status().succeeded());
  }

  @Test
  void tasksWaitForTheirCounterpartsAndJobsForTheirNamesakes() {
    SubmittedJob first = running(array("first"));
    SubmittedJob second = submit(array("second"), Dependency.afterCorresponding(first.id()));
    SubmittedJob namesake = submit(job("first"), Dependency.singleton());
    scheduler.update(first.status().tasks().get(2).id(), Reaction.exit(0));
    assertThat(tasks(second)).containsExactly(PENDING, PENDING, SUCCEEDED);
    assertThat(namesake.status().state()).isEqualTo(PENDING);
    assertThatThrownBy(() -> submit(job("orphan"), Dependency.afterOk("99")))
        .isInstanceOf(SubmissionException.class)
        .hasMessageContaining("never submitted");
  }

  @Test
  void aHeldJobStartsOnlyWhenReleased() {
    SubmittedJob first = running(job("first"));
    SubmittedJob second = submit(job("second"), Dependency.afterOk(first.id()));
    scheduler.hold(List.of(first.id(), second.id()));
    assertThat(first.status().state()).isEqualTo(RUNNING);
    scheduler.update(first.id(), Reaction.exit(0));
    assertThat(scheduler.list())
        .containsExactly(ListedJob.of("second", JobStatus.builder(second.id(), HELD).build()));
    scheduler.release(List.of(second.id()));
    assertThat(second.status().succeeded()).isTrue();
    assertThat(scheduler.list()).isEmpty();
  }

  @Test
  void logsAreReadFromAPosition() {
    JobId id =
        scheduler
            .script("job", Reaction.state(RUNNING).withStdout("a\n"))
            .submit(job("job").build())
            .id();
    LogChunk first = scheduler.readLogs(id, LogPosition.start());
    assertThat(first.text()).isEqualTo("a\n");
    assertThat(first.isLast()).isFalse();
    scheduler.update(id, Reaction.state(RUNNING).withStdout("a\nb\n").withStderr("oh\n"));
    LogChunk second = scheduler.readLogs(id, LogPosition.parse(first.next().toString()));
    assertThat(second.parts())
        .containsExactly(LogChunk.Part.stdout("b\n"), LogChunk.Part.stderr("oh\n"));
    scheduler.update(id, Reaction.exit(0).withStdout("again\n"));
    LogChunk last = scheduler.readLogs(id, second.next());
    assertThat(last.parts()).containsExactly(LogChunk.Part.stdout("again\n").startingOver());
    assertThat(last.isLast()).isTrue();
  }

  @Test
  void aKilledTaskHasItsCauseAndNativeState() {
    Reaction killed =
        Reaction.killed(FailureCause.MEMORY)
            .withNativeState("OUT_OF_MEMORY")
            .withUsage(usage -> usage.peakMemory(Memory.parse("3G")));
    SubmittedJob sweep =
        scheduler
            .script("sweep", Reaction.exit(0).withTask(1, killed))
            .submit(array("sweep").build());
    assertThat(tasks(sweep)).containsExactly(SUCCEEDED, FAILED, SUCCEEDED);
    assertThat(sweep.status().nativeState()).contains("OUT_OF_MEMORY");
    assertThat(sweep.usage().cause()).contains(FailureCause.MEMORY);
    assertThat(sweep.usage().tasks().get(0).cause()).isEmpty();
    assertThat(scheduler.usage(sweep.status().tasks().get(1).id()).peakMemory())
        .contains(Memory.parse("3G"));
  }

  @Test
  void fetchWritesWhatIsDeclared(@TempDir Path folder) {
    scheduler.script(
        "job", Reaction.exit(0).withOutputFile("out/answer", "42").withOutputFile("outer", "no"));
    assertThat(scheduler.submit(job("job").outputFile("./out/").build()).fetch(folder))
        .containsExactly(folder.resolve("out"));
    assertThat(folder.resolve("out/answer")).hasContent("42");
    assertThat(folder.resolve("outer")).doesNotExist();
    SubmittedJob lacking =
        scheduler.submit(job("job").outputFile("outer").outputFile("total").build());
    assertThatThrownBy(() -> lacking.fetch(folder))
        .isInstanceOfSatisfying(
            MissingOutputException.class,
            e -> {
              assertThat(e.missing()).containsExactly("total");
              assertThat(e.fetched()).containsExactly(folder.resolve("outer"));
            });
  }

  @Test
  void fetchTakesEachTasksLastAttemptUntilTheRunIsCleaned(@TempDir Path folder) {
    Reaction first =
        Reaction.exit(0).withOutputFile("a.out", "first").withTask(1, Reaction.exit(1));
    scheduler.script(
        "rows",
        first,
        Reaction.exit(0).withOutputFile("a.out", "unused").withOutputFile("b.out", "second"));
    SubmittedJob run =
        scheduler.submit(
            job("rows")
                .rows(List.of(Map.of("id", "a"), Map.of("id", "b")))
                .outputFile(OutputFile.of(Word.row("id").append(".out")))
                .build());
    assertThatThrownBy(() -> run.fetch(folder)).hasMessageContaining("b.out");
    SubmittedJob again = scheduler.resume(run.id()).job("rows");
    for (SubmittedJob job : List.of(run, again)) {
      assertThat(job.fetch(folder)).map(Files::readString).containsExactly("first", "second");
    }
    assertThat(scheduler.fetch(run.status().tasks().get(1).id(), folder))
        .containsExactly(folder.resolve("b.out"));
    scheduler.clean();
    assertThatThrownBy(() -> run.fetch(folder)).hasMessageContaining("cleaned");
  }

  @Test
  void resumingRunsOnlyWhatFailedAndWhatFollowsIt() {
    Reaction tooLarge = Reaction.exit(0).withTask(1, Reaction.killed(FailureCause.MEMORY));
    scheduler.script("a", tooLarge, tooLarge, Reaction.exit(0));
    SubmittedWorkflow first =
        scheduler.submit(
            Workflow.builder("rows")
                .job(job("prepare").build())
                .job(array("a").memory(Memory.parse("1G")).build(), "prepare")
                .job(array("b").build(), After.success("a").each())
                .build());
    SubmittedWorkflow second = scheduler.resume(first.job("b").id(), ResumeOption.GROW);
    assertThat(scheduler.resume(first.job("a").id(), ResumeOption.GROW)).isEqualTo(second);
    assertThat(second.status().succeeded()).isFalse();
    SubmittedWorkflow third = scheduler.resume(second.job("a").id(), ResumeOption.GROW);
    assertThat(third.status().succeeded()).isTrue();
    assertThat(third.job("prepare")).isEqualTo(first.job("prepare"));
    assertThat(third.job("b").status().tasks()).containsOnlyKeys(1);
    assertThat(scheduler.submitted().get(third.job("a").id()).resources().memory())
        .contains(MemoryRequest.perNode(Memory.parse("4G")));
    assertThat(scheduler.submitted()).hasSize(7);
  }

  @Test
  void cleaningForgetsTheKeysOfEndedRuns() {
    SubmittedJob ended = scheduler.submitOnce("ended", job("quick").build());
    SubmittedJob going =
        scheduler.script("slow", Reaction.state(RUNNING)).submitOnce("going", job("slow").build());
    assertThatThrownBy(() -> scheduler.resume(going.id())).hasMessageContaining("has not ended");
    assertThat(scheduler.clean()).hasSize(1);
    assertThatThrownBy(() -> scheduler.resume(ended.id())).hasMessageContaining("cleaned");
    assertThat(scheduler.submitOnce("ended", job("quick").build())).isNotEqualTo(ended);
    assertThat(scheduler.submitOnce("going", job("slow").build())).isEqualTo(going);
  }

  @Test
  void jobsWithOneIdAreEqual() {
    SubmittedJob job = scheduler.submit(job("job").build());
    assertThat(scheduler.job(job.id())).isEqualTo(job).hasSameHashCodeAs(job);
    assertThat(scheduler.submit(job("job").build())).isNotEqualTo(job);
  }
}
