package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scratch folders and steps that always run, as bash runs them on one machine. */
class ScratchTest {
  @TempDir Path root;
  private Path job;
  private Path disk;

  @BeforeEach
  void makeFolders() throws IOException {
    job = Files.createDirectory(root.resolve("it's a job"));
    disk = Files.createDirectory(root.resolve("node disk"));
  }

  @Test
  void stepsRunAmongTheirInputsAndOnlyOutputsComeBack() throws IOException {
    sh("mkdir data; echo one >data/in; echo two >../far; echo unseen >other; echo X=set >env.sh");
    sh("printf '#!/bin/sh\\ncat data/in far; echo $1\\n' >solver; chmod +x solver");
    Outcome run =
        run(
            """
            scratch: true
            setup: [{source: env.sh}, {shell: cd /}]
            env: {HERE: "${job.scratch}"}
            files:
              in: [data/in, "${TMPDIR}/../far"]
              out: [made/, {path: -sum, to: "sums/a b"}]
            steps:
              - {command: [./solver, "${X}"], stdout: logs/solver.out}
              - shell: |
                  [ "$HERE" = "$PWD" ] && [ ! -e other ] || exit 9
                  mkdir -p made/.deep; touch -t 200001020304 made/.deep/old; ln -s .deep made/last
                  stat -c %a . >./-sum; touch litter; chmod -w made/.deep
            """);

    run.succeeded();
    assertThat(job.resolve("logs/solver.out")).hasContent("one\ntwo\nset");
    assertThat(job.resolve("sums/a b")).hasContent("700");
    assertThat(sh("ls -A made; readlink made/last; date -r made/.deep/old +%Y"))
        .isEqualTo(".deep\nlast\n.deep\n2000\n");
    assertThat(job.resolve("litter")).doesNotExist();
    assertThat(disk).isEmptyDirectory();
  }

  @Test
  void theFirstFailureCountsAndOnlyStepsThatAlwaysRunFollow() throws IOException {
    Outcome run =
        run(
            """
            scratch: true
            files: {out: [trace, never-written]}
            steps:
              - {shell: echo a >>trace, always: true}
              - {shell: "echo b >>trace; exit 3", parallel: true}
              - {shell: "exit 4", parallel: true}
              - shell: echo skipped >>trace
              - {command: [echo, "${NOT_SET}"], always: true}
              - {shell: "false; echo past-a-failure >>trace", always: true}
              - {shell: echo c >>trace, always: true}
              - shell: echo skipped >>trace
            """);

    assertThat(run.status()).isEqualTo(3);
    assertThat(job.resolve("trace")).hasContent("a\nb\nc");
    assertThat(disk).isEmptyDirectory();
  }

  @Test
  void aStepThatAlwaysRunsCanFailTheJob() throws IOException {
    Outcome run =
        run("steps: [{shell: echo a}, {shell: exit 5, always: true}, {shell: echo skipped}]");

    assertThat(run).isEqualTo(new Outcome(5, "a\n", ""));
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143, ''", "TERM, 143, 'retries: 2'", "INT, 130, 'retries: 2'"})
  void aCancelWaitsForTheProgramAndIsNotRetried(String signal, int status, String more)
      throws IOException {
    render(
        """
        scratch: true
        %s
        files: {out: [trace]}
        steps:
          - command: [bash, -c, "trap 'sleep 0.3; echo saved >>trace; exit 0' %s; kill -%2$s 0"]
          - shell: echo skipped >>trace
          - {shell: "echo tidied >>trace; echo attempt", always: true}
        """
            .formatted(more, signal));

    Outcome run = bash("set -m; env --default-signal bash ../job.sh & wait $!");

    assertThat(run.status()).isEqualTo(status);
    assertThat(run.out()).isEqualTo("attempt\n");
    assertThat(job.resolve("trace")).hasContent("saved\ntidied");
    assertThat(disk).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"'{path: result, to: blocked/result}'", "misspelt"})
  void theFolderStaysIfAnOutputCannotComeBack(String output) throws IOException {
    sh("touch blocked");
    Outcome run =
        run(
            "{scratch: true, files: {out: [%s, fine]}, shell: echo 42 | tee result >fine}"
                .formatted(output));

    assertThat(run.status()).isEqualTo(74);
    String folder = sh("echo \"$TMPDIR\"/*").strip();
    assertThat(run.err()).contains(folder + " stays");
    assertThat(Path.of(folder, "result")).hasContent("42");
    assertThat(job.resolve("fine")).hasContent("42");
  }

