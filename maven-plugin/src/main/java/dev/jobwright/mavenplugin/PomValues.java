package dev.jobwright.mavenplugin;

import dev.jobwright.plugincore.internal.ProjectValues;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What files may read of a Maven project. */
record PomValues(MavenProject project, Properties commandLine, Supplier<List<String>> dependencies)
    implements ProjectValues {

  @Override
  public Optional<String> get(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "groupId" -> project.getGroupId();
          case "artifactId" -> project.getArtifactId();
          case "version" -> project.getVersion();
          case "name" -> project.getName();
          case "description" -> Objects.requireNonNullElse(project.getDescription(), "");
          case "packaging" -> project.getPackaging();
          case "basedir" -> project.getBasedir().toString();
          case "build.directory" -> project.getBuild().getDirectory();
          case "build.outputDirectory" -> project.getBuild().getOutputDirectory();
          case "build.finalName" -> project.getBuild().getFinalName();
          case CLASS_PATH -> classPath();
          default ->
              name.startsWith(PROPERTIES) ? property(name.substring(PROPERTIES.length())) : null;
        });
  }

  private @Nullable String property(String name) {
    return commandLine.getProperty(name, project.getProperties().getProperty(name));
  }

  private String classPath() {
    return Stream.concat(
            Stream.of(project.getBuild().getOutputDirectory()), dependencies.get().stream())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
