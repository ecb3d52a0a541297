package dev.jobwright.sdk.resume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import dev.jobwright.sdk.internal.templates.StandardTemplates;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What resuming and cleaning make of the files in a run's folder. */
class ResumeRecordsTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @TempDir Path directory;

  @BeforeEach
  void needBash() {
    Processes.assumeInstalled("bash");
  }

  @Test
  void theSiteAndTemplatesOfTheFirstRunApplyWithOnlyTheParametersThatWereRead() throws Exception {
    String standard =
        StandardTemplates.all().stream()
            .filter(file -> file.name().equals("shell.ftl"))
            .findAny()
            .orElseThrow()
            .text();
    Map<String, String> values = Map.of("plain", "p 1", "worked", "w", "unread", "confidential");
    Templates templates =
        Templates.standard()
            .with(
                Templates.Output.SHELL,
                standard + "echo ${params.plain} ${params['wor' + 'ked']!'none'}\n")
            .with(Templates.Block.STEPS, "echo block\n${content}")
            .withParameterLookup(name -> Optional.ofNullable(values.get(name)))
            .withParameter("other", "confidential");
    Site site = Site.builder("here").setup(Setup.shell("echo site")).build();
    JobId id = failed(client(site).withTemplates(templates).submit(failsOnce().build()));

    SubmittedWorkflow again = client().resume(id);

    assertThat(again.await(PATIENCE).succeeded()).isTrue();
    assertThat(again.job("job").stdout()).isEqualTo("site\nblock\np 1 w\n");
    assertThat(folders().get(0).resolve("run.jobs")).content().doesNotContain("confidential");
  }

  @Test
  void pairedTasksAreResumedAgainAndAgain() throws Exception {
    // A task fails as often as its index says, in the second job in the opposite order.
    Workflow workflow =
        Workflow.builder("pairs")
            .job(counting("a", "$I"))
            .job(counting("b", "(2 - $I) % 3"), After.success("a").each())
            .job(JobSpec.builder("end").step(Step.of("true")).build(), "b")
            .job(JobSpec.builder("alert").step(Step.of("true")).build(), After.failure("a"))
            .build();
    SubmittedWorkflow run = client().submit(workflow);
    for (int round = 0; round < 2; round++) {
      assertThat(run.await(PATIENCE).succeeded()).isFalse();
      run = client().resume(run.job("end").id());
    }

    assertThat(run.await(PATIENCE).succeeded()).isTrue();
    assertThat(
            Stream.of("a0", "a1", "a2", "b0", "b1", "b2")
                .map(name -> Processes.read(directory.resolve(name)).length()))
        .containsExactly(1, 2, 3, 3, 2, 1);
  }

  @Test
  void callersAtTheSameTimeGetTheSameJob() throws Exception {
    JobId id = failed(client().submit(failsOnce().build()));

    List<CompletableFuture<SubmittedWorkflow>> calls =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> client().resume(id), call -> new Thread(call).start()))
            .limit(4)
            .toList();

    assertThat(calls.stream().map(call -> call.join().ids()).distinct()).hasSize(1);
    assertThat(calls.get(0).join().await(PATIENCE).succeeded()).isTrue();
    assertThat(folders()).hasSize(2);
  }

  @Test
  void aCallThatWasKilledBeforeItQueuedIsCompletedOrReplaced() throws Exception {
    JobSpec job =
        JobSpec.builder("job")
            .rows(List.of(Map.of("ok", "true"), Map.of("ok", "false"), Map.of("ok", "true")))
            .step(Step.builder(Word.row("ok")).build())
            .build();
    JobId id = failed(client().submit(job));
    Path first = folders().get(0);

    for (ResumeOption[] options : new ResumeOption[][] {{}, {}, {ResumeOption.GROW}}) {
      SubmittedWorkflow again = client().resume(id, options);
      assertThat(again.job("job").await(PATIENCE).tasks()).containsOnlyKeys(1);
      assertThat(folders()).hasSize(2);
      undoQueueing(folders().stream().filter(one -> !one.equals(first)).findAny().orElseThrow());
    }

    assertThat(directory.resolve("records/last")).hasContent("4");
  }

  /** Leaves the folder as it was when it had just been written. */
  private static void undoQueueing(Path folder) throws IOException {
    Path record = folder.resolve("run");
    Files.writeString(record, Files.readString(record).replaceAll("(?s)\nattempt .*", "\n"));
    Files.delete(folder.resolve("attempt.1"));
    Files.delete(folder.resolve("start.1"));
  }

  @Test
  void growsNoFurtherThanTheSitesLimit() throws Exception {
    Site site =
        Site.builder("here")
            .queue(SiteQueue.builder("q").isDefault(true).maxTime(Duration.ofSeconds(1)).build())
            .build();
    JobSpec job =
        JobSpec.builder("job")
            .timeLimit(Duration.ofSeconds(1))
            .step(Step.of("sleep", "600"))
            .build();
    JobId id = failed(client(site).submit(job));

    assertThatThrownBy(() -> client().resume(id, ResumeOption.GROW))
        .hasMessageContaining("cannot have more than its 1s");
    assertThat(folders()).hasSize(1);
  }

  @Test
  void refusesARunWhoseJobsWereNotKeptOrAreDamaged() throws Exception {
    JobSpec job = failsOnce().build();
    JobId id = failed(client().submitOnce("key", job));
    Path file = folders().get(0).resolve("run.jobs");

    Files.writeString(file, "jobwright-jobs 1\nworkflow\n");
    assertThatThrownBy(() -> client().resume(id)).hasMessageContaining("run.jobs is damaged");
    Files.delete(file);
    assertThatThrownBy(() -> client().resume(id)).hasMessageContaining("an earlier Jobwright");
    assertThat(client().submitOnce("key", job).id()).isEqualTo(id);
  }

  @Test
  void aNumberThatHasGoneToAnotherJobSaysNothingOfTheRun() throws Exception {
    JobId id = failed(client().submit(failsOnce().build()));
    LocalScheduler other = client().withRecordsIn("other");
    Host elsewhere = Host.local().in(directory.resolve("sub").toString());
    other
        .withRecordsIn(directory.resolve("other").toString())
        .via(elsewhere)
        .submit(JobSpec.builder("x").step(Step.of("true")).build())
        .await(PATIENCE);

    assertThatThrownBy(() -> other.resume(id)).hasMessageContaining("kept elsewhere");
    assertThat(other.clean()).isEmpty();
  }

  @Test
  void cleaningKeepsARunWhileItsResumptionGoesOn() throws Exception {
    JobId id =
        failed(client().submitOnce("key", failsOnce().step(Step.of("sleep", "600")).build()));
    SubmittedWorkflow again = client().resume(id);
    try {
      assertThat(client().clean()).isEmpty();
    } finally {
      again.cancel();
      again.await(PATIENCE);
    }

    assertThat(client().clean()).hasSize(2);
    try (Stream<Path> records = Files.list(directory.resolve("records"))) {
      assertThat(records).containsExactly(directory.resolve("records/last"));
    }
    assertThat(
            client()
                .submitOnce("key", JobSpec.builder("new").step(Step.of("true")).build())
                .await(PATIENCE)
                .id())
        .hasToString("local:3");
  }

  @Test
  void cleaningKeepsARunThatMayBeOnItsWayWithItsJars() throws Exception {
    Path used = jar("a", Duration.ofDays(1));
    Path unused = jar("b", Duration.ofDays(1));
    Path young = jar("c", Duration.ZERO);
    Path fresh = unqueuedRun("fresh-0123456789ab", Instant.now());
    Files.writeString(fresh.resolve("0.sh"), "java -cp " + used);
    unqueuedRun("dead-0123456789ab", Instant.now().minus(Duration.ofDays(1)));

    assertThat(client().clean()).containsExactly(".jobwright/dead-0123456789ab");
    assertThat(List.of(used, young, fresh)).allMatch(Files::exists);
    assertThat(unused).doesNotExist();
  }

  private Path jar(String digit, Duration age) throws IOException {
    Path jars = Files.createDirectories(directory.resolve(".jobwright/jars"));
    Path jar = Files.createFile(jars.resolve(digit.repeat(32) + ".jar"));
    return Files.setLastModifiedTime(jar, FileTime.from(Instant.now().minus(age)));
  }

  private Path unqueuedRun(String name, Instant created) throws IOException {
    Path folder = Files.createDirectories(directory.resolve(".jobwright/" + name));
    Files.writeString(
        folder.resolve("run"),
        "jobwright-run 1\nscheduler local\nname x\nstep plan - free\njob x 0 -\ncreated "
            + created.getEpochSecond()
            + "\n");
    return folder;
  }

  private static JobSpec counting(String name, String failures) {
    return JobSpec.builder(name)
        .array(ArraySpec.range(0, 2))
        .env("I", Word.arrayIndex())
        .step(
            Step.shell(
                "printf x >>" + name + "$I; (($(wc -c <" + name + "$I) > " + failures + "))"))
        .build();
  }

  private static JobSpec.Builder failsOnce() {
    return JobSpec.builder("job").step(Step.shell("[ -e tried ] || { touch tried; exit 1; }"));
  }

  private static JobId failed(SubmittedJob job) throws Exception {
    assertThat(job.await(PATIENCE).succeeded()).isFalse();
    return job.id();
  }

  private LocalScheduler client() {
    return client(Site.unknown());
  }

  private LocalScheduler client(Site site) {
    return LocalScheduler.at(site)
        .via(Host.local().in(directory.toString()))
        .withRecordsIn("records");
  }

  private List<Path> folders() throws IOException {
    try (Stream<Path> all = Files.list(directory.resolve(".jobwright"))) {
      return all.filter(folder -> Files.exists(folder.resolve("run"))).toList();
    }
  }
}
