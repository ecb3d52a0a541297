package dev.jobwright.sdk.internal.format.common;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.spi.SchedulerProvider.Render;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Node;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * How one kind of file is read, written and rendered.
 *
 * @param locate attaches the file's line numbers to the value
 * @param targets its renderers by target name, which are looked up only when one is needed
 */
public record FileFormat<T>(
    Class<T> type,
    Codec<T> codec,
    BiFunction<T, Origin, T> locate,
    Supplier<Map<String, Render<T>>> targets) {

  /** Writes a value of this format's type. */
  public Node write(Object value) {
    return codec.write(type.cast(value));
  }

  /** Renders a value of this format's type; empty if the target is for other kinds of file. */
  public Optional<Artifacts> render(Object value, String target, Site site, Templates templates) {
    Render<T> render = targets.get().get(target);
    return render == null
        ? Optional.empty()
        : Optional.of(render.render(type.cast(value), site, templates));
  }
}
