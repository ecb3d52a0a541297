package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.SiteCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.sdk.Sites;
import dev.jobwright.sdk.SpecFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The site of a command, and the parameters that its file may read. */
public final class SiteOptions {
  private static final String VARIABLE = "JOBWRIGHT_SITE";
  private static final String MIXIN = "siteOptions";

  @Option(
      names = "--site",
      paramLabel = "NAME|FILE",
      description =
          "The cluster's description: a site file, or a name from \"jobwright site list\"."
              + " By default $JOBWRIGHT_SITE. Give \"\" for no site.")
  private @Nullable Path named;

  @Option(
      names = "--set",
      paramLabel = "NAME=text",
      description =
          "Fills $${params.NAME} in the site file, and in any job file and templates that"
              + " the command reads. May be repeated.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  private final Set<String> parametersRead = new TreeSet<>();
  private @Nullable Site site;

  /** A command's options, which it gains now if it lacks them. Several of its mixins share them. */
  static SiteOptions of(CommandSpec command) {
    if (!command.mixins().containsKey(MIXIN)) {
      command.addMixin(MIXIN, CommandSpec.forAnnotatedObject(new SiteOptions()));
    }
    return (SiteOptions) Objects.requireNonNull(command.mixins().get(MIXIN)).userObject();
  }

  /** It is read only once, since its file may be a pipe. */
  public Site site() {
    if (site == null) {
      site = named == null ? fromEnvironment() : find(named.toString());
    }
    return site;
  }

  /** The name or file that {@link #site()} would read. */
  public Optional<String> name() {
    return Optional.of(named == null ? variable() : named.toString()).filter(n -> !n.isEmpty());
  }

  /** A reader with the parameters. */
  public SpecFiles files() {
    return SpecFiles.create().withParameterLookup(this::parameter);
  }

  Optional<String> parameter(String name) {
    parametersRead.add(name);
    return Optional.ofNullable(parameters.get(name));
  }

  /** The names that were given, and that nothing has asked for so far. */
  List<String> unreadParameters() {
    return parameters.keySet().stream().filter(name -> !parametersRead.contains(name)).toList();
  }

  Set<String> parametersRead() {
    return parametersRead;
  }

  /** For a command that reads no job file, once it has read the site. */
  public void warnOfUnreadParameters(PrintWriter err, String remedy) {
    for (String name : unreadParameters()) {
      err.println(
          Diagnostic.of(
              Diagnostic.Severity.WARNING,
              "ignored",
              "--set " + name,
              "this command reads no job file, and no site file that has ${params." + name + "}",
              parametersRead.isEmpty()
                  ? remedy
                  : remedy + "; the site file reads " + String.join(", ", parametersRead)));
    }
  }

  /** Whether a later command would have a site without being given one. */
  static boolean isInEnvironment() {
    return !variable().isEmpty();
  }

  private Site find(String name) {
    return name.isEmpty() ? Site.unknown() : Sites.create().withFiles(files()).find(name);
  }

  /** The user may have forgotten the variable, so a refusal names it. */
  private Site fromEnvironment() {
    try {
      return find(variable());
    } catch (RefusedException e) {
      Diagnostic source =
          Diagnostic.of(
              Diagnostic.Severity.NOTE,
              SiteCode.SITE_CHOICE.id(),
              VARIABLE,
              "this variable names the site " + Report.quote(variable()),
              "to go without it, give --site \"\"");
      throw new RefusedException(Copies.plus(e.diagnostics(), source));
    }
  }

  private static String variable() {
    return Objects.requireNonNullElse(System.getenv(VARIABLE), "");
  }
}
