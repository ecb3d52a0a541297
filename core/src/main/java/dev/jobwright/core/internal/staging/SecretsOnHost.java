package dev.jobwright.core.internal.staging;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.runs.SentSecrets;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.core.internal.workflow.WorkflowGraph;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Looks for a run's secrets on the host, before anything is queued. It reads no value. */
public final class SecretsOnHost {
  private final Transport host;
  private final boolean runsOnHost;
  private final List<RequiredFile> files = new ArrayList<>();
  private final Map<String, String> variablesByField = new LinkedHashMap<>();

  /** With {@code runsOnHost}, jobs see the host's own files. */
  public SecretsOnHost(Transport host, boolean runsOnHost) {
    this.host = host;
    this.runsOnHost = runsOnHost;
  }

  /** Adds the job's secrets to those to look for. */
  public SecretsOnHost of(JobSpec job) {
    add(job, "", false);
    return this;
  }

  public SecretsOnHost of(Workflow workflow) {
    if (workflow.jobs().stream().anyMatch(node -> !node.job().secrets().isEmpty())) {
      WorkflowGraph graph = WorkflowGraph.of(workflow);
      for (int i = 0; i < graph.size(); i++) {
        add(graph.job(i), WorkflowGraph.field(i) + ".", !graph.parents(i).isEmpty());
      }
    }
    return this;
  }

  /** Reports the missing files and variables. */
  public void check(Report report) {
    try {
      (runsOnHost ? MissingFiles.on(host) : MissingFiles.onLoginNode(host)).report(files, report);
      lookForVariables(report);
    } catch (SchedulerException ignored) {
      // The submission will fail in the same way, and reports it better.
    }
  }

  /** Reports the missing variables ahead of {@link #check}, which then skips them. */
  public void checkVariables(Report report) {
    try {
      lookForVariables(report);
      variablesByField.clear();
    } catch (SchedulerException ignored) {
      // As in check.
    }
  }

  private void add(JobSpec job, String prefix, boolean followsOthers) {
    Secrets.files(job)
        .forEach(
            (name, path) ->
                files.add(
                    new RequiredFile(
                        prefix + Secrets.field(name),
                        RequiredFile.Kind.SECRET,
                        job.workdir()
                            .filter(any -> Words.isRelative(path))
                            .map(
                                directory ->
                                    Words.named(directory, job.name()).append("/").append(path))
                            .orElse(path),
                        followsOthers)));
    job.secrets()
        .forEach(
            (name, secret) ->
                secret
                    .variable()
                    .filter(source -> !SentSecrets.includes(host, source))
                    .ifPresent(
                        source -> variablesByField.put(prefix + Secrets.field(name), source)));
  }

  private void lookForVariables(Report report) {
    if (variablesByField.isEmpty()) {
      return;
    }
    String function =
        ResourceFiles.of(file -> SecretsOnHost.class.getResourceAsStream(file))
            .shell("list_unset.sh");
    List<String> call =
        Copies.plusAll(
            List.of("list_unset"), variablesByField.values().stream().distinct().toList());
    List<String> unset =
        host.in(".").run(Call.ofFunction("bash", function, call)).orThrow().lines().toList();
    variablesByField.forEach(
        (field, name) -> {
          if (unset.contains(name)) {
            report.error(
                CoreCode.MISSING_VALUE,
                field,
                "the variable "
                    + name
                    + " is empty or not exported"
                    + (host.isRemote() ? ", here and on " + host : ""),
                "export it before you submit, or write {file: PATH}");
          }
        });
  }
}
