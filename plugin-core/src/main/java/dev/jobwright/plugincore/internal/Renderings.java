package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects what the files of one build render to, and decides where each result goes. */
final class Renderings {
  private final Path sourceDirectory;
  private final Set<Target> chosen;
  private final SpecFiles reader;
  private final Templates templates;
  private final BuildLog log;

  private final List<Output> outputs = new ArrayList<>();
  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private final Map<Path, Path> sourceOfOutput = new HashMap<>();

  Renderings(
      Path sourceDirectory,
      Set<Target> chosen,
      SpecFiles reader,
      Templates templates,
      BuildLog log) {
    this.sourceDirectory = sourceDirectory;
    this.chosen = chosen;
    this.reader = reader;
    this.templates = templates;
    this.log = log;
  }

  /** Renders a file to each chosen target that suits its kind. */
  void add(Path file, Path siteFolder, Site site) {
    Renderer renderer = Renderer.at(site).withFiles(reader).withTemplates(templates);
    Set<Target> targets = chosen.isEmpty() ? Set.of(Target.of(site).orElse(Target.SLURM)) : chosen;
    for (Target target : suitable(file, targets, renderer)) {
      try {
        Output output = new Output(folder(siteFolder, target, file), renderer.render(file, target));
        found.addAll(output.artifacts().warnings());
        claim(output, file);
        outputs.add(output);
      } catch (RefusedException e) {
        found.addAll(e.diagnostics());
      }
    }
  }

  List<Output> outputs() {
    return List.copyOf(outputs);
  }

  List<Diagnostic> diagnostics() {
    return List.copyOf(found);
  }

  private List<Target> suitable(Path file, Set<Target> targets, Renderer renderer) {
    try {
      Set<Target> possible = renderer.targets(file);
      List<Target> suitable = targets.stream().filter(possible::contains).toList();
      if (possible.isEmpty()) {
        // A site has no target, so read it to find its mistakes.
        reader.readSite(file);
      } else if (suitable.isEmpty()) {
        log.log(Severity.WARNING, file + " is skipped: jobwright.targets has none of " + possible);
      }
      return suitable;
    } catch (RefusedException e) {
      found.addAll(e.diagnostics());
      return List.of();
    }
  }

  /** Every Dockerfile has the same name, so each gets a folder named after its file. */
  private Path folder(Path site, Target target, Path file) {
    Path relative = sourceDirectory.relativize(file);
    return site.resolve(target.toString())
        .resolve(relative.resolveSibling(target == Target.DOCKERFILE ? stem(file) : ""));
  }

  /** Throws if another source file has given a file of the same path. */
  private void claim(Output output, Path file) {
    for (Artifact artifact : output.artifacts().files()) {
      Path other = sourceOfOutput.put(output.folder().resolve(artifact.name()), file);
      if (other != null) {
        throw new BuildFailure(
            other
                + " and "
                + file
                + " both give "
                + artifact.name()
                + ". Give them different names or folders.");
      }
    }
  }

  static String stem(Path file) {
    return file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
  }
}
