package dev.jobwright.sdk.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jobwright.testsupport.Processes;
import dev.jobwright.testsupport.Project;
import dev.jobwright.testsupport.TestBed;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** examples/training is signalled twice, is queued again each time, and loses no step. */
class TrainingExampleIT {
  private static final Pattern PROGRESS = Pattern.compile("(start|saved|finished) at step (\\d+)");

  private final TrainingBed training = new TrainingBed();
  private final TestBed bed = training.bed;

  @ParameterizedTest
  @CsvSource({"job.yaml, bare", "in-container.yaml, apptainer"})
  void withAStandInForPyTorch(String file, String engine) {
    assumeTrue(TrainingBed.PYTORCH.isEmpty(), "JOBWRIGHT_PYTORCH names the real one");
    training.copy("train.py");

    runThroughTwoRestarts(file, engine);
  }

  @ParameterizedTest
  @CsvSource({"job.yaml, bare", "in-container.yaml, apptainer", "in-container.yaml, podman"})
  void withPyTorch(String file, String engine) {
    assumeTrue(
        TrainingBed.PYTORCH.isPresent(),
        "PyTorch is too large for CI: set JOBWRIGHT_PYTORCH to a conda environment that has it");
    bed.write("train.py", example("train.py"));

    runThroughTwoRestarts(file, engine);
  }

  private void runThroughTwoRestarts(String file, String engine) {
    String job = example(file).replace("\"3000\"", "\"60\"");
    if (!engine.equals("bare")) {
      job = job.replace("container: pytorch.sif\n", training.pytorchIn(engine, ""));
    }
    String id = training.sbatch(job);

    for (int attempt = 1; attempt <= 2; attempt++) {
      awaitLines("start at step", attempt, id);
      bed.run("scancel", "--batch", "--signal=USR2", id).succeeded();
      awaitLines("saved at step", attempt, id);
      TestBed.await("the requeue", () -> List.of("PENDING", "").contains(state(id)));
      // Slurm would wait for two minutes. A node refuses a start within the second of the last end.
      bed.run("sh", "-c", "sleep 3; scontrol update JobId=$0 StartTime=now", id).succeeded();
    }

    assertThat(bed.awaitSlurm(id)).as(bed.read("train.log")).isEqualTo("COMPLETED 0:0");
    String log = bed.read("train.log");
    List<String> steps = PROGRESS.matcher(log).results().map(found -> found.group(2)).toList();
    assertThat(steps)
        .containsExactly("0", steps.get(1), steps.get(1), steps.get(3), steps.get(3), "60");
    assertThat(log).contains("4 workers start").containsPattern("60: y = (3\\.0|2\\.9)\\d+ x");
    assertThat(bed.run("scontrol", "show", "job", id).succeeded()).contains("Restarts=2");
  }

  private void awaitLines(String text, int count, String id) {
    TestBed.await(
        text,
        () -> {
          String log = training.has("train.log") ? bed.read("train.log") : "";
          assertThat(state(id)).as(log).isNotEmpty();
          return log.lines().filter(line -> line.contains(text)).count() >= count;
        });
  }

  private String state(String id) {
    return bed.run("squeue", "--noheader", "--format=%T", "--jobs=" + id).out().strip();
  }

  private static String example(String name) {
    return Processes.read(Project.example("training/" + name));
  }
}
