package dev.jobwright.gridengine;

import static dev.jobwright.gridengine.Samples.BED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Checkpoint;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Memory;
import dev.jobwright.core.Script;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.testsupport.AwkwardText;
import dev.jobwright.testsupport.TestBed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rendered scripts, given to the real qsub by hand. Each test queues all its jobs at once. */
class RenderedJobsIT {
  private static final String DIRECTIVES = "#$ -N other\n#$ no option\n#$ -l h_rt=1\n";

  private final TestBed bed = TestBed.open().needing("qconf");
  private final List<String> ids = new ArrayList<>();

  @Test
  void awkwardTextArrivesAsArgumentsValuesNamesDirectoriesAndLogs() throws IOException {
    List<String> texts = new ArrayList<>(AwkwardText.SAMPLES);
    texts.addAll(List.of("\n" + DIRECTIVES, "$JOB_ID", "all"));
    JobSpec.Builder values = JobSpec.builder("text").stdout("values");
    List<String> names = IntStream.range(0, texts.size()).mapToObj(i -> "V" + i).toList();
    IntStream.range(0, texts.size()).forEach(i -> values.env(names.get(i), texts.get(i)));
    values.step(Step.builder("printf").arg("%s\\0").args(texts).build());
    qsub(values.step(Step.builder("printenv").arg("-0").args(names).build()));

    List<String> paths = texts.stream().filter(text -> !text.isBlank()).toList();
    for (String text : paths) {
      Path directory = Files.createDirectory(bed.directory().resolve(text));
      Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxrwxrwx"));
      Step print =
          Step.builder("printf").arg("%s\\0").args(Word.jobName(), Word.env("PWD")).build();
      String workdir = ids.size() % 2 == 0 ? text : directory.toString();
      qsub(JobSpec.builder(text).workdir(workdir).stdout(text).step(print));
    }
    awaitAll();
    assertThat(bed.read("values")).isEqualTo((String.join("\0", texts) + "\0").repeat(2));
    for (String text : paths) {
      assertThat(bed.read(text + "/" + text))
          .isEqualTo(text + "\0" + bed.directory().resolve(text) + "\0");
    }
  }

  @Test
  void linesOfTheJobsOwnTextAreNoDirectives() {
    String code = "cat <<'END'\n" + DIRECTIVES + "it's $JOB_NAME\nEND\necho \"$JOB_NAME\"";
    qsub(shell("steps", code).setup(Setup.shell("echo '\n" + DIRECTIVES + "'")));
    qsub(
        JobSpec.builder("perl")
            .stdout("perl")
            .script(Script.of("/usr/bin/env perl", "print <<'END';\n" + DIRECTIVES + "END\n")));
    awaitAll();
    assertThat(bed.read("steps"))
        .isEqualTo("\n" + DIRECTIVES + "\n" + DIRECTIVES + "it's $JOB_NAME\nsteps\n");
    assertThat(bed.read("perl")).isEqualTo(DIRECTIVES);
  }

  @Test
  void eachIndexOfAnyArrayRunsOnceWithItsRowAndLog() {
    List<String> specs = List.of("0-4:2%1", "2-3", "0,1,7,4000000");
    List<String> arrays = new ArrayList<>();
    for (String spec : specs) {
      Step print = Step.builder("echo").args(Word.arrayIndex(), Word.jobId()).build();
      Word log = Word.parse("new/${array.id}/${array.index}");
      arrays.add(qsub(JobSpec.builder("a").array(ArraySpec.parse(spec)).stdout(log).step(print)));
    }
    List<Map<String, String>> rows =
        IntStream.range(0, 2000).mapToObj(row -> Map.of("v", "\n#$ " + row)).toList();
    String table =
        qsub(
            JobSpec.builder("rows")
                .rows(rows)
                .array(ArraySpec.of(0, 5, 1999))
                .step(Step.builder("echo").arg(Word.row("v")).build()));
    Word own = Word.text(bed.directory() + "/").append(Word.env("USER"));
    String user = bed.run("sh", "-c", "mkdir \"$(id -un)\" && id -un").succeeded().strip();
    qsub(
        JobSpec.builder("own")
            .workdir(own)
            .stdout("log")
            .array(ArraySpec.range(1, 2).withThrottle(1))
            .script(Script.of("/bin/sh", "basename \"$PWD\"\n")));
    awaitAll();
    assertThat(bed.read(user + "/log")).isEqualTo((user + "\n").repeat(2));
    for (int i = 0; i < specs.size(); i++) {
      String id = arrays.get(i);
      int[] indices = ArraySpec.parse(specs.get(i)).indices().toArray();
      assertThat(bed.directory().resolve("new/" + id).toFile().list()).hasSize(indices.length);
      for (int index : indices) {
        assertThat(bed.read("new/" + id + "/" + index))
            .isEqualTo(index + " " + id + "." + index + "\n");
      }
    }
    for (int row : new int[] {0, 5, 1999}) {
      assertThat(bed.read("rows.o" + table + "." + row)).isEqualTo("\n#$ " + row + "\n");
    }
  }

