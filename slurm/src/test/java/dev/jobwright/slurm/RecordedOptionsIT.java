package dev.jobwright.slurm;

import static dev.jobwright.slurm.Samples.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.slurm.SlurmOptions.Hint;
import dev.jobwright.slurm.SlurmOptions.MailEvent;
import dev.jobwright.testsupport.Outcome;
import dev.jobwright.testsupport.TestBed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Submits each typed option held, and reads Slurm's own record of the job. */
class RecordedOptionsIT {
  private final TestBed bed = TestBed.open();

  private static Arguments shows(JobSpec.Builder job, String... fields) {
    return Arguments.of(List.of(fields), job);
  }

  private static Arguments shows(SlurmOptions.Builder options, String... fields) {
    return shows(job().with(options.build()), fields);
  }

  private static SlurmOptions.Builder slurm() {
    return SlurmOptions.builder();
  }

  private static JobSpec.Builder withSpelling(GpuSpelling spelling, GpuRequest gpus) {
    return job().nodes(2).tasks(4).gpus(gpus).with(slurm().gpuSpelling(spelling).build());
  }

  static Stream<Arguments> options() {
    Memory size = Memory.ofGibibytes(1.5);
    List<Arguments> cases =
        new ArrayList<>(
            List.of(
                shows(
                    job().name("my-job").queue("gpu", "batch").account("myteam").qos("short"),
                    "JobName=my-job",
                    "Partition=gpu,batch",
                    "Account=myteam",
                    "QOS=short"),
                shows(
                    job().nodes(2).tasks(6).cpusPerTask(2),
                    "NumNodes=2-2",
                    "NumTasks=6",
                    "CPUs/Task=2"),
                shows(
                    job().nodes(1, 2).tasksPerNode(3), "NumNodes=1-2", "NtasksPerN:B:S:C=3:0:*:*"),
                shows(job().timeLimit(Duration.ofMinutes(150)), "TimeLimit=02:30:00"),
                shows(job().timeLimit(Duration.ofHours(36)), "TimeLimit=1-12:00:00"),
                shows(job().timeLimit(TimeLimit.unlimited()), "TimeLimit=UNLIMITED"),
                shows(
                    job().memory(size).disk(Memory.ofGibibytes(10)),
                    "MinMemoryNode=1.50G",
                    "MinTmpDiskNode=10G"),
                shows(job().memory(Memory.ofDecimalGigabytes(10)), "MinMemoryNode=9537M"),
                shows(
                    job().memory(MemoryRequest.all()).exclusive(true),
                    "MinMemoryNode=0",
                    "OverSubscribe=NO"),
                shows(
                    job().memory(MemoryRequest.perCpu(size)),
                    "MinMemoryCPU=1.50G",
                    "OverSubscribe=OK"),
                shows(
                    job().memory(MemoryRequest.perGpu(size)).gpus(GpuRequest.perNode(1)),
                    "MemPerTres=gres/gpu:1536"),
                shows(
                    job()
                        .gpus(GpuRequest.perNode(2).withModel("mi325x"))
                        .with(slurm().gres("nvme:10").build()),
                    "TresPerNode=gres/gpu:mi325x:2,gres/nvme:10"),
                shows(
                    job().array(ArraySpec.range(0, 20, 4).withThrottle(2)),
                    "ArrayTaskId=0-20:4%2",
                    "ArrayTaskThrottle=2"),
                shows(
                    job().workdir("/data/run one").stdout("/logs/out").stderr("/logs/err"),
                    "WorkDir=/data/run one",
                    "StdOut=/logs/out",
                    "StdErr=/logs/err"),
                shows(slurm().constraint("amd|nvidia"), "Features=amd|nvidia"),
                shows(
                    slurm()
                        .mailOn(MailEvent.END, MailEvent.FAIL, MailEvent.TIME_LIMIT_80)
                        .mailTo("me@example.org"),
                    "MailUser=me@example.org",
                    "MailType=END,FAIL,TIME_LIMIT_80"),
                shows(slurm().requeue(true), "Requeue=1"),
                shows(slurm().requeue(false), "Requeue=0"),
                shows(slurm().hint(Hint.NOMULTITHREAD), "ReqB:S:C:T=0:0:*:1"),
                shows(slurm().tasksPerCore(1), "NtasksPerN:B:S:C=0:0:*:1"),
                shows(
                    slurm().option("licenses", "solver:2").option("comment", "it's #1"),
                    "Licenses=solver:2",
                    "Comment=it's #1")));
    for (GpuRequest gpus :
        List.of(GpuRequest.perNode(2), GpuRequest.perTask(1), GpuRequest.perJob(4))) {
      cases.add(shows(withSpelling(GpuSpelling.GRES, gpus), "TresPerNode=gres/gpu:2"));
      cases.add(shows(withSpelling(GpuSpelling.GPUS_PER_NODE, gpus), "TresPerNode=gres/gpu:2"));
      cases.add(shows(withSpelling(GpuSpelling.GPUS_PER_TASK, gpus), "TresPerTask=gres/gpu=1"));
      cases.add(shows(withSpelling(GpuSpelling.GPUS, gpus), "TresPerJob=gres/gpu:4"));
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("options")
  void theRecordShowsWhatWasAskedFor(List<String> fields, JobSpec.Builder job) {
    assertThat(Samples.inAnyVersion(record(job)))
        .contains(fields.stream().map(field -> " " + Samples.inAnyVersion(field) + " ").toList());
  }

  @Test
  void dependencies() {
    String a = Samples.submit(bed, job(), "--hold");
    String b = Samples.submit(bed, job(), "--hold");
    assertThat(
            record(
                job()
                    .with(
                        slurm()
                            .dependency(Dependency.afterOk(a).and(Dependency.afterAny(b)))
                            .build())))
        .contains("Dependency=afterok:" + a + "(unfulfilled),afterany:" + b + "(unfulfilled) ");
    assertThat(
            record(
                job()
                    .with(
                        slurm()
                            .dependency(Dependency.afterNotOk(a).or(Dependency.afterStart(b)))
                            .build())))
        .contains("Dependency=afternotok:" + a + "(unfulfilled)?after:" + b + "(unfulfilled) ");
    bed.run("scancel", a, b).succeeded();
  }

  @Test
  void reservation() {
    String name = bed.directory().getFileName().toString();
    bed.runAsRoot(
            "scontrol",
            "create",
            "reservation",
            "ReservationName=" + name,
            "StartTime=now+300days",
            "Duration=5",
            "Users=tester",
            "Nodes=nv1")
        .succeeded();
    try {
      assertThat(record(job().with(slurm().reservation(name).build())))
          .contains(" Reservation=" + name + " ");
    } finally {
      bed.runAsRoot("scontrol", "delete", "ReservationName=" + name).succeeded();
    }
  }

  @Test
  void theReplyNamesTheChosenCluster() {
    String reply =
        bed.run(
                Samples.script(job().with(slurm().cluster("testbed").build())),
                List.of("sbatch", "--parsable"))
            .succeeded();
    assertThat(reply).matches("\\d+;testbed\n");
  }

  /** The job's record has no field for these; other tests see their effect where it can be seen. */
  @Test
  void sbatchParsesWhatTheRecordLeavesOut() {
    SlurmOptions options =
        slurm()
            .loginEnv(true)
            .exportOnly("A", "B")
            .waitAllNodes(true)
            .signal(WarningSignal.of(WarningSignal.Name.USR2, Duration.ofMinutes(2)))
            .build();
    Outcome parsed =
        bed.run(Samples.script(job().with(options)), List.of("sbatch", "-v", "--test-only"));
    assertThat(parsed.err().replaceAll(" +: ", "="))
        .contains("get-user-env=", "export=A,B\n", "wait-all-nodes=1\n", "signal=B:USR2@120\n");
  }

  private String record(JobSpec.Builder job) {
    String id = Samples.submit(bed, job, "--hold");
    String record = bed.run("scontrol", "-o", "show", "job", id).succeeded();
    bed.run("scancel", id).succeeded();
    return record.replace('\n', ' ');
  }
}