  @Test
  void theWholeDirectoryCanBeAnInputWithoutTheRecordsOfRuns() throws IOException {
    sh("mkdir .jobwright lib; ln -s nowhere .jobwright/attempt.1; touch .env lib/a");

    Outcome run = run("{scratch: true, files: {in: [.]}, shell: find . | sort}");

    assertThat(run.succeeded()).isEqualTo(".\n./.env\n./lib\n./lib/a\n");
  }

  @Test
  void anInterpretersScriptComesAlong() throws IOException {
    sh("echo 'echo ran' >work.sh");
    String yaml = "{scratch: true, command: [sh, -e, work.sh]}";

    assertThat(run(yaml).succeeded()).isEqualTo("ran\n");
    assertThat(Renderer.create().render(root.resolve("job.yaml"), Target.CONDOR).main().text())
        .containsPattern("transfer_input_files = .*work.sh");
  }

  @Test
  void noStepRunsWithoutItsInputs() throws IOException {
    Outcome run =
        run("{scratch: true, files: {in: [absent]}, steps: [{shell: echo ran, always: true}]}");

    assertThat(run.status()).isEqualTo(74);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("absent");
    assertThat(disk).isEmptyDirectory();
  }

  @Test
  void anUnchangedCopyDoesNotReplaceANewerFile() throws IOException {
    sh("mkdir state; echo old | tee state/mine state/theirs >seed");
    run("""
    scratch: true
    setup: [{shell: "export JOB=$PWD"}]
    files: {in: [state, seed], out: [state, {path: seed, to: copied}]}
    shell: echo new >state/mine; echo newer >"$JOB/state/theirs"
    """)
        .succeeded();

    assertThat(sh("cat state/mine state/theirs copied")).isEqualTo("new\nnewer\nold\n");
  }

  @Test
  void eachTaskAndAttemptHasAFolderOfItsOwn() throws IOException {
    run("""
    scratch: {under: "${BASE}/made"}
    env: {BASE: "${TMPDIR}", N: "${job.attempt}"}
    array: 1-2
    retries: 1
    files: {out: [{path: seen, to: "seen-${array.index}-${job.attempt}"}]}
    shell: ls >seen; touch litter; [ "$N" = 2 ]
    """)
        .succeeded();

    assertThat(sh("cat seen-{1,2}-{1,2}")).isEqualTo("seen\n".repeat(4));
    assertThat(disk.resolve("made")).isEmptyDirectory();
  }

  @Test
  void aCheckpointIsThereAtTheNextStart() throws IOException {
    run("""
    scratch: true
    checkpoint: {signal: USR2, before: 1m, continueOn: 85}
    files: {out: [{path: count, to: kept/count}, final]}
    steps:
      - shell: echo x >>count; [ "$(wc -l <count)" = 3 ] || exit 85
      - shell: cp count final
    """)
        .succeeded();

    assertThat(job.resolve("final")).hasContent("x\nx\nx");
    assertThat(disk).isEmptyDirectory();
  }

