package dev.jobwright.mavenplugin;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Templates;
import dev.jobwright.sdk.Renderer;
import dev.jobwright.sdk.SpecFiles;
import dev.jobwright.sdk.Target;
import dev.jobwright.sdk.internal.templates.TemplateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Renders every file for every site and target, in memory, and fails the build on an error. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public abstract class JobFilesMojo extends AbstractMojo {
  /** The folder of job, image and workflow files. It is searched to any depth. */
  @Parameter(
      property = "jobwright.sourceDirectory",
      defaultValue = "${project.basedir}/src/main/jobs")
  private File sourceDirectory;

  /** What to render to. Each file is rendered to those that suit its kind. */
  @Parameter(property = "jobwright.targets", defaultValue = "slurm")
  private List<String> targets;

  /** Site files. Each file is rendered once for each. */
  @Parameter(property = "jobwright.sites")
  private List<File> sites = List.of();

  /** The text for each reference to <code>params.NAME</code>, in files and templates. */
  @Parameter private Map<String, @Nullable String> parameters = Map.of();

  /** A folder of whole templates and blocks. */
  @Parameter(property = "jobwright.templates")
  private @Nullable File templates;

  /** Whether to do nothing. */
  @Parameter(property = "jobwright.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session.userProperties}", readonly = true)
  private Properties commandLine;

  private final Set<String> parametersRead = new TreeSet<>();

  JobFilesMojo() {}

  /** The goal's own work, once every file has been rendered without an error. */
  abstract void accept(List<Output> outputs) throws IOException, MojoFailureException;

  /** The result of one file, site and target, and its folder below the output directory. */
  record Output(Path folder, Artifacts artifacts) {}

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    try {
      List<Target> chosen = targets();
      Set<Diagnostic> found = new LinkedHashSet<>();
      Optional<TemplateFolder> folder =
          Optional.ofNullable(templates).map(File::toPath).map(TemplateFolder::read);
      List<Output> outputs =
          renderAll(
              chosen, folder.map(TemplateFolder::templates).orElse(Templates.standard()), found);
      report(
          folder
              .map(
                  present ->
                      Stream.concat(
                              present.warnings().stream(), found.stream().map(present::locate))
                          .toList())
              .orElse(List.copyOf(found)));
      if (!outputs.isEmpty()) {
        warnOfUnreadParameters(folder);
      }
      accept(outputs);
    } catch (RefusedException e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot read or write job files: " + e, e);
    }
  }

  /** Logs the diagnostics, and fails the build if any is an error. */
  private void report(List<Diagnostic> found) throws MojoFailureException {
    for (Diagnostic diagnostic : found) {
      switch (diagnostic.severity()) {
        case ERROR -> getLog().error(diagnostic.toString());
        case WARNING -> getLog().warn(diagnostic.toString());
        case NOTE -> getLog().info(diagnostic.toString());
      }
    }
    List<Diagnostic> errors = found.stream().filter(Diagnostic::isError).toList();
    if (!errors.isEmpty()) {
      throw new MojoFailureException(
          errors.size() + " error(s) in job files. The first:\n" + errors.get(0));
    }
  }

  private List<Output> renderAll(List<Target> chosen, Templates given, Set<Diagnostic> found)
      throws IOException, MojoFailureException {
    List<Output> outputs = new ArrayList<>();
    Map<Path, Path> writers = new HashMap<>();
    SpecFiles reader = reader();
    Map<Path, Renderer> renderers = renderers(reader, given.withParameterLookup(this::parameter));
    for (Path file : sources()) {
      for (Map.Entry<Path, Renderer> site : renderers.entrySet()) {
        for (Target target : suitable(file, chosen, reader, site.getValue(), found)) {
          try {
            Output output =
                new Output(
                    folder(site.getKey(), target, file), site.getValue().render(file, target));
            found.addAll(output.artifacts().warnings());
            claim(output, file, writers);
            outputs.add(output);
          } catch (RefusedException e) {
            found.addAll(e.diagnostics());
          }
        }
      }
    }
    return outputs;
  }

  private List<Target> suitable(
      Path file, List<Target> chosen, SpecFiles reader, Renderer renderer, Set<Diagnostic> found) {
    try {
      Set<Target> possible = renderer.targets(file);
      List<Target> suitable = chosen.stream().filter(possible::contains).toList();
      if (possible.isEmpty()) {
        // A site has no target, so read it to find its mistakes.
        reader.readSite(file);
      } else if (suitable.isEmpty()) {
        getLog().warn(file + " is passed over: jobwright.targets has none of " + possible);
      }
      return suitable;
    } catch (RefusedException e) {
      found.addAll(e.diagnostics());
      return List.of();
    }
  }

  /** Every Dockerfile has the same name, so each gets a folder named after its file. */
  private Path folder(Path site, Target target, Path file) {
    Path relative = sourceDirectory.toPath().relativize(file);
    return site.resolve(target.toString())
        .resolve(relative.resolveSibling(target == Target.DOCKERFILE ? stem(file) : ""));
  }

  /** Throws if another source file has given a file of the same path. */
  private static void claim(Output output, Path file, Map<Path, Path> writers)
      throws MojoFailureException {
    for (Artifact artifact : output.artifacts().files()) {
      Path other = writers.put(output.folder().resolve(artifact.name()), file);
      if (other != null) {
        throw new MojoFailureException(
            other
                + " and "
                + file
                + " both give "
                + artifact.name()
                + ". Give them different names or folders.");
      }
    }
  }

  /** A renderer for each site, by the folder that its files go to. */
  private Map<Path, Renderer> renderers(SpecFiles files, Templates given)
      throws MojoFailureException {
    Map<Path, Renderer> renderers = new LinkedHashMap<>();
    if (sites.isEmpty()) {
      renderers.put(Path.of(""), Renderer.create().withFiles(files).withTemplates(given));
    }
    for (File site : sites) {
      Path file = project.getBasedir().toPath().resolve(site.toPath());
      if (renderers.put(
              Path.of(stem(file)),
              Renderer.at(files.readSite(file)).withFiles(files).withTemplates(given))
          != null) {
        throw new MojoFailureException("Two site files are named " + stem(file) + ". Rename one.");
      }
    }
    return renderers;
  }

  private SpecFiles reader() {
    SpecFiles files =
        SpecFiles.create()
            .withProjectValue("groupId", project.getGroupId())
            .withProjectValue("artifactId", project.getArtifactId())
            .withProjectValue("version", project.getVersion())
            .withProjectValue("name", project.getName())
            .withProjectValue(
                "description", Objects.requireNonNullElse(project.getDescription(), ""))
            .withProjectValue("packaging", project.getPackaging())
            .withProjectValue("basedir", project.getBasedir().toString())
            .withProjectValue("build.directory", project.getBuild().getDirectory())
            .withProjectValue("build.outputDirectory", project.getBuild().getOutputDirectory())
            .withProjectValue("build.finalName", project.getBuild().getFinalName());
    for (Properties properties : List.of(project.getProperties(), commandLine)) {
      for (String name : properties.stringPropertyNames()) {
        files = files.withProjectValue("properties." + name, properties.getProperty(name));
      }
    }
    return files.withParameterLookup(this::parameter);
  }

  /** Maven gives null for an empty element. */
  private Optional<String> parameter(String name) {
    parametersRead.add(name);
    return parameters.containsKey(name)
        ? Optional.of(Objects.requireNonNullElse(parameters.get(name), ""))
        : Optional.empty();
  }

  /** Without this, a misspelt name would silently leave the default. */
  private void warnOfUnreadParameters(Optional<TemplateFolder> folder) {
    parameters.keySet().stream()
        .filter(name -> !parametersRead.contains(name))
        .filter(name -> folder.isEmpty() || !folder.get().mentionsParameter(name))
        .forEach(
            name ->
                getLog()
                    .warn("No file reads the parameter " + name + ". They read " + parametersRead));
  }

  private List<Target> targets() throws MojoFailureException {
    Set<Target> chosen = new LinkedHashSet<>();
    for (String name : targets) {
      try {
        chosen.add(Target.valueOf(name.strip().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw new MojoFailureException(
            "jobwright.targets: there is no target \""
                + name
                + "\". Use any of "
                + List.of(Target.values()),
            e);
      }
    }
    return List.copyOf(chosen);
  }

  /** The files to render. Hidden files and schemas belong to editors, and are skipped. */
  private List<Path> sources() throws IOException {
    if (!sourceDirectory.isDirectory()) {
      if (sourceDirectory.toPath().endsWith("src/main/jobs")) {
        getLog().info("There is no folder " + sourceDirectory);
      } else {
        getLog().warn("jobwright.sourceDirectory: there is no folder " + sourceDirectory);
      }
      return List.of();
    }
    try (Stream<Path> files = Files.walk(sourceDirectory.toPath(), FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.(ya?ml|json)"))
          .filter(file -> !file.getFileName().toString().endsWith(".schema.json"))
          .sorted()
          .toList();
    }
  }

  private static String stem(Path file) {
    return file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
  }
}
