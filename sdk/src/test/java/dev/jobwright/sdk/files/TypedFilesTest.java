package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.Bash;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.sdk.Importer;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people type and paste them. */
class TypedFilesTest {
  private static final String NBSP = "\u00a0";

  @TempDir Path directory;

  static Stream<Arguments> habits() {
    return Stream.of(
        warns("command: python scripts\\train.py", "backslash", "is dropped"),
        warns("command: [python, scripts\\train.py]", "backslash", "Windows path"),
        warns("command: [cat, \"data\\new\\t.csv\"]", "backslash", "control character"),
        warns("command: [run, '--in=C:\\Users\\me']", "backslash", "Windows path"),
        warns("{command: ls, workdir: 'C:\\Users\\me'}", "backslash", "Windows path"),
        warns("{command: ls, workdir: 'C:/Users/me'}", "backslash", "Windows path"),
        warns("{command: ls, workdir: \"runs\\two\"}", "backslash", "control character"),
        warns("{command: ls, setup: [{venv: '.\\env'}]}", "backslash", "Windows path"),
        warns("{command: ls, queue: “gpu”}", "lookalike", "“ (U+201C)"),
        warns("command: ls ‘a b’", "lookalike", "‘ (U+2018)"),
        warns("command: run --title=„a b“", "lookalike", "„ (U+201E)"),
        warns("command: run –n 3", "lookalike", "– (U+2013)"),
        warns("{\"command\": [\"run\", \"—lr=0.1\"]}", "lookalike", "— (U+2014)"),
        warns("command: run --dry‑run", "lookalike", "U+2011"),
        warns("command: python" + NBSP + "train.py", "lookalike", "no-break space"),
        warns("command: ls -l" + NBSP, "lookalike", "no-break space"),
        warns("command: ./run\u200b", "lookalike", "zero width space"),
        warns("{command: ls, queue: ｇｐｕ}", "lookalike", "full-width ｇ"),
        refuses("// a job\n{\n  \"command\": \"ls\"\n}", 1, "a comment begins with #"),
        refuses("name: a\njobs: [{name: b, command: ls}]", 2, "kind: workflow"),
        warns("shell: cd “my dir”", "lookalike", "U+201C"),
        warns("shell: |\n  true\n  " + NBSP + NBSP + "ls", "lookalike", "no-break space"),
        warns("{command: ls, setup: [{shell: ulimit –s 9}]}", "lookalike", "U+2013"),
        warns("script: {interpreter: /bin/sh, body: ls –l}", "lookalike", "U+2013"),
        warns("command:\n  - python train.py --n 3", "unsplit-command", "one program"),
        warns("command: [python scripts/train.py]", "unsplit-command", "one program"),
        warns("command: [./train.py data.csv]", "unsplit-command", "one program"),
        warns("command: [./solver -n 3]", "unsplit-command", "one program"),
        warns("command: [python, train.py, --n 3]", "unsplit-command", "one argument"),
        refuses("command: ls\nresources:\n" + NBSP + NBSP + "time: 1h", 3, "no-break space"),
        refuses("command:" + NBSP + "ls", 1, "no-break space"),
        refuses("name: a\ncommand：ls\nqueue: b", 2, "full-width ："),
        refuses("name: a\nsteps:\n  – command: ls", 2, "U+2013"),
        refuses("name: a\ncommand: ls\nworkdir: \"C:\\Users\\me\"", 3, "backslash"),
        refuses("command: ls\nrows:\n  - {a: 1}\n  - {a: 2}\n  - {b: 3}", 5, "[b], but the first"));
  }

  private static Arguments warns(String yaml, String code, String words) {
    return Arguments.of(yaml, "WARNING " + code, words);
  }

  private static Arguments refuses(String yaml, int line, String words) {
    return Arguments.of(yaml, "ERROR " + line, words);
  }

