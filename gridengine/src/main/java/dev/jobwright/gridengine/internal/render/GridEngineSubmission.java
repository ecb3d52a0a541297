package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.internal.recorded.Recorder;
import dev.jobwright.core.internal.util.ResourceFiles;

/** How scripts are queued, with their dependencies and records. */
public final class GridEngineSubmission {
  private static final ResourceFiles FILES =
      ResourceFiles.of(GridEngineSubmission.class::getResourceAsStream);

  public static final Recorder RECORDER =
      new Recorder("gridengine", FILES.shell("cluster_name.sh"));

  private GridEngineSubmission() {}
}
