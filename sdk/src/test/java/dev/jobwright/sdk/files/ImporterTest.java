package dev.jobwright.sdk.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobField;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.sdk.Importer;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.testsupport.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImporterTest {
  private static final Importer IMPORTER = Importer.create();

  private static List<String> notCarriedOver(JobSpec job, Target target) {
    return Renderer.create().render(job, target).warnings().stream()
        .filter(warning -> warning.code().equals("not-carried-over"))
        .map(warning -> warning.line().orElse(0) + " " + warning.field())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#!/bin/sh\n./run\n",
        "#SBATCH -n1\n./run\n",
        "#!/bin/sh\nexecutable=./run\n$executable\n",
        "#!/bin/sh\n#SBATCH -n1\ncondor_submit <<END\nexecutable = a\nqueue\nEND\n"
      })
  void knowsABatchScriptByItsContent(String text) {
    assertThat(IMPORTER.parse("job.sub", text).job().script()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFExecutable=run\r\nQueue\r\n",
        "executable = run\n",
        "#!/usr/bin/env condor_submit\nexecutable = run\nqueue\n",
        "#SBATCH -n1\nexecutable = run\nqueue\n"
      })
  void knowsASubmitFileByItsContent(String text) {
    assertThat(IMPORTER.parse("job.sh", text).job().steps()).containsExactly(Step.of("./run"));
  }

  @ParameterizedTest
  @CsvSource({"JOB a a.sub, DAG", "command: ./run, neither", "'', neither"})
  void refusesOtherFiles(String text, String reason) {
    assertThatThrownBy(() -> IMPORTER.parse("job", text))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void readsFilesAsEditorsSaveThem(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("job.sh");
    Files.writeString(file, "#!/bin/sh\r\n#SBATCH -J größe\r\n", StandardCharsets.UTF_16);

    assertThat(IMPORTER.read(file).job().name()).isEqualTo("größe");
  }

  @Test
  void listsWhatAScriptLosesOnHtcondor() {
    JobSpec job = IMPORTER.read(Project.root().resolve("examples/import/train.sbatch")).job();

    assertThat(notCarriedOver(job, Target.SLURM)).isEmpty();
    assertThat(notCarriedOver(job, Target.CONDOR))
        .containsExactly("7 slurm.constraint", "8 slurm.options.licenses", "10 script.body");
    assertThat(Renderer.create().render(job, Target.CONDOR).warnings())
        .anyMatch(warning -> warning.message().contains("$SLURM_CPUS_PER_TASK, srun,"));
  }

  @ParameterizedTest
  @CsvSource({
    "#$ -t 1-2, SGE_TASK_ID, SLURM",
    "#PBS -J 1-2, PBS_ARRAY_INDEX, GRIDENGINE",
    "#SBATCH -a 1-2, SLURM_ARRAY_TASK_ID, PBS",
    "#SBATCH -a 1-2, _CONDOR_PROCNO, SHELL"
  })
  void theAdviceForAnotherSchedulersVariableEndsItsWarning(
      String directive, String variable, Target target) {
    JobSpec job = IMPORTER.parse("a.sh", "#!/bin/sh\n" + directive + "\necho $" + variable).job();
    assertThat(Renderer.create().check(job, target))
        .filteredOn(warning -> warning.message().contains(variable))
        .singleElement()
        .asString()
        .contains("move the script's body into \"shell\"; then set each variable in env");

    JobSpec.Builder moved =
        job.toBuilder().clear(JobField.SCRIPT).step(Step.shell(job.script().orElseThrow().body()));
    assertThat(notCarriedOver(moved.env(variable, Word.arrayIndex()).build(), target))
        .noneMatch(field -> field.contains("shell"));
    assertThat(notCarriedOver(moved.env(variable, Word.env(variable)).build(), target))
        .anyMatch(field -> field.endsWith("env"));
  }

  @ParameterizedTest
  @CsvSource({"#$, GRIDENGINE", "#PBS, PBS"})
  void aScriptThatInheritedNothingStillDoes(String prefix, Target target) {
    String script = "#!/bin/sh\n" + prefix + " -N a\necho $REFDIR\n";
    JobSpec job = IMPORTER.parse("a.sh", script).job();

    assertThat(Renderer.create().render(job, target).main().text()).containsOnlyOnce("REFDIR");
    assertThat(IMPORTER.parse("a.sh", script.replace("-N a", "-V")).job().inheritEnv())
        .hasValue(true);
  }

  @Test
  void aShellLacksTheVariablesOfAScheduler() {
    JobSpec job =
        IMPORTER.parse("a.sh", "#!/bin/sh\n#SBATCH -a 1-2\necho $SLURM_ARRAY_TASK_ID\n").job();

    assertThat(notCarriedOver(job, Target.SHELL)).containsExactly("3 script.body");
    assertThat(
            notCarriedOver(JobSpec.builder("a").step(Step.shell("squeue")).build(), Target.SHELL))
        .isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"SLURM", "CONDOR", "SHELL"})
  void aWholeScriptIsSaidToGoWithoutTheSitesSetUp(Target target) {
    JobSpec job = IMPORTER.parse("a.sh", "#!/bin/sh\n#SBATCH -c1\n./a\n").job();
    Site site = Site.builder("lab").setup(Setup.modulePurge()).build();

    assertThat(Renderer.at(site).check(job, target))
        .extracting(Diagnostic::field)
        .containsOnlyOnce("site.setup");
  }

  @Test
  void aValueThatSbatchRefusesIsReportedAtEveryCheck() {
    String yaml =
        SpecFiles.toYaml(IMPORTER.parse("a.sh", "#!/bin/sh\n#SBATCH --mem=1.5G\n./a\n").job());

    assertThat(Renderer.create().check(SpecFiles.create().parseJob("a.yaml", yaml), Target.SLURM))
        .extracting(found -> found.field() + " " + found.code())
        .containsExactly("slurm.options.mem invalid-value");
  }

  @ParameterizedTest
  @CsvSource({"sub, sub/out", "run$(Process),"})
  void logFoldersCountFromANativeInitialdir(String initialdir, @Nullable String folder) {
    String text =
        "executable = a\ninitialdir = %s\noutput = out/$(Process)\nerror = err\nqueue 2\n";

    Artifacts files =
        Renderer.create()
            .render(IMPORTER.parse("a.sub", text.formatted(initialdir)).job(), Target.CONDOR);

    assertThat(files.directories()).isEqualTo(Stream.ofNullable(folder).toList());
    assertThat(files.warnings().stream().anyMatch(found -> found.message().contains("overwrite")))
        .isEqualTo(folder != null);
  }

  @Test
  void listsWhatASubmitFileLosesOnSlurm() {
    JobSpec job = IMPORTER.read(Project.root().resolve("examples/import/sweep.sub")).job();

    assertThat(notCarriedOver(job, Target.CONDOR)).isEmpty();
    assertThat(notCarriedOver(job, Target.SLURM))
        .containsExactly(
            "6 condor.requirements",
            "7 condor.attributes.JobCategory",
            "8 condor.commands.Priority");
  }

  @Test
  void findsTheOtherSchedulersNamesInStepsButNotInCommentsOrBesideFallbacks() {
    JobSpec job =
        JobSpec.builder("job")
            .step(Step.shell("# srun a\n./srun.sh \"${SLURM_JOB_ID:-0}\""))
            .step(Step.builder("./run").arg(Word.env("SLURM_JOB_ID")).build())
            .step(Step.shell("cd \"$_CONDOR_SCRATCH_DIR\""))
            .build();

    assertThat(notCarriedOver(job, Target.CONDOR)).containsExactly("0 steps[1].command");
    assertThat(notCarriedOver(job, Target.SLURM)).containsExactly("0 steps[2].shell");
  }

  @Test
  void anInputThatHtcondorTakesOutOfItsFolderIsListed() {
    String file = "executable = run\ntransfer_input_files = ./top, data/a.txt\nqueue\n";

    assertThat(notCarriedOver(IMPORTER.parse("a.sub", file).job(), Target.SLURM))
        .containsExactly("2 files.in[1]");
  }

  @Test
  void aScriptKeepsTheSubmittersPathOnHtcondor() {
    JobSpec job = IMPORTER.parse("a.sh", "#!/bin/sh\n#SBATCH -n1\nmytool\n").job();

    assertThat(Renderer.create().render(job, Target.CONDOR).main().text())
        .containsPattern("getenv = HOME, ?PATH\n");
  }

  @Test
  void whatSbatchAcceptsIsImportedEvenIfItCannotWork() {
    String script = "#!bash\n#SBATCH --job-name=\n#SBATCH -o logs/\n./run\n";
    JobSpec job = IMPORTER.parse("a.sh", script).job();

    assertThat(Renderer.create().render(job, Target.SLURM).main().text())
        .contains("--job-name=a.sh\n", "--output=logs/\n");
    assertThat(IMPORTER.parse("a.sub", "executable = a\noutput = logs/\nqueue\n").job().steps())
        .hasSize(1);
  }

  @Test
  void linesThatEndInCarriageReturnsAloneAreRefused() {
    assertThatThrownBy(() -> IMPORTER.parse("a.sub", "Executable = run\rQueue\r"))
        .hasMessageContaining("mac2unix");
  }

  @Test
  void nativeSettingsOfAnImportCanGiveWayToTypedOnes() {
    JobSpec script = IMPORTER.parse("a.sh", "#!/bin/sh\n#SBATCH -o %J.out\n./a\n").job();
    JobSpec submit = IMPORTER.parse("a.sub", "executable = a\noutput = $(Row).out\nqueue\n").job();
    SlurmOptions slurm =
        script.extension(SlurmOptions.class).orElseThrow().toBuilder().options(List.of()).build();
    CondorOptions condor =
        submit.extension(CondorOptions.class).orElseThrow().toBuilder().commands(List.of()).build();

    assertThat(
            Renderer.create()
                .render(script.toBuilder().with(slurm).stdout("new").build(), Target.SLURM)
                .main()
                .text())
        .containsOnlyOnce("--output")
        .contains("--output=new");
    assertThat(
            Renderer.create()
                .render(submit.toBuilder().with(condor).stdout("new").build(), Target.CONDOR)
                .main()
                .text())
        .contains("output = new")
        .doesNotContain("$(Row)");
  }
}