  /** Waiting ends only if no job stays in an error state, or runs for ever. */
  @Test
  void noStatusOrMissingFolderKeepsAJobInTheQueue() {
    bed.write("file", "");
    String again = qsub(shell("again", "echo ran >>count; exit 99"));
    String error = qsub(JobSpec.builder("error").script(Script.of("/bin/sh", "exit 100\n")));
    String lost = qsub(shell("lost", "true").workdir("absent"));
    String blocked = qsub(shell("blocked", "true").stdout("file/log"));
    awaitAll();
    assertThat(bed.read("count")).isEqualTo("ran\n");
    assertThat(bed.read("again.e" + again)).contains("status 99");
    assertThat(bed.read("error.e" + error)).contains("status 100");
    assertThat(bed.read("lost.e" + lost)).contains("absent: No such file");
    assertThat(bed.read("blocked.e" + blocked)).contains("File exists");
  }

  @Test
  void theJobGetsItsEnvironmentWhateverTheDefaultsFileSays() {
    bed.write(".sge_request", "-S /bin/sh -j n -o wrong -e wrong -wd /\n");
    bed.run("sh", "-c", "echo old | tee out err").succeeded();
    String code =
        "[[ $PATH == /mine:* ]] && echo mine; echo \"$(printenv A || echo none) $READ\"; echo two"
            + " >&2";
    Word read = Word.parse("${B}-${UNSET:-unset}");
    qsub(shell("all", code).env("READ", read).inheritEnv(true));
    qsub(shell("out", code).env("READ", read).stderr("err"));
    qsub(shell("missing", code).env("READ", Word.env("UNSET")));
    awaitAll();
    assertThat(bed.read("all")).isEqualTo("mine\n1 x,y z-unset\ntwo\n");
    assertThat(bed.read("out")).isEqualTo("none x,y z-unset\n");
    assertThat(bed.read("err")).isEqualTo("two\n");
    assertThat(bed.read("missing")).contains("UNSET: parameter");
    assertThat(bed.directory().resolve("wrong")).doesNotExist();
  }

