package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.model.LeastVersions;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.util.Version;
import dev.jobwright.core.run.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What is particular to one cluster. A site is optional; with one, more is checked and filled in.
 */
@AutoValue
public abstract class Site extends Extensible<Site.Extension> {
  private static final Site UNKNOWN = builder("unknown").build();

  /** A field of a job that a site can require. */
  public enum Requirement {
    /** The queue. One that is chosen for the job's GPUs counts. */
    QUEUE,
    /** The account. */
    ACCOUNT,
    /** The quality of service. */
    QOS,
    /** The number of nodes. */
    NODES,
    /** The number of tasks, in all or on each node. */
    TASKS,
    /** The CPUs of each task. */
    CPUS_PER_TASK,
    /** Memory, in any spelling. */
    MEMORY,
    /** Scratch disk. */
    DISK,
    /** The time limit. */
    TIME,
    /** The model, if the job asks for GPUs. One that is chosen for the job counts. */
    GPU_MODEL
  }

  /** The description of one part of a site, such as {@code SlurmSite} or {@link MpiSite}. */
  public interface Extension {}

  Site() {}

  /** The name that messages use. */
  public abstract String name();

  /** The scheduler that runs its jobs, such as {@code slurm}, {@code pbs} or {@code local}. */
  public abstract Optional<String> scheduler();

  /** Where {@code ssh} reaches the scheduler's commands: a host, {@code user@host} or an alias. */
  public abstract Optional<String> ssh();

  /** The values that a job gets for the fields that it leaves out. See {@link Builder#defaults}. */
  public abstract Optional<JobSpec> defaults();

  /** Set-up that runs before every job's own. */
  public abstract List<Setup> setup();

  /** The site's own names for GPU models, by the names that jobs use, in lower case. */
  public abstract Map<String, String> gpuAliases();

  /** The versions of the site's programs that are known. See {@link Builder#version}. */
  public abstract Map<String, String> versions();

  /** The nodes, in groups of identical ones; empty if they are unknown. */
  public abstract List<NodeGroup> nodeGroups();

  /** The queues, in the order in which they are tried for a job's GPUs; empty if unknown. */
  public abstract List<SiteQueue> queues();

  /** The limits and options that depend on a job's queue, QOS or size. */
  public abstract List<SiteRule> rules();

  /** A text that is reported as a note for every job, such as where this description comes from. */
  public abstract Optional<String> notice();

  /** The folder on each node's own disk under which a job's {@link Scratch} is made. */
  public abstract Optional<Word> scratch();

  /** How many jobs a user may have queued. Each task of an array counts. */
  public abstract OptionalInt maxQueuedJobs();

  /** The fields that every job must have. */
  public abstract List<Requirement> required();

  /**
   * Whether the cluster has more than is listed here. A job is then checked only against the limits
   * of a listed queue that it goes to, and no name is refused for being unknown.
   */
  public abstract boolean partial();

  @Override
  abstract ExtensionSet<Extension> extensionSet();

  /** The host that {@link #ssh()} names, or else this machine. */
  public final Host host() {
    return ssh().map(Host::ssh).orElseGet(Host::local);
  }

  /**
   * The job with the defaults of the site and its rules, as it is rendered and submitted here.
   * Renderers and schedulers call this themselves, and a second call changes nothing.
   */
  public final JobSpec applyDefaults(JobSpec job) {
    Objects.requireNonNull(job, "job");
    return RuleDefaults.anyIn(this) ? RuleDefaults.apply(job, this) : job;
  }

  /** Like {@link #applyDefaults(JobSpec)}, for each job of the workflow. */
  public final Workflow applyDefaults(Workflow workflow) {
    Objects.requireNonNull(workflow, "workflow");
    return RuleDefaults.anyIn(this) ? workflow.withEachJob(this::applyDefaults) : workflow;
  }

  /** A site about which nothing is known. */
  public static Site unknown() {
    return UNKNOWN;
  }

