package dev.jobwright.sdk;

import static dev.jobwright.contract.SchedulerContract.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.contract.BedHosts;
import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.Schedulers;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Records and workflow scripts on the scheduler behind the bed's qsub. The jobs' waits overlap. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway") // A test: the fields are set before the first one runs.
class RecordedJobsIT {
  private static final String SCHEDULER = TestBed.qsubScheduler();
  private static final boolean IS_PBS = SCHEDULER.equals("pbs");
  private static final Target TARGET = IS_PBS ? Target.PBS : Target.GRIDENGINE;

  private TestBed bed;
  private Scheduler elsewhere;
  private Map<String, JobId> rendered;
  private SubmittedJob perl;
  private SubmittedJob ownTemplate;
  private SubmittedJob outer;

  @BeforeEach
  void submitAllOnce() {
    if (bed != null) {
      return;
    }
    bed = TestBed.open().needing("qsub");
    elsewhere = client(TestBed.open(), Templates.standard());
    ArraySpec indices = ArraySpec.of(0, 3, 4);
    Workflow workflow =
        Workflow.builder("rendered")
            .job(
                job("first", "[ $I != 3 ] || exit 99")
                    .env("I", Word.arrayIndex())
                    .array(indices)
                    .build())
            .job(
                job("second", "echo $I").env("I", Word.arrayIndex()).array(indices).build(),
                After.success("first").each())
            .job(job("tidy", "true").build(), After.any("second"))
            .job(job("bad", "exit 100").build())
            .job(job("child", "true").build(), "bad")
            .job(job("grandchild", "true").build(), "child")
            .build();
    bed.write("rendered.sh", script(workflow, TARGET));
    rendered =
        ids(
            bed.run("bash", "-c", "mkdir \"$0\" && cd \"$0\" && bash ../rendered.sh", "it's a, $b")
                .succeeded());

    Scheduler client = client(bed, Templates.standard());
    perl =
        client.submit(
            JobSpec.builder("perl")
                .script(
                    Script.of(
                        "/usr/bin/perl -w", "my @a = (1, 2);\nprint \"$#a\\n\";\nexit 100;\n"))
                .build());
    String template =
        "#!/bin/bash\n<#list directives as one>\n"
            + (IS_PBS ? "#PBS" : "#$")
            + " ${one.text}\n"
            + "</#list>\n"
            + "${prologue}\n"
            + "echo mine\n"
            + "${setup}\n"
            + "<#list steps as step>\n"
            + "${step.code}\n"
            + "</#list>\n"
            + "${epilogue}\n";
    Templates.Output output = IS_PBS ? Templates.Output.PBS : Templates.Output.GRIDENGINE;
    ownTemplate =
        client(bed, Templates.standard().with(output, template))
            .submit(job("template", "exit 99").build());

    JobSpec inner =
        job("inner", "echo \"$ID $PWD\"").env("ID", Word.jobId()).inheritEnv(true).build();
    Path file = bed.write("inner.sh", script(Workflow.builder("inner").job(inner).build(), TARGET));
    outer =
        client.submit(
            job("outer", "mkdir sub && cd sub && bash \"$INNER\"")
                .env("INNER", file.toString())
                .array(ArraySpec.range(1, 1))
                .build());
  }

  @Test
  void aRenderedWorkflowRunsWithoutAClientAndIsFoundFromAnotherDirectory() throws Exception {
    assertThat(end("tidy").state()).isEqualTo(JobState.SUCCEEDED);
    JobId first = Objects.requireNonNull(rendered.get("first"));
    assertThat(elsewhere.job(first).status().tasks().get(3).exitCode()).hasValue(99);
    assertThat(end("second").tasks().values())
        .extracting(JobStatus::state)
        .containsExactly(JobState.SUCCEEDED, JobState.SKIPPED, JobState.SUCCEEDED);
    assertThat(elsewhere.stdout(rendered.get("second"))).isEqualTo("0\n4\n");
    assertThat(end("bad").exitCode()).hasValue(100);
    assertThat(end("child").state()).isEqualTo(JobState.SKIPPED);
    assertThat(end("grandchild").state()).isEqualTo(JobState.SKIPPED);
  }

  @Test
  void aScriptInAnotherLanguageIsRecorded() throws Exception {
    assertThat(perl.await(PATIENCE).exitCode()).hasValue(100);
    assertThat(perl.stdout()).isEqualTo("1\n");
  }

  @Test
  void aReplacedTemplateIsRecorded() throws Exception {
    assertThat(ownTemplate.await(PATIENCE).exitCode()).hasValue(99);
    assertThat(ownTemplate.stdout()).isEqualTo("mine\n");
  }

  @Test
  void aJobThatAnotherSubmitsIsItsOwn() throws Exception {
    assertThat(outer.await(PATIENCE).succeeded()).isTrue();
    JobId inner = ids(outer.stdout()).get("inner");

    assertThat(elsewhere.job(inner).await(PATIENCE).succeeded()).isTrue();
    assertThat(elsewhere.stdout(inner))
        .startsWith(inner.value() + " " + bed.directory())
        .endsWith("/sub\n");
  }

  @Test
  void jobsThatAreDeletedFromOutsideAreCancelled() throws Exception {
    Workflow pair =
        Workflow.builder("pair")
            .job(job("runs", "echo started; sleep 600").build())
            .job(job("waits", "true").build(), "runs")
            .build();
    bed.write("pair.sh", script(pair, TARGET));
    Map<String, JobId> ids = ids(bed.run("bash", "pair.sh").succeeded());
    try {
      bed.run("qdel", ids.get("waits").value()).succeeded();
      assertThat(elsewhere.job(ids.get("waits")).status().state()).isEqualTo(JobState.CANCELLED);
      TestBed.await("the job to start", () -> !elsewhere.stdout(ids.get("runs")).isEmpty());
      bed.run("qdel", ids.get("runs").value()).succeeded();
      assertThat(elsewhere.job(ids.get("runs")).await(PATIENCE).state())
          .isEqualTo(JobState.CANCELLED);
    } finally {
      elsewhere.cancel(ids.values());
    }
  }

  @Test
  void theOtherSchedulersScriptQueuesNothing() {
    Workflow one = Workflow.builder("one").job(job("one", "true").build()).build();
    bed.write("other.sh", script(one, IS_PBS ? Target.GRIDENGINE : Target.PBS));
    Outcome outcome = bed.run("bash", "other.sh");

    assertThat(outcome.status()).isEqualTo(126);
    assertThat(outcome.err()).contains("choose the scheduler " + SCHEDULER);
  }

  private JobStatus end(String name) throws Exception {
    return elsewhere.job(rendered.get(name)).await(PATIENCE);
  }

  /** An array that is queued as several jobs has a line for each. */
  private static Map<String, JobId> ids(String printed) {
    Map<String, JobId> ids = new LinkedHashMap<>();
    printed
        .lines()
        .map(line -> line.split(" ", -1))
        .forEach(
            words ->
                ids.merge(
                    words[1],
                    JobId.of(SCHEDULER, words[0]),
                    (earlier, next) -> JobId.of(SCHEDULER, earlier.value() + "," + next.value())));
    return ids;
  }

  private static String script(Workflow workflow, Target target) {
    return Renderer.create().render(workflow, target).files().get(0).text();
  }

  private static Scheduler client(TestBed in, Templates templates) {
    return Schedulers.at(
        Site.builder("bed").scheduler(SCHEDULER).build(), BedHosts.loginNode(in), templates);
  }

  private static JobSpec.Builder job(String name, String shell) {
    return JobSpec.builder(name).step(Step.shell(shell));
  }
}
