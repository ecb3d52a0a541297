package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.findings;
import static dev.jobwright.slurm.Samples.job;
import static dev.jobwright.slurm.Samples.script;
import static dev.jobwright.slurm.Samples.srun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Layout and refusals. What Slurm makes of the scripts is in the tests that end in IT. */
class SlurmTest {
  private static SlurmOptions option(String name, String value) {
    return SlurmOptions.builder().option(name, value).build();
  }

  @Test
  void aPlainJobIsWhatAnExpertWouldType() {
    JobSpec.Builder job =
        job(srun("./solver", "run one.dat"))
            .nodes(2)
            .tasksPerNode(4)
            .timeLimit(Duration.ofMinutes(150))
            .gpus(GpuRequest.perNode(2).withModel("v100"));
    assertThat(script(job))
        .isEqualTo(
            """
            #!/bin/bash
            #SBATCH --job-name=test
            #SBATCH --nodes=2
            #SBATCH --ntasks-per-node=4
            #SBATCH --time=02:30:00
            #SBATCH --gres=gpu:v100:2

            set -eo pipefail

            srun ./solver 'run one.dat'
            """);
    assertThat(Slurm.create().check(job.build())).isEmpty();
  }

  @Test
  void nothingIsInventedAndDirectivesComeFirst() {
    assertThat(script(job().env("MODE", "fast")))
        .startsWith("#!/bin/bash\n#SBATCH --job-name=test\n\n")
        .containsOnlyOnce("#SBATCH");
  }

  @Test
  void sizesAreWholeAndRoundedUp() {
    assertThat(script(job().memory(Memory.ofDecimalGigabytes(10)))).contains("--mem=9537M\n");
    assertThat(script(job().memory(Memory.ofGibibytes(1.5)))).contains("--mem=1536M\n");
    assertThat(script(job().memory(Memory.ofBytes(1)))).contains("--mem=1M\n");
  }

  @Test
  void aNativeOptionMayNotContradictATypedOne() {
    Memory size = Memory.ofGibibytes(4);
    assertThat(findings(job().memory(size).with(option("mem-per-cpu", "1G"))))
        .containsExactly("error slurm.options.mem-per-cpu conflict");
    assertThat(findings(job().nodes(1).with(option("-N", "2"))))
        .containsExactly("error slurm.options.N conflict");
    assertThat(findings(job().queue("a").with(option("part", "b"))))
        .containsExactly("error slurm.options.part conflict");
    assertThat(findings(job().gpus(GpuRequest.perJob(1)).with(option("gres", "gpu:1"))))
        .containsExactly("error slurm.options.gres conflict");
    assertThat(findings(job().with(option("mem-per-cpu", "1G")))).isEmpty();
  }

  @Test
  void nativeOptionsKeepTheirOrderAndAreCheckedAgainstSlurmsOwn() {
    SlurmOptions options =
        SlurmOptions.builder()
            .option("x", "n1")
            .option("hold", "true")
            .option("qpu", "a b")
            .build();
    assertThat(script(job().with(options)))
        .contains("#SBATCH --exclude=n1\n#SBATCH --hold\n#SBATCH --qpu=\"a b\"\n");
    assertThat(findings(job().with(options)))
        .containsExactly("warning slurm.options.qpu unknown-option");
    assertThat(Slurm.create().check(job().with(option("licences", "a")).build()).get(0).remedy())
        .contains("licenses");
    assertThat(findings(job().with(option("hold", "no"))))
        .containsExactly("error slurm.options.hold invalid-value");
    assertThat(findings(job().with(option("cpu-bind", "cores"))))
        .containsExactly("error slurm.options.cpu-bind unsupported");
  }

  @Test
  void gpusAreConvertedToTheSpellingsScopeOrRefused() {
    SlurmOptions gres = SlurmOptions.builder().gpuSpelling(GpuSpelling.GRES).build();
    assertThat(script(job().nodes(2).gpus(GpuRequest.perJob(8)))).contains("--gpus=8\n");
    assertThat(script(job().nodes(2).gpus(GpuRequest.perJob(8)).with(gres)))
        .contains("--gres=gpu:4\n");
    assertThat(findings(job(srun("a")).nodes(2).gpus(GpuRequest.perJob(7)).with(gres)))
        .containsExactly("error gpus conflict");
    assertThat(findings(job(srun("a")).tasks(4).gpus(GpuRequest.perJob(4)).with(gres)))
        .containsExactly("error gpus conflict");
  }

  @Test
  void gpuRequestsThatSbatchRefusesAreRefused() {
    assertThat(findings(job(srun("a")).tasksPerNode(3).gpus(GpuRequest.perTask(1))))
        .containsExactly("error gpus missing-value");
    assertThat(findings(job(srun("a")).nodes(1).tasksPerNode(3).gpus(GpuRequest.perTask(1))))
        .isEmpty();
    assertThat(findings(job(srun("a")).nodes(2).gpus(GpuRequest.perJob(1))))
        .containsExactly("error gpus conflict");
  }

