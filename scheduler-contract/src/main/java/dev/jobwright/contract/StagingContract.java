package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.CommandResult;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.MissingOutputException;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * How files get to the jobs of every {@link Scheduler} and back. The jobs are all submitted at the
 * start, so that the waits for them overlap, and their outputs are fetched by new clients.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
public abstract class StagingContract {
  private final SchedulerFixture fixture;

  private Path here;
  private Scheduler scheduler;
  private List<Diagnostic> dryRun;
  private SubmittedJob single;
  private SubmittedJob sweep;
  private SubmittedJob elsewhere;
  private SubmittedWorkflow chain;

  protected StagingContract(SchedulerFixture fixture) {
    this.fixture = fixture;
  }

  @BeforeAll
  void submit(@TempDir Path folder) throws IOException {
    here = folder;
    scheduler = fixture.client(Site.unknown(), fixture.host().stagingFrom(here));
    program("tool", "mkdir -p out; cat - 'my data'/* >out/all; echo \"$1\" >id");
    program("each", "grep -v bad \"$1\" >\"$2\"");
    write("input.txt", "stdin\n");
    write("my data/a", "a\n");
    Files.createSymbolicLink(here.resolve("my data/b"), write("far/b", "b\n"));
    write("rows/x.txt", "x\n");
    write("rows/y.txt", "bad\n");
    write("first.sh", "echo fresh >middle");
    write("middle", "stale\n");
    write("second.sh", "cat middle >end; echo \"$1\" >\"end-$1\"");

    dryRun = scheduler.dryRun(single());
    chain = scheduler.submit(chain());
    single = scheduler.submitOnce("single", single());
    sweep =
        scheduler.submit(
            JobSpec.builder("sweep")
                .rows(List.of(Map.of("id", "x"), Map.of("id", "y")))
                .inputFile(Word.parse("rows/${row.id}.txt"))
                .step(
                    Step.builder("./each")
                        .args(Word.parse("rows/${row.id}.txt"), Word.parse("${row.id}-${job.id}"))
                        .build())
                .outputFile(OutputFile.of(Word.parse("${row.id}-${job.id}")))
                .build());
    String directory = fixture.host().run("pwd").stdout().strip();
    elsewhere =
        scheduler.submit(
            JobSpec.builder("elsewhere")
                .workdir(directory + "/else")
                .inputFile("input.txt")
                .step(Step.of("cp", "input.txt", "copy"))
                .outputFile("copy")
                .build());
  }

  @AfterAll
  void close() throws Exception {
    fixture.close();
  }

  private static JobSpec single() {
    return JobSpec.builder("single")
        .inputFile("my data")
        .step(Step.builder("./tool").arg(Word.jobId()).stdin("input.txt").build())
        .outputFile("out")
        .outputFile(OutputFile.of("id").withDestination(Word.parse("id-${job.id}")))
        .build();
  }

  private static Workflow chain() {
    Word ids = Word.parse("${array.id}+${job.id}");
    JobSpec.Builder first =
        JobSpec.builder("first")
            .inputFile("first.sh")
            .step(Step.of("bash", "first.sh"))
            .outputFile("middle");
    JobSpec.Builder second =
        JobSpec.builder("second")
            .array(ArraySpec.of(3))
            .inputFile("second.sh")
            .inputFile("middle")
            .step(Step.builder("bash").arg("second.sh").arg(ids).build())
            .outputFile("end")
            .outputFile(OutputFile.of(Word.text("end-").append(ids)));
    return Workflow.builder("chain").job(first.build()).job(second.build(), "first").build();
  }

  @Test
  void theHostRunsCommandsAndCopiesFiles(@TempDir Path into) {
    Host host = fixture.host();

    host.upload(here.resolve("each"), "-copies/it's");
    assertThat(host.run("./-copies/it's", "./-copies/it's", "./-copies/made"))
        .isEqualTo(CommandResult.of(0, "", ""));
    host.download("-copies", into);
    host.delete("-copies");

    assertThat(into.resolve("made")).hasContent("#!/bin/bash");
    assertThat(into.resolve("it's")).isExecutable();
    assertThat(host.run("test", "-e", "./-copies").exitCode()).isEqualTo(1);
  }

  @Test
  void aJobGetsItsFilesAndItsOutputsComeBack(@TempDir Path into) throws Exception {
    assertThat(single.await(SchedulerContract.PATIENCE).succeeded()).isTrue();

    List<Path> fetched = fixture.client().fetch(single.id(), into);

    assertThat(fetched).hasSize(2).startsWith(into.resolve("out"));
    assertThat(into.resolve("out/all")).hasContent("stdin\na\nb");
    assertThat(fetched.get(1)).hasFileName("id-" + Files.readString(fetched.get(1)).strip());
  }

