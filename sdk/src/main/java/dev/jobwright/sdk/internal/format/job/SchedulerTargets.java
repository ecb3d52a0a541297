package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.SchedulerProvider.Render;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.util.Copies;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The targets of all schedulers, and the graph of a workflow, by name. */
final class SchedulerTargets {
  private SchedulerTargets() {}

  static Map<String, Render<JobSpec>> forJobs() {
    return all(SchedulerProvider::jobTargets);
  }

  static Map<String, Render<Workflow>> forWorkflows() {
    return Copies.plus(
        all(SchedulerProvider::workflowTargets),
        "mermaid",
        (workflow, site, templates) -> MermaidGraph.render(workflow));
  }

  private static <T> Map<String, Render<T>> all(
      Function<SchedulerProvider, Map<String, Render<T>>> targets) {
    Map<String, Render<T>> all = new HashMap<>();
    for (SchedulerProvider scheduler : Services.schedulers()) {
      all.putAll(targets.apply(scheduler));
    }
    return all;
  }
}
