package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmSite;
import dev.jobwright.testsupport.Processes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
  private static final String CLEAN =
      """
      name: größe
      resources: {memory: 1.5G, time: 1h30m, exclusive: true}
      gpus: {count: 2, per: job, vendor: amd}
      steps:
        - command: [./solver, "${job.id}"]
          launcher: srun
        - shell: |
            echo one
            echo two
      """;

  @TempDir Path directory;

  private static JobSpec read(String yaml) {
    return SpecFiles.create()
        .withParameter("n", "4")
        .withParameter("text", "a ${b}")
        .parseJob("dir/my.job.yaml", yaml);
  }

  private static List<String> describe(List<Diagnostic> found) {
    return found.stream()
        .map(each -> each.line().orElse(0) + " " + each.field() + " " + each.code())
        .toList();
  }

  private static RefusedException refusal(String yaml) {
    return catchThrowableOfType(RefusedException.class, () -> read(yaml));
  }

  private List<String> check(String yaml) throws IOException {
    return describe(
        Renderer.create()
            .check(Files.writeString(directory.resolve("job.yaml"), yaml), Target.SLURM));
  }

  @Test
  void aFileSaysWhatJavaSays() {
    assertThat(read(CLEAN))
        .isEqualTo(
            JobSpec.builder("größe")
                .memory(Memory.ofMebibytes(1536))
                .timeLimit(Duration.ofMinutes(90))
                .exclusive(true)
                .gpus(GpuRequest.perJob(2).withVendor(GpuRequest.Vendor.AMD))
                .step(Step.builder("./solver").arg(Word.jobId()).launcher(Launcher.SRUN).build())
                .step(Step.shell("echo one\necho two\n"))
                .build());
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,true",
    "UTF-8,false",
    "UTF-16LE,true",
    "UTF-16LE,false",
    "UTF-16BE,true",
    "UTF-16BE,false",
    "UTF-32LE,true"
  })
  void encodingsAndWindowsLineEndsChangeNothing(String charset, boolean mark) throws IOException {
    Path file =
        Files.write(
            directory.resolve("job.yaml"),
            ((mark ? "\uFEFF" : "") + CLEAN.replace("\n", "\r\n")).getBytes(charset));
    assertThat(SpecFiles.create().readJob(file)).isEqualTo(read(CLEAN));
  }

  @Test
  void anUnknownEncodingIsRefusedWithItsLine() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("job.yaml"),
            "command: a\nname: größe\n",
            StandardCharsets.ISO_8859_1);
    assertThat(describe(Renderer.create().check(file, Target.SLURM)))
        .containsExactly("2  unreadable-file");
  }

  @Test
  void letterCaseOfUnitsAndChoicesChangesNothing() {
    assertThat(
            read(
                CLEAN
                    .replace("1.5G", "1.5 gib")
                    .replace("1h30m", "1H30M")
                    .replace("true", "TRUE")
                    .replace("per: job", "per: Job")
                    .replace("amd", "AMD")
                    .replace("srun", "SRun")))
        .isEqualTo(read(CLEAN));
  }

  @Test
  void jsonIsReadWithTabsAndNulls() {
    assertThat(
            read(
"""
{
\t"command": ["a\\/b", 1.10, "\\ud83d\\ude80"],
\t"account": null,
\t"gpus":2.0
}
"""))
        .isEqualTo(
            JobSpec.builder("my.job")
                .gpus(GpuRequest.perNode(2))
                .step(Step.of("a/b", "1.10", "🚀"))
                .build());
  }

  @Test
  void scalarsKeepTheirSpelling() {
    JobSpec job =
        read("command: [a, 1.10, no, 0755, null, 1e3, 12:30, '']\nenv: {A: 1.10, B: , C: null}");
    assertThat(job.steps())
        .containsExactly(Step.of("a", "1.10", "no", "0755", "null", "1e3", "12:30", ""));
    assertThat(job.env().values()).map(Word::toString).containsExactly("1.10", "", "null");
  }

  @Test
  void anchorsAliasesAndMergeKeysWork() {
    JobSpec job =
        read(
"""
x-base: &base {command: [a], launcher: srun}
steps:
- *base
- {command: [b], <<: *base}
""");
    assertThat(job.steps())
        .containsExactly(
            Step.builder("a").launcher(Launcher.SRUN).build(),
            Step.builder("b").launcher(Launcher.SRUN).build());
  }

  @Test
  void parametersAreTextAndWorkInNumbers() {
    JobSpec job =
        read(
"""
resources: {tasks: '${params.n}'}
account: ${params.who:-us}
command: echo ${params.text} $${x}
""");
    assertThat(job)
        .isEqualTo(
            JobSpec.builder("my.job")
                .tasks(4)
                .account("us")
                .step(Step.of("echo", "a ${b}", "${x}"))
                .build());
  }

  @Test
  void aCommandStringIsSplitAsBashWould() {
    String line = "printf '%s|' a\\ b \"c \\\"d\\\" \\e\" 'f;g'h '' \\\n  -x=\"1 2\"";
    List<String> words =
        read("command: |\n  " + line.replace("\n", "\n  ")).steps().get(0).command().stream()
            .map(word -> word.asText().orElseThrow())
            .toList();
    assertThat(Processes.run(directory, Map.of(), "", words).succeeded())
        .isEqualTo(Processes.run(directory, "bash", "-c", line).succeeded());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a | b", "a > b", "a; b", "a && b", "a $(b)", "A=1 b", "\"a\\nb\""})
  void shellSyntaxInACommandPointsToShell(String command) {
    assertThat(refusal("command: " + command)).hasMessageContainingAll("needs-shell", "shell:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '^',
      value = {
        "nmae: a # 2 nmae unknown-key # did you mean name?",
        "time: 2h # 2 time unknown-key # move it under resources",
        "resources: {gpus: 1} # 2 resources.gpus unknown-key # beside resources, move it there",
        "resources: {walltime: 1h} # 2 resources.walltime unknown-key # did you mean time?",
        "container: {image: a, queue: b} # 2 container.queue unknown-key # beside container",
        "command: b # 2  duplicate-key # after line 1",
        "steps: [{command: b}] # 1 command conflict # one of the steps",
        "resources: {memory: 16} # 2 resources.memory ambiguous-value # 16G",
        "resources: {time: 02:30} # 2 resources.time ambiguous-value # 2h30m",
        "resources: {memory: 1G, memoryPerCpu: 1G} # 2 resources.memoryPerCpu conflict # keep one",
        "resources: {nodes: 0} # 2 resources.nodes invalid-value # 1 or more",
        "resources: 4 # 2 resources wrong-type # a mapping",
        "array: 10 # 2 array ambiguous-value # 0-9",
        "launcher: srn # 2 launcher invalid-value # did you mean srun?",
        "account: ${USER} # 2 account run-time-value # params",
        "workdir: ${job.dir} # 2 workdir unknown-reference # job.name",
        "workdir: ${params.dir} # 2 workdir missing-value # --set dir=",
        "env: {A-B: c} # 2 env.A-B invalid-value # letters",
        "version: 2 # 2 version unsupported # newer",
        "setup: [a, ${B}] # 2  syntax # put quotes",
        "workdir: ! dir # 2  syntax # quote",
        "``` # 2  syntax # remove the line",
        "qos:\u00a0short # 2  syntax # no-break space",
        "--- {a: b} # 2  syntax # second document"
      })
  void aMistakeIsNamedWithLineAndRemedy(String line, String finding, String hint) {
    RefusedException refused = refusal("command: a\n" + line);
    assertThat(describe(refused.diagnostics())).containsExactly(finding);
    assertThat(refused).hasMessageContainingAll("dir/my.job.yaml:", hint);
  }

  @Test
  void theReadersAndTheTargetsErrorsComeTogetherWithoutEchoes() throws IOException {
    assertThat(
            check(
"""
name: "a\\nb"
array: 7
steps:
- 5
- comand: x
- command: [a, '${array.index}', '${row.x}', "\\0"]
"""))
        .containsExactly(
            "1 name cannot-encode",
            "2 array ambiguous-value",
            "4 steps[0] wrong-type",
            "5 steps[1].comand unknown-key",
            "6 steps[2].command[3] cannot-encode");
  }

  @Test
  void shellAndSlurmHabitsDrawWarnings() throws IOException {
    assertThat(check("workdir: ~/runs\nstdout: out-%j\ncommand: [ls, $HOME/x]"))
        .containsExactly("1 workdir stays-text", "2 stdout stays-text", "3 command[1] stays-text");
  }

  @Test
  void aJobRemembersItsLinesWhenRenderedFromJava() {
    assertThat(describe(Slurm.create().check(read("command: a\n\nstdout: ${HOME}"))))
        .containsExactly("3 stdout run-time-value");
  }

  @Test
  void excessIsRefused() {
    StringBuilder bomb = new StringBuilder("x-0: &a0 [a, a]\n");
    for (int i = 1; i < 60; i++) {
      bomb.append("x-%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    for (String yaml :
        List.of(
            bomb.toString(),
            "a: " + "[".repeat(100_000),
            "#".repeat(5 << 20),
            "steps:\n" + "- 1\n".repeat(500))) {
      assertThat(refusal(yaml)).hasMessageContaining("too-large");
    }
  }

  @Test
  void aSiteFileIsReadAndAJobIsNotOne() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("north.yaml"),
"""
kind: site
gpuAliases: {V100: tesla}
slurm: {gpuSpelling: GRES}
setup: {module: base}
""");
    assertThat(SpecFiles.create().readSite(file))
        .isEqualTo(
            Site.builder("north")
                .gpuAlias("v100", "tesla")
                .setup(Setup.modules("base"))
                .with(SlurmSite.builder().gpuSpelling(GpuSpelling.GRES).build())
                .build());
    assertThatThrownBy(() -> SpecFiles.create().readJob(file))
        .hasMessageContaining("of kind site, not job");
  }
}