  @Test
  void theJobGetsWhatItAskedFor() {
    Site limited =
        Samples.site(
            Samples.NAMES.toBuilder()
                .memory(ResourceName.of("h_vmem", ResourceName.Per.SLOT))
                .build());
    String code = "echo $HOSTNAME $NHOSTS $NSLOTS $(ulimit -v) $CUDA_VISIBLE_DEVICES";
    GpuRequest gpu = GpuRequest.perNode(1).withModel("v100");
    qsub(limited, shell("one", code).cpusPerTask(3).memory(Memory.parse("3G")).gpus(gpu));
    qsub(shell("two", "cut -d' ' -f2 \"$PE_HOSTFILE\"").nodes(2).cpusPerTask(2));
    bed.write(
        "Heap.java",
        "class Heap { public static void main(String[] a) {"
            + " System.out.println(new byte[600 << 20].length >> 20); } }");
    Step java = Step.java(JavaMain.of("Heap").withNodeClassPath(".")).build();
    assertThat(
            javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, bed.directory().resolve("Heap.java").toString()))
        .isZero();
    qsub(limited, JobSpec.builder("java").stdout("java").memory(Memory.parse("2G")).step(java));
    awaitAll();
    assertThat(bed.read("one")).isEqualTo("nv1 1 3 " + (3 << 20) + " 0\n");
    assertThat(bed.read("two")).isEqualTo("2\n2\n");
    assertThat(bed.read("java")).isEqualTo("600\n");
  }

  @Test
  void aCheckpointContinuesUnderTheSameId() {
    String code =
        """
        trap 'echo saved; exit 85' USR2
        echo "$JOB_ID $ATTEMPT"
        case $ATTEMPT in 1) sleep 50 & wait ;; 2) exit 99 ;; esac
        """;
    Checkpoint checkpoint = Checkpoint.of(Checkpoint.Signal.USR2, Duration.ofSeconds(57));
    String id =
        qsub(
            shell("long", code)
                .env("ATTEMPT", Word.jobAttempt())
                .timeLimit(Duration.ofMinutes(1))
                .retries(1)
                .checkpoint(checkpoint.withContinueOn(85)));
    awaitAll();
    assertThat(bed.read("long"))
        .containsSubsequence(id + " 1\nsaved\n", id + " 2\n", "status 99", id + " 3\n");
    assertThat(bed.directory().toFile().list()).containsExactly("long");
  }

  @Test
  void aCancelAndTheTimeLimitSendTermAndLeaveTimeToTidy() {
    String code = "trap 'sleep 1; echo term; exit' TERM; touch $JOB_NAME.runs; sleep 100 & wait";
    Step program = Step.of("sh", "-c", code);
    Step tidy = Step.builder("echo").arg("tidy").always(true).build();
    String plain = qsub(JobSpec.builder("plain").stdout("plain").step(program));
    String always = qsub(JobSpec.builder("always").stdout("always").step(program).step(tidy));
    GridEngineOptions soft = GridEngineOptions.builder().resource("s_rt", "3").build();
    String saves = "trap 'echo saving; exit 0' USR1; sleep 20 & wait";
    qsub(JobSpec.builder("whole").stdout("whole").with(soft).script(Script.of("/bin/bash", saves)));
    qsub(shell("saves", saves).with(soft));
    qsub(shell("stops", "sleep 20; echo outlived").with(soft));
    qsub(JobSpec.builder("late").stdout("late").timeLimit(Duration.ofSeconds(5)).step(program));
    TestBed.await(
        "the jobs to start", () -> bed.run("ls", "plain.runs", "always.runs").status() == 0);
    bed.run("qdel", plain, always).succeeded();
    awaitAll();
    assertThat(bed.read("plain")).contains("term\n");
    assertThat(List.of(bed.read("whole"), bed.read("saves")))
        .allMatch(log -> log.contains("saving"));
    assertThat(bed.read("stops")).doesNotContain("outlived");
    assertThat(bed.read("late")).contains("term\n");
    assertThat(bed.read("always")).containsSubsequence("term\n", "tidy\n");
  }

  private static JobSpec.Builder shell(String name, String code) {
    return JobSpec.builder(name).stdout(name).step(Step.shell(code));
  }

  private String qsub(JobSpec.Builder job) {
    return qsub(BED, job);
  }

  private String qsub(Site site, JobSpec.Builder job) {
    List<String> command = List.of("sh", "-c", "A=1 B='x,y z' PATH=/mine:$PATH qsub -terse");
    String reply = bed.run(Samples.script(site, job), command).succeeded();
    ids.add(reply.strip().replaceFirst("\\..*", ""));
    return ids.get(ids.size() - 1);
  }

  private void awaitAll() {
    TestBed.await(
        "the jobs to end",
        () ->
            bed.run("qstat")
                .succeeded()
                .lines()
                .noneMatch(line -> ids.contains(line.strip().split(" ", 2)[0])));
  }
}
