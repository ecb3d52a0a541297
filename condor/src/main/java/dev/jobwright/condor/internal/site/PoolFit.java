package dev.jobwright.condor.internal.site;

import dev.jobwright.condor.CondorOptions;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGpus;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.JobFacts;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.GpuFit;
import dev.jobwright.core.internal.site.NodeFit;
import dev.jobwright.core.internal.site.RequiredFields;
import dev.jobwright.core.internal.site.RuleFit;
import dev.jobwright.core.internal.site.SiteNotice;
import dev.jobwright.core.internal.site.UnmetRequirement;
import java.util.List;
import java.util.function.Predicate;

/** Checks a job against what is known of the pool's slots. */
public final class PoolFit {
  private PoolFit() {}

  /** Reports the required fields that are missing, and what no slot could ever give the job. */
  public static void check(JobSpec job, Site site, Report report) {
    SiteNotice.add(site, report);
    QueueLimit.check(job, site, report);
    RequiredFields.check(job, site, field -> isNative(field, job), report);
    if (!site.rules().isEmpty()) {
      JobFacts facts = JobFacts.of(job.resources(), List.of(), job.qos());
      refuse(RuleFit.anywhere(site, job.resources().timeLimit()).unmet(facts), report);
    }
    if (site.nodeGroups().isEmpty() || site.partial()) {
      return;
    }
    Predicate<NodeGpus> usable =
        job.resources().gpus().map(gpus -> usable(gpus, site)).orElse(gpus -> true);
    refuse(NodeFit.anywhere(site).unmet(oneSlot(job.resources()), usable, List.of()), report);
  }

  private static void refuse(List<UnmetRequirement> unmet, Report report) {
    for (UnmetRequirement lack : unmet) {
      report.error(CoreCode.SITE_LIMIT, lack.field(), "the job " + lack.message(), lack.remedy());
    }
  }

  /** A slot with GPUs of several models advertises no model, so it may have the right one. */
  private static Predicate<NodeGpus> usable(GpuRequest request, Site site) {
    GpuFit properties = new GpuFit(request, site);
    GpuMatch clauses = new GpuMatch(request, site, new Report());
    return gpus ->
        properties.allowsAnyModel(gpus) && gpus.model().map(clauses::acceptsDevice).orElse(true);
  }

  /** Slots are not counted: one machine may provide all the slots of a parallel job. */
  private static Resources oneSlot(Resources asked) {
    int slots = asked.nodes().orElse(ResourceMath.nodes(asked).orElse(1));
    Resources.Builder slot = Resources.builder().nodes(1);
    if (asked.tasks().isPresent()) {
      slot.tasks((asked.tasks().getAsInt() - 1) / slots + 1);
    } else {
      asked.tasksPerNode().ifPresent(slot::tasksPerNode);
    }
    asked.cpusPerTask().ifPresent(slot::cpusPerTask);
    asked.memory().ifPresent(slot::memory);
    asked.disk().ifPresent(slot::disk);
    asked
        .gpus()
        .map(
            gpus ->
                gpus.scope() == GpuRequest.Scope.JOB
                    ? gpus.withCount(Math.max(1, gpus.count() / slots))
                    : gpus)
        .ifPresent(slot::gpus);
    return slot.build();
  }

  private static boolean isNative(Site.Requirement field, JobSpec job) {
    String command =
        switch (field) {
          case ACCOUNT -> "accounting_group";
          case NODES, TASKS -> "machine_count";
          case CPUS_PER_TASK -> "request_cpus";
          case MEMORY -> "request_memory";
          case DISK -> "request_disk";
          case TIME -> "allowed_execute_duration";
          case GPU_MODEL -> "require_gpus";
          case QUEUE, QOS -> "";
        };
    return job.extension(CondorOptions.class).stream()
        .flatMap(options -> options.commands().stream())
        .anyMatch(given -> given.name().equalsIgnoreCase(command));
  }
}
