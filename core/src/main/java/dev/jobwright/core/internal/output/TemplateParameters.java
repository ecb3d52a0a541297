package dev.jobwright.core.internal.output;

import freemarker.template.SimpleScalar;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateModel;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A template's {@code params}. Each is looked up when it is read, so the caller learns which are.
 */
record TemplateParameters(Function<String, Optional<String>> lookup) implements TemplateHashModel {
  @Override
  public @Nullable TemplateModel get(String name) {
    return lookup.apply(name).map(SimpleScalar::new).orElse(null);
  }

  @Override
  public boolean isEmpty() {
    return false;
  }
}
