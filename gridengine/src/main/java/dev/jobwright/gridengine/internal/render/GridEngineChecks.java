package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.internal.site.Slots;

/** Reports what a job says that Grid Engine would not honour. */
final class GridEngineChecks {
  private GridEngineChecks() {}

  static void check(JobSpec job, Slots slots, Report report) {
    if (job.checkpoint().isPresent() && slots.nodes().orElse(2) > 1) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "checkpoint",
          "Grid Engine 8.1 keeps a job that is queued again off the other nodes that it had, so on"
              + " a small cluster it may wait for ever",
          "ask for one node, or cancel and resume the job if it stays in the state Rq");
    }
    if (job.qos().isPresent()) {
      report.warning(
          CoreCode.NOT_ENFORCED,
          "qos",
          "Grid Engine has no QOS, so the job runs without one",
          "remove it, or use a queue or gridengine.project");
    }
    Secrets.refuseVariables(
        job, "qstat -j shows every user the variables that a job takes from its submitter", report);
    job.script().ifPresent(script -> checkCode("script.body", script.body(), report));
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      String field = Jobs.stepField(i);
      step.shellCode().ifPresent(code -> checkCode(field + "shell", code, report));
    }
  }

  private static void checkCode(String field, String code, Report report) {
    if (code.lines()
        .takeWhile(line -> line.isBlank() || line.stripLeading().startsWith("#"))
        .anyMatch(line -> line.matches("#\\$\\s*-\\w.*"))) {
      report.warning(
          CoreCode.IGNORED,
          field,
          "the code begins with #$ lines, which stay comments and are kept from qsub",
          "move them into the job, or into gridengine.options");
    }
  }
}
