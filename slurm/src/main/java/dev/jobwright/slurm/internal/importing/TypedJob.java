package dev.jobwright.slurm.internal.importing;

import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.importing.PendingSettings;
import dev.jobwright.core.internal.importing.Setting;
import dev.jobwright.core.internal.importing.SettingValues;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.slurm.Dependency;
import dev.jobwright.slurm.GpuSpelling;
import dev.jobwright.slurm.NativeOption;
import dev.jobwright.slurm.SlurmComponent;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmOptions.MailEvent;
import dev.jobwright.slurm.internal.directive.ParsedOption;
import dev.jobwright.slurm.internal.request.ResourceOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Builds a job from directives. An option gets a typed field only if rendering that field gives the
 * same meaning.
 */
public final class TypedJob {
  /** The field that takes the options with no typed form. */
  public static final String NATIVE_FIELD = "slurm.options";

  private static final Set<String> EXPORT_KEYWORDS = Set.of("ALL", "NONE", "NIL");
  private static final Map<String, GpuSpelling> GPU_OPTIONS =
      Map.of(
          "gpus", GpuSpelling.GPUS,
          "gpus-per-node", GpuSpelling.GPUS_PER_NODE,
          "gpus-per-task", GpuSpelling.GPUS_PER_TASK);

  private final PendingSettings options;
  private final Resources.Builder resources = Resources.builder();
  private final SlurmOptions.Builder slurm = SlurmOptions.builder();
  private final List<String> queues = new ArrayList<>();

  /** Components inherit the job's GPU spelling. If the job sets one, each must set its own. */
  private final boolean statesSpelling;

  private TypedJob(PendingSettings options, boolean statesSpelling) {
    this.options = options;
    this.statesSpelling = statesSpelling;
    takeResources();
    takeGpus();
    takeSlurmOptions();
  }

  public static JobSpec of(
      List<List<ParsedOption>> components, Script script, Set<String> keptNative, SourceFile file) {
    TypedJob first =
        new TypedJob(new PendingSettings(components.get(0), "", keptNative, file), false);
    boolean statesSpelling = first.slurm.build().gpuSpelling().isPresent();
    List<TypedJob> others = new ArrayList<>();
    for (List<ParsedOption> component : components.subList(1, components.size())) {
      String prefix = "slurm.components[" + others.size() + "].";
      others.add(
          new TypedJob(new PendingSettings(component, prefix, keptNative, file), statesSpelling));
    }
    others.forEach(TypedJob::takeQueues);
    first.dropBlankName(file);
    JobSpec.Builder job = JobSpec.builder(file.baseName()).resources(first.resources.build());
    first.takeShared(job, others);
    first.takeJobOptions(job);
    others.forEach(other -> first.slurm.component(other.component()));
    first.keepRestNative();
    SlurmOptions slurm = first.slurm.build();
    return (slurm.equals(SlurmOptions.none()) ? job : job.with(slurm)).script(script).build();
  }

  private void dropBlankName(SourceFile file) {
    List<Setting> names = options.all("job-name");
    if (!names.isEmpty() && String.valueOf(names.get(names.size() - 1).value()).isBlank()) {
      options.drop("job-name");
      file.warning(
          CoreCode.MISSING_VALUE,
          names.get(names.size() - 1).line(),
          "--job-name is empty, so the job is named after its file",
          "give it a name");
    }
  }

  private void takeQueues() {
    options.take("partition", "queue", SbatchValues::list, queues::addAll);
  }

  private void keepRestNative() {
    for (Setting option : options.keepRestAs(NATIVE_FIELD)) {
      String value = option.value();
      slurm.option(
          value == null ? NativeOption.flag(option.name()) : NativeOption.of(option.name(), value));
    }
  }

  private SlurmComponent component() {
    keepRestNative();
    return SlurmComponent.of(resources.build())
        .withQueue(queues.toArray(String[]::new))
        .withOptions(slurm.build());
  }

