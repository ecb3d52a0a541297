package dev.jobwright.core.internal.output;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleHash;
import freemarker.template.SimpleScalar;
import freemarker.template.SimpleSequence;
import freemarker.template.Template;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A parsed FreeMarker template. It lays out values that Java has already encoded. Thread-safe. */
public final class Layout {
  /** Templates see strings, flags, lists and maps, and no Java method. */
  private static final ObjectWrapper PLAIN_VALUES = Layout::wrap;

  private static final Configuration CONFIGURATION = configuration();

  /** The values of one rendering, without the copy that FreeMarker's own hash would make. */
  private record Values(Map<String, ?> map) implements TemplateHashModel {
    @Override
    public @Nullable TemplateModel get(String key) {
      return wrap(map.get(key));
    }

    @Override
    public boolean isEmpty() {
      return map.isEmpty();
    }
  }

  /** A StringWriter without its lock. */
  private static final class Text extends Writer {
    private final StringBuilder text = new StringBuilder(1024);

    @Override
    public void write(String more) {
      text.append(more);
    }

    @Override
    public void write(char[] more, int offset, int length) {
      text.append(more, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  private final Template template;

  private Layout(Template template) {
    this.template = template;
  }

  /** Reads a template of ours. The caller opens it, since only a module sees its own resources. */
  public static Layout load(String name, Function<String, @Nullable InputStream> resources) {
    try (InputStream in = Objects.requireNonNull(resources.apply(name), name)) {
      return parse(name, new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Layout parse(String name, String text) {
    try {
      return new Layout(new Template(name, text, CONFIGURATION));
    } catch (IOException e) {
      throw refusal(name, e);
    }
  }

  /** Fills the template. Values are strings, booleans, and lists and maps of them. */
  public String render(Map<String, ?> values) {
    Text out = new Text();
    try {
      template.process(new Values(values), out);
    } catch (TemplateException | IOException e) {
      throw refusal(template.getName(), e);
    }
    return out.text.toString();
  }

  private static RefusedException refusal(String name, Exception cause) {
    String message =
        String.valueOf(cause.getMessage()).split("\n\n|\n----", 2)[0].replace('\n', ' ');
    return Require.refusal(
        CoreCode.TEMPLATE,
        name,
        message,
        "a block can read ${content}, ${jobName} and ${target}; write a shell variable as $NAME or"
            + " inside <#noparse>");
  }

  private static @Nullable TemplateModel wrap(@Nullable Object value) {
    if (value instanceof String text) {
      return new SimpleScalar(text);
    } else if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    } else if (value instanceof Collection<?> items) {
      return new SimpleSequence(items, PLAIN_VALUES);
    } else if (value instanceof Map<?, ?> map) {
      return new SimpleHash(map, PLAIN_VALUES);
    }
    return (TemplateModel) value;
  }

  private static Configuration configuration() {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setObjectWrapper(PLAIN_VALUES);
    configuration.setLocale(Locale.ROOT);
    configuration.setNumberFormat("c");
    configuration.setTagSyntax(Configuration.ANGLE_BRACKET_TAG_SYNTAX);
    configuration.setInterpolationSyntax(Configuration.DOLLAR_INTERPOLATION_SYNTAX);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    return configuration;
  }
}
