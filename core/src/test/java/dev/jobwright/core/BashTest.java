package dev.jobwright.core;

import static dev.jobwright.core.Scripts.errors;
import static dev.jobwright.core.Scripts.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BashTest {
  @TempDir Path directory;

  private Outcome run(JobSpec.Builder job) {
    return Scripts.run(job, directory);
  }

  private String read(String file) {
    return Processes.read(directory.resolve(file));
  }

  static Stream<Step> stepsThatFailWith3() {
    Step failing = Step.of("sh", "-c", "exit 3");
    return Stream.of(
        failing,
        failing.toBuilder().env("A", "b").stdout("out").build(),
        failing.toBuilder().parallel(true).build(),
        Step.shell("sh -c 'exit 3' && echo unreachable"),
        Step.shell("sh -c 'exit 3' | cat"),
        Step.shell("sh -c 'exit 3'\necho unreachable"));
  }

  @ParameterizedTest
  @MethodSource("stepsThatFailWith3")
  void aFailingStepEndsTheJobWithItsStatus(Step failing) {
    assertThat(run(job(Step.of("echo", "before"), failing, Step.of("echo", "after"))))
        .isEqualTo(new Outcome(3, "before\n", ""));
    assertThat(run(job(failing)).status()).isEqualTo(3);
  }

  @Test
  void failingSetUpEndsTheJob() throws IOException {
    Files.writeString(directory.resolve("env.sh"), "return 4\n");
    Step step = Step.of("echo", "ran");
    assertThat(run(job(step).setup(Setup.source("env.sh")))).isEqualTo(new Outcome(4, "", ""));
    assertThat(run(job(step).setup(Setup.shell("sh -c 'exit 5' && true"))))
        .isEqualTo(new Outcome(5, "", ""));
    assertThat(run(job(step).setup(Setup.venv("missing"))).err()).contains("missing/bin/activate");
  }

  @Test
  void setUpCannotTurnOffTheCheckOfLaterSteps() throws IOException {
    Files.writeString(directory.resolve("env.sh"), "false\nset +e\n");
    for (Setup setup :
        List.of(Setup.source("env.sh"), Setup.shell("set +e"), Setup.shell(". ./env.sh || true"))) {
      assertThat(run(job(Step.of("false"), Step.of("echo", "after")).setup(setup)))
          .isEqualTo(new Outcome(1, "", ""));
    }
  }

  @Test
  void noStepChangesTheNext() {
    assertThat(
            run(job(
                    Step.shell("mkdir sub; cd sub; export A=leaked; exit 0"),
                    Step.builder("true").env("B", "leaked").workdir("sub").build(),
                    Step.shell("# only a comment"),
                    Step.shell("echo \"$A$B\" *")))
                .succeeded())
        .isEqualTo(" sub test.sh\n");
  }

  @Test
  void variablesAreReadAfterSetUpAndInOrder() {
    JobSpec.Builder job =
        job(Step.builder("echo")
                .arg(Word.parse("${B}/${C}/${NOPE:-none}"))
                .env("C", Word.parse("${B}c"))
                .build())
            .setup(Setup.shell("export ROOT=r"))
            .env("A", Word.parse("${ROOT}a"))
            .env("B", Word.parse("${A}b"));
    assertThat(run(job).succeeded()).isEqualTo("rab/rabc/none\n");
  }

  @Test
  void anUnsetVariableStopsTheJobByName() {
    Outcome outcome =
        run(
            job(
                Step.builder("echo").arg(Word.env("NOT_SET_ANYWHERE")).build(),
                Step.of("echo", "after")));
    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("NOT_SET_ANYWHERE");
  }

  @Test
  void redirectionsCountFromTheStepsDirectory() throws IOException {
    Files.writeString(Files.createDirectory(directory.resolve("sub")).resolve("in put"), "text\n");
    Step copy =
        Step.builder("sh")
            .args("-c", "cat; echo problem >&2")
            .workdir("sub")
            .stdin("in put")
            .stdout("all")
            .stderr("all")
            .build();
    run(job(
            copy,
            copy.toBuilder().append(true).stderr("err").build(),
            Step.shell("echo raw").toBuilder().stdout("raw").build()))
        .succeeded();
    assertThat(read("sub/all")).isEqualTo("text\nproblem\ntext\n");
    assertThat(read("sub/err")).isEqualTo("problem\n");
    assertThat(read("raw")).isEqualTo("raw\n");
  }

  @Test
  void parallelStepsRunAtOnceAndTheFirstFailureCounts() {
    Step reader = Step.shell("cat pipe; exit 7").toBuilder().parallel(true).build();
    Step writer = Step.shell("echo met >pipe; exit 8").toBuilder().parallel(true).build();
    assertThat(run(job(Step.of("mkfifo", "pipe"), reader, writer, Step.of("echo", "after"))))
        .isEqualTo(new Outcome(7, "met\n", ""));
  }

  @Test
  void aRunTimeWorkdirMayComeFromEnvOrSetUpAndHoldsRelativeSetUp() throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve("a b")).resolve("env.sh"), "export FOUND=yes\n");
    JobSpec job = job(Step.shell("echo \"$FOUND ${PWD##*/}\"")).workdir(Word.env("DIR")).build();
    assertThat(run(job.toBuilder().env("DIR", "a b").setup(Setup.source("env.sh"))).succeeded())
        .isEqualTo("yes a b\n");
    assertThat(
            run(job.toBuilder().setup(Setup.shell("DIR='a b'"), Setup.source("env.sh")))
                .succeeded())
        .isEqualTo("yes a b\n");
  }

  @Test
  void aMissingWorkdirStopsTheJobUnlessItIsNamedAfterTheJobsId() {
    assertThat(run(job(Step.of("pwd")).workdir("missing")).status()).isNotZero();
    assertThat(run(job(Step.of("pwd")).workdir(Word.parse("runs/${job.id}"))).succeeded())
        .containsPattern("/runs/[\\w-]+\n");
  }

  @Test
  void everyTaskOfAnArrayRunsAndLogsApart() {
    Outcome outcome =
        run(
            job(
                    Step.builder("test").arg(Word.arrayIndex()).args("!=", "4").build(),
                    Step.builder("echo").arg(Word.arrayIndex()).build())
                .array(ArraySpec.parse("0-8:4,1"))
                .stdout(Word.parse("logs/${job.name}-${array.index}")));
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(Stream.of(0, 1, 4, 8).map(index -> read("logs/test-" + index)))
        .containsExactly("0\n", "1\n", "", "8\n");
  }

  @Test
  void eachRowIsOneTask() {
    JobSpec.Builder job =
        job(Step.builder("echo").arg(Word.parse("${row.a}+${row.b}")).build())
            .rows(List.of(Map.of("a", "it's", "b", "$x"), Map.of("a", "", "b", "2")));
    assertThat(run(job).succeeded()).isEqualTo("it's+$x\n+2\n");
  }

  @Test
  void aFailedJobIsTriedAgain() {
    JobSpec job =
        job(Step.shell("echo try >>tries"), Step.shell("test \"$(wc -l <tries)\" = 4"))
            .retries(1)
            .build();
    assertThat(run(job.toBuilder()).status()).isEqualTo(1);
    assertThat(run(job.toBuilder().retries(9)).status()).isZero();
    assertThat(read("tries")).isEqualTo("try\n".repeat(4));
  }

  @Test
  void anOutputFileIsMovedToItsDestination() {
    run(job(Step.shell("echo 1 >out"))
            .outputFile(
                OutputFile.of(Word.text("out")).withDestination(Word.parse("results/${job.name}"))))
        .succeeded();
    assertThat(read("results/test")).isEqualTo("1\n");
  }

  @Test
  void aWholeScriptKeepsItsInterpreterAndGetsNoStrictMode() {
    assertThat(run(job().script(Script.of("/bin/sh -u", "false\necho \"$-\"\nexit 6"))))
        .isEqualTo(new Outcome(6, "u\n", ""));
  }

  @Test
  void aScriptWithEverythingPassesShellCheck() {
    Step step =
        Step.builder("./a")
            .arg(Word.parse("${row.x}${A}${node.name}${array.id}"))
            .env("A", "1")
            .parallel(true)
            .build();
    JobSpec job =
        job(
                step,
                step.toBuilder().launcher(Launcher.MPIRUN).arg(":").build(),
                Step.shell("sort out | uniq -c"))
            .rows(List.of(Map.of("x", "1"), Map.of("x", "2")))
            .retries(2)
            .workdir("w")
            .stdout(Word.parse("logs/${job.id}"))
            .setup(
                Setup.modulePurge(),
                Setup.moduleUse("m"),
                Setup.modules("gcc"),
                Setup.spackUnload(),
                Setup.spack("a@1 %gcc"),
                Setup.spackEnv("e"),
                Setup.conda("c"),
                Setup.venv("v"),
                Setup.source("s"),
                Setup.shell("umask 077"))
            .build();
    Processes.assertPassesShellCheck(Bash.create().script(job).main().text());
  }

  @Test
  void allErrorsAreReportedTogether() {
    assertThat(
            errors(
                job(Step.builder("a").arg(Word.arrayIndex()).arg(Word.row("x")).build())
                    .nodes(2)
                    .tasks(1)))
        .containsExactly(
            "resources.tasks conflict",
            "steps[0].command[1] unknown-reference",
            "steps[0].command[2] unknown-reference");
    assertThat(errors(job())).containsExactly("steps missing-value");
  }

  @Test
  void aMissingBackEndIsNamed() {
    JobSpec job = job(Step.of("a")).container(ContainerSpec.builder("localhost/a").build()).build();
    assertThatThrownBy(() -> Bash.create().script(job))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("dev.jobwright:jobwright-podman");
  }

  @Test
  void aReferenceThatNothingFillsInIsReported() {
    JobSpec.Builder job =
        job(Step.of("echo", "--rate=" + Word.row("rate")), Step.shell("echo ${array.index}"))
            .setup(Setup.shell("mkdir ${job.id}"))
            .step(Step.shell("echo ${HOME} \\${job.id}"))
            .stdout("${job.id}.out");

    assertThat(Bash.create().check(job.build()))
        .allMatch(found -> found.code().equals("stays-text"))
        .map(Diagnostic::field)
        .containsExactlyInAnyOrder("steps[0].command[1]", "steps[1].shell", "setup[0]", "stdout");
  }

  @Test
  void aSweepOverNoRowsIsRefused() {
    assertThatThrownBy(() -> JobSpec.builder("a").rows(List.of())).hasMessageContaining("no row");
  }

  @Test
  void aFolderOfASecondRunIsMergedIntoItsDestination() {
    for (String run : List.of("1", "2")) {
      run(job(Step.shell("mkdir o; echo " + run + " | tee o/last o/" + run))
              .outputFile(OutputFile.of("o").withDestination("d/o")))
          .succeeded();
    }
    assertThat(read("d/o/last") + read("d/o/1")).isEqualTo("2\n1\n");
    assertThat(directory.resolve("o")).doesNotExist();
    assertThat(directory.resolve("d/o/o")).doesNotExist();
  }

  @Test
  void aBuiltInChangesNoLaterStep() throws IOException {
    JobSpec.Builder job =
        job(
            Step.of("cd", "/"),
            Step.of("export", "A=leaked"),
            Step.shell("pwd -P; echo \"${A-}\""));
    assertThat(run(job).succeeded()).isEqualTo(directory.toRealPath() + "\n\n");
    assertThat(Bash.create().check(job.build()))
        .map(Diagnostic::field)
        .containsExactly("steps[0].command", "steps[1].command");
  }

  @Test
  void twoSpellingsOfOneLogShareIt() {
    run(job(Step.shell("echo first; echo second >&2")).stdout("log").stderr("./log")).succeeded();
    assertThat(read("log")).isEqualTo("first\nsecond\n");
  }
}
