package dev.jobwright.core.internal.output;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import freemarker.core.Environment;
import freemarker.core.InvalidReferenceException;
import freemarker.core.OutputFormat;
import freemarker.core.TemplateClassResolver;
import freemarker.core.UndefinedOutputFormat;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A FreeMarker template. It quotes each plain string that it prints, and prints {@link Encoded}
 * text as it is. Thread-safe.
 */
public final class Layout {
  /** The value that marks where {@link #parts} cuts the output. */
  public static final Object HOLE = QuotingFormat.HOLE;

  /** The most characters in a user's template. */
  private static final int LONGEST_SOURCE = 1 << 20;

  private static final Pattern PARAMETER = Pattern.compile("params\\.(\\w+)");

  /** Apart, so that a thread that needs no template yet does not wait for FreeMarker to start. */
  private static final class Quoted {
    static final Configuration CONFIGURATION = configuration(QuotingFormat.INSTANCE);
  }

  /** Blocks get finished text as plain strings, so nothing in them is quoted. */
  private static final class Unquoted {
    static final Configuration CONFIGURATION = configuration(UndefinedOutputFormat.INSTANCE);
  }

  private final String name;
  private final Supplier<String> source;
  private final boolean quotes;
  private final int limit;
  private final String remedy;

  /**
   * Read and parsed at first use, so that a cold start pays only for the templates that its job
   * needs.
   */
  private volatile @Nullable Template template;

  private volatile @Nullable String text;

  private Layout(String name, Supplier<String> source, boolean quotes, int limit, String remedy) {
    this.name = name;
    this.source = source;
    this.quotes = quotes;
    this.limit = limit;
    this.remedy = remedy;
  }

  /** Starts FreeMarker and its parser, while the caller reads its arguments and files. */
  public static void prepareInBackground() {
    Thread thread = new Thread(Layout::rehearse, "jobwright-templates");
    thread.setDaemon(true);
    thread.start();
  }

  /** Loads the classes that most templates need. */
  private static void rehearse() {
    load(ResourceFiles.of(file -> Layout.class.getResourceAsStream(file)), "rehearsal.ftl")
        .code(Map.of("words", List.of("a", "b")), Shell.BASH);
  }

  /** One of our own templates. */
  public static Layout load(ResourceFiles files, String name) {
    return new Layout(
        name,
        () -> files.text(name),
        /* quotes= */ true,
        Integer.MAX_VALUE,
        "report this as a bug");
  }

  /** A user's template for a whole output. Throws if it is not valid. */
  static Layout ofOutput(String name, String text) {
    return ofUser(
        name,
        text,
        false,
        "the manual's page on templates lists the values; test an optional one with ??, and write a"
            + " shell variable as $NAME or inside <#noparse>");
  }

  /** A user's template for a block. Throws if it is not valid. */
  static Layout ofBlock(String name, String text) {
    return ofUser(
        name,
        text,
        true,
        "a block can read ${content}, ${jobName} and ${target}; write a shell variable as $NAME or"
            + " inside <#noparse>");
  }

  /** The template's own text. */
  public String source() {
    String read = text;
    if (read == null) {
      read = source.get();
      text = read;
    }
    return read;
  }

  /** The whole output. Values are {@link Encoded}, strings, numbers, flags, lists and maps. */
  public String render(Map<String, ?> values, Quoting quoting) {
    return write(values, quoting).toString();
  }

  /** Shell code, without the line break at its end. */
  public String code(Map<String, ?> values, Shell shell) {
    return withoutLastLineBreak(render(values, new ShellQuoting(shell)));
  }

  /** Shell code, cut at the template's own line breaks, so that each piece can be indented. */
  public List<String> lines(Map<String, ?> values, Shell shell) {
    return write(values, new ShellQuoting(shell)).lines();
  }

  /** The shell code before, between and after the {@linkplain #HOLE holes}, as {@link #code}. */
  public List<String> parts(Map<String, ?> values, Shell shell) {
    return write(values, new ShellQuoting(shell)).parts().stream()
        .map(Layout::withoutLastLineBreak)
        .toList();
  }

