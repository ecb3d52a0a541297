package dev.jobwright.jackson;

import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.ListedJob;
import dev.jobwright.core.run.WorkflowStatus;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Statuses, as {@code --json} prints them. {@code final} and {@code succeeded} follow from the
 * rest, and are written for readers in other languages.
 */
final class StatusForms {
  private StatusForms() {}

  static JobStatus readStatus(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    JobStatus.Builder status =
        JobStatus.builder(
            fields.required("id", RunForms.ID.reader()),
            fields.required("state", RunForms.STATE.reader()));
    fields.optional("nativeState", Fields::text).ifPresent(status::nativeState);
    fields.optional("reason", Fields::text).ifPresent(status::reason);
    fields.optional("exitCode", Fields::integer).ifPresent(status::exitCode);
    fields.optional("signal", Fields::integer).ifPresent(status::signal);
    fields
        .optional("tasks", Fields.table(Fields::index, StatusForms::readStatus))
        .ifPresent(status::tasks);
    fields.optional("steps", Fields.list(StatusForms::readStatus)).ifPresent(status::steps);
    return status.build();
  }

  static void writeStatus(JobStatus status, Output out) throws IOException {
    write(status, Optional.empty(), out);
  }

  static ListedJob readListed(Node node, Reading at) {
    return ListedJob.of(new Fields(node, at).required("name", Fields::text), readStatus(node, at));
  }

  static void writeListed(ListedJob job, Output out) throws IOException {
    write(job.status(), Optional.of(job.name()), out);
  }

  static WorkflowStatus readWorkflow(Node node, Reading at) {
    Fields fields = new Fields(node, at);
    return WorkflowStatus.of(
        fields.required("jobs", Fields.table(name -> name, StatusForms::readStatus)),
        Set.copyOf(
            fields.optional("failureHandlers", Fields.list(Fields::text)).orElse(List.of())));
  }

  static void writeWorkflow(WorkflowStatus status, Output out) throws IOException {
    out.begin();
    out.flag("final", status.isFinal());
    out.flag("succeeded", status.succeeded());
    out.table("jobs", status.jobs(), StatusForms::writeStatus);
    out.listIfAny(
        "failureHandlers", status.failureHandlers().stream().sorted().toList(), Output.TEXT);
    out.end();
  }

  private static void write(JobStatus status, Optional<String> name, Output out)
      throws IOException {
    out.begin();
    out.text("id", status.id().toString());
    out.text("name", name);
    out.text("state", status.state().toString());
    out.flag("final", status.isFinal());
    out.text("nativeState", status.nativeState());
    out.text("reason", status.reason());
    out.number("exitCode", status.exitCode());
    out.number("signal", status.signal());
    if (!status.tasks().isEmpty()) {
      out.table("tasks", status.tasks(), StatusForms::writeStatus);
    }
    out.listIfAny("steps", status.steps(), StatusForms::writeStatus);
    out.end();
  }
}
