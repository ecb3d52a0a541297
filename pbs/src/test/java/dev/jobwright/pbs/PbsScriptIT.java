package dev.jobwright.pbs;

import static dev.jobwright.pbs.RenderedJobs.BED;
import static dev.jobwright.pbs.RenderedJobs.job;
import static dev.jobwright.pbs.RenderedJobs.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Scratch;
import dev.jobwright.core.Script;
import dev.jobwright.core.Secret;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.Workflow;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rendered scripts, given to the real {@code qsub} as a user would by hand. */
class PbsScriptIT {
  private static final String PRINT_INDEX = "echo \"$I\"";

  private final TestBed bed = TestBed.open().needing("pbsnodes");
  private final List<String> ids = new ArrayList<>();

  @AfterEach
  void deleteWhatIsLeft() {
    queued().forEach(id -> bed.run("qdel", id));
  }

  @Test
  void awkwardArgumentsAndValuesArrive() {
    List<String> texts = new ArrayList<>(AwkwardText.SAMPLES);
    texts.add("\n#PBS -h\n");
    JobSpec.Builder job = JobSpec.builder("text").stdout("log");
    List<String> names = IntStream.range(0, texts.size()).mapToObj(i -> "V" + i).toList();
    names.forEach(name -> job.env(name, texts.get(names.indexOf(name))));
    job.step(Step.builder("printf").arg("%s\\0").args(texts).build());
    qsub(job.step(Step.builder("printenv").arg("-0").args(names).build()));
    awaitAll();

    assertThat(bed.read("log")).isEqualTo((String.join("\0", texts) + "\0").repeat(2));
  }

  @Test
  void awkwardNamesDirectoriesAndLogsArrive() throws IOException {
    List<String> texts = AwkwardText.SAMPLES.stream().filter(text -> !text.isBlank()).toList();
    for (String text : texts) {
      makeDirectory(text);
      qsub(job("printf %s \"$PWD\"").name(text).workdir(text).stdout("new/" + text).stderr(text));
    }
    awaitAll();

    assertThat(texts)
        .allSatisfy(
            text -> {
              assertThat(bed.read(text + "/new/" + text)).isEqualTo(bed.directory() + "/" + text);
              assertThat(bed.read(text + "/" + text)).isEmpty();
            });
    assertThat(bed.directory().toFile().list()).containsExactlyInAnyOrderElementsOf(texts);
  }

  @Test
  void aJobFindsAnAwkwardDirectoryThatItWasSubmittedFrom() throws IOException {
    String name = "a b,c=d:'e\" #$f ü";
    makeDirectory(name);
    String script = script(BED, job("echo here").stdout("log"));
    ids.add(bed.run(script, List.of("sh", "-c", "cd \"$0\" && qsub", name)).succeeded().strip());
    awaitAll();

    assertThat(bed.read(name + "/log")).isEqualTo("here\n");
  }

  @Test
  void nativeValuesReachTheServer() {
    String account = "it's \"a\" #1, \\ $HOME";
    PbsOptions options =
        PbsOptions.builder()
            .option("h", "true")
            .resource("software", "a b,c")
            .chunkResource("gpu_type", "x y:z")
            .attribute("group_list", "tester@a,tester")
            .rerunnable(false)
            .build();
    qsub(job().name("a b").account(account).timeLimit(Duration.ofDays(5)).with(options));

    assertThat(bed.run("qstat", "-fw", ids.get(0)).succeeded().lines().map(String::strip))
        .contains(
            "Job_Name = a_b",
            "job_state = H",
            "Rerunable = False",
            "Resource_List.walltime = 120:00:00",
            "group_list = tester@a,tester",
            "Resource_List.software = a b,c",
            "Account_Name = " + account,
            "Resource_List.select = 1:gpu_type=\"x y:z\"");
  }

