package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

record Staging(Transport host) {
  JobSpec send(JobSpec job, JobSubmitter submitter) {
    return job;
  }

  Workflow send(Workflow workflow, JobSubmitter submitter) {
    return workflow;
  }

  List<Diagnostic> dryRun(JobSpec job, Function<JobSpec, List<Diagnostic>> dryRun) {
    return dryRun.apply(job);
  }

  List<Path> fetch(JobId id, Path into, ClusterClient client) {
    throw new UnsupportedOperationException();
  }
}
