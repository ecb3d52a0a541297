package dev.jobwright.core;

import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.DefaultedKeys;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.report.StatedKeys;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a job its site's defaults, key by key. */
final class SiteDefaults {
  private final JobSpec own;
  private final JobSpec given;
  private final JobSpec.Builder job;
  private final DefaultsMerge merge = new DefaultsMerge();

  private SiteDefaults(JobSpec own, JobSpec given) {
    this.own = own;
    this.given = given;
    this.job = own.toBuilder();
  }

  /** The defaults as a site holds them. Throws for what no two jobs share. */
  static JobSpec checked(JobSpec defaults) {
    Map<String, Boolean> ofOneJob = new LinkedHashMap<>();
    ofOneJob.put("steps", !defaults.steps().isEmpty());
    ofOneJob.put("script", defaults.script().isPresent());
    ofOneJob.put("array", defaults.array().isPresent());
    ofOneJob.put("rows", !defaults.rows().isEmpty());
    ofOneJob.forEach(
        (key, present) -> {
          if (present) {
            throw Require.refusal(
                CoreCode.CONFLICT,
                "defaults." + key,
                "a site gives no default for " + key,
                "move it into the job");
          }
        });
    return defaults.toBuilder().name("defaults").build();
  }

  static JobSpec apply(JobSpec job, JobSpec defaults, Site site) {
    return new SiteDefaults(job, defaults).at(site);
  }

  private JobSpec at(Site site) {
    own.extension(StatedKeys.class).ifPresent(stated -> stated.keys().forEach(merge::close));
    List<String> skipped = own.script().isPresent() ? skipAddedLines() : List.of();
    // A scheduler goes first, since its native options may stand for the keys below.
    for (SchedulerProvider scheduler : Services.schedulers()) {
      scheduler.portability().mergeDefaults(own, given, job, merge);
    }
    for (JobSpec.Extension extension : given.extensions()) {
      if (own.extension(extension.getClass()).isEmpty()
          && Services.schedulers().stream()
              .flatMap(scheduler -> scheduler.portability().extensions().stream())
              .noneMatch(type -> type.isInstance(extension))) {
        job.with(extension);
      }
    }
    resources(own.resources(), given.resources());
    request();
    environment();
    container();
    Set<String> keys = new HashSet<>(merge.taken());
    own.extension(DefaultedKeys.class)
        .filter(earlier -> earlier.site().equals(site.name()))
        .ifPresent(earlier -> keys.addAll(earlier.keys()));
    return job.with(new DefaultedKeys(site.name(), site.extension(Origin.class), keys, skipped))
        .build();
  }

  /** Nothing is added to a whole script, so these defaults would have every such job refused. */
  private List<String> skipAddedLines() {
    Map<String, Boolean> present = new LinkedHashMap<>();
    present.put("retries", given.retries() > 0 && own.retries() == 0);
    present.put("env", !given.env().isEmpty());
    present.put("secrets", !given.secrets().isEmpty());
    present.put("files", !given.inputFiles().isEmpty() || !given.outputFiles().isEmpty());
    present.put("scratch", given.scratch().isPresent());
    present.put("checkpoint", given.checkpoint().isPresent());
    present.put("container", given.container().isPresent());
    present.put("setup", !given.setup().isEmpty());
    present.entrySet().removeIf(key -> !key.getValue() || !merge.isOpen(key.getKey()));
    present.keySet().forEach(merge::close);
    return List.copyOf(present.keySet());
  }

  private void resources(Resources mine, Resources its) {
    Resources.Builder all = mine.toBuilder();
    merge.count(
        "resources.nodes",
        mine.nodes(),
        its.nodes(),
        least -> all.nodes(least, its.maxNodes().orElse(least)));
    merge.count("resources.tasks", mine.tasks(), its.tasks(), all::tasks);
    merge.count(
        "resources.tasksPerNode", mine.tasksPerNode(), its.tasksPerNode(), all::tasksPerNode);
    merge.count("resources.cpusPerTask", mine.cpusPerTask(), its.cpusPerTask(), all::cpusPerTask);
    // The three spellings are one request, and a diagnostic may name any of them.
    List<String> memory =
        List.of("resources.memory", "resources.memoryPerCpu", "resources.memoryPerGpu");
    if (memory.stream().allMatch(merge::isOpen)) {
      memory.forEach(key -> merge.value(key, mine.memory(), its.memory(), all::memory));
    }
    merge.value("resources.disk", mine.disk(), its.disk(), all::disk);
    merge.value("resources.time", mine.timeLimit(), its.timeLimit(), all::timeLimit);
    merge.flag("resources.exclusive", mine.exclusive(), its.exclusive(), all::exclusive);
    merge.value("gpus", mine.gpus(), its.gpus(), all::gpus);
    if (mine.gpus().isPresent() && its.gpus().isPresent()) {
      all.gpus(gpus(mine.gpus().get(), its.gpus().get()));
    }
    job.change(all);
  }

