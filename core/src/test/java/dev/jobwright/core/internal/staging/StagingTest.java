package dev.jobwright.core.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.MissingOutputException;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.core.run.TransferListener;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of staging and fetching that do not depend on the scheduler. */
class StagingTest {
  @TempDir Path here;
  @TempDir Path there;
  @TempDir Path back;
  private Scheduler scheduler;

  @BeforeEach
  void connect() {
    Processes.assumeInstalled("bash");
    scheduler =
        LocalScheduler.create()
            .via(Host.local().in(there.toString()).stagingFrom(here))
            .withRecordsIn("records");
  }

  @ParameterizedTest
  @CsvSource({
    ", ./a//b/, a/b, ., a/b",
    ", ~/a, ~/a, ., ~/a",
    ", ., ., ., ''",
    "w/${row.id}, a, w/x/a, ., w/x/a",
    "/s/w, a/b, /s/w/a/b, /s/w, a/b",
    "../w, a, ../w/a, ./../w, a",
    "/s/${row.id}/w, a, /s/x/w/a, /s, x/w/a",
    "${row.path}, a, /p/q/a, /p, q/a",
    "w, /s/out/, /s/out, /s, out",
    ", /s/${row.id}/a, /s/x/a, /s, x/a",
    ", ${row.path}, /p/q, /p, q",
    "w, ../a, w/../a, ./w/.., a"
  })
  void aPathHasOneNameOnThisMachine(
      String workdir, String path, String onHost, String folder, String name) {
    Map<String, String> row = Map.of("id", "x", "path", "/p/q");

    TaskFile file =
        TaskFile.of(
                Optional.ofNullable(workdir).map(Word::parse),
                Word.parse(path),
                word -> PathValues.ofTask(word, OptionalInt.empty(), row, Optional.empty()))
            .orElseThrow();

    assertThat(List.of(file.toString(), file.folder(), file.name()))
        .containsExactly(onHost, folder, name);
  }

  @Test
  void scriptsAndSourcedFilesAreSentAndAnInputMayBeOnTheHostAlready() throws Exception {
    write(here, "w/env.sh", "export SAID=sourced");
    write(here, "w/main.sh", "mkdir out; cat there set/x.txt - <<<$SAID >out/all");
    write(here, "w/set/x.txt", "sent\n");
    write(here, "w/unlisted", "");
    write(there, "w/there", "kept\n");

    SubmittedJob job =
        run(
            JobSpec.builder("x")
                .workdir("w")
                .env("SET", "set")
                .setup(Setup.source("./env.sh"))
                .inputFile("there")
                .inputFile(Word.parse("${SET}/${job.name}.txt"))
                .step(Step.of("bash", "main.sh"))
                .outputFile("out/all")
                .outputFile("out"));

    assertThat(job.fetch(back)).containsExactly(back.resolve("w/out/all"), back.resolve("w/out"));
    assertThat(back.resolve("w/out/all")).hasContent("kept\nsent\nsourced");
    assertThat(there.resolve("w/unlisted")).doesNotExist();
  }

  @Test
  void theWholeDirectoryIsSentWithoutItsRecords() throws Exception {
    write(here, "a", "a");
    write(here, ".jobwright/mine", "");

    run(JobSpec.builder("all").inputFile(".").step(Step.of("test", "-e", "a")));

    assertThat(there.resolve(".jobwright/mine")).doesNotExist();
  }

  @Test
  void aProgramThatCouldNotStartIsRefused() throws IOException {
    write(here, "plain", "#!/bin/sh\n");
    assertThat(write(here, "dos", "#!/bin/sh\r\n").toFile().setExecutable(true)).isTrue();

    assertRefused(JobSpec.builder("a").step(Step.of("./plain")), "chmod +x");
    assertRefused(JobSpec.builder("b").step(Step.of("./dos")), "dos2unix");
    assertRefused(JobSpec.builder("c").step(Step.of("./none")), "is neither in");
  }

  @Test
  void anInputWhosePlaceOnlyTheJobKnowsIsRefused() throws IOException {
    write(here, "a", "");

    assertRefused(
        JobSpec.builder("a").workdir(Word.parse("r${job.id}")).inputFile("a").step(Step.of("true")),
        "cannot be staged");
  }

