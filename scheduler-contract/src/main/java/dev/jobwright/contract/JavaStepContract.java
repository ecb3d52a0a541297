package dev.jobwright.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Rows;
import dev.jobwright.core.Scratch;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Scheduler;
import dev.jobwright.core.run.SubmittedJob;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How every scheduler must run a Java class. The nodes need a Java that can run this module. */
@SuppressWarnings("NullAway") // A test: the fields are set before each one runs.
public abstract class JavaStepContract {
  private static final String AWKWARD = "-it's \"quoted\", $HOME * @x \\ é";

  /** The scheduler under test. */
  protected final SchedulerFixture fixture;

  /** Its client. */
  protected Scheduler client;

  /** {@link JavaProbe}, in a class folder of its own. */
  protected JavaMain probe;

  private Path classes;

  /** For this scheduler. */
  protected JavaStepContract(SchedulerFixture fixture) {
    this.fixture = fixture;
  }

  @BeforeEach
  void build(@TempDir Path folder) throws IOException {
    client = fixture.client();
    classes = folder.resolve("my classes");
    Path file = classes.resolve(JavaProbe.class.getName().replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    try (InputStream in = JavaProbe.class.getResourceAsStream("JavaProbe.class")) {
      Files.copy(Objects.requireNonNull(in), file);
    }
    Files.writeString(classes.resolve("build.txt"), "first");
    probe = JavaMain.of(JavaProbe.class.getName()).withClassPath(classes.toString());
  }

  /** A job of this step, with 1 GiB and two CPUs. */
  protected static JobSpec.Builder job(String name, Step.Builder step) {
    return JobSpec.builder(name).memory(Memory.ofGibibytes(1)).cpusPerTask(2).step(step.build());
  }

  /** The output of a job that must succeed, and must have drawn no warning about its step. */
  protected static String output(SubmittedJob job) throws Exception {
    JobState state = job.await(SchedulerContract.PATIENCE).state();
    assertThat(state).as(() -> job.stdout() + job.stderr()).isEqualTo(JobState.SUCCEEDED);
    assertThat(job.warnings()).noneMatch(found -> found.field().contains("java"));
    return job.stdout();
  }

  @Test
  void aClassRunsWithinItsResourcesWhereverItsJobStarts() throws Exception {
    SubmittedJob rows =
        client.submit(
            job("rows", Step.java(probe).arg(Word.row("x")).arg(AWKWARD))
                .rows(Rows.range("x", 7, 8))
                .inheritEnv(false)
                .build());
    SubmittedJob elsewhere =
        client.submit(
            job("elsewhere", Step.java(probe.withOptions("-Xmx99m")).workdir("/usr")).build());
    SubmittedJob scratch =
        client.submit(job("scratch", Step.java(probe)).scratch(Scratch.onNode()).build());
    SubmittedJob tooOld = client.submit(job("old", Step.java(probe.withRelease(999))).build());

    assertThat(output(rows))
        .contains("args [7, " + AWKWARD + "]\n", "args [8, " + AWKWARD + "]\n")
        .contains("cpus 2\n", "-Xmx768m");
    assertThat(output(elsewhere)).contains("directory /usr\n", "-Xmx99m").doesNotContain("768m");
    assertThat(output(scratch)).contains("build first\n");
    assertThat(tooOld.await(SchedulerContract.PATIENCE).state()).isEqualTo(JobState.FAILED);
    assertThat(tooOld.stdout() + tooOld.stderr()).contains("the step needs Java 999, but ");
    assertThat(stagedJars()).hasSize(1);
  }

  @Test
  void aQueuedJobKeepsItsClassesAndItsKey() throws Exception {
    Transport host = Transport.of(fixture.host());
    Step waiting =
        Step.shell("until [ -e \"$GO\" ]; do sleep 0.2; done").toBuilder()
            .env("GO", host.directory() + "/go")
            .build();
    Workflow workflow =
        Workflow.builder("later")
            .job(JobSpec.builder("wait").step(waiting).build())
            .job(job("probe", Step.java(probe)).build(), "wait")
            .build();
    SubmittedWorkflow first = client.submitOnce("key", workflow);
    try {
      Files.setLastModifiedTime(classes.resolve("build.txt"), FileTime.fromMillis(0));
      assertThat(fixture.client().submitOnce("key", workflow).job("probe").id())
          .isEqualTo(first.job("probe").id());

      Files.writeString(classes.resolve("build.txt"), "second");
      assertThatThrownBy(() -> client.submitOnce("key", workflow)).hasMessageContaining("key");
    } finally {
      host.shell("touch", "touch go").orThrow();
    }

    assertThat(output(first.job("probe"))).contains("build first\n");
  }

  @Test
  void aWrongClassIsRefusedAndADryRunSendsNothing() {
    JavaMain misnamed = JavaMain.of("JavaProbe").withClassPath(probe.classPath());
    JobSpec wrong = job("wrong", Step.java(misnamed)).build();

    assertThatThrownBy(() -> client.submit(wrong))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("JavaProbe is not on the class path");
    assertThat(client.dryRun(wrong)).map(Diagnostic::field).containsExactly("steps[0].java.main");
    assertThat(client.dryRun(job("right", Step.java(probe)).build()))
        .noneMatch(found -> found.isError() || found.field().contains("java"));
    assertThat(stagedJars()).isEmpty();
  }

  private List<String> stagedJars() {
    return Transport.of(fixture.host()).shell("ls", "ls -A .jobwright/jars").out().lines().toList();
  }
}
