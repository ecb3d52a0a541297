package dev.jobwright.sdk.faults;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.run.JobState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The workflow of 20 jobs that every trial submits. Each job that runs says so in a file. */
final class Pipeline {
  static final String KEY = "trial";
  static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final int SIZE = 20;
  private static final int ROOTS = 5;
  private static final int FAILING = 3;

  private Pipeline() {}

  /** A client to be killed: submits and waits. Its arguments are a setting and a directory. */
  public static void main(String[] args) throws Exception {
    Path directory = Path.of(args[1]);
    Setting.valueOf(args[0]).client(directory).submitOnce(KEY, in(directory)).await(PATIENCE);
  }

  static Workflow in(Path directory) {
    Workflow.Builder workflow = Workflow.builder("pipeline");
    for (int i = 0; i < SIZE; i++) {
      String code = "echo j" + i + " >>" + directory + "/ran; exit " + (i == FAILING ? 3 : 0);
      JobSpec job = JobSpec.builder("j" + i).step(Step.of("/bin/sh", "-c", code)).build();
      if (i < ROOTS) {
        workflow.job(job);
      } else {
        workflow.job(job, "j" + (i % ROOTS), "j" + ((i + 1) % ROOTS));
      }
    }
    return workflow.build();
  }

  static Map<String, JobState> ends() {
    Map<String, JobState> ends = new LinkedHashMap<>();
    for (int i = 0; i < SIZE; i++) {
      boolean skipped = i >= ROOTS && (i % ROOTS == FAILING || (i + 1) % ROOTS == FAILING);
      ends.put(
          "j" + i,
          i == FAILING ? JobState.FAILED : skipped ? JobState.SKIPPED : JobState.SUCCEEDED);
    }
    return ends;
  }
}
