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

  /** Where no writer of ours takes it, a hole becomes this character, which no value may hold. */
  static final Markup HOLE = new Markup("\0");

  /** Text that is printed as it is. */
  record Markup(String text) implements TemplateMarkupOutputModel<Markup> {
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
    if (!(out instanceof TemplateWriter writer)) {
      out.write(markup.text());
    } else if (markup.equals(HOLE)) {
      writer.writeHole();
    } else {
      writer.writeEncoded(markup.text());
    }
  }

  /** For a value that is captured or joined to markup, whose final place is not known yet. */
  @Override
  public String escapePlainText(String plain) {
    Quoting quoting = (Quoting) Environment.getCurrentEnvironment().getCustomState(this);
    return quoting.quote(usable(plain), "");
  }

  @Override
  public Markup fromPlainTextByEscaping(String plain) {
    return new Markup(escapePlainText(plain));
  }

  @Override
  public Markup fromMarkup(String text) {
    return new Markup(text);
  }

  @Override
  public String getMarkupString(Markup markup) {
    return markup.text();
  }

  @Override
  public @Nullable String getSourcePlainText(Markup markup) {
    return null;
  }

  @Override
  public Markup concat(Markup first, Markup second) {
    return new Markup(first.text() + second.text());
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

  private static String usable(String plain) {
    if (Report.firstUnusable(plain) >= 0) {
      throw Quoting.refusal(plain, "with its NUL or broken Unicode", "remove that character");
    }
    return plain;
  }
}
