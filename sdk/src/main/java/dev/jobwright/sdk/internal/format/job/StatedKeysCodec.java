package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.StatedKeys;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.KeyOverride;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Reads and writes a job together with the keys that it turns off, as in {@code container: null},
 * since these keep a site's defaults away.
 */
record StatedKeysCodec(Mapping<JobSpec, JobSpec.Builder> actual) implements Codec<JobSpec> {
  /** Keys with a value that cannot be told from their absence, and that value. */
  private static final Map<String, Object> NEUTRAL =
      Map.of(
          "retries", 0,
          "scratch", false,
          "resources.exclusive", false,
          "container.scope", "rank",
          "container.privileged", false,
          "slurm.loginEnv", false,
          "condor.streamLogs", false,
          "condor.defaults", true);

  private static final Set<String> WITHOUT_DEFAULT =
      Set.of("name", "after", "steps", "script", "array", "rows");

  /** Mappings that are not written when they are empty, and are valid so. */
  private static final Set<String> OPTIONAL = Set.of("resources", "files");

  @Override
  public JobSpec read(Node node, Reading at) {
    JobSpec job = actual.read(node, at);
    Set<String> keys = new HashSet<>();
    Codecs.entries(node)
        .forEach(
            (spelt, entry) -> {
              String key = actual.nameOf(spelt);
              if (WITHOUT_DEFAULT.contains(key) || actual.isOfItem(key)) {
                return;
              }
              if (isEmpty(entry.value()) || (key.equals("scratch") && job.scratch().isEmpty())) {
                keys.add(key);
              } else if (entry.value() instanceof Node.Table table
                  && actual.codecOf(key).map(Codec::actual).orElse(null) instanceof Mapping) {
                table.entries().forEach((inner, value) -> add(key + "." + inner, value, keys));
              }
            });
    if (keys.isEmpty() || at.diagnostics().stream().anyMatch(Diagnostic::isError)) {
      return job;
    }
    keys.addAll(keysOf(job));
    return job.toBuilder().with(new StatedKeys(keys)).build();
  }

  @Override
  public Node write(JobSpec job) {
    Node.Table file = (Node.Table) actual.write(job);
    for (String key : new TreeSet<>(keysOf(job))) {
      if (isLeftOut(key, file)) {
        Object value = NEUTRAL.get(key);
        Node off =
            value instanceof String text
                ? Node.Scalar.of(text)
                : Node.Scalar.bare(Objects.requireNonNullElse(value, "null"));
        file =
            new KeyOverride(key, List.of((Object[]) key.split("\\.", 2)), off).setIn(file, actual);
      }
    }
    return file;
  }

  @Override
  public Map<String, Object> schema() {
    return actual.schema();
  }

  private boolean isLeftOut(String key, Node.Table file) {
    String[] path = key.split("\\.", 2);
    Node.Entry outer = file.entries().get(path[0]);
    if (outer == null || path.length == 1) {
      return outer == null && (path.length == 1 || OPTIONAL.contains(path[0]));
    }
    if (!(actual.codecOf(path[0]).orElseThrow().actual() instanceof Mapping<?, ?> inner
        && inner.inLongForm(outer.value()) instanceof Node.Table table)) {
      return false;
    }
    return !table.entries().containsKey(path[1]);
  }

  private static void add(String key, Node.Entry entry, Set<String> keys) {
    if (isEmpty(entry.value()) || NEUTRAL.containsKey(key)) {
      keys.add(key);
    }
  }

  private static boolean isEmpty(Node value) {
    return value.isNull() || (value instanceof Node.Sequence list && list.items().isEmpty());
  }

  private static Set<String> keysOf(JobSpec job) {
    return job.extension(StatedKeys.class).map(StatedKeys::keys).orElse(Set.of());
  }
}
