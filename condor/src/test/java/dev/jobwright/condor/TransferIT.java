package dev.jobwright.condor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs run on the node that shares no file system, in a scratch folder. */
class TransferIT extends OnPool {
  @BeforeEach
  void writeInputs() {
    bed.run(
            "sh",
            "-c",
            "mkdir -p run/data/more run/bin; cd run; echo one >'data/a 1.txt'; echo two"
                + " >data/more/b; echo three >top; echo no >undeclared")
        .succeeded();
    bed.write(
        "run/bin/work",
        """
        #!/bin/sh -e
        test ! -e undeclared
        mkdir -p out/tree
        cat data/*.txt data/more/b top >out/sum
        echo leaf >out/tree/leaf; echo "$1" >'kept file'; echo junk >junk; pwd
        """);
  }

  private static JobSpec.Builder moving(String name) {
    return job(name)
        .workdir("run")
        .inputFile("./data/a 1.txt")
        .inputFile("data/more/")
        .inputFile("top")
        .outputFile(
            OutputFile.of(Word.text("out/sum"))
                .withDestination(Word.parse("results/${job.name} sum")))
        .outputFile("out/tree")
        .outputFile("kept file")
        .step(Step.of("./bin/work", name))
        .with(ELSEWHERE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"direct", "wrapped", "image"})
  void filesTravelInAndOutUnderTheirPaths(String name) {
    if (name.equals("image")) {
      bed.needing("apptainer");
    }
    JobSpec.Builder job = moving(name);
    if (!name.equals("direct")) {
      bed.write("run/init.sh", "true\n");
      job.setup(Setup.source("init.sh"));
    }
    if (name.equals("image")) {
      job.container(ContainerSpec.builder(BUSYBOX).scope(ContainerSpec.Scope.JOB).build());
    }

    assertSucceeds(submit(job));

    assertThat(bed.read("run/" + name + ".out")).contains("/execute/dir_");
    assertThat(bed.read("run/results/" + name + " sum")).isEqualTo("one\ntwo\nthree\n");
    assertThat(bed.read("run/out/tree/leaf")).isEqualTo("leaf\n");
    assertThat(bed.read("run/kept file")).isEqualTo(name + "\n");
    assertThat(bed.directory().resolve("run/junk")).doesNotExist();
    assertThat(bed.directory().resolve("run/out/sum")).doesNotExist();
  }

  @Test
  void eachRowGetsItsOwnFiles() {
    assertSucceeds(
        submit(
            JobSpec.builder("rows")
                .workdir("run")
                .rows(
                    List.of(
                        Map.of("file", "data/a 1.txt"),
                        Map.of("file", "top"),
                        Map.of("file", "data/more/b")))
                .array(ArraySpec.of(0, 2))
                .inputFile(Word.row("file"))
                .outputFile(OutputFile.of(Word.parse("copy${array.index}")))
                .step(
                    Step.builder("sh")
                        .args("-c", "test ! -e undeclared && cp \"$@\"", "sh")
                        .arg(Word.row("file"))
                        .arg(Word.parse("copy${array.index}"))
                        .build())
                .with(ELSEWHERE)));

    assertThat(bed.read("run/copy0") + bed.read("run/copy2")).isEqualTo("one\ntwo\n");
    assertThat(bed.directory().resolve("run/copy1")).doesNotExist();
  }

  @Test
  void aJobThatFailsEndsWithItsStatusAndItsLog() {
    Step failing = Step.shell("echo out; echo err >&2; exit 3");
    String once = submit(job("once").outputFile("never").step(failing).with(ELSEWHERE));
    String thrice =
        submit(job("thrice").retries(2).outputFile("never").step(failing).with(ELSEWHERE));

    assertThat(pool.ended(once, "ExitCode", "NumJobStarts")).containsExactly("3 1");
    assertThat(pool.ended(thrice, "ExitCode", "NumJobStarts")).containsExactly("3 3");
    assertThat(bed.read("once.out")).isEqualTo("out\nerr\n");
  }

  @Test
  void streamedLogsKeepBothStreams() {
    String cluster =
        submit(
            JobSpec.builder("stream")
                .step(Step.shell("echo out; echo err >&2"))
                .with(ELSEWHERE.toBuilder().streamLogs(true).build()));

    assertSucceeds(cluster);
    assertThat(bed.read("stream-" + cluster + ".out")).isEqualTo("out\n");
    assertThat(bed.read("stream-" + cluster + ".err")).isEqualTo("err\n");
  }
}