  @Test
  void anInputAboveTheDirectoryIsNotSent() throws IOException {
    write(here, "up", "");
    scheduler =
        LocalScheduler.create()
            .via(
                Host.local()
                    .in(there.resolve("in").toString())
                    .stagingFrom(Files.createDirectory(here.resolve("in"))));

    assertRefused(
        JobSpec.builder("a").inputFile("../up").step(Step.of("true")), "only paths below");
  }

  @Test
  void anOutputThatCannotBeNamedIsReportedWithTheOthersFetched() throws Exception {
    SubmittedJob job =
        run(
            JobSpec.builder("a")
                .step(Step.shell("touch made"))
                .outputFile("made")
                .outputFile(OutputFile.of(Word.parse("on-${node.name}"))));

    assertThatThrownBy(() -> job.fetch(back))
        .isInstanceOf(MissingOutputException.class)
        .hasMessageContaining("on-${node.name}: only the job knew");
    assertThat(back.resolve("made")).exists();
  }

  @Test
  void twoOutputsNeverShareOneCopy() throws Exception {
    SubmittedJob job =
        run(
            JobSpec.builder("a")
                .step(Step.shell("mkdir b; touch a b/a"))
                .outputFile("a")
                .outputFile(there + "/b/a"));

    assertThatThrownBy(() -> job.fetch(back)).hasMessageContaining("would both be fetched to a");
  }

  @Test
  void outputsThatAreInPlaceAreLeftAlone() throws Exception {
    SubmittedJob job =
        run(JobSpec.builder("a").step(Step.shell("touch b; ln -s b a")).outputFile("a"));

    assertThat(job.fetch(there)).containsExactly(there.resolve("a"));
    assertThat(there.resolve("a")).isSymbolicLink();
    assertThatThrownBy(() -> scheduler.fetch(JobId.parse("local:999"), back))
        .hasMessageContaining("no run in this directory");
  }

  @ParameterizedTest
  @CsvSource({"out/a, out", "out/a, .", "out, out/a", "out, ."})
  void anEarlierJobsOutputIsNotSentInAFolderOrOutOfOne(String output, String input)
      throws Exception {
    write(here, "out/a", "stale");
    write(here, "out/b", "b");
    write(there, "out/a", "good");
    JobSpec first = JobSpec.builder("first").step(Step.of("true")).outputFile(output).build();
    JobSpec second = JobSpec.builder("second").step(Step.of("true")).inputFile(input).build();

    SubmittedWorkflow run =
        scheduler.submit(Workflow.builder("w").job(first).job(second, "first").build());
    run.await(Duration.ofMinutes(2));

    assertThat(there.resolve("out/a")).hasContent("good");
    assertThat(Files.exists(there.resolve("out/b"))).isEqualTo(output.equals("out/a"));
    assertThat(run.warnings()).isEmpty();
  }

  @Test
  void whatOnlyTheHostHasInAnInputFolderIsNamedAndKept() throws Exception {
    write(here, "data/good", "");
    for (String name : List.of("data/it's bad", "data/made/a", "data/7.log", "other")) {
      write(there, name, "");
    }

    SubmittedJob job =
        run(
            JobSpec.builder("a")
                .inputFile("data")
                .inputFile(".")
                .outputFile("data/made")
                .stdout(Word.parse("data/${job.id}.log"))
                .step(Step.of("test", "-e", "data/it's bad")));

    assertThat(job.warnings())
        .singleElement()
        .satisfies(one -> assertThat(one.field()).isEqualTo("files.in[0]"))
        .satisfies(one -> assertThat(one.message()).endsWith("lacks: \"data/it's bad\""));
  }

  @Test
  void anOutputThatIsOlderThanItsJobIsNotPassedOffAsItsOwn() throws Exception {
    for (String name : List.of("total", "set/a", "deep/er/a")) {
      Files.setLastModifiedTime(write(there, name, "old"), FileTime.fromMillis(0));
    }
    JobSpec.Builder job =
        JobSpec.builder("a")
            .outputFile("total")
            .outputFile("set")
            .outputFile("deep")
            .outputFile("copy");
    List<Diagnostic> warnings = new ArrayList<>();

    JobId good = run(job.step(Step.shell("cp -p total copy; cp -p total deep/er/a"))).id();
    assertThat(scheduler.fetch(good, back, warnings::add)).hasSize(4);
    assertThat(warnings)
        .singleElement()
        .extracting(Diagnostic::message)
        .asString()
        .contains("total (a, " + good, "set (")
        .doesNotContain("copy", "deep");

    warnings.clear();
    SubmittedJob bad = scheduler.submit(job.step(Step.of("false")).build());
    bad.await(Duration.ofMinutes(2));
    assertThatThrownBy(() -> scheduler.fetch(bad.id(), here, warnings::add))
        .isInstanceOfSatisfying(
            MissingOutputException.class,
            e -> assertThat(e.missing()).containsExactly("total", "set"));
    assertThat(here.resolve("total")).doesNotExist();
    assertThat(warnings).singleElement().asString().contains(bad.id() + ": failed");
  }

