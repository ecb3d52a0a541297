package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.batch.BatchRequest;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.option.VersionChecks;
import dev.jobwright.slurm.internal.site.SiteFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The allocation that a job asks for, through sbatch, salloc or srun.
 *
 * @param job the job, fitted to the site
 * @param components one, unless the job is heterogeneous
 */
public record Request(
    AllocationCommand tool, JobSpec job, Site site, List<Request.Component> components)
    implements BatchRequest {

  /** A component's resources, and all its options. */
  public record Component(
      Resources resources, Optional<GpuSpelling> gpuSpelling, OptionList options) {}

  public static Request of(AllocationCommand tool, JobSpec given, Site site, Report report) {
    JobChecks.check(given, report);
    LeastVersions.check(site, "slurm", report);
    LeastVersions.check(site, "bash", report);
    Services.checkPortability(SlurmPortability.INSTANCE, given, report);
    SiteFit.Fitted fitted = SiteFit.fit(given, site, report);
    JobSpec job = fitted.job();
    SlurmOptions slurm = SlurmExtensions.options(job);
    List<Component> components = new ArrayList<>();

    OptionList first = new OptionList("", report);
    first.add("job-name", job.name(), "name");
    components.add(component(job, job.resources(), job.queues(), slurm, site, first));
    JobOptions.addGeneral(job, slurm, first);
    if (tool == AllocationCommand.SBATCH) {
      job.checkpoint().ifPresent(checkpoint -> Requeues.addOptions(checkpoint, job, slurm, first));
    }
    JobOptions.addSlurmKeys(Secrets.sources(job), slurm, first);
    if (tool == AllocationCommand.SBATCH) {
      AttemptLogs.addOpenMode(job, first);
    }
    OptionConflicts.check(job.resources(), first);

    for (SlurmComponent part : fitted.components()) {
      String prefix = "slurm.components[" + (components.size() - 1) + "].";
      OptionList options = new OptionList(prefix, report);
      ResourceMath.check(prefix, part.resources(), report);
      List<String> queues = part.queues().isEmpty() ? job.queues() : part.queues();
      components.add(component(job, part.resources(), queues, part.options(), site, options));
      JobOptions.addSlurmKeys(Set.of(), part.options(), options);
      OptionConflicts.check(part.resources(), options);
    }
    if (components.size() > 1 && first.find("array").isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          "array",
          "Slurm has no arrays of heterogeneous jobs",
          "render one job for each index");
    }
    for (Component component : components) {
      VersionChecks.check(site, component.options());
    }
    return new Request(tool, job, site, components);
  }

  @Override
  public List<String> firstLines() {
    return Stream.concat(AttemptLogs.firstLines(job, options()), enterWorkdir()).toList();
  }

  /** Enters the directory again, since Slurm runs the job in /tmp if {@code --chdir} fails. */
  private Stream<String> enterWorkdir() {
    return Jobs.fixedWorkdir(job).stream()
        .map(
            directory ->
                directory.startsWith("/")
                    ? Word.text(directory)
                    : Word.env("SLURM_SUBMIT_DIR").append("/" + directory))
        .map(directory -> "cd " + Shell.BASH.word(directory) + " || exit");
  }

  /** The clusters that the job may go to; empty for the usual one. */
  public String clusters() {
    return options().value("clusters").orElse("");
  }

  /** The options of the job as a whole, which are those of its first component. */
  public OptionList options() {
    return components.get(0).options();
  }

  private static Component component(
      JobSpec job,
      Resources resources,
      List<String> queues,
      SlurmOptions slurm,
      Site site,
      OptionList options) {
    Optional<GpuSpelling> spelling =
        slurm
            .gpuSpelling()
            .or(SlurmExtensions.options(job)::gpuSpelling)
            .or(SlurmExtensions.site(site)::gpuSpelling);
    options.addJoined("partition", queues, "queue");
    options.addIfPresent("account", job.account(), "account");
    options.addIfPresent("qos", job.qos(), "qos");
    ResourceOptions.addShape(resources, options);
    if (spelling.isPresent() && slurm.options().isEmpty()) {
      addEvenPlacement(resources, spelling.get(), options);
    }
    ResourceOptions.addGpus(resources, spelling, slurm.gres(), site, options);
    return new Component(resources, spelling, options);
  }

  /** GPUs per task that are asked for per node fit only if each node gets as many tasks. */
  private static void addEvenPlacement(
      Resources resources, GpuSpelling spelling, OptionList options) {
    int nodes = resources.nodes().orElse(1);
    int tasks = resources.tasks().orElse(0);
    if (resources.gpus().filter(gpus -> gpus.scope() == GpuRequest.Scope.TASK).isPresent()
        && ResourceOptions.scope(spelling) == GpuRequest.Scope.NODE
        && resources.tasksPerNode().isEmpty()
        && nodes > 1
        && tasks > nodes
        && tasks % nodes == 0) {
      options.add("ntasks-per-node", Integer.toString(tasks / nodes), "gpus");
    }
  }
}