  @ParameterizedTest
  @MethodSource("habits")
  void theMessageNamesTheCharacterOrTheHabit(String yaml, String expected, String words)
      throws IOException {
    assertThat(check(yaml, Target.SLURM))
        .singleElement()
        .satisfies(
            found -> {
              Object what = found.isError() ? found.line().orElse(0) : found.code();
              assertThat(found.severity() + " " + what).isEqualTo(expected);
              assertThat(found.toString()).contains(words);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command: echo Grüße aus Köln – 10–20 Stück",
        "command: [echo, „Grüße“, Er sagte „ja“ – gut, “Yes” she said, it’s]",
        "command: [echo, “你好”, 他说：“好”，然后走了, 你好\u3000世界, ——完, 第１章]",
        "command: echo \"“quoted”\" '10\u00a0km'",
        "command: [echo, \"“quoted”\", z.\u00a0B. in Köln]",
        "shell: |\n  # –n “x”\n  echo \"“a” –n\" 完成：好\n  cat <<E\n  “a” –n\n  E",
        "command: [/opt/My App/bin/run, -n]",
        "command: [My Tools/run.sh]",
        "command: [./my program]",
        "command: [\"${HOME}/Data - Copy/run\"]",
        "command: [bash, -c, ls -l]",
        "command: [run, --flags, --n 3]",
        "shell: grep -E '\\w+\\.txt$' a\\b.txt | sed s/\\\\d//",
        "command: [grep, '\\d+\\.txt', 'a\\.txt', '^\\s*x', 'a\\sb']",
        "command: grep '\\w+' a\\ b \\;",
        "command: [printf, \"%s\\t%s.csv\\n\", \"a\\tb\", \"one\\ntwo\", \"\\t\", \"1\\t2.5\"]",
        "command: [scp, a, 'h:/data']"
      })
  void aCorrectFileDrawsNoWarning(String yaml) throws IOException {
    assertThat(check(yaml, Target.SLURM)).isEmpty();
  }

  @Test
  void aTabInAValueArrives() {
    assertThat(SpecFiles.create().parseJob("j", "{command: [printf, \"a\tb\"]}").steps())
        .containsExactly(Step.of("printf", "a\tb"));
  }

  @Test
  void aCommandLineAsTheProgramIsNamedInJavaToo() {
    assertThat(Bash.create().check(JobSpec.builder("j").step(Step.of("ls -l")).build()))
        .extracting(Diagnostic::code)
        .containsExactly("unsplit-command");
  }

  @Test
  void everyKindOfFileReportsItsWarningsOnce() throws IOException {
    Site site = SpecFiles.create().parseSite("site.yaml", "name: “lab”");
    JobSpec plain = JobSpec.builder("j").step(Step.of("ls")).build();

    assertThat(
            List.of(
                Renderer.at(site).check(plain, Target.SLURM),
                check("kind: workflow\njobs: [{name: a, command: ls –l}]", Target.SLURM),
                check(
                    "kind: image\nfrom: docker.io/debian\nname: a\nargs: {A: “b”}",
                    Target.DOCKERFILE),
                check(
                    "kind: mpi-stack\nname: “a”\nopenMpiVersion: 4.1.6\npmi2: /usr", Target.SHELL)))
        .allSatisfy(
            found -> assertThat(found).extracting(Diagnostic::code).containsOnlyOnce("lookalike"));
  }

  @Test
  void anInternalPmixIsExplained() throws IOException {
    assertThat(check("kind: mpi-stack\nopenMpiVersion: 4.1.6\npmix: internal", Target.SHELL))
        .singleElement()
        .asString()
        .contains(":3: error: pmix: this is Open MPI's internal PMIx");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo one \necho two\n",
        "echo one\t\n\techo 🚀 ü\necho two\n",
        "\t\n\techo one\necho two\n\t",
        "echo one\n   \necho two\necho three ",
        "  echo one \\ \necho two\n \n\n"
      })
  void codeIsWrittenAsABlockThatReadsBackTheSame(String code) {
    JobSpec job =
        JobSpec.builder("j").step(Step.shell(code)).step(Step.of("sh", "-c", code)).build();

    String yaml = SpecFiles.toYaml(job);

    assertThat(yaml.lines().filter(line -> line.strip().equals("echo two"))).hasSize(2);
    assertThat(SpecFiles.create().parseJob("j", yaml)).isEqualTo(job);
  }

  @Test
  void anImportedScriptWithABlankAtALinesEndStaysReadable() {
    String script = "#!/bin/bash\n#SBATCH -t 5\necho one \necho two\n";

    assertThat(SpecFiles.toYaml(Importer.create().parse("a.sh", script).job()))
        .containsPattern("\n +echo one \n +echo two\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#!/bin/bash\n#SBATCH\u00a0-p gpu\nls\n",
        "#!/bin/bash\n#SBATCH --job-name=“a b”\nls\n",
        "#!/bin/bash\n#SBATCH --account=“a”\nls\n",
        "#!/bin/bash\n#SBATCH -t 5\nls –l\n",
        "executable = a\nQueue\u00a03\n",
        "executable = a\narguments = “a b”\nqueue\n"
      })
  void anImportNamesAPastedCharacter(String text) {
    assertThat(Report.of(() -> Importer.create().parse("old", text).warnings()))
        .anyMatch(found -> found.toString().contains("(U+"));
  }

  @Test
  void aScriptInLatin1IsRefusedWithItsLine() throws IOException {
    Path script = directory.resolve("a.sh");
    Files.writeString(script, "#!/bin/bash\n#SBATCH -t 5\n# Größe\n", StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> Importer.create().read(script))
        .hasMessageContainingAll("a.sh:3", "save the file as UTF-8");
  }

  private List<Diagnostic> check(String yaml, Target target) throws IOException {
    return Renderer.create()
        .check(Files.writeString(directory.resolve("j.yaml"), yaml), target)
        .stream()
        .filter(found -> found.severity() != Diagnostic.Severity.NOTE)
        .toList();
  }
}
