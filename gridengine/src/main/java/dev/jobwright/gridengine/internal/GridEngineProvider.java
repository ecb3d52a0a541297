package dev.jobwright.gridengine.internal;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.gridengine.GridEngine;
import dev.jobwright.gridengine.internal.render.GridEngineDialect;
import dev.jobwright.gridengine.internal.render.GridEnginePortability;
import java.util.List;
import java.util.Map;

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
  public ClusterClient connect(Site site, Templates templates, Host host) {
    throw new UnsupportedOperationException("Grid Engine has no client yet");
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(GridEngineDialect.INSTANCE.layout().template());
  }
}
