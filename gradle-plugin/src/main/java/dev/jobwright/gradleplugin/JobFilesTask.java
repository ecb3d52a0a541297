package dev.jobwright.gradleplugin;

import dev.jobwright.core.Diagnostic.Severity;
import dev.jobwright.plugincore.internal.Build;
import dev.jobwright.plugincore.internal.BuildFailure;
import dev.jobwright.plugincore.internal.BuildLog;
import dev.jobwright.plugincore.internal.JobFiles;
import dev.jobwright.plugincore.internal.Output;
import dev.jobwright.plugincore.internal.ProjectValues;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.work.DisableCachingByDefault;

/** What both tasks read. Each setting defaults to that of {@link JobwrightExtension}. */
@DisableCachingByDefault(because = "It has no output of its own")
public abstract class JobFilesTask extends DefaultTask {
  JobFilesTask() {}

  /** The folder of job, image and workflow files. It may be missing. */
  @InputFiles
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract DirectoryProperty getSourceDirectory();

  /** What to render to. */
  @Input
  public abstract ListProperty<String> getTargets();

  /** Site files. */
  @InputFiles
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract ConfigurableFileCollection getSites();

  /** The text for each reference to {@code params.NAME}. */
  @Input
  public abstract MapProperty<String, String> getParameters();

  /** A folder of whole templates and blocks. */
  @InputDirectory
  @org.gradle.api.tasks.Optional
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract DirectoryProperty getTemplates();

  /** Some are absolute paths, so only those that a file reads count, through the references. */
  @Internal
  protected abstract MapProperty<String, String> getProjectValues();

  /**
   * The sheets and project values that the files read. Declared as files, the sheets would have to
   * be found while the build is configured, and each edit would discard the configuration cache.
   */
  @Input
  protected List<String> getReferences() throws IOException {
    return build().references().fingerprint();
  }

  /** For Gradle. */
  @Inject
  protected abstract ProviderFactory getProviders();

  /** The text of {@code ${project.runtimeClassPath}}. Asked only if a file reads it. */
  abstract String classPathText();

  final List<Output> render(BuildLog log) throws IOException {
    try {
      return build().render(log);
    } catch (BuildFailure e) {
      throw new GradleException(String.valueOf(e.getMessage()));
    }
  }

  final void log(Severity severity, String message) {
    switch (severity) {
      case ERROR -> getLogger().error(message);
      case WARNING -> getLogger().warn(message);
      case NOTE -> getLogger().lifecycle(message);
    }
  }

  private Build build() {
    return new Build(
        new JobFiles(
            getSourceDirectory().get().getAsFile().toPath(),
            getSites().getFiles().stream().map(File::toPath).toList()),
        getTargets().get(),
        Optional.ofNullable(getTemplates().getAsFile().getOrNull()).map(File::toPath),
        getParameters().get(),
        this::projectValue);
  }

  private Optional<String> projectValue(String name) {
    if (name.equals(ProjectValues.CLASS_PATH)) {
      return Optional.of(classPathText());
    }
    if (name.startsWith(ProjectValues.PROPERTIES)) {
      String property = name.substring(ProjectValues.PROPERTIES.length());
      return Optional.ofNullable(getProviders().gradleProperty(property).getOrNull());
    }
    return Optional.ofNullable(getProjectValues().get().get(name));
  }
}