  /**
   * The renderer repeats the job's queue, account and QOS for every component. So they are typed
   * only if that leaves each component as it was.
   */
  private void takeShared(JobSpec.Builder job, List<TypedJob> others) {
    if (others.stream().noneMatch(other -> other.queues.isEmpty())) {
      takeQueues();
      job.queue(queues.toArray(String[]::new));
    }
    takeCommon("account", job::account, others);
    takeCommon("qos", job::qos, others);
  }

  private void takeCommon(String name, Consumer<String> setter, List<TypedJob> others) {
    boolean taken =
        options.take(
            name,
            name,
            value ->
                Optional.of(value)
                    .filter(
                        common -> others.stream().allMatch(other -> other.repeats(name, common))),
            setter);
    if (taken) {
      others.forEach(other -> other.options.drop(name));
    }
  }

  private boolean repeats(String name, String value) {
    List<Setting> uses = options.all(name);
    return !uses.isEmpty() && uses.stream().allMatch(use -> value.equals(use.value()));
  }

  private void takeJobOptions(JobSpec.Builder job) {
    options.takeText("job-name", "name", job::name);
    String name = job.build().name();
    options.take("array", "array", value -> Optional.of(SbatchValues.array(value)), job::array);
    // Slurm expands % and \ in --chdir when it opens a relative log, but a workdir is plain text.
    options.<String>take(
        "chdir",
        "workdir",
        path -> Optional.of(path).filter(text -> !text.contains("%") && !text.contains("\\")),
        job::workdir);
    options.<Word>take("output", "stdout", value -> SbatchValues.log(value, name), job::stdout);
    options.<Word>take("error", "stderr", value -> SbatchValues.log(value, name), job::stderr);
    options.take(
        "export",
        "inheritEnv",
        value -> Optional.ofNullable(Map.of("ALL", true, "NONE", false).get(value)),
        job::inheritEnv);
    options.take("signal", "slurm.signal", SbatchValues::signal, slurm::signal);
  }

