package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.Report;
import freemarker.core.Environment;
import freemarker.core.MarkupOutputFormat;
import freemarker.core.TemplateMarkupOutputModel;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/**
 * FreeMarker's output format for all our files: plain strings are quoted, and {@link Encoded} text
 * is markup. The {@link Quoting} of each rendering supplies the syntax.
 */
final class QuotingFormat extends MarkupOutputFormat<QuotingFormat.Markup> {
  static final QuotingFormat INSTANCE = new QuotingFormat();

  /** No value may hold this character. */
  static final Markup HOLE = new Markup(new Encoded("\0"));

  /**
   * Text that is not quoted as a whole.
   *
   * @param code null for the template's own text, which may hold the marks of captured values
   */
  record Markup(String text, @Nullable Encoded code) implements TemplateMarkupOutputModel<Markup> {
    Markup(Encoded code) {
      this(code.text(), code);
    }

    @Override
    public MarkupOutputFormat<Markup> getOutputFormat() {
      return INSTANCE;
    }
  }

  private QuotingFormat() {}

  @Override
  public void output(String plain, Writer out) throws IOException {
    if (out instanceof TemplateWriter writer) {
      writer.writePlain(usable(plain));
    } else {
      out.write(escapePlainText(plain));
    }
  }

  @Override
  public void output(Markup markup, Writer out) throws IOException {
    Encoded code = markup.code();
    if (code == null || !(out instanceof TemplateWriter writer)) {
      out.write(marked(markup));
    } else {
      writer.writeEncoded(code);
    }
  }

  /** A value that is captured or joined to markup is quoted later, where the result is printed. */
  @Override
  public String escapePlainText(String plain) {
    return writer().captures().mark(usable(plain));
  }

  @Override
  public Markup fromPlainTextByEscaping(String plain) {
    return new Markup(escapePlainText(plain), null);
  }

  @Override
  public Markup fromMarkup(String text) {
    return new Markup(text, null);
  }

  @Override
  public String getMarkupString(Markup markup) {
    return markup.code() == null ? writer().withoutMarks(markup.text()) : markup.text();
  }

  @Override
  public @Nullable String getSourcePlainText(Markup markup) {
    return null;
  }

  @Override
  public Markup concat(Markup first, Markup second) {
    return new Markup(marked(first) + marked(second), null);
  }

  @Override
  public boolean isEmpty(Markup markup) {
    return markup.text().isEmpty();
  }

  @Override
  public boolean isLegacyBuiltInBypassed(String builtIn) {
    return false;
  }

  @Override
  public boolean isAutoEscapedByDefault() {
    return true;
  }

  @Override
  public boolean isOutputFormatMixingAllowed() {
    return false;
  }

  @Override
  public String getName() {
    return "quoted";
  }

  @Override
  public String getMimeType() {
    return "text/plain";
  }

  /** The writer of the rendering that this thread is in. */
  static TemplateWriter writer() {
    return (TemplateWriter) Environment.getCurrentEnvironment().getCustomState(INSTANCE);
  }

  private static String marked(Markup markup) {
    Encoded code = markup.code();
    return code == null || code.text().isEmpty() ? markup.text() : writer().captures().mark(code);
  }

  private static String usable(String plain) {
    if (Report.firstUnusable(plain) >= 0) {
      throw Quoting.refusal(plain, "with its NUL or broken Unicode", "remove that character");
    }
    return plain;
  }
}