  @Test
  void aSitePicksTheSpellingAndTheModelsName() {
    Site site =
        Site.builder("s")
            .gpuAlias("v100", "tesla_v100")
            .with(SlurmSite.builder().gpuSpelling(GpuSpelling.GRES).build())
            .build();
    assertThat(
            Slurm.at(site)
                .batch(job().gpus(GpuRequest.perJob(1).withModel("V100")).build())
                .main()
                .text())
        .contains("--gres=gpu:tesla_v100:1\n");
  }

  @Test
  void aVendorAloneIsNotEnforced() {
    assertThat(findings(job().gpus(GpuRequest.perNode(1).withVendor(GpuRequest.Vendor.AMD))))
        .containsExactly("warning gpus.vendor not-enforced");
  }

  @Test
  void cpusPerTaskIsRepeatedOnEachStep() {
    assertThat(script(job(srun("./solver")).cpusPerTask(6)))
        .contains("srun --cpus-per-task=6 ./solver");
    assertThat(script(job(srun("./solver")).with(option("c", "6"))))
        .contains("srun --cpus-per-task=6 ./solver");
  }

  @Test
  void inputVariablesThatBeatDirectivesAreNamed() {
    List<Diagnostic> found =
        Slurm.create()
            .checkEnvironment(
                job().queue("long").qos("a").build(),
                Map.of("SBATCH_PARTITION", "short", "SBATCH_QOS", "a"));
    assertThat(findings(found)).containsExactly("warning queue conflict");
    assertThat(found.get(0).remedy()).contains("unset SBATCH_PARTITION");
  }

  @Test
  void whatADirectiveCannotSayIsRefusedByField() {
    assertThat(findings(job().name("a\nb").workdir("c\nd")))
        .containsExactly("error name cannot-encode", "error workdir cannot-encode");
    assertThat(findings(job().stdout(Word.parse("${HOME}/log"))))
        .contains("error stdout run-time-value");
    assertThat(findings(job().stdout(Word.parse("/a\\b-${job.id}"))))
        .containsExactly("error stdout cannot-encode");
    assertThat(findings(job().workdir(Word.env("HOME")).stderr("log")))
        .containsExactly("error stderr run-time-value");
    assertThat(findings(job(Step.shell("a\r\nb"))))
        .containsExactly("error steps[0].shell cannot-encode");
  }

  @Test
  void theFoldersOfLogsAreListedAndCreated(@TempDir Path directory) throws IOException {
    Artifacts files =
        Slurm.create()
            .batch(
                job()
                    .name("a/b")
                    .workdir("w")
                    .stdout(Word.parse("logs/${job.name}-${job.id}.out"))
                    .build());
    assertThat(files.directories()).containsExactly("w/logs/a");
    assertThat(files.warnings()).extracting(Diagnostic::code).containsExactly("log-directory");
    files.writeTo(directory);
    assertThat(directory.resolve("w/logs/a")).isDirectory();
  }

  @Test
  void tasksThatNoStepUsesDrawAWarning() {
    assertThat(findings(job().tasks(4))).containsExactly("warning resources unused-tasks");
    assertThat(findings(job(srun("a")).tasks(4))).isEmpty();
  }

  @Test
  void aStepMayNotAskForMoreThanTheJobHolds() {
    Resources part = Resources.builder().tasks(8).gpus(GpuRequest.perJob(3)).build();
    assertThat(
            findings(
                job(Step.builder("a").resources(part).build()).tasks(4).gpus(GpuRequest.perJob(2))))
        .containsExactly("error steps[0].resources conflict", "error steps[0].gpus conflict");
    assertThat(findings(job(Step.builder("a").with(SlurmStep.onComponents(1)).build())))
        .containsExactly("error steps[0].slurm.components unknown-reference");
  }

  @Test
  void dependenciesAreChecked() {
    assertThat(Dependency.afterOk("1", "2_3").and(Dependency.singleton()))
        .hasToString("afterok:1:2_3,singleton");
    assertThatThrownBy(() -> Dependency.afterOk("$JOB")).isInstanceOf(RefusedException.class);
    assertThatThrownBy(
            () -> Dependency.afterOk("1").and(Dependency.afterAny("2")).or(Dependency.singleton()))
        .hasMessageContaining("cannot mix");
  }

  @Test
  void anInteractiveLineSaysWhatItLeavesOut() {
    CommandLine line = Slurm.create().salloc(JobSpec.builder("a b").stdout("log").build());
    assertThat(line.arguments()).containsExactly("salloc", "--job-name=a b");
    assertThat(line.text()).isEqualTo("salloc '--job-name=a b'");
    assertThat(findings(line.warnings())).containsExactly("warning stdout ignored");
    assertThatThrownBy(() -> Slurm.create().srun(job().array(ArraySpec.range(0, 1)).build()))
        .hasMessageContaining("array");
  }
}
