package dev.jobwright.core.internal.local;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.core.run.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** This machine as a scheduler, and the shell target. */
public final class LocalProvider implements SchedulerProvider {
  private static final String TARGET = "shell";

  /** For the service loader. */
  public LocalProvider() {}

  @Override
  public String id() {
    return "local";
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(TARGET, LocalScript::render);
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(TARGET, WorkflowScript::render);
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host host) {
    return connect(site, templates, Transport.of(host), Optional.empty(), OptionalInt.empty());
  }

  /** With the directory of the records, and the most tasks at a time; empty for the defaults. */
  public static ClusterClient connect(
      Site site,
      Templates templates,
      Transport host,
      Optional<String> records,
      OptionalInt parallelism) {
    return connect(site, templates, host, new LocalRecords(records, false), parallelism);
  }

  private static ClusterClient connect(
      Site site,
      Templates templates,
      Transport host,
      LocalRecords records,
      OptionalInt parallelism) {
    return new ClusterClient(
        host,
        new LocalSubmitter(host, new LocalQueue(host, records), site, templates, parallelism),
        new LocalControl(host, records),
        new LocalUsage(host, records));
  }

  /** A scheduler that writes only to the records, so that a test sees only its jobs' own files. */
  public static Scheduler leavingNoTrace(
      Site site, Templates templates, Host host, String records) {
    return connect(
        site,
        templates,
        Transport.of(host),
        new LocalRecords(Optional.of(records), /* holdsRuns= */ true),
        OptionalInt.empty());
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(LocalScript.LAYOUT.template());
  }

  @Override
  public Portability portability() {
    return Portability.NONE;
  }
}
