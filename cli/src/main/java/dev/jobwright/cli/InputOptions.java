package dev.jobwright.cli;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.internal.templates.TemplateFolder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that reads a job file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InputOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--site", paramLabel = "FILE", description = "The site file of the cluster.")
  private @Nullable Path siteFile;

  @Option(
      names = "--set",
      paramLabel = "NAME=text",
      description = "The text for $${params.NAME}, in files and templates. May be repeated.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--templates",
      paramLabel = "DIR",
      description = "A folder of your own templates and blocks. See \"jobwright templates\".")
  private @Nullable Path templatePath;

  private final Set<String> parametersRead = new TreeSet<>();
  private @Nullable TemplateFolder templateFolder;

  SpecFiles files() {
    return SpecFiles.create().withParameterLookup(this::parameter);
  }

  /** Prints a diagnostic. One about a template is given that template's file. */
  void print(Diagnostic diagnostic) {
    command
        .commandLine()
        .getErr()
        .println(templateFolder == null ? diagnostic : templateFolder.locate(diagnostic));
  }

  /** Call this after rendering. Without it, a misspelt name would silently leave the default. */
  void warnOfUnreadParameters() {
    for (String name : parameters.keySet()) {
      if (!parametersRead.contains(name)
          && !(templateFolder != null && templateFolder.mentionsParameter(name))) {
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
  Site reportedSite() {
    Site site = site();
    new Report(site).diagnostics().forEach(this::print);
    return site;
  }

  private Site site() {
    return siteFile == null ? Site.unknown() : files().readSite(siteFile);
  }

  /** Reads the templates, and warns of files in their folder that are not used. */
  Templates templates() {
    if (templatePath == null) {
      return Templates.standard();
    }
    TemplateFolder folder = TemplateFolder.read(templatePath);
    templateFolder = folder;
    folder.warnings().forEach(this::print);
    return folder.templates().withParameterLookup(this::parameter);
  }

  Renderer renderer() {
    return Renderer.at(site())
        .withFiles(files())
        .withTemplates(templates())
        .withEnvironment(System.getenv());
  }

  private Optional<String> parameter(String name) {
    parametersRead.add(name);
    return Optional.ofNullable(parameters.get(name));
  }
}
