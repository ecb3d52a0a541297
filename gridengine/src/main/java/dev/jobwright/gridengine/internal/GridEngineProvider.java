package dev.jobwright.gridengine.internal;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.BatchSubmitter;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.client.ProbingSubmitter;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.recorded.RecordedCommands;
import dev.jobwright.core.internal.recorded.RecordedControl;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.gridengine.GridEngine;
import dev.jobwright.gridengine.internal.client.GridEngineProbe;
import dev.jobwright.gridengine.internal.client.GridEngineQueue;
import dev.jobwright.gridengine.internal.client.GridEngineUsage;
import dev.jobwright.gridengine.internal.client.Qsub;
import dev.jobwright.gridengine.internal.importing.GridEngineScriptImporter;
import dev.jobwright.gridengine.internal.render.GridEngineDialect;
import dev.jobwright.gridengine.internal.render.GridEnginePortability;
import dev.jobwright.gridengine.internal.render.GridEngineRequest;
import dev.jobwright.gridengine.internal.render.GridEngineSubmission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Grid Engine, for the SDK and the command line. */
public final class GridEngineProvider implements SchedulerProvider {
  private static final String ID = "gridengine";

  /** For the service loader. */
  public GridEngineProvider() {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Portability portability() {
    return GridEnginePortability.INSTANCE;
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(
        ID, (job, site, templates) -> GridEngine.at(site).withTemplates(templates).render(job));
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(
        ID, (jobs, site, templates) -> GridEngine.at(site).withTemplates(templates).render(jobs));
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host given) {
    Transport host = Transport.of(given);
    GridEngineDialect dialect = GridEngineDialect.INSTANCE;
    RecordedCommands<GridEngineRequest> commands =
        new RecordedCommands<>(
            host, GridEngineSubmission.RECORDER, dialect.program(), new Qsub(host));
    RecordedControl control =
        new RecordedControl(host, GridEngineSubmission.RECORDER, new GridEngineQueue(host));
    return new ClusterClient(
        host,
        new ProbingSubmitter(
            new BatchSubmitter<>(dialect, commands, host, site, templates),
            GridEngineProbe::needsNames,
            named -> GridEngineProbe.complete(named, host)),
        control,
        new GridEngineUsage(host, control));
  }

  @Override
  public Optional<Function<Host, Site>> probe() {
    return Optional.of(host -> GridEngineProbe.site(Transport.of(host)));
  }

  @Override
  public Optional<FileImporter> importer() {
    return Optional.of(new GridEngineScriptImporter());
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(GridEngineDialect.INSTANCE.layout().template());
  }
}
