package dev.jobwright.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.Bash;
import dev.jobwright.core.JobSpec;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.testsupport.TestBed;
import org.junit.jupiter.api.Test;

/** Scripts with every kind of helper run under bash 4.4, the one of RHEL 8. */
class OldBashIT {
  private static final String BIN = "/opt/bash-4.4/bin";

  private final TestBed bed = TestBed.open();

  @Test
  void aShellScriptWithRowsRetriesFilesAndParallelSteps() {
    JobSpec job =
        parse(
            """
            rows: [{word: "it's $(one)"}, {word: "two\\tlines\\n!"}]
            retries: 1
            files: {out: [{path: "made${array.index}", to: "kept/${array.index}"}]}
            steps:
              - {shell: "[ -e tried ] || { touch tried; exit 3; }"}
              - {shell: "echo ${BASH_VERSION%.*} >version", parallel: true}
              - command: [printf, "%s", "${row.word}"]
                stdout: made${array.index}
                container: {image: /opt/images/busybox, env: {A: b}}
                parallel: true
            """);
    bed.write("job.sh", Bash.create().script(job).main().text());

    bed.run(BIN + "/bash", "job.sh").succeeded();

    assertThat(bed.read("version")).isEqualTo("4.4\n");
    assertThat(bed.read("kept/0")).isEqualTo("it's $(one)");
    assertThat(bed.read("kept/1")).isEqualTo("two\tlines\n!");
  }

  @Test
  void aBatchScriptWhoseTasksGetTheirHelpersThroughSrun() {
    JobSpec job =
        parse(
            """
            resources: {nodes: 1, tasks: 2}
            gpus: {count: 1, per: task, model: mi325x}
            setup: [shell: "PATH=%s:$PATH"]
            env: {TMPDIR: /tmp}
            steps:
              - {launcher: srun, shell: "echo ${BASH_VERSION%%.*}"}
              - container: localhost/busybox
                launcher: srun
                shell: |
                  set -- /dev/dri/*
                  echo "task $SLURM_PROCID has $#"
            """
                .formatted(BIN));
    String script = Slurm.create().batch(job).main().text().replaceFirst("/bin", BIN);

    String id = bed.sbatch(script, "--output=log", "--error=errors");

    assertThat(bed.awaitSlurm(id)).as(() -> bed.read("errors")).isEqualTo("COMPLETED 0:0");
    assertThat(bed.read("log").lines())
        .containsExactlyInAnyOrder("4.4", "4.4", "task 0 has 1", "task 1 has 1");
  }

  private static JobSpec parse(String yaml) {
    return SpecFiles.create().parseJob("job.yaml", yaml);
  }
}
