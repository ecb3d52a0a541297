package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.batch.IdList;
import dev.jobwright.core.internal.batch.Recording;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.recorded.Recorder;
import dev.jobwright.core.internal.runs.RunPlan.Prerequisite;
import dev.jobwright.core.internal.util.ResourceFiles;
import java.util.List;
import java.util.Optional;

/** How scripts are queued, with their dependencies and records. */
public final class GridEngineSubmission implements Recording<GridEngineRequest> {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> GridEngineSubmission.class.getResourceAsStream(file));
  private static final String IN_JOB =
      FILES.shell("list_nodes.sh") + "\n" + FILES.shell("in-job.sh");

  /** A user's or site's sge_request could change how the script is read, or make qsub wait. */
  private static final String QSUB = "qsub -terse -C '#$' -b n -sync n -S /bin/bash";

  public static final Recorder RECORDER =
      new Recorder("gridengine", FILES.shell("cluster_name.sh"));

  static final GridEngineSubmission INSTANCE = new GridEngineSubmission();
  static final SubmitProgram PROGRAM =
      RECORDER.program("qsub", FILES.shell("leave-parent-job.sh"), FILES.shell("queue-job.sh"));

  private GridEngineSubmission() {}

  /** Both kinds of hold end when the other job does, however it does. */
  static String command(GridEngineRequest request, List<Prerequisite> parents, boolean held) {
    return QSUB
        + (held ? " -h" : "")
        + hold("-hold_jid", parents.stream().filter(parent -> !parent.each()).toList())
        + hold("-hold_jid_ad", parents.stream().filter(Prerequisite::each).toList());
  }

  @Override
  public String jobFunctions() {
    return IN_JOB;
  }

  @Override
  public Optional<ArraySpec> taskNumbers(GridEngineRequest request) {
    return request.tasks().map(tasks -> ArraySpec.parse(tasks.range()));
  }

  @Override
  public boolean pairsTasks() {
    return true;
  }

  @Override
  public boolean deletesDoomedJobs() {
    return false;
  }

  private static String hold(String option, List<Prerequisite> parents) {
    return parents.isEmpty()
        ? ""
        : " \\\n  %s \"%s\""
            .formatted(option, IdList.join(",", parents.stream().map(Prerequisite::id).toList()));
  }
}
