package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.NodeGroup;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Site;
import dev.jobwright.core.SiteQueue;
import dev.jobwright.core.internal.client.Answers;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.site.ProbedVersions;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.gridengine.GridEngineSite;
import dev.jobwright.gridengine.ParallelEnvironment;
import dev.jobwright.gridengine.internal.render.GridEngineSubmission;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drafts a {@link Site} from a running Grid Engine. It only reads, and submits nothing. */
public final class GridEngineProbe {
  static final String FUNCTIONS =
      String.join(
          "\n",
          Commands.ENVIRONMENT,
          GridEngineSubmission.RECORDER.hostFunctions(),
          Commands.FILES.shell("describe_cluster.sh"));

  private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)+");

  private static final String CONFIGURATION = "Grid Engine's configuration";

  /** Sites write such times as 99999:00:00 for no limit. */
  private static final Duration NO_LIMIT = Duration.ofDays(1000);

  /** Sites lower max_aj_tasks, but hardly below this. */
  private static final int SHORT_ARRAY = 100;

  private final Map<String, String> sections = new HashMap<>();
  private final Complexes complexes;
  private final Settings global;
  private final List<Settings> queues;
  private final Map<NodeGroup, List<String>> groups;

  private GridEngineProbe(Commands commands) {
    String reply =
        commands.output(Call.ofFunction("qconf", FUNCTIONS, List.of("describe_cluster")));
    for (String section : reply.split("(?m)^== ", -1)) {
      String[] parts = section.split("\n", 2);
      sections.put(parts[0], parts.length > 1 ? parts[1] : "");
    }
    this.complexes = Complexes.parse(section("resources"));
    if (complexes.all().isEmpty()) {
      throw Xml.notUnderstood("qconf", reply);
    }
    this.global = Settings.parse(section("global")).stream().findFirst().orElse(Settings.NONE);
    this.queues = Settings.parse(section("queues"));
    this.groups = ProbedHosts.of(commands, complexes, queues);
  }

  public static Site site(Transport host) {
    return Answers.read(
        CONFIGURATION,
        () -> {
          Site.Builder site = new GridEngineProbe(new Commands(host)).read();
          ProbedVersions.addTo(site, host);
          return site.build();
        });
  }

  /** Whether the job asks for anything that each site names or limits in its own way. */
  public static boolean needsNames(JobSpec job) {
    Resources onlyTime =
        job.resources()
            .timeLimit()
            .map(limit -> Resources.builder().timeLimit(limit).build())
            .orElse(Resources.none());
    return !job.resources().equals(onlyTime)
        || job.account().isPresent()
        || Jobs.array(job).filter(array -> array.indices().count() > SHORT_ARRAY).isPresent();
  }

  /**
   * The site with the names that it lacks. The hosts come too, since they decide which parallel
   * environment suits, but as a partial list: a cluster in a cloud starts more.
   */
  public static Site complete(Site given, Transport host) {
    Optional<GridEngineSite> own = given.extension(GridEngineSite.class);
    try {
      return Answers.read(
          CONFIGURATION, () -> new GridEngineProbe(new Commands(host)).addTo(given));
    } catch (SchedulerException e) {
      if (e.isRetryable() && own.isEmpty()) {
        throw e;
      }
      return given; // Users may not run qconf here. The rendering warns of each guess.
    }
  }

  private Site addTo(Site given) {
    Optional<GridEngineSite> own = given.extension(GridEngineSite.class);
    GridEngineSite found = names();
    Site.Builder site =
        given.toBuilder().with(own.map(names -> filled(names, found)).orElse(found));
    if (given.nodeGroups().isEmpty() && given.queues().isEmpty()) {
      site.nodeGroups(List.copyOf(groups.keySet())).partial(true);
    }
    return (given.equals(Site.unknown()) ? site.name(name()) : site).build();
  }

  private static GridEngineSite filled(GridEngineSite own, GridEngineSite found) {
    GridEngineSite.Builder names = own.toBuilder();
    if (own.parallelEnvironments().isEmpty()) {
      found.parallelEnvironments().forEach(names::parallelEnvironment);
    }
    if (own.gpuModels().isEmpty()) {
      found.gpuModels().forEach(names::gpuModel);
    }
    own.memory().or(found::memory).ifPresent(names::memory);
    own.gpus().or(found::gpus).ifPresent(names::gpus);
    own.disk().or(found::disk).ifPresent(names::disk);
    own.exclusive().or(found::exclusive).ifPresent(names::exclusive);
    if (own.maxArrayTasks().isEmpty()) {
      found.maxArrayTasks().ifPresent(names::maxArrayTasks);
    }
    return names.build();
  }

  private String name() {
    return section("name").strip().matches("|default") ? "gridengine" : section("name").strip();
  }

  private Site.Builder read() {
    Site.Builder site = Site.builder(name()).with(names());
    groups.keySet().forEach(site::nodeGroup);
    queues.forEach(queue -> site.queue(queue(queue)));
    Matcher version = VERSION.matcher(section("version"));
    if (version.find()) {
      site.version("gridengine", version.group());
    }
    Amounts.count(global.text("max_u_jobs")).ifPresent(site::maxQueuedJobs);
    if (global.text("enforce_project").equalsIgnoreCase("true")) {
      site.require(Site.Requirement.ACCOUNT);
    }
    return site;
  }

  private GridEngineSite names() {
    GridEngineSite.Builder names = GridEngineSite.builder();
    Settings.parse(section("environments")).stream()
        .sorted(Comparator.comparingInt(GridEngineProbe::rank))
        .flatMap(environment -> environment(environment).stream())
        .forEach(names::parallelEnvironment);
    complexes.memory().ifPresent(names::memory);
    complexes.gpus().ifPresent(names::gpus);
    complexes.disk().ifPresent(names::disk);
    complexes.exclusive().ifPresent(name -> names.exclusive("-l " + name + "=true"));
    groups.keySet().stream()
        .flatMap(group -> group.gpus().stream())
        .flatMap(gpus -> gpus.model().stream())
        .distinct()
        .filter(model -> model.matches("[\\w.+-]+"))
        .forEach(
            model ->
                names.gpuModel(model, "-l " + complexes.gpuModel().orElseThrow() + "=" + model));
    List<String> projects =
        section("projects").lines().filter(line -> line.matches("\\S+")).toList();
    Amounts.count(global.text("max_aj_tasks")).ifPresent(names::maxArrayTasks);
    return names.projects(projects).accountIsProject(!projects.isEmpty()).build();
  }

  /** The first of equals is chosen, and that should not be one for a single program or group. */
  private static int rank(Settings environment) {
    if (!environment.text("user_lists").isEmpty()) {
      return 3;
    }
    String name = environment.text("pe_name");
    return name.equals("make")
        ? 2
        : name.matches("(?i)(smp|mpi|open?mpi?|orte|shared|thread).*") ? 0 : 1;
  }

  /** Empty for one that none of the user's queues offers, or whose rule is not known here. */
  private Optional<ParallelEnvironment> environment(Settings settings) {
    String name = settings.text("pe_name");
    String rule = settings.text("allocation_rule");
    List<String> offering =
        queues.stream()
            .filter(queue -> isOpen(queue) && queue.words("pe_list").contains(name))
            .map(queue -> queue.text("qname"))
            .toList();
    if (offering.isEmpty() || !rule.matches("\\$(pe_slots|fill_up|round_robin)|[1-9]\\d{0,5}")) {
      return Optional.empty();
    }
    return Optional.of(
        ParallelEnvironment.of(name, rule)
            .withMaxSlots(Amounts.count(settings.text("slots")).orElse(0))
            .withControlsSlaves(settings.text("control_slaves").equalsIgnoreCase("true"))
            .withQueues(offering.size() == queues.size() ? List.of() : offering));
  }

  /** A limit that differs between the queue's hosts is not understood, and so left out. */
  private SiteQueue queue(Settings settings) {
    String name = settings.text("qname");
    SiteQueue.Builder queue =
        SiteQueue.builder(name)
            .onlyByName(!isOpen(settings))
            .nodes(
                groups.entrySet().stream()
                    .filter(group -> group.getValue().contains(name))
                    .map(group -> group.getKey().name())
                    .toArray(String[]::new));
    Amounts.duration(settings.text("h_rt"))
        .filter(time -> time.toSeconds() > 0 && time.compareTo(NO_LIMIT) < 0)
        .ifPresent(queue::maxTime);
    complexes
        .memory()
        .flatMap(resource -> Amounts.memory(settings.text(resource.name()), 1))
        .ifPresent(queue::maxMemoryPerCpu);
    return queue.build();
  }

  /** Whether the queue's access lists admit the user. If qselect tells of none, all may. */
  private boolean isOpen(Settings queue) {
    return !section("open").contains("@")
        || section("open").lines().anyMatch(line -> line.startsWith(queue.text("qname") + "@"));
  }

  private String section(String name) {
    return sections.getOrDefault(name, "");
  }
}
