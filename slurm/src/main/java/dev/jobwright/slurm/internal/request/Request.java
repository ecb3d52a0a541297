package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.TimeLimit;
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
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.WarningSignal;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.FilePattern;
import dev.jobwright.slurm.internal.option.NativeOptions;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import dev.jobwright.slurm.internal.option.VersionChecks;
import dev.jobwright.slurm.internal.site.SiteFit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The allocation that a job asks for, whichever command asks.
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
    addJobOptions(job, slurm, first);
    if (tool == AllocationCommand.SBATCH) {
      job.checkpoint().ifPresent(checkpoint -> Requeues.addOptions(checkpoint, job, slurm, first));
    }
    addSlurmOptions(Secrets.sources(job), slurm, first);
    if (tool == AllocationCommand.SBATCH) {
      AttemptLogs.addOpenMode(job, first);
    }
    checkTogether(job.resources(), first);

    for (SlurmComponent part : fitted.components()) {
      String prefix = "slurm.components[" + (components.size() - 1) + "].";
      OptionList options = new OptionList(prefix, report);
      ResourceMath.check(prefix, part.resources(), report);
      List<String> queues = part.queues().isEmpty() ? job.queues() : part.queues();
      components.add(component(job, part.resources(), queues, part.options(), site, options));
      addSlurmOptions(Set.of(), part.options(), options);
      checkTogether(part.resources(), options);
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

  private static void addJobOptions(JobSpec job, SlurmOptions slurm, OptionList options) {
    Report report = options.report();
    options.addIfPresent("array", Jobs.array(job), job.rows().isEmpty() ? "array" : "rows");
    FilePattern.addDirectoryAndLogs(job, options);
    if (slurm.exportOnly().isEmpty()) {
      options.addIfPresent(
          "export",
          job.inheritEnv().map(inherit -> inherit ? "ALL" : onlySecrets(job)),
          "inheritEnv");
    } else if (job.inheritEnv().orElse(false)) {
      report.error(
          CoreCode.CONFLICT,
          "slurm.exportOnly",
          "inheritEnv already passes on every variable",
          "keep one of the two");
    }
    slurm.signal().ifPresent(signal -> addSignal(signal, job.resources().timeLimit(), options));
  }

  /** A list of names inherits as little as NONE does, but for those. */
  private static String onlySecrets(JobSpec job) {
    return Secrets.sources(job).isEmpty() ? "NONE" : String.join(",", Secrets.sources(job));
  }

  private static void addSignal(
      WarningSignal signal, Optional<TimeLimit> limit, OptionList options) {
    options.add("signal", "B:" + signal.name() + "@" + signal.before().toSeconds(), "slurm.signal");
    if (limit
        .flatMap(TimeLimit::duration)
        .filter(time -> time.compareTo(signal.before()) <= 0)
        .isPresent()) {
      options
          .report()
          .error(
              CoreCode.CONFLICT,
              "slurm.signal",
              "the signal is due before the job has started, since the time limit is "
                  + limit.orElseThrow(),
              "warn later, or raise the time limit");
    }
  }

  private static void addSlurmOptions(
      Set<String> secretSources, SlurmOptions slurm, OptionList options) {
    options.addIfPresent("constraint", slurm.constraint(), "slurm.constraint");
    options.addIfPresent("reservation", slurm.reservation(), "slurm.reservation");
    options.addJoined("clusters", slurm.clusters(), "slurm.clusters");
    options.addIfPresent(
        "hint", slurm.hint().map(hint -> hint.name().toLowerCase(Locale.ROOT)), "slurm.hint");
    options.add("ntasks-per-core", slurm.tasksPerCore(), "slurm.tasksPerCore");
    options.addJoined("mail-type", slurm.mailOn(), "slurm.mailOn");
    options.addIfPresent("mail-user", slurm.mailTo(), "slurm.mailTo");
    slurm
        .requeue()
        .ifPresent(
            requeue ->
                options.add(requeue ? "requeue" : "no-requeue", (String) null, "slurm.requeue"));
    if (slurm.loginEnv()) {
      options.add("get-user-env", (String) null, "slurm.loginEnv");
    }
    if (!slurm.exportOnly().isEmpty()) {
      options.addJoined(
          "export", Copies.plusAll(slurm.exportOnly(), secretSources), "slurm.exportOnly");
    }
    options.addIfPresent(
        "wait-all-nodes", slurm.waitAllNodes().map(wait -> wait ? 1 : 0), "slurm.waitAllNodes");
    options.addIfPresent("dependency", slurm.dependency(), "slurm.dependency");
    NativeOptions.add(slurm.options(), options);
  }

  /** What Slurm refuses or drops only in combination, whether typed or native. */
  private static void checkTogether(Resources resources, OptionList options) {
    Optional<RenderedOption> hint = options.find("hint");
    if (hint.isPresent()
        && (options.find("ntasks-per-core").isPresent()
            || options.find("threads-per-core").isPresent())) {
      options
          .report()
          .warning(
              CoreCode.IGNORED,
              hint.get().field(),
              "Slurm drops a hint beside a count of tasks or threads per core",
              "keep one of the two");
    }
    Optional<RenderedOption> perTask = options.find("gpus-per-task");
    if (perTask.isPresent() && !fixesTasks(options)) {
      options
          .report()
          .error(
              CoreCode.MISSING_VALUE,
              perTask.get().field(),
              "Slurm counts GPUs per task only if the number of tasks is fixed",
              "set tasks, or nodes and tasksPerNode");
    }
    if (resources
        .gpus()
        .filter(
            gpus ->
                gpus.scope() == GpuRequest.Scope.JOB && gpus.count() < resources.nodes().orElse(1))
        .isPresent()) {
      options
          .report()
          .error(
              CoreCode.CONFLICT,
              options.field("gpus"),
              "Slurm gives every node of a job at least one of its GPUs",
              "ask for more GPUs or fewer nodes, or use slurm.components");
    }
    Optional<RenderedOption> perGpu = options.find("mem-per-gpu");
    if (perGpu.isPresent() && options.all().stream().noneMatch(Request::asksForGpus)) {
      options
          .report()
          .warning(
              CoreCode.MISSING_VALUE,
              perGpu.get().field(),
              "memory is counted per GPU, and Slurm refuses that unless GPUs are asked for",
              "add gpus, or ask for memory per node");
    }
  }

  private static boolean fixesTasks(OptionList options) {
    String nodes = options.value("nodes").orElse("");
    return Stream.of("ntasks", "gpus", "gpus-per-node")
            .anyMatch(name -> options.find(name).isPresent())
        || (options.find("ntasks-per-node").isPresent()
            && !nodes.isEmpty()
            && !nodes.contains("-"));
  }

  private static boolean asksForGpus(RenderedOption option) {
    return option.name().startsWith("gpus")
        || (option.name().contains("res") && String.valueOf(option.value()).contains("gpu"));
  }
}
