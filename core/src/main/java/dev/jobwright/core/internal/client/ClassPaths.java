package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Transport;
import java.util.List;
import java.util.function.Function;

record ClassPaths(Transport host) {
  JobSpec stage(JobSpec job) {
    return job;
  }

  Workflow stage(Workflow workflow) {
    return workflow;
  }

  List<Diagnostic> dryRun(JobSpec job, Function<JobSpec, List<Diagnostic>> dryRun) {
    return dryRun.apply(job);
  }
}
