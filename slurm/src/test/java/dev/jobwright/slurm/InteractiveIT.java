package dev.jobwright.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.CommandLine;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Interactive lines, run under a pseudo-terminal. */
class InteractiveIT {
  private static final String SHOW =
      "scontrol -o show job \"$SLURM_JOB_ID\" >record; hostname >host; exit\n";

  private final TestBed bed = TestBed.open();

  private static JobSpec.Builder session() {
    return JobSpec.builder("debug");
  }

  private static JobSpec.Builder twoHours() {
    return session().timeLimit(Duration.ofHours(2));
  }

  static Stream<Arguments> shells() {
    return Stream.of(
        Arguments.of(session().qos("short"), "--qos=short", "QOS=short"),
        Arguments.of(twoHours(), "--time=02:00:00", "TimeLimit=02:00:00"),
        Arguments.of(
            twoHours().nodes(1).tasksPerNode(4),
            "--nodes=1 --ntasks-per-node=4 --time=02:00:00",
            "NumNodes=1 NumCPUs=4"),
        Arguments.of(twoHours().tasks(4), "--ntasks=4 --time=02:00:00", "NumTasks=4"),
        Arguments.of(
            twoHours().queue("gpu").gpus(GpuRequest.perNode(1)),
            "--partition=gpu --time=02:00:00 --gres=gpu:1",
            "TresPerNode=gres/gpu:1"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("shells")
  void srunOpensAShellOnANode(JobSpec.Builder job, String options, String recorded) {
    String line = Slurm.create().srun(job.build()).text();
    assertThat(line).isEqualTo("srun --pty --job-name=debug " + options + " bash");
    bed.runInTerminal(line, SHOW).succeeded();
    assertThat(Samples.inAnyVersion(bed.read("record")))
        .contains("JobState=RUNNING", Samples.inAnyVersion(recorded));
    assertThat(bed.read("host")).isIn("amd1\n", "nv1\n");
  }

  @Test
  void sallocTakesAWholeGpuNode() {
    JobSpec job =
        session()
            .nodes(1)
            .exclusive(true)
            .memory(MemoryRequest.all())
            .gpus(GpuRequest.perNode(8))
            .queue("256C8G1H_MI325X_Ubuntu22")
            .account("myteam")
            .build();
    bed.runInTerminal(Slurm.create().salloc(job).text(), SHOW).succeeded();
    assertThat(bed.read("record"))
        .contains(
            "JobState=RUNNING",
            "Partition=256C8G1H_MI325X_Ubuntu22",
            "Account=myteam",
            "OverSubscribe=NO",
            "cpu=16,mem=62.50G,node=1",
            "gres/gpu=8");
  }

  @Test
  void stepsRunOnTheNodeOnceAndMayStartAllTasks() {
    JobSpec job =
        session()
            .nodes(2)
            .tasks(2)
            .env("A", "it's !!")
            .step(Step.shell("echo \"$A\" >>once"))
            .step(Step.builder("hostname").launcher(Launcher.SRUN).stdout("hosts").build())
            .build();
    for (CommandLine line : List.of(Slurm.create().salloc(job), Slurm.create().srun(job))) {
      bed.runInTerminal(line.text(), "").succeeded();
      assertThat(bed.read("hosts").lines()).containsExactlyInAnyOrder("amd1", "nv1");
    }
    assertThat(bed.read("once")).isEqualTo("it's !!\n".repeat(2));
  }

  @Test
  void theArgumentListRunsWithoutAShellAndSeesItsGpus() {
    JobSpec job =
        session()
            .gpus(GpuRequest.perNode(2).withModel("v100"))
            .step(Step.of("printenv", "CUDA_VISIBLE_DEVICES"))
            .build();
    assertThat(bed.run("", Slurm.create().salloc(job).arguments()).succeeded()).contains("0,1");
  }

  @Test
  void setUpPreparesTheShell() {
    bed.runInTerminal(
            Slurm.create().srun(session().setup(Setup.shell("export READY=yes")).build()).text(),
            "false\necho $READY >ready; exit\n")
        .succeeded();
    assertThat(bed.read("ready")).isEqualTo("yes\n");
  }

  @Test
  void programsAreFoundWithoutTheSubmittersEnvironment() {
    JobSpec.Builder bare = session().inheritEnv(false).stdout(Word.env("HOME").append("/unused"));
    bed.runInTerminal(Slurm.create().srun(bare.build()).text(), "touch opened; exit\n").succeeded();
    assertThat(bed.directory().resolve("opened")).exists();

    JobSpec job = bare.step(Step.of("uname")).build();
    for (CommandLine line : List.of(Slurm.create().salloc(job), Slurm.create().srun(job))) {
      assertThat(bed.runInTerminal(line.text(), "").succeeded()).contains("Linux");
    }
  }

  @Test
  void aCommandRunsInItsWorkdirOrNotAtAll() {
    JobSpec job = session().workdir("sub").step(Step.of("touch", bed.directory() + "/ran")).build();
    String line = Slurm.create().srun(job).text();

    assertThat(bed.runInTerminal(line, "").status()).isEqualTo(1);
    assertThat(bed.directory().resolve("ran")).doesNotExist();
    bed.runInTerminal("mkdir sub; " + line, "").succeeded();
    assertThat(bed.directory().resolve("ran")).exists();
  }
}
