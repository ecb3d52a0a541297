package dev.jobwright.sdk.combined;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.run.JobState;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.combined.Mismatch.Aspect;
import dev.jobwright.sdk.combined.Verdict.Kind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The oracle accepts the reports of a job that ran as written, and objects to each change. */
class OracleTest {
  private static final JobSpec JOB =
      SpecFiles.create()
          .parseJob(
              "job.yaml",
              """
              resources: {nodes: 2, tasksPerNode: 1, cpusPerTask: 2}
              gpus: {count: 1, per: task, model: mi325x}
              workdir: here
              inheritEnv: false
              rows: [{word: "a b"}]
              env: {PROBE_JOB: job}
              files: {out: {path: result, to: kept}}
              container: {image: localhost/box, engine: podman}
              steps:
                - command: [./probe, step=0, "index=${array.index}", read=input, "${row.word}", "$${x}"]
                  env: {PROBE_JOB: "${PROBE_JOB}-step"}
                  launcher: srun
                  mpi: mpich
                  parallel: true
              """);

  private static final String TASK =
      """
      probe N rank N
      probe N world 2
      probe N argument step=0
      probe N argument index=0
      probe N argument read=input
      probe N read content
      probe N argument a%20b
      probe N argument ${x}
      probe N met 1
      probe N directory /run/here
      probe N variable PROBE_JOB=job-step
      probe N variable SLURM_CPUS_PER_TASK=2
      probe N variable ROCR_VISIBLE_DEVICES=0
      probe N host nodeN
      probe N container podman
      probe N cpus 2
      probe N device renderD128
      probe N device renderD136
      """;

  private static final String LOG = TASK.replaceAll("N\\b", "0") + TASK.replaceAll("N\\b", "1");
  private static final Map<String, String> OUTPUT = Map.of("here/kept", "written");

  @Test
  void acceptsWhatTheJobSays() {
    assertThat(judge(JobState.SUCCEEDED, LOG, OUTPUT)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ARGUMENTS | 1 argument a%20b            | 1 argument a
          ARGUMENTS | 1 argument \\$.*            | ''
          ARGUMENTS | 1 argument index=0          | 1 argument index=1
          VARIABLES | 1 variable PROBE_JOB=.*     | 1 variable PROBE_JOB=job
          VARIABLES | 1 variable PROBE_JOB=.*     | $0;probe 1 variable PROBE_SUBMITTER=x
          DIRECTORY | 1 directory /run/here       | 1 directory /run
          WORLD     | 1 rank 1                    | 1 rank 0
          WORLD     | 1 world 2                   | 1 world 1
          WORLD     | probe 1 .*                  | ''
          END       | probe .*                    | ''
          NODES     | host node1                  | host node0
          GPU_SHARES| host node1                  | host node0
          GPU_SHARES| 1 variable ROCR.*           | $0,1
          GPU_SHARES| 1 variable ROCR.*           | ''
          GPUS      | 1 variable ROCR.*           | 1 variable ROCR_VISIBLE_DEVICES=2
          GPUS      | 1 device .*                 | ''
          GPUS      | 1 variable ROCR.*           | 1 device nvidia0;probe 1 variable CUDA_VISIBLE_DEVICES=0
          CPUS      | 1 variable SLURM_CPUS.*     | 1 variable SLURM_CPUS_PER_TASK=1
          CPUS      | 1 cpus 2                    | 1 cpus 0
          CONTAINER | 1 container podman          | 1 container none
          FILES     | 1 read content              | 1 read (unreadable)
          AT_ONCE   | 1 met 1                     | 1 met 0
          """)
  void objectsToAChangedReport(Aspect aspect, String pattern, String replacement) {
    String log = LOG.replaceAll(pattern, replacement.replace(';', '\n'));

    assertThat(judge(JobState.SUCCEEDED, log, OUTPUT)).map(Mismatch::aspect).contains(aspect);
  }

  @Test
  void objectsToAFailureAndToAnOutputThatWasNotMoved() {
    assertThat(judge(JobState.FAILED, LOG, OUTPUT)).map(Mismatch::aspect).containsOnly(Aspect.END);
    assertThat(judge(JobState.SUCCEEDED, LOG, Map.of("here/result", "written")))
        .map(Mismatch::aspect)
        .containsOnly(Aspect.FILES);
  }

  @Test
  void onlyAWarningOfThatDifferenceExcusesIt() {
    Mismatch gpus = new Mismatch(Aspect.GPU_SHARES, "shared");
    Mismatch arguments = new Mismatch(Aspect.ARGUMENTS, "split");
    List<Diagnostic> warning = notEnforced(Severity.WARNING, "gpus");

    assertThat(Verdict.of(List.of(), warning).kind()).isEqualTo(Kind.RIGHT);
    assertThat(Verdict.of(List.of(gpus), warning).kind()).isEqualTo(Kind.WARNED);
    assertThat(
            List.of(
                Verdict.of(List.of(gpus, arguments), warning),
                Verdict.of(List.of(new Mismatch(Aspect.GPUS, "none")), warning),
                Verdict.of(List.of(gpus), notEnforced(Severity.WARNING, "resources.memory")),
                Verdict.of(List.of(gpus), notEnforced(Severity.WARNING, "gpus.minMemory")),
                Verdict.of(List.of(gpus), notEnforced(Severity.NOTE, "gpus"))))
        .map(Verdict::kind)
        .containsOnly(Kind.WRONG);
  }

  private static List<Mismatch> judge(JobState end, String log, Map<String, String> files) {
    Trial trial =
        new Trial(
            Combination.of(Cluster.SLURM), JOB, Map.of("here/input", "content"), "here/probe");
    return Oracle.judge(trial, new Observed(end, "/run", log, files));
  }

  private static List<Diagnostic> notEnforced(Severity severity, String field) {
    return List.of(Finding.of(severity, CoreCode.NOT_ENFORCED, field, "message", "remedy"));
  }
}
