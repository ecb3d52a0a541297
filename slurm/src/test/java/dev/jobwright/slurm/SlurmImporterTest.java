package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.Imported;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Script;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.slurm.SlurmOptions.MailEvent;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmImporterTest {
  private static Imported parse(String text) {
    return SlurmImporter.create().parse("jobs/old.sh", text);
  }

  private static String script(String... directives) {
    return Arrays.stream(directives)
        .map(words -> "#SBATCH " + words + "\n")
        .collect(Collectors.joining("", "#!/bin/bash\n", "./run\n"));
  }

  private static JobSpec job(String... directives) {
    return parse(script(directives)).job();
  }

  private static List<NativeOption> natives(JobSpec job) {
    return SlurmExtensions.options(job).options();
  }

  private static List<String> found(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(one -> one.line().orElse(0) + " " + one.severity() + " " + one.code())
        .toList();
  }

  private static List<Diagnostic> errors(String text) {
    return catchThrowableOfType(RefusedException.class, () -> parse(text)).errors();
  }

  @Test
  void typesEveryOptionThatTheModelHas() {
    Imported imported =
        parse(
            script(
                "--job-name=fit --partition=gpu,debug --account=myteam --qos=short",
                "--nodes=2-4 --ntasks=8 --ntasks-per-node=4 --cpus-per-task=3 --exclusive",
                "--mem-per-cpu=2048 --tmp=10GB --time=1-12 --gres=gpu:v100:2,nvme:100",
                "--array=0-9:3%2 --chdir=/scratch --output=%x-%A_%a.out --error=%u/%%%j.%N",
                "--export=NONE --signal=B:USR1@90 --constraint=ib&amd --reservation=course",
                "--clusters=a,b --hint=nomultithread --mail-type=end --mail-type=FAIL",
                "--mail-user=me --requeue --no-requeue --get-user-env --wait-all-nodes=1",
                "--dependency=afterok:41"));

    assertThat(imported.job())
        .isEqualTo(
            JobSpec.builder("fit")
                .queue("gpu", "debug")
                .account("myteam")
                .qos("short")
                .nodes(2, 4)
                .tasks(8)
                .tasksPerNode(4)
                .cpusPerTask(3)
                .exclusive(true)
                .memory(MemoryRequest.perCpu(Memory.ofGibibytes(2)))
                .disk(Memory.ofGibibytes(10))
                .timeLimit(Duration.ofHours(36))
                .gpus(GpuRequest.perNode(2).withModel("v100"))
                .array(ArraySpec.range(0, 9, 3).withThrottle(2))
                .workdir("/scratch")
                .stdout(Word.parse("${job.name}-${array.id}_${array.index}.out"))
                .stderr(Word.parse("${USER}/%${job.id}.${node.name}"))
                .inheritEnv(false)
                .with(
                    SlurmOptions.builder()
                        .gres("nvme:100")
                        .signal(WarningSignal.of(WarningSignal.Name.USR1, Duration.ofSeconds(90)))
                        .constraint("ib&amd")
                        .reservation("course")
                        .cluster("a")
                        .cluster("b")
                        .hint(SlurmOptions.Hint.NOMULTITHREAD)
                        .mailOn(MailEvent.END, MailEvent.FAIL)
                        .mailTo("me")
                        .requeue(false)
                        .loginEnv(true)
                        .waitAllNodes(true)
                        .dependency(Dependency.afterOk("41"))
                        .build())
                .script(Script.of("/bin/bash", "./run\n"))
                .build());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-c 4",
        "-c4",
        "--cpus-per-task 4",
        "--cpus-per-t=4",
        "\t--cpus-per-task=\"4\"   # four",
        "--cpus-per-task='4'#four",
        "-c 2 -c 4"
      })
  void readsEverySpelling(String directive) {
    assertThat(job(directive)).isEqualTo(job("--cpus-per-task=4"));
    assertThat(job(directive).resources().cpusPerTask()).hasValue(4);
  }

  @Test
  void abbreviatesAmongSbatchsOwnOptions() {
    assertThat(job("--tasks=4").resources().tasksPerNode()).hasValue(4);
    assertThat(natives(job("--threads=1", "-HO")))
        .containsExactly(
            NativeOption.of("threads-per-core", "1"),
            NativeOption.flag("hold"),
            NativeOption.flag("overcommit"));
  }

  @ParameterizedTest
  @CsvSource({
    "90, 1h30m",
    "02:30, 2m30s",
    "48:00:00, 2d",
    "2-3, 2d3h",
    "2-3:04, 2d3h4m",
    "2-3:04:05, 2d3h4m5s",
    "0, unlimited",
    "infinite, unlimited"
  })
  void readsTimesAsSlurmDoes(String time, String meaning) {
    assertThat(job("-t " + time).resources().timeLimit()).hasValue(TimeLimit.parse(meaning));
  }

  @Test
  void readsBareValuesAsSlurmDoes() {
    JobSpec job = job("--mem=0 --array=7 --gres=gpu:a100");

    assertThat(job.name()).isEqualTo("old.sh");
    assertThat(job.resources().memory()).hasValue(MemoryRequest.all());
    assertThat(job.array()).hasValue(ArraySpec.of(7));
    assertThat(job.resources().gpus()).hasValue(GpuRequest.perNode(1).withModel("a100"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--output=%J.out",
        "--output=%4a.out",
        "--output=none",
        "--chdir=/scratch/%u",
        "--output=%a.out",
        "--exclusive=user",
        "--signal=USR1@60",
        "--export=ALL,MODE=fast",
        "--gres=gpu:0",
        "--gres=gpu:a:1,gpu:b:1",
        "--nodes=1,2,4",
        "--mem-per-cpu=0",
        "--mail-type=NONE,END",
        "--image=debian",
        "--licenses=matlab:2"
      })
  void keepsNativeWhatHasNoTypedForm(String option) {
    JobSpec job = job(option);

    assertThat(natives(job)).hasSize(1);
    assertThat(Slurm.create().batch(job).main().text())
        .isEqualTo(script("--job-name=old.sh", option));
  }

  @Test
  void keepsWhatOnlySbatchTolerates() {
    Imported imported = parse(script("--nodes=4", "--ntasks=2", "--gres=gpu:1", "--gpus=4"));

    assertThat(natives(imported.job()))
        .extracting(NativeOption::name)
        .containsExactly("ntasks", "gres", "gpus");
    assertThat(found(imported.warnings())).containsExactly("3 WARNING conflict");
  }

  @Test
  void keepsTheScriptVerbatim() {
    String body = "# A comment.\n\nimport os  \n#SBATCH -N 9\n\tprint(\"${x}\")";
    Imported imported = parse("#! /usr/bin/env python3\n#SBATCH -N 1\n" + body);

    assertThat(Slurm.create().batch(imported.job()).main().text())
        .isEqualTo(
            "#! /usr/bin/env python3\n#SBATCH --job-name=old.sh\n#SBATCH --nodes=1\n" + body);
    assertThat(found(imported.warnings())).containsExactly("6 WARNING ignored");
  }

  @Test
  void givesNoComponentAnothersPartitionOrGpuSpelling() {
    JobSpec job = job("-p gpu --gpus-per-node=1 -A lab", "hetjob", "-N2 --gres=gpu:2 -J second");

    assertThat(Slurm.create().batch(job).main().text())
        .isEqualTo(
            script(
                "--job-name=old.sh",
                "--gpus-per-node=1",
                "--partition=gpu",
                "--account=lab",
                "hetjob",
                "--nodes=2",
                "--gres=gpu:2",
                "--job-name=second"));
  }

  @Test
  void reportsWhatLooksWrongWithItsLine() {
    Imported imported =
        parse(
            """
            #!/bin/bash\r
            #SBATCH --jobname=fit
            #SBATCH --account=<your-account>
            #SBATCH --chdir=$HOME/run
            #SBATCH --mem=1.5G
            #SBATCH -partition=gpu
            #SBATCH --time=10
            #SBATCH --time=20
            ##SBATCH --nodes=2
              #SBATCH --nodes=3
            #SBTACH --nodes=4
            #PBS -l nodes=5
            #SBATCH --comment
            #SBATCH --hold
            ./run\r
            """);

    assertThat(found(imported.warnings()))
        .containsExactly(
            "1 WARNING line-ends",
            "2 WARNING unknown-option",
            "3 WARNING placeholder",
            "4 WARNING placeholder",
            "5 WARNING invalid-value",
            "6 WARNING syntax",
            "7 WARNING ignored",
            "10 WARNING ignored",
            "11 WARNING ignored",
            "12 WARNING conflict",
            "13 WARNING missing-value");
    assertThat(imported.warnings().get(1).remedy()).isEqualTo("did you mean job-name?");
    assertThat(imported.warnings()).allMatch(one -> one.file().equals(Optional.of("jobs/old.sh")));
    assertThat(imported.job().script().orElseThrow().body()).endsWith("\n./run\n");
  }

  @Test
  void saysWhichInterpreterItTakesWhereTheFirstLineNamesNone() {
    Imported late = parse("\n#!/bin/zsh\n#SBATCH -n1\n./run\n");

    assertThat(late.job().script()).hasValue(Script.of("/bin/zsh", "\n./run\n"));
    assertThat(found(late.warnings())).containsExactly("1 WARNING missing-value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --job-name=two words      | syntax
          --time = 10               | syntax
          --exclusive user          | syntax
          --comment=it's            | syntax
          -N1 : -N2                 | syntax
          –nodes=2                  | syntax
          -Y                        | unknown-option
          --requeue=1               | invalid-value
          --partition               | missing-value
          --mem=1G --mem-per-cpu=1G | conflict
          """)
  void refusesWhatSbatchRefuses(String directive, String code) {
    assertThat(found(errors(script("-n1", directive)))).containsExactly("3 ERROR " + code);
  }

  @Test
  void laterDiagnosticsGiveTheScriptsLines() {
    JobSpec changed = job("-N 2", "-n 2").toBuilder().nodes(3).build();

    assertThat(found(Slurm.create().check(changed))).containsExactly("3 ERROR conflict");
  }
}
