package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.internal.recorded.Recorder;
import dev.jobwright.core.internal.util.ResourceFiles;

/** How scripts are queued, with their dependencies and records. */
public final class PbsSubmission {
  private static final ResourceFiles FILES =
      ResourceFiles.of(PbsSubmission.class::getResourceAsStream);

  public static final Recorder RECORDER = new Recorder("pbs", FILES.shell("cluster_name.sh"));

  private PbsSubmission() {}
}
