package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.StatedKeys;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a site's defaults need of a job's keys. */
public final class JobKeys {
  /** A job that names one of these cannot be told from one that does not by its value alone. */
  private static final Set<String> WITH_NEUTRAL_VALUE =
      Set.of(
          "container.scope",
          "container.privileged",
          "slurm.loginEnv",
          "condor.streamLogs",
          "condor.defaults");

  private static final List<String> OF_ONE_JOB =
      List.of("name", "steps", "script", "array", "rows");

  private static final Mapping<JobSpec, JobSpec.Builder> JOB = JobFormat.mapping();

  /** The key {@code defaults} of a site. */
  public static final Codec<JobSpec> SITE_DEFAULTS =
      new Codec<>() {
        @Override
        public JobSpec read(Node node, Reading at) {
          return readDefaults(node, at);
        }

        @Override
        public Node write(JobSpec defaults) {
          return writeDefaults(defaults);
        }

        // Made on demand, since it initializes every lazy codec.
        @Override
        public Map<String, Object> schema() {
          return defaultsSchema();
        }
      };

  private JobKeys() {}

  /** The job, remembering the keys that its file has turned off, as in {@code container: null}. */
  public static JobSpec withStatedKeys(JobSpec job, Node written) {
    Set<String> keys = new HashSet<>();
    Codecs.entries(written)
        .forEach(
            (spelt, entry) -> {
              String key = JOB.nameOf(spelt);
              if (isEmpty(entry.value()) || (key.equals("scratch") && job.scratch().isEmpty())) {
                keys.add(key);
              } else if (entry.value() instanceof Node.Table table) {
                table
                    .entries()
                    .forEach(
                        (inner, value) -> {
                          String path = key + "." + inner;
                          if (isEmpty(value.value()) || WITH_NEUTRAL_VALUE.contains(path)) {
                            keys.add(path);
                          }
                        });
              }
            });
    if (keys.isEmpty()) {
      return job;
    }
    job.extension(StatedKeys.class).ifPresent(earlier -> keys.addAll(earlier.keys()));
    return job.toBuilder().with(new StatedKeys(keys)).build();
  }

  private static boolean isEmpty(Node value) {
    return value.isNull() || (value instanceof Node.Sequence list && list.items().isEmpty());
  }

  private static boolean isOfOneJob(String key) {
    return OF_ONE_JOB.contains(key) || JOB.isOfItem(key);
  }

  private static JobSpec readDefaults(Node node, Reading at) {
    Map<String, Node.Entry> shared = new LinkedHashMap<>();
    Codecs.entries(node)
        .forEach(
            (key, entry) -> {
              if (isOfOneJob(key)) {
                at.key(key, entry.line())
                    .error(
                        CoreCode.CONFLICT,
                        "a site gives no default for "
                            + (JOB.isOfItem(key) ? "a step's " : "a job's ")
                            + key,
                        key.equals("name")
                            ? "move it into the job"
                            : "move it into the job, or into a workflow's defaults");
              } else {
                shared.put(key, entry);
              }
            });
    return JOB.read(new Node.Table(shared, node.line()), at);
  }

  private static Node writeDefaults(JobSpec defaults) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>(Codecs.entries(JOB.write(defaults)));
    entries.remove("name");
    return new Node.Table(entries, 0);
  }

  private static Map<String, Object> defaultsSchema() {
    Map<String, Object> schema = JOB.schema();
    Map<Object, Object> properties =
        new LinkedHashMap<>((Map<?, ?>) Objects.requireNonNull(schema.get("properties")));
    properties.keySet().removeIf(key -> isOfOneJob(key.toString()));
    return Copies.plus(schema, "properties", properties);
  }
}
