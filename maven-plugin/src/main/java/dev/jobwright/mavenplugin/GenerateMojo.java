package dev.jobwright.mavenplugin;

import dev.jobwright.core.Artifact;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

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

  /** For Maven. */
  public GenerateMojo() {}

  @Override
  void accept(List<Output> outputs) throws IOException, MojoFailureException {
    Path root = outputDirectory.toPath().toAbsolutePath().normalize();
    Map<String, Object> writtenInThisBuild = context();
    Set<String> written = new TreeSet<>();
    for (Output output : outputs) {
      for (Artifact file : output.artifacts().files()) {
        String path = root.resolve(output.folder()).resolve(file.name()).toString();
        Object earlier = writtenInThisBuild.put(path, file.text());
        if (earlier != null && !earlier.equals(file.text())) {
          throw new MojoFailureException(
              "An earlier execution wrote another "
                  + path
                  + ". Give each its own outputDirectory.");
        }
        written.add(path);
      }
    }
    for (Output output : outputs) {
      output.artifacts().writeTo(root.resolve(output.folder()));
    }
    List<String> before = listing.exists() ? Files.readAllLines(listing.toPath()) : List.of();
    for (String file : before) {
      if (!writtenInThisBuild.containsKey(file) && Path.of(file).startsWith(root)) {
        Files.deleteIfExists(Path.of(file));
      }
    }
    if (!before.equals(List.copyOf(written))) {
      Files.createDirectories(listing.toPath().getParent());
      Files.write(listing.toPath(), written);
    }
    getLog().info(written.size() + " file(s) in " + root);
  }

  /** What this plugin's executions share within one build of one project. */
  @SuppressWarnings("unchecked")
  private Map<String, Object> context() {
    return getPluginContext();
  }
}
