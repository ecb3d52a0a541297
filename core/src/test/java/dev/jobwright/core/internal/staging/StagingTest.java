package dev.jobwright.core.internal.staging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.MissingOutputException;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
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
