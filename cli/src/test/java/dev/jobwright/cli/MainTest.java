package dev.jobwright.cli;

import static dev.jobwright.cli.Cli.jobwright;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path directory;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  @Test
  void theArtifactGoesToStandardOutputAndWarningsDoNot() throws IOException {
    Outcome rendered =
        jobwright(
            "render",
            file("a.yaml", "command: echo $X ${params.p}"),
            "--to",
            "SHELL",
            "--set",
            "p=a=b");
    assertThat(rendered.err()).contains("a.yaml:1: warning");
    assertThat(Processes.run(directory, "bash", "-c", rendered.succeeded()).succeeded())
        .isEqualTo("$X a=b\n");
  }

  @Test
  void threeMistakesAreAllReportedAndNothingIsWritten() throws IOException {
    Path job =
        file("job.yaml", "resources:\n  memory: 16\n  tme: 2h\ncommand: a\nstdout: ${HOME}/log\n");
    Outcome refused = jobwright("render", job, "--to", "slurm", "--out", directory.resolve("out"));
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err())
        .containsSubsequence(
            ":2: error: resources.memory", ":3: error: resources.tme", ":5: error: stdout")
        .doesNotContain("\tat ");
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @Test
  void outWritesAnExecutableScriptWithSiteAndTemplates() throws IOException {
    file("steps.ftl", "echo start\n${content}");
    Path site = file("site.yaml", "kind: site\nsetup: {shell: export WHERE=north}");
    jobwright(
            "render",
            file("a.yaml", "command: printenv WHERE"),
            "--to",
            "slurm",
            "--out",
            directory,
            "--site",
            site,
            "--templates",
            directory)
        .succeeded();
    assertThat(Processes.run(directory, directory.resolve("a.sbatch").toString()).succeeded())
        .isEqualTo("start\nnorth\n");
  }

  @Test
  void checkGoesThroughEveryFile() throws IOException {
    Outcome checked =
        jobwright(
            "check",
            directory.resolve("missing.yaml"),
            directory,
            file("empty.yaml", ""),
            file("good.yaml", "command: a"),
            "--to",
            "slurm");
    assertThat(checked.status()).isEqualTo(1);
    assertThat(checked.err())
        .containsSubsequence("no such file", "cannot be read", "nothing to run", "good.yaml: ok");
  }

  @Test
  void anInteractiveTargetIsOneLine() throws IOException {
    assertThat(jobwright("render", file("a.yaml", "qos: short"), "--to", "srun").succeeded())
        .isEqualTo("srun --pty --job-name=a --qos=short bash\n");
  }

  @Test
  void aFolderThatCannotBeWrittenIsAMessage() throws IOException {
    Path job = file("a.yaml", "command: a");
    Outcome failed = jobwright("render", job, "--to", "slurm", "--out", job);
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("a file is in the way").doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "rendr", "render a.yaml", "render a.yaml --to lsf", "check --to slurm"})
  void aWrongCallExits2(String call) {
    Outcome wrong = jobwright(call.isEmpty() ? new Object[0] : call.split(" "));
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.err()).isNotEmpty().doesNotContain("\tat ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "submit a.yaml --to slurm | fix: jobwright submit takes --on, not --to",
        "run --to=slurm a.yaml | fix: jobwright run takes --on, not --to",
        "render --on slurm a.yaml | fix: jobwright render takes --to, not --on",
        "check a.yaml | such as --to slurm",
        "import a.sh --to slurm | See \"jobwright import --help\".",
        "rendr | jobwright render"
      })
  void aWrongCallGetsARemedyInPlaceOfTheWholeHelp(String call, String remedy) {
    Outcome wrong = jobwright((Object[]) call.split(" ", -1));
    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.err()).contains(remedy).doesNotContain("Usage:");
  }

  @Test
  void aCallWithoutACommandListsTheCommands() {
    assertThat(jobwright().err()).contains("Commands:", "render");
  }

  @Test
  void anArgumentThatTheLocaleHasDamagedIsRefused() {
    Outcome outcome = Cli.jobwright("render", "a.yaml", "--to", "slurm", "--set", "x=caf\uFFFD");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("LC_ALL=C.UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"render --to slurm", "check --to slurm", "submit --dry-run"})
  void aParameterThatNoFileReadsDrawsAWarning(String command) throws IOException {
    List<Object> args = new ArrayList<>(List.of(command.split(" ", -1)));
    args.add(file("a.yaml", "command: echo ${params.size:-1}"));
    args.addAll(List.of("--site", file("site.yaml", "name: ${params.site}")));
    args.addAll(List.of("--set", "szie=2", "--set", "site=east"));

    Outcome outcome = jobwright(args.toArray());

    assertThat(outcome.status()).isZero();
    assertThat(outcome.err())
        .containsOnlyOnce("no file reads")
        .contains("warning: --set szie: no file reads ${params.szie}", "use one of site, size");
  }

  @Test
  void helpAndCompletionListTheSchedulers() {
    assertThat(jobwright("run", "--help").succeeded())
        .containsIgnoringWhitespaces("One of: local, slurm, condor, gridengine, pbs.");
    assertThat(jobwright("site", "probe", "--help").succeeded())
        .containsIgnoringWhitespaces("One of: slurm, condor, gridengine, pbs.");
    String completion = jobwright("completion").succeeded();
    assertThat(complete(completion, "jobwright status --on ''"))
        .containsExactly("local", "slurm", "condor", "gridengine", "pbs");
    assertThat(complete(completion, "jobwright site probe --on ''"))
        .containsExactly("slurm", "condor", "gridengine", "pbs");
  }

  private List<String> complete(String completion, String line) {
    String call =
        "COMP_WORDS=("
            + line
            + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_LINE=${COMP_WORDS[*]};"
            + " _complete_jobwright; printf '%s\\n"
            + "' \"${COMPREPLY[@]}\"";
    return Processes.run(directory, "bash", "-c", completion + "\n" + call).out().lines().toList();
  }

  @Test
  void aSchedulerIsNamedInAnyCaseAndOnlyWhereItFits() throws IOException {
    assertThat(
            jobwright("submit", "--dry-run", file("a.yaml", "command: a"), "--on", "LoCal")
                .status())
        .isZero();

    Outcome wrong = jobwright("site", "probe", "--on", "local");

    assertThat(wrong.status()).isEqualTo(2);
    assertThat(wrong.err())
        .contains("expected one of slurm, condor, gridengine, pbs but was 'local'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"queue: gpu", "gpus: 1", "resources: {nodes: 2}"})
  void aJobForAClusterDrawsAWarningUnlessASchedulerIsNamed(String request) throws IOException {
    Path job = file("a.yaml", "command: hostname\n" + request);

    assertThat(jobwright("submit", job, "--dry-run").err())
        .contains("a.yaml:2: warning: ", "without --on it runs directly on this machine");
    assertThat(jobwright("submit", job, "--dry-run", "--on", "local").err())
        .doesNotContain("without --on");
  }

  @Test
  void aProbedSiteWithoutASchedulerWarnsThatTheJobRunsHere() throws IOException {
    Path job = file("a.yaml", "command: hostname");
    Path site = file("site.yaml", "queues: [{name: batch}]");

    assertThat(jobwright("submit", job, "--dry-run", "--site", site).err())
        .contains("without --on it runs directly on this machine");
    assertThat(jobwright("submit", job, "--dry-run").err()).doesNotContain("without --on");
  }

  @Test
  void ofTheNodesMemoryAndTheQueuesLimitOnlyTheLowerIsNamed() throws IOException {
    Path job = file("a.yaml", "command: hostname\nqueue: q\nresources: {memory: 900G}");
    String site =
        "nodes: [{name: n, memory: %s}]\nqueues: [{name: q, nodes: n, maxMemoryPerNode: %s}]";

    for (String text : List.of(site.formatted("16G", "64G"), site.formatted("64G", "16G"))) {
      var checked = jobwright("check", job, "--to", "slurm", "--site", file("site.yaml", text));
      assertThat(checked.out() + checked.err())
          .containsOnlyOnce("the most is")
          .contains("the most is 16G");
    }
  }

  @Test
  void theWarningsOfASiteFileAreShown() throws IOException {
    Path job = file("a.yaml", "command: hostname");
    Path site = file("site.yaml", "name: “lab”");

    assertThat(jobwright("submit", job, "--dry-run", "--site", site).err())
        .containsOnlyOnce("site.yaml:1: warning: name: the typographic quote");
  }

  @Test
  void completionKnowsShellAndItsTargets() {
    assertThat(jobwright("completion").succeeded())
        .containsPattern(
            "(?s)function _picocli_jobwright_shell\\(\\).{0,600}\\(\"srun\" \"salloc\"\\)");
  }

  @Test
  void shellSaysWhatCannotBeInteractive() throws IOException {
    Path job = file("a.yaml", "{command: ls, array: 0-3}");
    Path workflow = file("w.yaml", "{kind: workflow, jobs: [{name: a, command: ls}]}");

    assertThat(jobwright("shell", job).err()).contains("an interactive job cannot be an array");
    assertThat(jobwright("shell", workflow).err()).contains("of kind workflow, not job");
    assertThat(jobwright("shell", job, "--on", "condor").err()).contains("only on slurm");
    assertThat(jobwright("shell", job, "--to", "slurm").err()).contains("choose srun or salloc");
  }
}
