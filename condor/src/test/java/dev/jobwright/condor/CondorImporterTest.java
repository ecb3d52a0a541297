package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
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
import org.junit.jupiter.params.provider.ValueSource;

class CondorImporterTest {
  private static Imported parse(String text) {
    return CondorImporter.create().parse("jobs/old.sub", text);
  }

  private static JobSpec job(String... lines) {
    return parse(String.join("\n", lines) + "\n").job();
  }

  private static List<String> natives(JobSpec job) {
    return CondorExtensions.options(job).commands().stream().map(NativeCommand::name).toList();
  }

  private static List<String> command(JobSpec job) {
    return job.steps().get(0).command().stream().map(Word::toString).toList();
  }

  private static List<String> found(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(one -> one.line().orElse(0) + " " + one.severity() + " " + one.code())
        .toList();
  }

  @Test
  void aMacroNamedQueueKeepsNothingElseNative() {
    assertThat(natives(job("Executable = a", "Error = $(Queue)"))).containsExactly("Error");
    assertThat(natives(job("Executable = a", "Error = $(Queue)", "queue 2")))
        .containsExactly("Error");
  }

  @Test
  void typesEveryCommandThatTheModelHas() {
    Imported imported =
        parse(
            """
            # Letter case is free, and so are Windows line ends.\r
            Universe = docker\r
            Docker_Image = debian:13
            stem = fit-$(Cluster)
            EXECUTABLE = fit.sh
            arguments = --part $(ProcId) \\
                        --fast
            input = in.txt
            output = $(stem).$(Process).out
            log = $(stem).log
            environment = "MODE='very fast'"
            getenv = False
            request_cpus = 4
            RequestMemory = 2048
            request_disk = 1.5 GB
            request_gpus = 1
            allowed_execute_duration = 3600
            max_retries = 2
            accounting_group = lab
            should_transfer_files = YES
            transfer_input_files = a.dat ,b/
            transfer_output_files = c.dat
            requirements = OpSysMajorVer >= 9
            notification = Error
            +Category = "short"
            MY.Resumable = true
            Queue 10
            """);

    // All ten tasks bring back the one c.dat.
    assertThat(found(imported.warnings())).containsExactly("22 WARNING conflict");
    assertThat(imported.job())
        .isEqualTo(
            JobSpec.builder("old")
                .container(
                    ContainerSpec.builder("debian:13").scope(ContainerSpec.Scope.JOB).build())
                .step(
                    Step.builder("./fit.sh")
                        .arg("--part")
                        .arg(Word.arrayIndex())
                        .arg("--fast")
                        .stdin("in.txt")
                        .build())
                .stdout(Word.parse("fit-${array.id}.${array.index}.out"))
                .stderr("/dev/null")
                .env("MODE", "very fast")
                .inheritEnv(false)
                .cpusPerTask(4)
                .memory(Memory.ofGibibytes(2))
                .disk(Memory.ofGibibytes(1.5))
                .gpus(GpuRequest.perNode(1))
                .timeLimit(Duration.ofHours(1))
                .retries(2)
                .account("lab")
                .inputFile("a.dat")
                .inputFile("b/")
                .outputFile("c.dat")
                .array(ArraySpec.range(0, 9))
                .with(
                    CondorOptions.builder()
                        .defaults(false)
                        .containerStyle(ContainerStyle.DOCKER_UNIVERSE)
                        .eventLog(Word.parse("fit-${array.id}.log"))
                        .transfer(FileTransfer.ALWAYS)
                        .require(ClassAdExpr.parse("OpSysMajorVer >= 9"))
                        .mailOn(CondorOptions.MailEvent.ERROR)
                        .attribute("Category", "short")
                        .attribute("Resumable", ClassAdExpr.of(true))
                        .build())
                .build());
  }

  @Test
  void readsBothSyntaxesOfArguments() {
    assertThat(command(job("executable = /bin/a", "arguments = it's  \\\"b\\\" c\\d", "queue")))
        .containsExactly("/bin/a", "it's", "\"b\"", "c\\d");
    assertThat(
            command(
                job(
                    "executable = a",
                    "arguments = \"'it''s me' \"\"b\"\" '' $(DOLLAR)(x)\"",
                    "queue")))
        .containsExactly("./a", "it's me", "\"b\"", "", "$(x)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A=1 2; B=it's;C=", "\"A='1 2' B='it''s' C=\""})
  void readsBothSyntaxesOfTheEnvironment(String value) {
    assertThat(job("executable = a", "environment = " + value, "queue").env())
        .isEqualTo(Map.of("A", Word.text("1 2"), "B", Word.text("it's"), "C", Word.text("")));
  }