  private void takeResources() {
    options.take(
        "nodes",
        "resources.nodes",
        value -> Optional.of(value.split("-", -1)).filter(TypedJob::isRange),
        ends ->
            resources.nodes(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])));
    options.take("ntasks", "resources.tasks", SettingValues::count, resources::tasks);
    options.take(
        "ntasks-per-node", "resources.tasksPerNode", SettingValues::count, resources::tasksPerNode);
    options.take(
        "cpus-per-task", "resources.cpusPerTask", SettingValues::count, resources::cpusPerTask);
    options.takeFlag("exclusive", "resources.exclusive", () -> resources.exclusive(true));
    options.take("tmp", "resources.disk", SbatchValues::size, resources::disk);
    options.<TimeLimit>take("time", "resources.time", SbatchValues::time, resources::timeLimit);
    // If two memory options are given, one stays native, and the renderer refuses the pair as
    // sbatch does.
    if (!takeMemory("mem", "memory", SbatchValues::memoryPerNode)
        && !takeMemory(
            "mem-per-cpu",
            "memoryPerCpu",
            size -> SbatchValues.size(size).map(MemoryRequest::perCpu))) {
      takeMemory(
          "mem-per-gpu",
          "memoryPerGpu",
          size -> SbatchValues.size(size).map(MemoryRequest::perGpu));
    }
  }

  private boolean takeMemory(
      String name, String field, Function<String, Optional<MemoryRequest>> reader) {
    return options.take(name, "resources." + field, reader, resources::memory);
  }

  private static boolean isRange(String[] ends) {
    return ends.length <= 2
        && Arrays.stream(ends).allMatch(end -> SettingValues.count(end).isPresent());
  }

  /** The model holds one request, so GPUs that are asked for in several ways stay native. */
  private void takeGpus() {
    List<String> ways =
        options.all("gres", "gpus", "gpus-per-node", "gpus-per-task", "gpus-per-socket").stream()
            .filter(
                use -> !use.name().equals("gres") || String.valueOf(use.value()).contains("gpu"))
            .map(Setting::name)
            .distinct()
            .toList();
    GpuSpelling spelling = ways.size() == 1 ? GPU_OPTIONS.get(ways.get(0)) : null;
    if (spelling != null) {
      options.take(
          ways.get(0),
          "gpus",
          value -> SbatchValues.gpus(value, ResourceOptions.scope(spelling)),
          gpus -> setGpus(gpus, spelling));
    } else if (ways.equals(List.of("gres"))) {
      options.offer("gpus", directive -> takeGres(directive, true), "gres");
    }
    options.offer("slurm.gres", directive -> takeGres(directive, false), "gres");
  }

  private boolean takeGres(Setting directive, boolean beginsWithGpus) {
    List<String> entries = SbatchValues.list(String.valueOf(directive.value())).orElse(List.of());
    if (entries.isEmpty()) {
      return false;
    }
    Optional<GpuRequest> gpus =
        beginsWithGpus ? SbatchValues.gresGpus(entries.get(0)) : Optional.empty();
    List<String> others = entries.subList(beginsWithGpus ? 1 : 0, entries.size());
    if (gpus.isPresent() != beginsWithGpus
        || others.stream()
            .anyMatch(entry -> entry.contains("gpu") || !entry.matches("\\w+(:[\\w.-]+){1,3}"))) {
      return false;
    }
    gpus.ifPresent(request -> setGpus(request, GpuSpelling.GRES));
    others.forEach(slurm::gres);
    return true;
  }

  private void setGpus(GpuRequest gpus, GpuSpelling spelling) {
    resources.gpus(gpus);
    if (statesSpelling || spelling != ResourceOptions.natural(gpus.scope())) {
      slurm.gpuSpelling(spelling);
    }
  }

  private void takeSlurmOptions() {
    options.takeText("constraint", "slurm.constraint", slurm::constraint);
    options.takeText("reservation", "slurm.reservation", slurm::reservation);
    options.take(
        "clusters", "slurm.clusters", SbatchValues::list, all -> all.forEach(slurm::cluster));
    options.take(
        "hint",
        "slurm.hint",
        value -> SbatchValues.constant(SlurmOptions.Hint.values(), value),
        slurm::hint);
    options.take(
        "ntasks-per-core", "slurm.tasksPerCore", SettingValues::count, slurm::tasksPerCore);
    options.offer("slurm.mailOn", last -> takeMailEvents(), "mail-type");
    options.takeText("mail-user", "slurm.mailTo", slurm::mailTo);
    options.offer(
        "slurm.requeue",
        directive -> {
          slurm.requeue(directive.name().equals("requeue"));
          return true;
        },
        "requeue",
        "no-requeue");
    options.takeFlag("get-user-env", "slurm.loginEnv", () -> slurm.loginEnv(true));
    options.take(
        "export",
        "slurm.exportOnly",
        value -> SbatchValues.list(value).filter(TypedJob::namesOnlyVariables),
        names -> slurm.exportOnly(names.toArray(String[]::new)));
    options.take(
        "wait-all-nodes",
        "slurm.waitAllNodes",
        value -> Optional.ofNullable(Map.of("1", true, "0", false).get(value)),
        slurm::waitAllNodes);
    options.take(
        "dependency",
        "slurm.dependency",
        value -> Optional.of(Dependency.parse(value)).filter(read -> read.toString().equals(value)),
        slurm::dependency);
  }

  private static boolean namesOnlyVariables(List<String> names) {
    return names.stream()
        .allMatch(
            name ->
                Require.isVariableName(name)
                    && !EXPORT_KEYWORDS.contains(name.toUpperCase(Locale.ROOT)));
  }

  /**
   * Repeated options add up, and NONE clears only its own. Mixed with other events, it stays
   * native.
   */
  private boolean takeMailEvents() {
    Set<MailEvent> events = new LinkedHashSet<>();
    for (Setting use : options.all("mail-type")) {
      for (String name : String.valueOf(use.value()).split(",", MailEvent.values().length + 1)) {
        Optional<MailEvent> event = SbatchValues.constant(MailEvent.values(), name);
        if (event.isEmpty()) {
          return false;
        }
        events.add(event.get());
      }
    }
    if (events.contains(MailEvent.NONE) && events.size() > 1) {
      return false;
    }
    slurm.mailOn(events.toArray(MailEvent[]::new));
    return true;
  }
}
