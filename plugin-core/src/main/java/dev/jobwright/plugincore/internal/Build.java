package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.templates.TemplateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The settings that both plugins have, and what both do with them.
 *
 * @param targets if empty, each site's scheduler, or else Slurm
 */
public record Build(
    JobFiles files,
    List<String> targets,
    Optional<Path> templates,
    Map<String, String> parameters,
    ProjectValues project) {

  /** What the files read beside themselves. */
  public References references() throws IOException {
    return References.of(files, new Parameters(parameters)::get, project);
  }

  /**
   * Renders every file for every site and target, in memory, and logs all diagnostics.
   *
   * @throws BuildFailure if any is an error
   */
  public List<Output> render(BuildLog log) throws IOException {
    try {
      Set<Target> chosen = chosenTargets();
      Optional<TemplateFolder> folder = templates.map(TemplateFolder::read);
      Parameters lookup = new Parameters(parameters);
      SpecFiles reader = reader(lookup);
      Templates given = folder.map(TemplateFolder::templates).orElse(Templates.standard());
      Map<Path, Site> sites = sites(reader);

      reportMissingDirectory(log);
      Renderings renderings =
          new Renderings(
              files.directory(), chosen, reader, given.withParameterLookup(lookup::get), log);
      for (Path file : files.sources()) {
        sites.forEach((siteFolder, site) -> renderings.add(file, siteFolder, site));
      }
      report(located(renderings.diagnostics(), folder), lookup, log);
      if (!renderings.outputs().isEmpty()) {
        lookup.warnOfUnread(
            name -> folder.isPresent() && folder.get().mentionsParameter(name), log);
      }
      return renderings.outputs();
    } catch (RefusedException e) {
      throw new BuildFailure(String.valueOf(e.getMessage()), e);
    }
  }

  private Set<Target> chosenTargets() {
    Set<Target> chosen = new LinkedHashSet<>();
    for (String name : targets) {
      try {
        chosen.add(Target.valueOf(name.strip().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new BuildFailure(
            "jobwright.targets: there is no target \""
                + name
                + "\". Use any of "
                + List.of(Target.values()));
      }
    }
    return chosen;
  }

  private SpecFiles reader(Parameters lookup) throws IOException {
    SpecFiles reader = SpecFiles.create().withParameterLookup(lookup::get);
    for (Map.Entry<String, String> value : references().projectValues().entrySet()) {
      reader = reader.withProjectValue(value.getKey(), value.getValue());
    }
    return reader;
  }

  /** Each site, by the folder that its files go to. */
  private Map<Path, Site> sites(SpecFiles reader) {
    if (files.sites().isEmpty()) {
      return Map.of(Path.of(""), Site.unknown());
    }
    Map<Path, Site> sites = new LinkedHashMap<>();
    for (Path file : files.sites()) {
      Site site = reader.readSite(file);
      String name = Renderings.stem(file);
      if (sites.put(Path.of(name), site) != null) {
        throw new BuildFailure("Two site files are named " + name + ". Rename one.");
      }
    }
    return sites;
  }

  /** A parent's settings may reach modules that have no jobs, so the default may be missing. */
  private void reportMissingDirectory(BuildLog log) {
    Path directory = files.directory();
    if (Files.isDirectory(directory)) {
      return;
    }
    if (directory.endsWith(JobFiles.DEFAULT_DIRECTORY)) {
      log.log(Severity.NOTE, "There is no folder " + directory);
    } else {
      log.log(Severity.WARNING, "jobwright.sourceDirectory: there is no folder " + directory);
    }
  }

  private static List<Diagnostic> located(List<Diagnostic> found, Optional<TemplateFolder> folder) {
    return folder
        .map(
            present ->
                Stream.concat(present.warnings().stream(), found.stream().map(present::locate))
                    .toList())
        .orElse(found);
  }

  private static void report(List<Diagnostic> found, Parameters lookup, BuildLog log) {
    found.forEach(diagnostic -> log.log(diagnostic.severity(), diagnostic.toString()));
    List<Diagnostic> errors = found.stream().filter(Diagnostic::isError).toList();
    if (errors.stream().anyMatch(error -> error.code().equals(CoreCode.MISSING_VALUE.id()))) {
      lookup.sayHowToSetMissing(log);
    }
    if (!errors.isEmpty()) {
      throw new BuildFailure(
          errors.size() + " error(s) in job files. The first:\n" + errors.get(0));
    }
  }
}
