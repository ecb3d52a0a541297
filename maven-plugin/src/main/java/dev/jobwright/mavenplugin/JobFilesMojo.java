package dev.jobwright.mavenplugin;

import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.plugincore.internal.Build;
import dev.jobwright.plugincore.internal.BuildFailure;
import dev.jobwright.plugincore.internal.JobFiles;
import dev.jobwright.plugincore.internal.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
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

  /**
   * What to render to. Each file is rendered to those that suit its kind. Without any, it is each
   * site's scheduler, or else <code>slurm</code>.
   */
  @Parameter(property = "jobwright.targets")
  private List<String> targets = List.of();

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

  JobFilesMojo() {}

  /** The goal's own work, once every file has been rendered without an error. */
  abstract void accept(List<Output> outputs) throws IOException;

  /** What follows the project's own classes on its class path. Asked only if a file reads that. */
  abstract List<String> dependencies(MavenProject of);

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    try {
      accept(build().render(this::log));
    } catch (BuildFailure e) {
      throw new MojoFailureException(e.getMessage(), e);
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot read or write job files: " + e, e);
    }
  }

  private Build build() {
    Path base = project.getBasedir().toPath();
    // Maven gives null for an empty element.
    Map<String, String> texts = new LinkedHashMap<>();
    parameters.forEach((name, text) -> texts.put(name, Objects.requireNonNullElse(text, "")));
    return new Build(
        new JobFiles(
            sourceDirectory.toPath(),
            sites.stream().map(site -> base.resolve(site.toPath())).toList()),
        targets,
        Optional.ofNullable(templates).map(File::toPath),
        texts,
        new PomValues(project, commandLine, () -> dependencies(project)));
  }

  private void log(Severity severity, String message) {
    switch (severity) {
      case ERROR -> getLog().error(message);
      case WARNING -> getLog().warn(message);
      case NOTE -> getLog().info(message);
    }
  }
}
