package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.LocalScheduler;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a checkpoint means, as real bash runs it. CheckpointIT has the schedulers. */
class CheckpointTest {
  private static final String ON_85 =
      "checkpoint: {signal: USR2, before: 1m, continueOn: 85, maxRestarts: 2}\n";

  /** A shell step is a subshell, so $$ is the script. It signals until the signal comes back. */
  private static final String SAVE_ONCE =
      "echo work $JOBWRIGHT_ATTEMPT; [ $JOBWRIGHT_ATTEMPT = 1 ] || exit 0; trap \"exit %d\" USR2;"
          + " while :; do kill -USR2 $$; sleep 60 & wait $!; done";

  @TempDir Path directory;

  @Test
  void restartsAndRetriesHaveTheirOwnCounts() throws IOException {
    Outcome outcome =
        run(
            ON_85
                + "retries: 1\n"
                + "command: [sh, -c, 'echo $0; [ $0 != 2 ] || exit 3; exit 85', '${job.attempt}']");

    assertThat(outcome.out()).isEqualTo("1\n2\n3\n4\n");
    assertThat(outcome.err()).contains("restart 2 of at most 2", "checkpoint.maxRestarts is 2");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"85, 3", "3, 85"})
  void aStepThatHasSavedDoesNotHideTheFailureOfOneBesideIt(int first, int second)
      throws IOException {
    String steps = "steps: [{shell: exit %d, parallel: true}, {shell: exit %d, parallel: true}]";

    assertThat(run(ON_85 + steps.formatted(first, second)).status()).isEqualTo(3);
  }

  @Test
  void aCheckpointThatIsOnlySwitchedOnIsToldItsKeys() throws IOException {
    assertThat(Renderer.create().check(write("{checkpoint: true, command: a}"), Target.SHELL))
        .anyMatch(found -> found.remedy().contains("signal, before"));
  }

  @ParameterizedTest
  @CsvSource({"85", "0"})
  void afterTheSignalOnlyAlwaysStepsRun(int status) throws IOException {
    String steps =
        "steps: [{shell: '%s'}, {command: echo later}, {command: echo tidy, always: true}]";

    assertThat(run(ON_85 + steps.formatted(SAVE_ONCE.formatted(status))).succeeded())
        .isEqualTo("work 1\ntidy\nwork 2\nlater\ntidy\n");
  }

  @Test
  void aLastStepThatSucceedsHasFinishedOnlyWithContinueOn() throws IOException {
    String step = "shell: '" + SAVE_ONCE.formatted(0) + "'";

    assertThat(run(ON_85 + step).succeeded()).isEqualTo("work 1\n");
    assertThat(run("checkpoint: {signal: USR2, before: 1m}\n" + step).succeeded())
        .isEqualTo("work 1\nwork 2\n");
  }

  @Test
  void aLoneStepsLogHoldsEveryAttemptAndNoEarlierJob() throws IOException {
    Files.writeString(directory.resolve("log"), "earlier\n");

    run(ON_85 + "steps: [{stdout: log, shell: '" + SAVE_ONCE.formatted(85) + "'}]").succeeded();

    assertThat(directory.resolve("log")).hasContent("work 1\nwork 2\n");
  }

  @Test
  void scratchIsCopiedBackAndInAgain() throws IOException {
    String job =
        "scratch: {under: '%s'}\nfiles: {out: [state]}\n".formatted(directory)
            + "steps: [{stdout: log, shell: 'echo x >>state; wc -l <state; [ $JOBWRIGHT_ATTEMPT = 3"
            + " ] || exit 85'}]";

    run(ON_85 + job).succeeded();

    assertThat(directory.resolve("log")).hasContent("1\n2\n3\n");
  }

  @Test
  void aStepThatOutlastsTheLimitIsStopped() throws Exception {
    String job =
        "{resources: {time: 2s}, checkpoint: {signal: URG, before: 1s%s},"
            + " shell: '[ $JOBWRIGHT_ATTEMPT = 2 ] || exec sleep 200'}";
    LocalScheduler scheduler =
        LocalScheduler.create()
            .via(Transport.here().in(directory.toString()))
            .withRecordsIn(directory.resolve("records").toString());
    JobSpec late = SpecFiles.create().parseJob("late.yaml", job.formatted(", continueOn: 85"));

    assertThat(scheduler.submit(late).await(Duration.ofMinutes(2)).state())
        .isEqualTo(JobState.TIMED_OUT);
    assertThat(run(job.formatted("")).err()).contains("stopped", "restart 1 of");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SHELL  | checkpoint.before | conflict       | resources: {time: 1m}, command: a
          SHELL  | checkpoint        | conflict       | script: {interpreter: /bin/sh, body: a}
          SHELL  | stdout            | run-time-value | command: a, stdout: 'log${job.attempt}'
          SHELL  | steps[1].stdout   | not-enforced   | steps: [command: a, {command: b, stdout: log}]
          SHELL  | shell             | not-enforced   | 'shell: a | tee log'
          SLURM  | slurm.requeue     | conflict       | command: a, slurm: {requeue: false}
          SLURM  | slurm.signal      | conflict       | command: a, slurm: {signal: {name: HUP, before: 1m}}
          SLURM  | checkpoint.before | conflict       | command: a, resources: {time: 90s}
          CONDOR | checkpoint        | conflict       | condor: {commands: {executable: a}}
          SHELL  | checkpoint.signal | unsupported    | command: a, mpi: mpich, container: {image: a.sif, scope: rank}
          """)
  void whatCannotWorkIsReported(Target target, String field, String code, String keys)
      throws IOException {
    Path file = write("{" + ON_85.strip() + ", " + keys + "}");

    assertThat(Renderer.create().check(file, target))
        .anyMatch(found -> found.field().equals(field) && found.code().equals(code));
  }

  @ParameterizedTest
  @EnumSource(names = {"SHELL", "SLURM", "CONDOR"})
  void aPlainCheckpointDrawsNothingAndPassesShellCheck(Target target) throws IOException {
    Path file =
        write(
            ON_85
                + "resources: {time: 1h}\nretries: 1\nmpi: mpich\nlauncher: mpirun\ncommand: ./a");
    Artifacts files = Renderer.create().render(file, target);

    assertThat(files.warnings())
        .extracting(Diagnostic::field)
        .noneMatch(field -> field.startsWith("checkpoint"));
    Processes.assertPassesShellCheck(files.files().get(files.files().size() - 1).text());
  }

  private Path write(String yaml) throws IOException {
    return Files.writeString(directory.resolve("job.yaml"), yaml);
  }

  private Outcome run(String yaml) throws IOException {
    String script = Renderer.create().render(write(yaml), Target.SHELL).main().text();
    Files.writeString(directory.resolve("job.sh"), script);
    return Processes.run(directory, Map.of(), "", List.of("bash", "job.sh"));
  }
}
