package dev.jobwright.slurm.internal.site;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.QueueLimit;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.site.RequiredFields;
import dev.jobwright.core.internal.site.SiteNotice;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks a job against the site, and fills in the site's queues, GPU types and spellings. */
public final class SiteFit {
  /**
   * A job that has been adapted to the site.
   *
   * @param components the further components of a heterogeneous job, in place of those in its
   *     options
   */
  public record Fitted(JobSpec job, List<SlurmComponent> components) {}

  private SiteFit() {}

  /** Adapts the job to the site, and reports whatever would keep it from ever starting there. */
  public static Fitted fit(JobSpec job, Site site, Report report) {
    SlurmOptions options = SlurmExtensions.options(job);
    if (site.equals(Site.unknown())) {
      return new Fitted(job, options.components());
    }
    SiteNotice.add(site, report);
    Optional<String> qos =
        ComponentRequest.either(job.qos(), "qos", options, "qos").map(ComponentRequest::text);
    ComponentRequest given = new ComponentRequest("", job.resources(), job.queues(), options, qos);
    if (goesElsewhere(options, site)) {
      report.note(
          CoreCode.NOT_ENFORCED,
          "slurm.clusters",
          "the job may go to another cluster, so the limits of " + site.name() + " are not checked",
          "use that cluster's site");
      Placement.unplaced(given, site, report);
      return new Fitted(job, options.components());
    }
    new SiteNames(site, report).checkJob(job);
    ComponentRequest first = fit(given, QueueLimit.count(job), site, report);
    JobSpec.Builder fitted = job.toBuilder().resources(first.resources());
    fitted.queue(first.queues().toArray(String[]::new));
    fitted.steps(job.steps().stream().map(step -> withTypeOf(given, first, step)).toList());
    List<SlurmComponent> components =
        options.components().isEmpty() ? List.of() : components(given, first, site, report);
    JobSpec result = fitted.build();
    QueueLimit.check(result, site, report);
    RequiredFields.check(result, site, field -> given.hasNative(nativeNames(field)), report);
    return new Fitted(result, components);
  }

  private static ComponentRequest fit(
      ComponentRequest request, long jobs, Site site, Report report) {
    GpuRules.check(request, report);
    ComponentRequest placed =
        GpuRules.withReachableTasksPerNode(Placement.place(request, jobs, site, report));
    return MemoryConversion.apply(placed, site, report);
  }

  /** A step that repeats the job's model must get the same type as the job. */
  private static Step withTypeOf(ComponentRequest given, ComponentRequest placed, Step step) {
    String asked = given.resources().gpus().flatMap(GpuRequest::model).orElse("");
    return step.resources()
        .gpus()
        .filter(gpus -> gpus.model().filter(asked::equalsIgnoreCase).isPresent())
        .flatMap(gpus -> placed.resources().gpus().flatMap(GpuRequest::model).map(gpus::withModel))
        .map(gpus -> step.resources().toBuilder().gpus(gpus).build())
        .map(resources -> step.toBuilder().resources(resources).build())
        .orElse(step);
  }

  private static List<SlurmComponent> components(
      ComponentRequest job, ComponentRequest first, Site site, Report report) {
    List<SlurmComponent> fitted = new ArrayList<>();
    List<ComponentRequest> all = new ArrayList<>(List.of(first));
    for (SlurmComponent component : job.options().components()) {
      ComponentRequest placed =
          fit(
              new ComponentRequest(
                  "slurm.components[" + fitted.size() + "].",
                  component.resources(),
                  component.queues().isEmpty() ? job.queues() : component.queues(),
                  component.options(),
                  ComponentRequest.nativeOption(component.options(), "qos")
                      .map(ComponentRequest::text)
                      .or(job::qos)),
              /* jobs= */ 1,
              site,
              report);
      all.add(placed);
      List<String> queues = placed.queues();
      // The queue that was chosen for the first component's GPUs must not apply to this one.
      if (placed.queueNames().isEmpty() && !first.queues().isEmpty()) {
        queues = site.queues().stream().filter(SiteQueue::isDefault).map(SiteQueue::name).toList();
      }
      fitted.add(
          SlurmComponent.of(placed.resources())
              .withQueue(queues.toArray(String[]::new))
              .withOptions(component.options()));
    }
    if (!report.hasErrors()) {
      SharedNodes.check(all, site, report);
    }
    return List.copyOf(fitted);
  }

  private static boolean goesElsewhere(SlurmOptions options, Site site) {
    return Stream.concat(
            options.clusters().stream(),
            ComponentRequest.nativeOption(options, "clusters").map(ComponentRequest::text).stream())
        .anyMatch(cluster -> !cluster.equals(site.name()));
  }

  private static String nativeNames(Site.Requirement field) {
    return switch (field) {
      case QUEUE -> "partition";
      case ACCOUNT, QOS, NODES, TIME -> Spelling.of(field.name());
      case TASKS -> "ntasks.*";
      case CPUS_PER_TASK -> "cpus-per-task|cpus-per-gpu";
      case MEMORY -> "mem|mem-per-cpu|mem-per-gpu";
      case DISK -> "tmp";
      case GPU_MODEL -> "gpus.*";
    };
  }
}
