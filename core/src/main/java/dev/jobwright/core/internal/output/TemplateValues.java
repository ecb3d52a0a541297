package dev.jobwright.core.internal.output;

import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleHash;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.SimpleSequence;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateModel;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows a template strings, numbers, flags, lists and maps, and no Java method or class. */
final class TemplateValues implements ObjectWrapper {
  static final TemplateValues INSTANCE = new TemplateValues();

  private TemplateValues() {}

  /** A value of any other type is absent. */
  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) {
    if (value instanceof Encoded encoded) {
      return new QuotingFormat.Markup(encoded.text());
    } else if (value instanceof String text) {
      return new SimpleScalar(text);
    } else if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    } else if (value instanceof Number number) {
      return new SimpleNumber(number);
    } else if (value instanceof Map<?, ?> map) {
      return new SimpleHash(map, this);
    } else if (value instanceof Collection<?> items) {
      return new SimpleSequence(items, this);
    }
    return value instanceof TemplateModel model ? model : null;
  }
}
