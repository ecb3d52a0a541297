package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The key {@code defaults} of a site. */
public final class SiteDefaultsFormat {
  private static final List<String> OF_ONE_JOB =
      List.of("name", "steps", "script", "array", "rows");

  private static final Mapping<JobSpec, JobSpec.Builder> JOB = JobFormat.mapping();

  public static final Codec<JobSpec> DEFAULTS =
      new Codec<>() {
        @Override
        public JobSpec read(Node node, Reading at) {
          return readDefaults(node, at);
        }

        @Override
        public Node write(JobSpec defaults) {
          return writeDefaults(defaults);
        }

        // So that the defaults of two sites are merged as a job's keys are.
        @Override
        public Codec<JobSpec> actual() {
          return JOB;
        }

        // Made on demand, since it initializes every lazy codec.
        @Override
        public Map<String, Object> schema() {
          return defaultsSchema();
        }
      };

  private SiteDefaultsFormat() {}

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