  @Test
  void aTaskThatNeverStartedGivesNothing() throws Exception {
    JobSpec first = JobSpec.builder("first").step(Step.of("sleep", "600")).build();
    JobSpec second =
        JobSpec.builder("second")
            .array(ArraySpec.of(3))
            .step(Step.of("true"))
            .outputFile("a")
            .build();
    SubmittedWorkflow run =
        scheduler.submit(Workflow.builder("w").job(first).job(second, "first").build());
    run.job("second").cancel();
    run.job("second").await(Duration.ofMinutes(2));
    run.job("first").cancel();
    run.await(Duration.ofMinutes(2));
    write(there, "a", "of a later job");

    assertThatThrownBy(() -> run.job("second").fetch(back))
        .hasMessageContaining("a: the job never ran (task 3 of second, ");
    assertThat(back).isEmptyDirectory();
  }

  @Test
  void anInterruptedTransferIsNotToBeTriedAgain() throws IOException {
    Path file = write(here, "a", "a");
    Thread caller = Thread.currentThread();
    TransferListener interrupts =
        (bytes, total) -> {
          if (bytes == 0) {
            caller.interrupt();
          }
        };

    Throwable thrown = catchThrowable(() -> Host.local().upload(file, there + "/a", interrupts));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown)
        .hasMessage("the upload of " + file + " was interrupted")
        .isInstanceOfSatisfying(
            SchedulerException.class, e -> assertThat(e.isRetryable()).isFalse());
  }

  @Test
  void aDryRunOfAWorkflowExcusesOnlyInputsThatAnEarlierJobMayMake() {
    JobSpec first =
        JobSpec.builder("first")
            .inputFile("absent")
            .outputFile(Word.text("made"))
            .step(Step.of("true"))
            .build();
    JobSpec second = JobSpec.builder("second").inputFile("made").step(Step.of("true")).build();
    Workflow both = Workflow.builder("both").job(first).job(second, "first").build();

    assertThat(scheduler.dryRun(second)).anyMatch(Diagnostic::isError);
    assertThat(scheduler.dryRun(both))
        .filteredOn(Diagnostic::isError)
        .singleElement()
        .asString()
        .contains("absent");
  }

  @Test
  void nothingIsSentForAJobWhoseSecretIsNotSet() throws IOException {
    write(here, "in", "");

    assertRefused(
        JobSpec.builder("x")
            .inputFile("in")
            .secret("TOKEN", Secret.fromEnv("JOBWRIGHT_TEST_UNSET"))
            .step(Step.of("true")),
        "JOBWRIGHT_TEST_UNSET is empty or not exported");
  }

  @Test
  void nothingIsSentForMoreJobsThanTheSiteAllows() throws IOException {
    write(here, "in", "");
    scheduler =
        LocalScheduler.at(Site.builder("s").maxQueuedJobs(1).build())
            .via(Host.local().in(there.toString()).stagingFrom(here));

    assertRefused(
        JobSpec.builder("x").inputFile("in").array(ArraySpec.parse("1-2")).step(Step.of("true")),
        "the run has 2 jobs");
  }

  private SubmittedJob run(JobSpec.Builder job) throws Exception {
    SubmittedJob submitted = scheduler.submit(job.build());
    assertThat(submitted.await(Duration.ofMinutes(2)).succeeded()).isTrue();
    return submitted;
  }

  private void assertRefused(JobSpec.Builder job, String why) {
    assertThat(scheduler.dryRun(job.build())).anyMatch(one -> one.toString().contains(why));
    assertThatThrownBy(() -> scheduler.submit(job.build()))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(why);
    assertThat(there).isEmptyDirectory();
  }

  private static Path write(Path folder, String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
