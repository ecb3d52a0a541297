package dev.jobwright.core.internal.client;

import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.ResumeOption;
import dev.jobwright.core.run.SubmittedWorkflow;
import java.util.List;

record Resumer(ClusterClient client) {
  SubmittedWorkflow resume(JobId id, List<ResumeOption> options) {
    throw new UnsupportedOperationException();
  }
}
