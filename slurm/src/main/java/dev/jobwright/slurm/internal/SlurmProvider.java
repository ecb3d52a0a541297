package dev.jobwright.slurm.internal;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.batch.BatchSubmitter;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.cluster.ClusterClient;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.run.Host;
import dev.jobwright.slurm.Slurm;
import dev.jobwright.slurm.SlurmScheduler;
import dev.jobwright.slurm.internal.client.SlurmControl;
import dev.jobwright.slurm.internal.client.SlurmQueue;
import dev.jobwright.slurm.internal.importing.BatchScriptImporter;
import dev.jobwright.slurm.internal.render.InteractiveFile;
import dev.jobwright.slurm.internal.render.SlurmDialect;
import dev.jobwright.slurm.internal.request.SlurmPortability;
import dev.jobwright.slurm.internal.site.ImageMpiFit;
import dev.jobwright.slurm.internal.usage.SlurmUsage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Slurm, for the SDK and the command line. */
public final class SlurmProvider implements SchedulerProvider {
  private static final String BATCH = "slurm";

  /** For the service loader. */
  public SlurmProvider() {}

  @Override
  public String id() {
    return "slurm";
  }

  @Override
  public Portability portability() {
    return SlurmPortability.INSTANCE;
  }

  @Override
  public Map<String, Render<JobSpec>> jobTargets() {
    return Map.of(
        BATCH,
        (job, site, templates) -> Slurm.at(site).withTemplates(templates).batch(job),
        "salloc",
        (job, site, templates) ->
            asFile(job, ".salloc", Slurm.at(site).withTemplates(templates).salloc(job)),
        "srun",
        (job, site, templates) ->
            asFile(job, ".srun", Slurm.at(site).withTemplates(templates).srun(job)));
  }

  @Override
  public Map<String, Render<Workflow>> workflowTargets() {
    return Map.of(
        BATCH,
        (workflow, site, templates) -> Slurm.at(site).withTemplates(templates).batch(workflow));
  }

  @Override
  public List<String> interactiveTargets() {
    return List.of("srun", "salloc");
  }

  @Override
  public CommandLine interactive(String target, JobSpec job, Site site, Templates templates) {
    Slurm slurm = Slurm.at(site).withTemplates(templates);
    return target.equals("salloc") ? slurm.salloc(job) : slurm.srun(job);
  }

  @Override
  public ClusterClient connect(Site site, Templates templates, Host given) {
    Transport host = Transport.of(given);
    return new ClusterClient(
        host,
        new BatchSubmitter<>(SlurmDialect.INSTANCE, new SlurmQueue(host), host, site, templates),
        SlurmControl.of(host),
        new SlurmUsage(host));
  }

  @Override
  public Optional<Function<Host, Site>> probe() {
    return Optional.of(host -> SlurmScheduler.create().via(host).probe());
  }

  @Override
  public Optional<FileImporter> importer() {
    return Optional.of(new BatchScriptImporter());
  }

  @Override
  public List<Diagnostic> checkEnvironment(
      String target, JobSpec job, Site site, Map<String, String> environment) {
    return target.equals(BATCH) ? Slurm.at(site).checkEnvironment(job, environment) : List.of();
  }

  @Override
  public void checkImage(String field, Mpi mpi, Site site, Report report) {
    ImageMpiFit.check(field, mpi, site, report);
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(SlurmDialect.INSTANCE.layout().template());
  }

  private static Artifacts asFile(JobSpec job, String suffix, CommandLine line) {
    return new ArtifactSet(
        List.of(new TextFile(TextFile.stem(job.name()) + suffix, InteractiveFile.of(line), false)),
        line.warnings(),
        List.of());
  }
}
