package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.Report;
import freemarker.template.DefaultListAdapter;
import freemarker.template.DefaultMapAdapter;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateCollectionModel;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateHashModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.utility.RichObjectWrapper;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows a template strings, numbers, flags, lists and maps, and no Java method or class. */
final class TemplateValues implements RichObjectWrapper {
  static final TemplateValues INSTANCE = new TemplateValues();

  private record KnownFields(TemplateHashModelEx present, Set<String> optional)
      implements TemplateHashModelEx {
    @Override
    public @Nullable TemplateModel get(String name) throws TemplateModelException {
      TemplateModel value = present.get(name);
      if (value == null && !optional.contains(name)) {
        throw new TemplateModelException("there is no field " + Report.quote(name));
      }
      return value;
    }

    @Override
    public boolean isEmpty() throws TemplateModelException {
      return present.isEmpty();
    }

    @Override
    public int size() throws TemplateModelException {
      return present.size();
    }

    @Override
    public TemplateCollectionModel keys() throws TemplateModelException {
      return present.keys();
    }

    @Override
    public TemplateCollectionModel values() throws TemplateModelException {
      return present.values();
    }
  }

  private TemplateValues() {}

  /** A value of any other type is absent. */
  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) {
    if (value instanceof Encoded encoded) {
      return new QuotingFormat.Markup(encoded);
    } else if (value instanceof String text) {
      return new SimpleScalar(text);
    } else if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    } else if (value instanceof Number number) {
      return new SimpleNumber(number);
    } else if (value instanceof Map<?, ?> map) {
      return DefaultMapAdapter.adapt(map, this);
    } else if (value instanceof Fields fields) {
      return new KnownFields(DefaultMapAdapter.adapt(fields.values(), this), fields.optional());
    } else if (value instanceof List<?> items) {
      return DefaultListAdapter.adapt(items, this);
    }
    return value instanceof TemplateModel model ? model : null;
  }

  @Override
  public TemplateHashModel wrapAsAPI(Object value) throws TemplateModelException {
    throw new TemplateModelException("a template cannot call Java");
  }

  @Override
  public Object unwrap(TemplateModel model) throws TemplateModelException {
    throw new TemplateModelException("a template cannot call Java");
  }

  @Override
  public Object tryUnwrapTo(TemplateModel model, Class<?> type) {
    return CANT_UNWRAP_TO_TARGET_CLASS;
  }
}
