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
              "The job has one of these QOS.",
              Codecs.NAMES,
              JobCondition::qos,
              (when, names) -> when.qos(names.toArray(String[]::new)))
          .key(
              "nodes",
              "The job requests this many nodes: a number or range such as `4`, `1-91` or"
                  + " `92+`.",
              RANGE,
              JobCondition::nodes,
              JobCondition.Builder::nodes)
          .key(
              "cpus",
              "The job requests this many CPUs in total, as a number or range.",
              RANGE,
              JobCondition::cpus,
              JobCondition.Builder::cpus)
          .key(
              "gpus",
              "The job requests this many GPUs in total: `0` for none, `1+` for any.",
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
              "The rule applies to jobs that meet all these conditions. By default it applies"
                  + " to every job.",
              WHEN,
              SiteRule::when,
              SiteRule.Builder::when)
          .key(
              "minTime",
              "A job's time limit must be at least this long.",
              ResourcesFormat.TIME,
              rule -> rule.minTime().map(TimeLimit::of),
              (rule, limit) -> rule.minTime(finite(limit)))
          .key(
              "maxTime",
              "A job's time limit may be at most this long.",
              ResourcesFormat.TIME,
              rule -> rule.maxTime().map(TimeLimit::of),
              (rule, limit) -> limit.duration().map(rule::maxTime).orElse(rule))
          .count(
              "minNodes",
              "A job must request at least this many nodes.",
              SiteRule::minNodes,
              SiteRule.Builder::minNodes)
          .count(
              "maxNodes",
              "A job may request at most this many nodes.",
              SiteRule::maxNodes,
              SiteRule.Builder::maxNodes)
          .count(
              "maxCpus",
              "A job may request at most this many CPUs in total.",
              SiteRule::maxCpus,
              SiteRule.Builder::maxCpus)
          .count(
              "maxCpusPerNode",
              "A job may have at most this many CPUs on one node.",
              SiteRule::maxCpusPerNode,
              SiteRule.Builder::maxCpusPerNode)
          .key(
              "maxMemoryPerNode",
              "A job may request at most this much memory on one node.",
              ResourcesFormat.SIZE,
              SiteRule::maxMemoryPerNode,
              SiteRule.Builder::maxMemoryPerNode)
          .key(
              "maxGpus",
              "A job may request at most this many GPUs in total. 0 forbids them.",
              Codecs.INTEGER,
              rule -> rule.maxGpus().stream().boxed().findFirst(),
              SiteRule.Builder::maxGpus)
          .count(
              "maxQueuedJobs",
              "A user may queue this many such jobs. Each task of an array counts.",
              SiteRule::maxQueuedJobs,
              SiteRule.Builder::maxQueuedJobs)
          .key(
              "defaults",
              "Jobs get these keys unless they set them. They win over the site's `defaults`.",
              Codec.lazy(() -> SiteDefaultsFormat.DEFAULTS),
              SiteRule::defaults,
              SiteRule.Builder::defaults)
          .defaulted(
              "mpiOptions",
              "The launcher of each MPI step gets these extra options.",
              BY_LAUNCHER,
              SiteRule::mpiOptions,
              (rule, options) -> {
                options.forEach(rule::mpiOptions);
                return rule;
              })
          .defaulted(
              "taskCpus",
              "With `bind: cores` under `srun`, a node's tasks are bound to these CPUs in"
                  + " order, such as `[49-55, 57-63]`.",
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
        "`" + name + "` gets these options, one word to an item.",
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