  /** A count means nothing without what it is for, so the job keeps both. */
  private GpuRequest gpus(GpuRequest mine, GpuRequest its) {
    GpuRequest.Builder all = mine.copy();
    merge.value("gpus.vendor", mine.vendor(), its.vendor(), all::setVendor);
    merge.value("gpus.model", mine.model(), its.model(), all::setModel);
    merge.value("gpus.minMemory", mine.minMemory(), its.minMemory(), all::setMinMemory);
    if (merge.takes(
        "gpus.minCapability", mine.minCapability().isEmpty() && its.minCapability().isPresent())) {
      all.setMinCapability(its.minCapability().orElseThrow());
    }
    return all.build();
  }

  private void request() {
    if (merge.takes("queue", own.queues().isEmpty() && !given.queues().isEmpty())) {
      job.setQueues(given.queues());
    }
    merge.value("account", own.account(), given.account(), job::account);
    merge.value("qos", own.qos(), given.qos(), job::qos);
    merge.value("workdir", own.workdir(), given.workdir(), job::workdir);
    merge.value("stdout", own.stdout(), given.stdout(), job::stdout);
    merge.value("stderr", own.stderr(), given.stderr(), job::stderr);
    if (merge.takes("retries", own.retries() == 0 && given.retries() > 0)) {
      job.retries(given.retries());
    }
    merge.list("files.in", own.inputFiles(), given.inputFiles(), job::inputFile);
    merge.list("files.out", own.outputFiles(), given.outputFiles(), job::outputFile);
    merge.value("scratch", own.scratch(), given.scratch(), job::scratch);
    if (own.scratch().isPresent()) {
      merge.value(
          "scratch.under",
          own.scratch().get().parent(),
          given.scratch().flatMap(Scratch::parent),
          parent -> job.scratch(Scratch.under(parent)));
    }
    merge.value("checkpoint", own.checkpoint(), given.checkpoint(), job::checkpoint);
  }

  private void environment() {
    merge.value("inheritEnv", own.inheritEnv(), given.inheritEnv(), job::inheritEnv);
    merge.list("setup", own.setup(), given.setup(), job::setup);
    // A variable is either plain or secret, and the job says which.
    own.env().keySet().forEach(name -> merge.close("secrets." + name));
    own.secrets().keySet().forEach(name -> merge.close("env." + name));
    job.replaceEnv(VariableDefaults.merge("env", own.env(), given.env(), merge));
    given
        .secrets()
        .forEach(
            (name, secret) -> {
              if (merge.takes("secrets." + name, !own.secrets().containsKey(name))) {
                job.secret(name, secret);
              }
            });
  }

  private void container() {
    merge.value("container", own.container(), given.container(), job::container);
    if (own.container().isEmpty() || given.container().isEmpty()) {
      return;
    }
    ContainerSpec mine = own.container().get();
    ContainerSpec its = given.container().get();
    ContainerSpec.Builder all = mine.toBuilder();
    merge.value("container.engine", mine.engine(), its.engine(), all::engine);
    merge.flag(
        "container.scope",
        mine.scope() != ContainerSpec.Scope.RANK,
        its.scope() != ContainerSpec.Scope.RANK,
        wider -> all.scope(its.scope()));
    merge.list("container.mounts", mine.mounts(), its.mounts(), all::mount);
    merge.value("container.workdir", mine.workdir(), its.workdir(), all::workdir);
    all.replaceEnv(VariableDefaults.merge("container.env", mine.env(), its.env(), merge));
    merge.list("container.passEnv", mine.passEnv(), its.passEnv(), all::passEnv);
    merge.value("container.network", mine.network(), its.network(), all::network);
    merge.value("container.ipc", mine.ipc(), its.ipc(), all::ipc);
    merge.value("container.pid", mine.pid(), its.pid(), all::pid);
    merge.value("container.uts", mine.uts(), its.uts(), all::uts);
    merge.value("container.user", mine.user(), its.user(), all::user);
    merge.list("container.devices", mine.devices(), its.devices(), all::device);
    merge.flag("container.privileged", mine.privileged(), its.privileged(), all::privileged);
    merge.value("container.shmSize", mine.shmSize(), its.shmSize(), all::shmSize);
    merge.value("container.entrypoint", mine.entrypoint(), its.entrypoint(), all::entrypoint);
    merge.value("container.storage", mine.storage(), its.storage(), all::storage);
    merge.list("container.options", mine.options(), its.options(), all::option);
    job.container(all.build());
  }
}