  @Test
  void aJobWhoseCheckpointIsNotBackDoesNotContinue() throws IOException {
    sh("touch blocked");
    Outcome run =
        run(
            """
            scratch: true
            checkpoint: {signal: USR2, before: 1m, maxRestarts: 2}
            files: {out: [{path: state, to: blocked/state}]}
            shell: echo start | tee state; kill -USR2 $$; sleep 60
            """);

    assertThat(run.status()).isEqualTo(74);
    assertThat(run.out()).isEqualTo("start\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command[0]      | {scratch: true, command: [../solver]}
          files.in[1]     | {scratch: true, files: {in: [/a/x, /b/x]}, command: [pwd]}
          files.out[0]    | {scratch: true, files: {out: [{path: a, to: "${job.scratch}/b"}]}, command: [pwd]}
          stdout          | {scratch: true, stdout: "${job.scratch}/log", command: [pwd]}
          setup[0]        | {scratch: true, setup: [{venv: "${job.scratch}/v"}], command: [pwd]}
          setup[0]        | {scratch: true, setup: [{shell: cp a $JOBWRIGHT_SCRATCH/}], command: [pwd]}
          command[1]      | {command: [ls, "${job.scratch}"]}
          scratch         | {scratch: true, script: {interpreter: /bin/sh, body: pwd}}
          steps[0].stdout | {scratch: true, steps: [{command: [pwd], mpi: mpich, stdout: "${task.rank}.out"}]}
          steps[1].always | {steps: [{command: [a], parallel: true}, {command: [b], parallel: true, always: true}]}
          steps[0].onHost | {steps: [{command: [a], onHost: true, container: {image: /i, scope: job}}]}
          """)
  void whatCannotWorkIsRefusedEverywhere(String field, String yaml) throws IOException {
    Path file = Files.writeString(root.resolve("job.yaml"), yaml);

    for (Target target : List.of(Target.SHELL, Target.SLURM, Target.CONDOR)) {
      assertThat(Renderer.create().check(file, target))
          .filteredOn(Diagnostic::isError)
          .as(target.toString())
          .anyMatch(error -> error.field().endsWith(field));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM  | WARNING | steps[0].always     | {steps: [{command: [a], launcher: srun, always: true}]}
          CONDOR | WARNING | steps[1].command[0] | {scratch: true, steps: [{command: [a]}, {command: [./b]}]}
          SLURM  | WARNING | scratch             | {scratch: true, command: [a]}
          SLURM  | WARNING | steps[0].launcher   | {scratch: true, resources: {nodes: 2}, steps: [{command: [a]}, {command: [b], mpi: mpich}]}
          SHELL  | WARNING | files.out[0]        | {scratch: true, checkpoint: {signal: USR2, before: 1m}, files: {out: [{path: a, to: "a${job.attempt}"}]}, command: [a]}
          SHELL  | WARNING | wrap[0]             | {command: [a], wrap: [perf stat]}
          CONDOR | WARNING | setup[0]            | {scratch: true, setup: [{venv: .venv}], command: [a]}
          CONDOR | WARNING | scratch             | {scratch: true, files: {out: [a]}, condor: {defaults: false}, command: [a]}
          CONDOR | ERROR   | scratch             | {scratch: true, condor: {transfer: if-needed}, command: [a]}
          CONDOR | ERROR   | steps[0].onHost     | {container: /i, condor: {containerStyle: singularity-image}, steps: [{command: [a], onHost: true}]}
          """)
  void aTargetSaysWhereItDiffers(
      Target target, Diagnostic.Severity severity, String field, String yaml) throws IOException {
    Path file = Files.writeString(root.resolve("job.yaml"), yaml);

    assertThat(Renderer.create().check(file, target))
        .anyMatch(found -> found.severity() == severity && found.field().equals(field));
  }

  private Outcome run(String yaml) throws IOException {
    render(yaml);
    return bash("exec bash ../job.sh");
  }

  private void render(String yaml) throws IOException {
    Path file = Files.writeString(root.resolve("job.yaml"), yaml);
    Files.writeString(
        root.resolve("job.sh"), Renderer.create().render(file, Target.SHELL).main().text());
  }

  private String sh(String code) {
    return bash(code).succeeded();
  }

  private Outcome bash(String code) {
    return Processes.run(job, Map.of("TMPDIR", disk.toString()), "", List.of("bash", "-c", code));
  }
}
