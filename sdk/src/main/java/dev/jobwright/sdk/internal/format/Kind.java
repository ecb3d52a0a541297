package dev.jobwright.sdk.internal.format;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.YamlWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * A kind of file.
 *
 * @param locate attaches the lines of the file to the value
 * @param targets what it can be rendered to
 */
public record Kind<T>(
    Class<T> type,
    Codec<T> codec,
    BiFunction<T, Origin, T> locate,
    Map<Target, Render<T>> targets) {
  /** Renders a value for one target. */
  @FunctionalInterface
  public interface Render<T> {
    Artifacts render(T value, Site site, Templates templates);
  }

  /** The value of its {@code kind} key. */
  public String name() {
    return Document.known(type).name();
  }

  /** Renders a value of this kind; refuses a target that is for other kinds. */
  public Artifacts render(Object value, Target target, Site site, Templates templates) {
    Render<T> render = targets.get(target);
    if (render == null) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "kind",
          "a file of kind " + name() + " cannot be rendered to " + target,
          targets.isEmpty()
              ? "pass it with --site"
              : "choose one of "
                  + new TreeSet<>(targets.keySet())
                      .stream().map(Target::toString).collect(Collectors.joining(", ")));
    }
    return render.render(type.cast(value), site, templates);
  }

  /** The value as a file. */
  public String write(Object value) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    if (!name().equals(Document.DEFAULT_KIND)) {
      entries.put("kind", new Node.Entry(Node.Scalar.of(name()), 0));
    }
    entries.putAll(Codecs.entries(codec.write(type.cast(value))));
    return YamlWriter.write(new Node.Table(entries, 0));
  }
}
