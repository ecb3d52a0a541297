package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.templates.TemplateFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that reads a job file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InputOptions {
  private CommandSpec command;
  private SiteOptions site;

  @Option(
      names = "--with",
      paramLabel = "KEY=VALUE",
      description =
          "Overrides a key of the file, such as queue=debug or resources.time=1h. May be"
              + " repeated.")
  private List<String> overrides = new ArrayList<>();

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description =
          "A directory with your own templates. \"jobwright templates\" writes a set to"
              + " start from.")
  private @Nullable Path templatePath;

  private @Nullable TemplateFolder templateFolder;

  @Spec(Spec.Target.MIXEE)
  void mixInto(CommandSpec mixee) {
    command = mixee;
    site = SiteOptions.of(mixee);
  }

  public SpecFiles files() {
    SpecFiles files = site.files();
    for (String override : overrides) {
      int equals = override.indexOf('=');
      if (equals < 0) {
        throw new ParameterException(
            command.commandLine(),
            "--with " + override + " has no value: write KEY=VALUE, as in resources.time=1h");
      }
      files = files.withOverride(override.substring(0, equals), override.substring(equals + 1));
    }
    return files;
  }

  /** The target of {@code --to}, or else that of the site's scheduler. */
  public Target target(@Nullable Target chosen) {
    if (chosen != null) {
      return chosen;
    }
    return Target.of(site())
        .orElseThrow(
            () ->
                new ParameterException(
                    command.commandLine(),
                    "Missing required option: '--to=TARGET'\n"
                        + "  fix: add one, such as --to slurm, or use a site that has a"
                        + " \"scheduler\""));
  }

  /** Prints a diagnostic. One about a template is given that template's file. */
  public void print(Diagnostic diagnostic) {
    command
        .commandLine()
        .getErr()
        .println(templateFolder == null ? diagnostic : templateFolder.locate(diagnostic));
  }

  /** Call this after rendering. Without it, a misspelt name would silently leave the default. */
  public void warnOfUnreadParameters() {
    Set<String> parametersRead = site.parametersRead();
    for (String name : site.unreadParameters()) {
      if (templateFolder == null || !templateFolder.mentionsParameter(name)) {
        print(
            Diagnostic.of(
                Diagnostic.Severity.WARNING,
                "ignored",
                "--set " + name,
                "no file reads ${params." + name + "}",
                parametersRead.isEmpty()
                    ? "write that where the value belongs"
                    : "use one of " + String.join(", ", parametersRead)));
      }
    }
  }

  /** The site, after printing its file's warnings. A {@link Renderer} reports those itself. */
  public Site reportedSite() {
    new Report(site()).diagnostics().forEach(this::print);
    return site();
  }

  public Site site() {
    return site.site();
  }

  /** Reads the templates, and warns of files in their folder that are not used. */
  public Templates templates() {
    if (templatePath == null) {
      return Templates.standard();
    }
    TemplateFolder folder = TemplateFolder.read(templatePath);
    templateFolder = folder;
    folder.warnings().forEach(this::print);
    return folder.templates().withParameterLookup(site::parameter);
  }

  public Renderer renderer() {
    return Renderer.at(site())
        .withFiles(files())
        .withTemplates(templates())
        .withEnvironment(System.getenv());
  }
}
