package dev.jobwright.pbs.internal;

import java.util.Optional;
import dev.jobwright.pbs.internal.importing.PbsScriptImporter;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.pbs.Pbs;
import dev.jobwright.pbs.internal.render.PbsDialect;
import dev.jobwright.pbs.internal.render.PbsPortability;
import java.util.List;
import java.util.Map;

/** PBS, for the SDK and the command line. */
public final class PbsProvider implements SchedulerProvider {
  /** For the service loader. */
  public PbsProvider() {}

  @Override
  public String id() {
    return "pbs";
  }

  @Override
  public Portability portability() {
    return PbsPortability.INSTANCE;
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(
        id(), (job, site, templates) -> Pbs.at(site).withTemplates(templates).render(job));
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(
        id(),
        (workflow, site, templates) -> Pbs.at(site).withTemplates(templates).render(workflow));
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host host) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<FileImporter> importer() {
    return Optional.of(new PbsScriptImporter());
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(PbsDialect.INSTANCE.layout().template());
  }
}