  /** Starts a site of this name. */
  public static Builder builder(String name) {
    return new AutoValue_Site.Builder()
        .name(name)
        .setSetup(List.of())
        .setGpuAliases(Map.of())
        .setVersions(Map.of())
        .setNodeGroups(List.of())
        .setQueues(List.of())
        .setRules(List.of())
        .setRequired(List.of())
        .setPartial(false)
        .setExtensionSet(ExtensionSet.empty());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set, on one line. It shows the names of variables, but not their values. */
  @Override
  public final String toString() {
    return Summary.of("Site")
        .add("name", name())
        .add("scheduler", scheduler())
        .add("ssh", ssh())
        .add("nodeGroups", nodeGroups().stream().map(NodeGroup::name).toList())
        .add("queues", queues().stream().map(SiteQueue::name).toList())
        .addUnless("rules", rules().size(), 0)
        .add("partial", partial())
        .add("required", required())
        .add("scratch", scratch())
        .add("maxQueuedJobs", maxQueuedJobs())
        .add("setup", setup())
        .add("defaults", defaults())
        .toString();
  }

  /** Builds a {@link Site}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Renames the site. */
    public final Builder name(String name) {
      return setName(Require.notBlank("name", name));
    }

    /** Names the scheduler that runs its jobs, such as {@code slurm} or {@code local}. */
    public final Builder scheduler(String scheduler) {
      return setScheduler(Require.notBlank("scheduler", scheduler).toLowerCase(Locale.ROOT));
    }

    /** Runs the scheduler's commands on this host, {@code user@host} or alias of {@code ssh}. */
    public final Builder ssh(String destination) {
      // This refuses what is no destination.
      Host.ssh(Require.notBlank("ssh", destination));
      return setSsh(destination);
    }

    /**
     * Gives every job the values of this one where it names none, key by key at every depth. A list
     * is taken whole or not at all. This job's name is not used.
     *
     * @throws RefusedException if it has steps, a script, an array or rows
     */
    public final Builder defaults(JobSpec defaults) {
      return setDefaults(SiteDefaults.checked(Objects.requireNonNull(defaults, "defaults")));
    }

    /** Adds set-up that runs before every job's own. */
    public final Builder setup(Setup... setup) {
      Objects.requireNonNull(setup, "setup");
      return setSetup(Copies.plusAll(setup(), Arrays.asList(setup)));
    }

    /** Gives the site's name for a GPU model. Jobs may write the model in any letter case. */
    public final Builder gpuAlias(String model, String localName) {
      return setGpuAliases(
          Copies.plus(
              gpuAliases(),
              model.toLowerCase(Locale.ROOT),
              Require.notBlank("gpuAliases", localName)));
    }

    /** Adds a group of nodes. */
    public final Builder nodeGroup(NodeGroup group) {
      return addNodeGroups(List.of(Objects.requireNonNull(group, "group")));
    }

    /** Adds a queue, after the node groups that it names. */
    public final Builder queue(SiteQueue queue) {
      return addQueues(List.of(Objects.requireNonNull(queue, "queue")));
    }

    /** Replaces all groups of nodes. The queues so far must find theirs among them. */
    public final Builder nodeGroups(List<NodeGroup> groups) {
      return setNodeGroups(List.of()).addNodeGroups(groups).queues(queues());
    }

    /** Replaces all queues. */
    public final Builder queues(List<SiteQueue> queues) {
      return setQueues(List.of()).addQueues(queues);
    }

    /** Adds a rule, after the queues that it names. */
    public final Builder rule(SiteRule rule) {
      List<String> known = queues().stream().map(SiteQueue::name).toList();
      for (String queue : rule.when().queues()) {
        if (!known.contains(queue)) {
          throw Require.refusal(
              CoreCode.UNKNOWN_REFERENCE,
              "rules",
              "the rule is for the unknown queue " + Report.quote(queue),
              Spelling.nearest(queue, known)
                  .map(near -> "did you mean " + near + "?")
                  .orElse("first add a queue of that name to the site's queues"));
        }
      }
      return setRules(Copies.plus(rules(), rule));
    }

    /** Replaces all rules. */
    public final Builder rules(List<SiteRule> rules) {
      setRules(List.of());
      rules.forEach(this::rule);
      return this;
    }

    /** Shows this text in a note whenever a job is checked against the site. */
    public final Builder notice(String text) {
      return setNotice(Require.notBlank("notice", text).strip());
    }

    /** Makes jobs' scratch folders under this one. */
    public final Builder scratch(String parent) {
      return scratch(Word.text(parent));
    }

    /** Makes jobs' scratch folders under this one. */
    public final Builder scratch(Word parent) {
      return setScratch(Require.notEmpty("scratch", parent));
    }

    /** Refuses a run of more jobs than this. Each task of an array counts. */
    public final Builder maxQueuedJobs(int jobs) {
      return setMaxQueuedJobs(Require.positive("maxQueuedJobs", jobs));
    }

    /** Refuses jobs that leave this field out. */
    public final Builder require(Requirement field) {
      Objects.requireNonNull(field, "field");
      return required().contains(field) ? this : setRequired(Copies.plus(required(), field));
    }

    /**
     * States a program's version. A job that needs the program gets a warning if the version is
     * older than Jobwright supports.
     *
     * @param program {@code slurm}, {@code htcondor}, {@code gridengine}, {@code pbs}, {@code
     *     podman}, {@code apptainer}, {@code singularity} or {@code bash}
     */
    public final Builder version(String program, String version) {
      return setVersions(
          Copies.plus(
              versions(),
              LeastVersions.program(program),
              Version.checked("versions." + program, version)));
    }

    /** Whether the cluster has more queues, nodes and names than are listed. */
    public final Builder partial(boolean partial) {
      return setPartial(partial);
    }

    /** Sets an extension. An earlier one of its class is replaced whole, not merged. */
    public final Builder with(Extension extension) {
      return setExtensionSet(extensionSet().with(extension));
    }

    /** Removes the extension of this type, if there is one. */
    public final Builder without(Class<? extends Extension> type) {
      return setExtensionSet(extensionSet().without(type));
    }

    /** The site. */
    public abstract Site build();

    /** Those before a refused one stay, so that a file's queues still find them. */
    private Builder addNodeGroups(List<NodeGroup> more) {
      List<NodeGroup> all = new ArrayList<>(nodeGroups());
      Set<String> names = groupNames();
      try {
        for (NodeGroup group : more) {
          requireNew("nodes", group.name(), names);
          all.add(group);
        }
      } finally {
        setNodeGroups(List.copyOf(all));
      }
      return this;
    }

    /** Those before a refused one stay, so that a file's rules still find them. */
    private Builder addQueues(List<SiteQueue> more) {
      List<SiteQueue> all = new ArrayList<>(queues());
      Set<String> names = new HashSet<>(all.stream().map(SiteQueue::name).toList());
      Set<String> groups = groupNames();
      try {
        for (SiteQueue queue : more) {
          requireNew("queues", queue.name(), names);
          requireKnownNodes(queue, groups);
          if (queue.isDefault() && all.stream().anyMatch(SiteQueue::isDefault)) {
            throw Require.refusal(
                CoreCode.CONFLICT,
                "queues",
                queue.name() + " is a second default queue",
                "keep one of the two");
          }
          all.add(queue);
        }
      } finally {
        setQueues(List.copyOf(all));
      }
      return this;
    }

    private Set<String> groupNames() {
      return new LinkedHashSet<>(nodeGroups().stream().map(NodeGroup::name).toList());
    }

    private static void requireKnownNodes(SiteQueue queue, Set<String> groups) {
      for (String group : queue.nodes()) {
        if (!groups.contains(group)) {
          throw Require.refusal(
              CoreCode.UNKNOWN_REFERENCE,
              "queues",
              "the queue " + queue.name() + " has the unknown nodes " + Report.quote(group),
              Spelling.nearest(group, groups)
                  .map(near -> "did you mean " + near + "?")
                  .orElse("first add a group of that name to the site's nodes"));
        }
      }
    }

    /** Adds the name to the earlier ones. */
    private static void requireNew(String field, String name, Set<String> earlier) {
      if (!earlier.add(name)) {
        throw Require.refusal(
            CoreCode.CONFLICT,
            field,
            Report.quote(name) + " is listed twice",
            "rename one of them");
      }
    }

    abstract List<NodeGroup> nodeGroups();

    abstract Builder setNodeGroups(List<NodeGroup> nodes);

    abstract List<SiteQueue> queues();

    abstract Builder setQueues(List<SiteQueue> queues);

    abstract List<SiteRule> rules();

    abstract Builder setRules(List<SiteRule> rules);

    abstract Builder setNotice(String text);

    abstract Builder setScheduler(String scheduler);

    abstract Builder setSsh(String destination);

    abstract Builder setDefaults(JobSpec defaults);

    abstract Builder setScratch(Word parent);

    abstract Builder setMaxQueuedJobs(int jobs);

    abstract List<Requirement> required();

    abstract Builder setRequired(List<Requirement> fields);

    abstract Builder setPartial(boolean partial);

    abstract Builder setName(String name);

    abstract List<Setup> setup();

    abstract Builder setSetup(List<Setup> setup);

    abstract Map<String, String> gpuAliases();

    abstract Builder setGpuAliases(Map<String, String> models);

    abstract Map<String, String> versions();

    abstract Builder setVersions(Map<String, String> versions);

    abstract ExtensionSet<Extension> extensionSet();

    abstract Builder setExtensionSet(ExtensionSet<Extension> extensions);
  }
}
