package dev.jobwright.sdk.internal.format.site;

import dev.jobwright.core.CountRange;
import dev.jobwright.core.JobCondition;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.SiteRule;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.format.job.SiteDefaultsFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The keys of a site's rules. */
final class RuleFormat {
  private static final Codec<CountRange> RANGE = Codecs.parsed(CountRange::parse);
  private static final Codec<List<String>> TEXTS = Codecs.oneOrMore(Codecs.TEXT);

  private static final Codec<JobCondition> WHEN =
      Mapping.of(JobCondition::builder, JobCondition.Builder::build)
          .defaulted(
              "queue",
              "The job goes to one of these queues.",
              Codecs.NAMES,
              JobCondition::queues,
              (when, names) -> when.queues(names.toArray(String[]::new)))
          .alias("partition", "queue")
          .defaulted(
              "qos",
              "The job has one of these qualities of service.",
              Codecs.NAMES,
              JobCondition::qos,
              (when, names) -> when.qos(names.toArray(String[]::new)))
          .key(
              "nodes",
              "The job's nodes: 4, 1-91 or 92+.",
              RANGE,
              JobCondition::nodes,
              JobCondition.Builder::nodes)
          .key(
              "cpus",
              "The job's CPUs, on all its nodes.",
              RANGE,
              JobCondition::cpus,
              JobCondition.Builder::cpus)
          .key(
              "gpus",
              "The job's GPUs, on all its nodes: 0 for none, 1+ for any.",
              RANGE,
              JobCondition::gpus,
              JobCondition.Builder::gpus)
          .defaulted(
              "gpuModel",
              "The job names one of these GPU models.",
              TEXTS,
              JobCondition::gpuModels,
              (when, models) -> when.gpuModels(models.toArray(String[]::new)));

  private static final Codec<Map<Launcher, List<String>>> BY_LAUNCHER =
      Mapping.<Map<Launcher, List<String>>, Map<Launcher, List<String>>>of(
              TreeMap::new, options -> options)
          .and(keys -> launcherKey(keys, "srun", Launcher.SRUN))
          .and(keys -> launcherKey(keys, "mpirun", Launcher.MPIRUN));

  static final Codec<SiteRule> RULE =
      Mapping.of(SiteRule::builder, SiteRule.Builder::build)
          .defaulted(
              "when",
              "The jobs that it is for; all if absent.",
              WHEN,
              SiteRule::when,
              SiteRule.Builder::when)
          .key(
              "minTime",
              "The shortest time limit.",
              ResourcesFormat.TIME,
              rule -> rule.minTime().map(TimeLimit::of),
              (rule, limit) -> rule.minTime(finite(limit)))
          .key(
              "maxTime",
              "The longest time limit.",
              ResourcesFormat.TIME,
              rule -> rule.maxTime().map(TimeLimit::of),
              (rule, limit) -> limit.duration().map(rule::maxTime).orElse(rule))
          .count(
              "minNodes",
              "The fewest nodes of one job.",
              SiteRule::minNodes,
              SiteRule.Builder::minNodes)
          .count(
              "maxNodes",
              "The most nodes of one job.",
              SiteRule::maxNodes,
              SiteRule.Builder::maxNodes)
          .count(
              "maxCpus", "The most CPUs of one job.", SiteRule::maxCpus, SiteRule.Builder::maxCpus)
          .count(
              "maxCpusPerNode",
              "The most CPUs of one job on one node.",
              SiteRule::maxCpusPerNode,
              SiteRule.Builder::maxCpusPerNode)
          .key(
              "maxMemoryPerNode",
              "The most memory that a job can ask for on one node.",
              ResourcesFormat.SIZE,
              SiteRule::maxMemoryPerNode,
              SiteRule.Builder::maxMemoryPerNode)
          .key(
              "maxGpus",
              "The most GPUs of one job; it may be 0.",
              Codecs.INTEGER,
              rule -> rule.maxGpus().stream().boxed().findFirst(),
              SiteRule.Builder::maxGpus)
          .count(
              "maxQueuedJobs",
              "How many such jobs a user may have queued; each task of an array counts.",
              SiteRule::maxQueuedJobs,
              SiteRule.Builder::maxQueuedJobs)
          .key(
              "defaults",
              "Keys of a job, for each such job that names none.",
              Codec.lazy(() -> SiteDefaultsFormat.DEFAULTS),
              SiteRule::defaults,
              SiteRule.Builder::defaults)
          .defaulted(
              "mpiOptions",
              "The options that each launcher gets when it starts an MPI step.",
              BY_LAUNCHER,
              SiteRule::mpiOptions,
              (rule, options) -> {
                options.forEach(rule::mpiOptions);
                return rule;
              })
          .defaulted(
              "taskCpus",
              "The CPUs of a whole node's first, second and further tasks, if bound to cores.",
              Codecs.list(RANGE),
              SiteRule::taskCpus,
              SiteRule.Builder::taskCpus);

  private RuleFormat() {}

  private static Mapping<Map<Launcher, List<String>>, Map<Launcher, List<String>>> launcherKey(
      Mapping<Map<Launcher, List<String>>, Map<Launcher, List<String>>> keys,
      String name,
      Launcher launcher) {
    return keys.key(
        name,
        "The options of " + name + ", one word each.",
        TEXTS,
        all -> Optional.ofNullable(all.get(launcher)),
        (all, options) -> {
          all.put(launcher, options);
          return all;
        });
  }

  private static Duration finite(TimeLimit limit) {
    return limit
        .duration()
        .orElseThrow(
            () ->
                Require.invalid("", "the shortest time must have an end", "write one such as 5m"));
  }
}
