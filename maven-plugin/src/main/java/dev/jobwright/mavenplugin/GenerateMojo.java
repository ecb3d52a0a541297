package dev.jobwright.mavenplugin;

import dev.jobwright.plugincore.internal.BuildFailure;
import dev.jobwright.plugincore.internal.Output;
import dev.jobwright.plugincore.internal.OutputDirectory;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.ArtifactProperties;
import org.eclipse.aether.graph.Dependency;
import org.jspecify.annotations.Nullable;

/** Renders the job files. Files that are up to date are not touched, and stale ones are removed. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class GenerateMojo extends JobFilesMojo {
  /** Where the files go, as <code>[site/]target/folder/file</code>. */
  @Parameter(
      property = "jobwright.outputDirectory",
      defaultValue = "${project.build.directory}/jobwright")
  private File outputDirectory;

  /** What this execution wrote last time. Nothing else is ever removed. */
  @Parameter(
      defaultValue =
          "${project.build.directory}/maven-status/jobwright/${mojoExecution.executionId}.lst",
      readonly = true)
  private File listing;

  @Parameter(defaultValue = "${repositorySystemSession}", readonly = true)
  private RepositorySystemSession repositories;

  private final ProjectDependenciesResolver resolver;

  /** For Maven. */
  @Inject
  public GenerateMojo(ProjectDependenciesResolver resolver) {
    this.resolver = resolver;
  }

  @Override
  void accept(List<Output> outputs) throws IOException {
    OutputDirectory directory = new OutputDirectory(outputDirectory.toPath(), context());
    List<String> written = directory.write(outputs);
    directory.removeStale(listing.toPath(), written);
    getLog().info(written.size() + " file(s) in " + directory);
  }

  /** With {@code requiresDependencyResolution}, builds that have no Java step would resolve too. */
  @Override
  List<String> dependencies(MavenProject of) {
    try {
      return resolver
          .resolve(
              new DefaultDependencyResolutionRequest(of, repositories)
                  .setResolutionFilter((node, parents) -> isNeededToRun(node.getDependency())))
          .getResolvedDependencies()
          .stream()
          .map(dependency -> dependency.getArtifact().getFile().getAbsolutePath())
          .toList();
    } catch (DependencyResolutionException e) {
      throw new BuildFailure(
          "A job file needs the project's class path. If a module of this build is missing from"
              + " it, build as far as \"package\".",
          e);
    }
  }

  /** The root of the graph has no dependency. */
  private static boolean isNeededToRun(@Nullable Dependency dependency) {
    return dependency != null
        && List.of("compile", "runtime").contains(dependency.getScope())
        && Boolean.parseBoolean(
            dependency.getArtifact().getProperty(ArtifactProperties.CONSTITUTES_BUILD_PATH, ""));
  }

  /** What this plugin's executions share within one build of one project. */
  @SuppressWarnings("unchecked")
  private Map<String, Object> context() {
    return getPluginContext();
  }
}
