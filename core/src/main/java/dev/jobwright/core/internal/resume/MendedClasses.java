package dev.jobwright.core.internal.resume;

import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Client;
import dev.jobwright.core.internal.runs.RunRecord;
import dev.jobwright.core.internal.staging.GivenClassPaths;
import dev.jobwright.core.internal.staging.JarRestager;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Optional;

/** A Java step names copies of its classes, so mending them is not enough for it to see them. */
final class MendedClasses {
  private MendedClasses() {}

  /** Sends the class paths that have changed, and returns the plan that runs them. */
  static ResumePlan stage(ResumePlan plan, RunRecord record, Client client) {
    List<Workflow.Node> jobs = plan.workflow().map(Workflow::jobs).orElse(List.of());
    if (jobs.stream().noneMatch(node -> JarRestager.hasJars(node.job()))) {
      return plan;
    }
    GivenClassPaths given =
        GivenClassPaths.read(client.runs(), Resumption.first(client.runs(), record));
    try (JarRestager stager = new JarRestager(client.host(), given)) {
      Workflow.Builder again = Workflow.builder(plan.workflow().orElseThrow().name());
      jobs.forEach(node -> ResumePlan.add(again, stager.stageAgain(node.job()), node.conditions()));
      return new ResumePlan(
          Optional.of(again.build()), plan.leftOut(), Copies.plusAll(plan.notes(), stager.notes()));
    }
  }
}