  TemplateWriter write(Map<String, ?> values, Quoting quoting) {
    TemplateWriter out = new TemplateWriter(quoting, limit);
    try {
      Environment environment = template().createProcessingEnvironment(values, out);
      environment.setCustomState(QuotingFormat.INSTANCE, out);
      environment.process();
      return out;
    } catch (TemplateException | IOException e) {
      throw refusal(e);
    } catch (StackOverflowError e) {
      throw tooDeep();
    } catch (RefusedException e) {
      throw new RefusedException(e.diagnostics().stream().map(this::aboutThis).toList());
    }
  }

  private static Layout ofUser(String name, String given, boolean isBlock, String remedy) {
    if (given.length() > LONGEST_SOURCE) {
      throw Require.refusal(
          CoreCode.TEMPLATE,
          name,
          "the template is larger than " + (LONGEST_SOURCE >> 20) + " MiB",
          "move its data into a file that the job reads");
    }
    if (given.contains("\r") && !given.contains("\n")) {
      throw Require.refusal(
          CoreCode.TEMPLATE,
          name,
          "the template's lines end in CR alone, so a shell or scheduler would see only one",
          "convert it with mac2unix");
    }
    String text = given.replace("\r\n", "\n");
    Layout layout = new Layout(name, () -> text, !isBlock, TemplateWriter.LONGEST, remedy);
    try {
      layout.template();
    } catch (IOException e) {
      throw layout.refusal(e);
    } catch (StackOverflowError e) {
      throw layout.tooDeep();
    }
    TemplateGuard.check(name, text, isBlock, layout::parses);
    return layout;
  }

  private Template template() throws IOException {
    Template parsed = template;
    if (parsed == null) {
      // First, since Template and Configuration must not be initialized by two threads at once.
      Configuration configuration = configuration();
      parsed = new Template(name, source(), configuration);
      template = parsed;
    }
    return parsed;
  }

  private Configuration configuration() {
    return quotes ? Quoted.CONFIGURATION : Unquoted.CONFIGURATION;
  }

  private boolean parses(String other) {
    try {
      Template unused = new Template(name, other, configuration());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Diagnostic aboutThis(Diagnostic found) {
    return found.field().isEmpty() ? Finding.from(found).about(name) : found;
  }

  /** FreeMarker goes on with advice for Java programmers, or with all the tokens of its grammar. */
  private RefusedException refusal(Exception cause) {
    String message =
        String.valueOf(cause.getMessage())
            .split("\n\n|\n----|(?i),?\\s+(but )?was expecting one of", 2)[0]
            .replace('\n', ' ');
    if (cause instanceof TemplateException failure
        && failure.getLineNumber() != null
        && !message.contains(" at line ")) {
      message = "line " + failure.getLineNumber() + ": " + message;
    }
    return Require.refusal(CoreCode.TEMPLATE, name, message, remedyFor(cause));
  }

  private String remedyFor(Exception cause) {
    if (cause instanceof InvalidReferenceException missing) {
      Matcher parameter = PARAMETER.matcher(String.valueOf(missing.getBlamedExpressionString()));
      if (parameter.matches()) {
        return "give it with --set NAME=..., or write ${params.NAME!\"default\"}"
            .replace("NAME", parameter.group(1));
      }
    }
    return remedy;
  }

  private RefusedException tooDeep() {
    return Require.refusal(
        CoreCode.TEMPLATE,
        name,
        "the template nests too deeply",
        "look for a macro or function that calls itself");
  }

  private static String withoutLastLineBreak(String text) {
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }

  private static Configuration configuration(OutputFormat format) {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setOutputFormat(format);
    configuration.setObjectWrapper(TemplateValues.INSTANCE);
    configuration.setLocale(Locale.ROOT);
    configuration.setNumberFormat("c");
    configuration.setBooleanFormat("c");
    configuration.setTagSyntax(Configuration.ANGLE_BRACKET_TAG_SYNTAX);
    configuration.setInterpolationSyntax(Configuration.DOLLAR_INTERPOLATION_SYNTAX);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    return configuration;
  }
}