  @Test
  void aDryRunTakesWhatWouldBeSentForGranted() {
    assertThat(dryRun).noneMatch(Diagnostic::isError).noneMatch(StagingContract::isAboutAFile);
  }

  @Test
  void anInputThatIsNowhereIsRefusedAndNothingIsSent() throws IOException {
    write("unsent", "");
    JobSpec job = single().toBuilder().inputFile("unsent").inputFile("nowhere").build();

    assertThat(scheduler.dryRun(job))
        .filteredOn(Diagnostic::isError)
        .extracting(Diagnostic::field)
        .containsExactly("files.in[2]");
    assertThatThrownBy(() -> scheduler.submit(job))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("is neither in");
    assertThat(fixture.host().run("test", "-e", "unsent").exitCode()).isEqualTo(1);
  }

  @Test
  void onlyWhatHasChangedIsSentAndNothingForAKeyThatIsQueued(@TempDir Path into) throws Exception {
    JobSpec.Builder job = JobSpec.builder("waits").inputFile("set").step(Step.of("true"));
    write("set/same", "same");
    write("set/changed", "one");
    fixture.host().upload(here.resolve("set"), "set");
    CommandResult inode = fixture.host().run("stat", "-c%i", "set/same");
    write("set/changed", "two");

    SubmittedJob waiting = fixture.submitToWait(scheduler, job.outputFile("set/same").build());
    assertThatThrownBy(() -> fixture.client().fetch(waiting.id(), into))
        .isInstanceOf(MissingOutputException.class)
        .hasMessageContaining("has not ended");
    waiting.cancel();
    write("my data/late", "late");
    assertThat(scheduler.submitOnce("single", single()).id()).isEqualTo(single.id());

    assertThat(fixture.host().run("stat", "-c%i", "set/same")).isEqualTo(inode);
    assertThat(fixture.host().run("cat", "set/changed", "my data/late").stdout()).isEqualTo("two");
    assertThat(into).isEmptyDirectory();
  }

  @Test
  void eachRowGetsItsInputAndEachTaskIsFetched(@TempDir Path into) throws Exception {
    JobStatus first = sweep.await(SchedulerContract.PATIENCE);
    assertThat(fixture.client().fetch(task(first, 0), into))
        .singleElement()
        .satisfies(file -> assertThat(file).hasContent("x"));

    List<Path> failed = fixture.client().fetch(task(first, 1), into);
    fixture.host().delete(into.relativize(failed.get(0)).toString());
    assertThatThrownBy(() -> fixture.client().fetch(sweep.id(), into))
        .hasMessageContaining(task(first, 1) + ": failed")
        .isInstanceOfSatisfying(
            MissingOutputException.class,
            e -> {
              assertThat(e.missing()).singleElement().asString().startsWith("y-");
              assertThat(e.fetched()).hasSize(1);
            });
  }

  @Test
  void aWorkflowsLaterJobReadsWhatAnEarlierOneMade(@TempDir Path into) throws Exception {
    assertThat(chain.await(SchedulerContract.PATIENCE).succeeded()).isTrue();

    List<Path> fetched = fixture.client().fetch(task(chain.job("second").status(), 3), into);

    assertThat(into.resolve("end")).hasContent("fresh");
    assertThat(fetched.get(1)).hasFileName("end-" + Files.readString(fetched.get(1)).strip());
    assertThat(into.resolve("middle")).doesNotExist();
  }

  @Test
  void aWorkdirOutsideTheHostsDirectoryStandsForThisMachinesFolder(@TempDir Path into)
      throws Exception {
    assertThat(elsewhere.await(SchedulerContract.PATIENCE).succeeded()).isTrue();

    assertThat(fixture.client().fetch(elsewhere.id(), into)).containsExactly(into.resolve("copy"));
    assertThat(into.resolve("copy")).hasContent("stdin");
  }

  private static boolean isAboutAFile(Diagnostic diagnostic) {
    return diagnostic.code().equals("missing-file");
  }

  private static JobId task(JobStatus array, int index) {
    return Objects.requireNonNull(array.tasks().get(index)).id();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(here.resolve(name).getParent());
    return Files.writeString(here.resolve(name), text);
  }

  private void program(String name, String code) throws IOException {
    assertThat(write(name, "#!/bin/bash\n" + code + "\n").toFile().setExecutable(true)).isTrue();
  }
}
