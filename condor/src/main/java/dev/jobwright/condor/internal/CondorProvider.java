package dev.jobwright.condor.internal;

import dev.jobwright.condor.Condor;
import dev.jobwright.condor.CondorScheduler;
import dev.jobwright.condor.internal.client.CondorControl;
import dev.jobwright.condor.internal.client.CondorSubmitter;
import dev.jobwright.condor.internal.client.CondorUsage;
import dev.jobwright.condor.internal.importing.SubmitFileImporter;
import dev.jobwright.condor.internal.probe.GpuSlots;
import dev.jobwright.condor.internal.site.CondorExtensions;
import dev.jobwright.condor.internal.submit.CondorPortability;
import dev.jobwright.condor.internal.submit.SubmitLayout;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** HTCondor, for the SDK and the command line. */
public final class CondorProvider implements SchedulerProvider {
  /** For the service loader. */
  public CondorProvider() {}

  @Override
  public String id() {
    return "condor";
  }

  @Override
  public Portability portability() {
    return CondorPortability.INSTANCE;
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(
        id(), (job, site, templates) -> Condor.at(site).withTemplates(templates).batch(job));
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(
        id(),
        (workflow, site, templates) -> Condor.at(site).withTemplates(templates).batch(workflow));
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host given) {
    Transport host = Transport.of(given);
    CondorControl control = new CondorControl(host, CondorExtensions.site(site).schedd());
    return new ClusterClient(
        host, new CondorSubmitter(host, site, templates), control, new CondorUsage(control));
  }

  @Override
  public Optional<Function<Host, Site>> probe() {
    return Optional.of(host -> CondorScheduler.create().via(host).probe());
  }

  @Override
  public Optional<GpuQuery> gpuQuery() {
    return Optional.of(
        (resources, site, host) -> GpuSlots.status(resources, site, Transport.of(host)));
  }

  @Override
  public Optional<FileImporter> importer() {
    return Optional.of(new SubmitFileImporter());
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(SubmitLayout.TEMPLATE);
  }
}