  @Test
  void theJobGetsItsNodesThreadsAndGpus() {
    String print =
        "sort \"$PBS_NODEFILE\" | uniq -c | awk '{print $1}' | sort | xargs; echo"
            + " \"$OMP_NUM_THREADS\"";
    qsub(
        job(print)
            .nodes(2)
            .tasks(3)
            .cpusPerTask(2)
            .memory(Memory.ofMebibytes(100))
            .stdout("uneven"));
    qsub(job(print).tasksPerNode(3).stdout("packed"));
    qsub(job(print).env("OMP_NUM_THREADS", "5").stdout("own"));
    qsub(job("echo \"$HOSTNAME\"").gpus(GpuRequest.perNode(1).withModel("V100")).stdout("gpu"));
    awaitAll();

    assertThat(bed.read("uneven")).isEqualTo("1 2\n2\n");
    assertThat(bed.read("packed")).isEqualTo("3\n1\n");
    assertThat(bed.read("own")).isEqualTo("1\n5\n");
    assertThat(bed.read("gpu")).isEqualTo("nv1\n");
  }

  @Test
  void everyKindOfArrayRunsItsOwnIndices() {
    List<String> arrays = List.of("7-7", "0-4:2%1", "1,5,20000");
    for (String array : arrays) {
      qsub(
          job(PRINT_INDEX)
              .array(ArraySpec.parse(array))
              .env("I", Word.arrayIndex())
              .stdout(Word.parse(array + "/${array.index}")));
    }
    List<Map<String, String>> rows =
        new ArrayList<>(Collections.nCopies(1500, Map.of("c", "other")));
    rows.set(1400, Map.of("c", "it's"));
    String id =
        qsub(job(PRINT_INDEX).rows(rows).array(ArraySpec.of(3, 4, 1400)).env("I", Word.row("c")));
    qsub(
        job(PRINT_INDEX).array(ArraySpec.range(1, 3)).env("I", Word.arrayIndex()).stdout("shared"));
    awaitAll();

    for (String array : arrays) {
      assertThat(bed.directory().resolve(array).toFile().list())
          .hasSize((int) ArraySpec.parse(array).indices().count());
      ArraySpec.parse(array)
          .indices()
          .forEach(index -> assertThat(bed.read(array + "/" + index)).isEqualTo(index + "\n"));
    }
    assertThat(bed.read("job.o" + id + ".1400")).isEqualTo("it's\n");
    assertThat(bed.read("shared").lines()).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void logsAreLiveAndReadableAndPbsTellsWhyItKilledAJob() throws IOException {
    bed.run("sh", "-c", "echo old >log").succeeded();
    String killed =
        qsub(
            job("sleep 600")
                .step(Step.shell("echo tidied").toBuilder().always(true).build())
                .timeLimit(Duration.ofSeconds(5)));
    String named = qsub(job("echo kept >&2; exit 3").stderr(Word.parse("${job.name}.e${job.id}")));
    qsub(job("echo early; until [ -e go ]; do sleep 1; done; touch made").stdout("log"));
    TestBed.await("the log to grow", () -> bed.read("log").equals("early\n"));
    bed.write("go", "");
    awaitAll();

    assertThat(Files.getPosixFilePermissions(bed.directory().resolve("made")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(bed.read("job.e" + killed)).contains("job killed: walltime");
    assertThat(bed.read("job.o" + killed)).contains("tidied");
    assertThat(bed.read("job.e" + named)).isEqualTo("kept\n");
  }

  @Test
  void aMissingDirectoryFailsTheJobWithAMessage() {
    String id = qsub(job("touch \"$PBS_O_WORKDIR/ran\"").workdir("absent"));
    awaitAll();

    assertThat(bed.read("job.e" + id)).contains("absent: No such file or directory");
    assertThat(bed.directory().resolve("ran")).doesNotExist();
  }

  @Test
  void theSubmittersVariablesAndPathArriveOnlyIfAskedFor() throws IOException {
    makeDirectory("bin");
    bed.write("bin/mine", "#!/bin/sh\necho found");
    for (boolean inherit : List.of(true, false)) {
      String script =
          script(
              BED,
              job("echo \"${V-unset}\"; mine 2>/dev/null || :")
                  .inheritEnv(inherit)
                  .stdout("log-" + inherit));
      ids.add(
          bed.run(script, List.of("sh", "-c", "V='a, b' PATH=$PWD/bin:$PATH qsub"))
              .succeeded()
              .strip());
    }
    awaitAll();

    assertThat(bed.read("log-true")).isEqualTo("a, b\nfound\n");
    assertThat(bed.read("log-false")).isEqualTo("unset\n");
  }

  @Test
  void variablesThatTheJobReadsArriveFromASubmissionAndByHand() {
    String value = "a\\,b 'c' \"d\"\n$e \\";
    JobSpec.Builder job =
        JobSpec.builder("reads")
            .stdout("log")
            .with(PbsOptions.builder().option("v", "OWN=1").build())
            .step(
                Step.builder("printf")
                    .args(Word.text("%s|"), Word.env("V"), Word.parse("${UNSET:-none}"))
                    .build())
            .step(Step.of("printenv", "OWN"));
    String submit =
        Pbs.create().render(Workflow.builder("all").job(job.build()).build()).main().text();
    bed.write("all.sh", submit);
    bed.run("env", "V=" + value, "./all.sh").succeeded();
    ids.add(
        bed.run(script(BED, job.stdout("by-hand")), List.of("env", "V=a b", "qsub"))
            .succeeded()
            .strip());
    awaitAll();
    TestBed.await(
        "the submitted job",
        () -> bed.directory().resolve("log").toFile().exists() && bed.read("log").endsWith("|1\n"));

    assertThat(bed.read("log")).isEqualTo(value + "|none|1\n");
    assertThat(bed.read("by-hand")).isEqualTo("a b|none|1\n");
  }

  @Test
  void aWholeScriptInAnyLanguageGetsItsDirectoryAndLog() throws IOException {
    makeDirectory("in");
    qsub(
        JobSpec.builder("own")
            .workdir("in")
            .stdout("log")
            .script(
                Script.of("/usr/bin/awk -f", "BEGIN { print \"awk in \" ENVIRON[\"PWD\"] }\n")));
    awaitAll();

    assertThat(bed.read("in/log")).isEqualTo("awk in " + bed.directory() + "/in\n");
  }

  @Test
  void retriesScratchAndSecretsWork() {
    bed.run("sh", "-c", "umask 077; echo hidden >token").succeeded();
    qsub(
        job("echo \"$A\"; [ \"$A\" = 2 ]")
            .env("A", Word.parse("${job.attempt}"))
            .retries(3)
            .stdout("retried"));
    qsub(
        job("echo \"$TOKEN\" >out; [ \"$PWD\" != \"$PBS_O_WORKDIR\" ]; echo apart")
            .secret("TOKEN", Secret.fromFile("token"))
            .scratch(Scratch.onNode())
            .outputFile("out")
            .stdout("scratch"));
    awaitAll();

    assertThat(bed.read("retried")).matches("1\n.*trying again.\n2\n");
    assertThat(bed.read("scratch")).isEqualTo("apart\n");
    assertThat(bed.read("out")).isEqualTo("hidden\n");
  }

  @Test
  void aCheckpointGetsItsSignalAndContinuesWhileThereIsTime() {
    Checkpoint checkpoint =
        Checkpoint.of(Checkpoint.Signal.USR1, Duration.ofSeconds(590)).withContinueOn(85);
    bed.write("work", "#!/bin/bash\ntrap 'echo saved; exit 85' USR1; while sleep 0.2; do :; done");
    qsub(
        JobSpec.builder("late")
            .step(Step.of("./work"))
            .checkpoint(checkpoint)
            .timeLimit(Duration.ofMinutes(10))
            .stdout("late"));
    qsub(
        job("echo \"run $A\"; case $A in 1) exit 85;; 2) exit 3;; esac")
            .env("A", Word.parse("${job.attempt}"))
            .checkpoint(checkpoint)
            .retries(1)
            .timeLimit(Duration.ofMinutes(20))
            .stdout("early"));
    awaitAll();

    assertThat(bed.read("late")).containsSubsequence("saved", "PBS did not queue the job again");
    assertThat(bed.read("early").lines().filter(line -> line.startsWith("run")))
        .containsExactly("run 1", "run 2", "run 3");
  }

  /** Returns the job's number. */
  private String qsub(JobSpec.Builder job) {
    String id = bed.run(script(BED, job), List.of("qsub")).succeeded().strip();
    ids.add(id);
    return id.replaceAll("\\D.*", "");
  }

  private void awaitAll() {
    TestBed.await("the jobs to end", () -> queued().isEmpty());
  }

  private List<String> queued() {
    return bed.run("qselect").succeeded().lines().filter(ids::contains).toList();
  }

  private void makeDirectory(String name) throws IOException {
    Path directory = Files.createDirectory(bed.directory().resolve(name));
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
  }
}
