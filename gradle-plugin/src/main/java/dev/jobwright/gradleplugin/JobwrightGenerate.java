package dev.jobwright.gradleplugin;

import dev.jobwright.plugincore.internal.Output;
import java.io.IOException;
import java.nio.file.Path;
import org.gradle.api.GradleException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.InputChanges;

/** Renders the job files, and removes what it wrote earlier and no longer writes. */
@CacheableTask
public abstract class JobwrightGenerate extends JobFilesTask {
  /** For Gradle. */
  @SuppressWarnings("this-escape") // Gradle's way to give a task a dependency of its own.
  public JobwrightGenerate() {
    dependsOn(getClassPath());
  }

  /** Where the files go, as {@code [site/]target/folder/file}. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  /** The class path of Java steps. A script holds only its paths, so its content is no input. */
  @Internal
  public abstract ConfigurableFileCollection getClassPath();

  /** Before an action that takes the changes, Gradle removes its earlier outputs, and only them. */
  @TaskAction
  void generate(InputChanges unused) throws IOException {
    Path root = getOutputDirectory().get().getAsFile().toPath();
    for (Output output : render(this::log)) {
      output.writeBelow(root);
    }
  }

  @Override
  final String classPathText() {
    if (getClassPath().isEmpty()) {
      throw new GradleException(
          "A job file needs the project's class path, but it is empty. Apply the java plugin, set"
              + " jobwright.classPath, or give the step a classPath of its own.");
    }
    return getClassPath().getAsPath();
  }
}
