package dev.jobwright.pbs.internal;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.BatchSubmitter;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.client.ProbingSubmitter;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.recorded.RecordedCommands;
import dev.jobwright.core.internal.recorded.RecordedControl;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.pbs.Pbs;
import dev.jobwright.pbs.internal.client.PbsProbe;
import dev.jobwright.pbs.internal.client.PbsQueue;
import dev.jobwright.pbs.internal.client.PbsQueueing;
import dev.jobwright.pbs.internal.client.PbsUsage;
import dev.jobwright.pbs.internal.importing.PbsScriptImporter;
import dev.jobwright.pbs.internal.render.PbsDialect;
import dev.jobwright.pbs.internal.render.PbsPortability;
import dev.jobwright.pbs.internal.render.PbsSubmission;
import dev.jobwright.pbs.internal.render.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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
  public ClusterClient connect(Site site, Templates templates, Host given) {
    Transport host = Transport.of(given);
    PbsDialect dialect = PbsDialect.INSTANCE;
    RecordedCommands<Request> commands =
        new RecordedCommands<>(
            host, PbsSubmission.RECORDER, dialect.program(), new PbsQueueing(host));
    JobSubmitter splitting =
        new ProbingSubmitter(
            new BatchSubmitter<>(dialect, commands, host, site, templates),
            job -> Jobs.array(job).isPresent(),
            known -> PbsProbe.withArrayLimit(known, host));
    JobSubmitter submitter =
        new ProbingSubmitter(
                splitting,
                job -> job.resources().gpus().flatMap(GpuRequest::model).isPresent(),
                known -> PbsProbe.withGpuModels(known, host))
            .testingAt(known -> PbsProbe.withLimits(known, host));
    RecordedControl control = new RecordedControl(host, PbsSubmission.RECORDER, new PbsQueue(host));
    return new ClusterClient(host, submitter, control, new PbsUsage(host, control));
  }

  @Override
  public Optional<Function<Host, Site>> probe() {
    return Optional.of(host -> PbsProbe.site(Transport.of(host)));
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