  @Test
  void makesRowsOfItemsThatTheFileLists() {
    JobSpec table =
        job(
            "executable = a",
            "arguments = \"$(Size) '$(label)'\"",
            "queue size, label from (",
            "  1, small one",
            "  # a comment",
            "  2 large",
            ")");
    JobSpec list = job("executable = a", "arguments = $(Item)", "queue in (x, y z)");

    assertThat(table.rows())
        .containsExactly(
            Map.of("size", "1", "label", "small one"), Map.of("size", "2", "label", "large"));
    assertThat(command(table)).containsExactly("./a", "${row.size}", "${row.label}");
    assertThat(list.rows()).extracting(row -> row.get("item")).containsExactly("x", "y", "z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x from list.txt",
        "x matching files *.dat",
        "2 x in (a, b)",
        "x in [1:] (a, b)",
        "x from (\n  becomes two arguments\n)"
      })
  void keepsOtherQueueFormsNativeWithWhatReadsThem(String queue) {
    JobSpec job = job("executable = a", "arguments = $(x)", "request_cpus = 2", "queue " + queue);

    assertThat(natives(job)).containsExactly("executable", "arguments", "queue");
    assertThat(job.resources().cpusPerTask()).hasValue(2);
    assertThat(Condor.create().batch(job).main().text()).endsWith("\nqueue " + queue + "\n");
  }

  @Test
  void keepsNativeWhatANativeStatementReadsOrChanges() {
    JobSpec job =
        job(
            "executable = a",
            "base = 2",
            "request_cpus = $(base)",
            "request_memory = $(request_cpus) * 512",
            "request_disk = 1G",
            "error = e",
            "if defined BIG",
            "request_disk = 9G",
            "endif",
            "output = first",
            "queue",
            "output = second",
            "queue");

    assertThat(natives(job))
        .containsExactly(
            "base",
            "request_cpus",
            "request_memory",
            "request_disk",
            "if",
            "request_disk",
            "endif",
            "output",
            "queue",
            "output",
            "queue");
    assertThat(job.stderr()).hasValue(Word.text("e"));
  }

  @Test
  void opensAndRunsNothing(@TempDir Path folder) throws IOException {
    Path included = Files.writeString(folder.resolve("more.sub"), "request_cpus = 9\n");
    Path trace = folder.resolve("ran");

    Imported imported =
        parse(
            "executable = a\ninclude : %s\ninclude command : touch %s\nqueue from touch %s |\n"
                .formatted(included, trace, trace));

    assertThat(natives(imported.job()))
        .containsExactly("executable", "include", "include", "queue");
    assertThat(found(imported.warnings()))
        .contains("2 WARNING not-enforced", "3 WARNING not-enforced", "4 NOTE not-enforced");
    assertThat(trace).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x from ()", "x IN ( )", "x from (\n# none\n\n)"})
  void warnsOfAListWithNoItem(String queue) {
    assertThat(found(parse("executable = a\nqueue " + queue + "\n").warnings()))
        .contains("2 WARNING missing-value");
  }

  @Test
  void reportsWhatLooksWrongWithItsLine() {
    Imported imported =
        parse(
            """
            executable = a
            reqest_memory = 2G
            notify_user = <your-email>
            requirements = HasA
            requirements = HasB
            error = $(Proc).err
            output = out # the log
            queue
            request_cpus = 2
            """);

    assertThat(found(imported.warnings()))
        .containsExactly(
            "2 WARNING unknown-option",
            "3 WARNING placeholder",
            "4 WARNING ignored",
            "6 WARNING placeholder",
            "7 WARNING syntax",
            "9 WARNING ignored");
    assertThat(imported.warnings().get(0).remedy()).isEqualTo("did you mean request_memory?");
    assertThat(imported.job().resources().cpusPerTask()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          use template : gpu     | unsupported   | use
          error : no input given | unsupported   | error
          request_cpus 4         | syntax        | request_cpus 4
          $(kind)_size = 4       | syntax        | $(kind)_size
          if defined X           | syntax        | if
          endif                  | syntax        | endif
          queue x from (         | syntax        | never closed
          rank = (Mips           | invalid-value | Mips
          """)
  void refusesByNameAndLine(String statement, String code, String named) {
    List<Diagnostic> errors =
        catchThrowableOfType(
                RefusedException.class, () -> job("executable = a", statement, "queue"))
            .errors();

    assertThat(found(errors)).containsExactly("2 ERROR " + code);
    assertThat(errors.get(0).message()).contains(named);
  }
}
