package dev.jobwright.gradleplugin;

import dev.jobwright.plugincore.internal.JobFiles;
import dev.jobwright.plugincore.internal.References;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ValueSource;
import org.gradle.api.provider.ValueSourceParameters;

/**
 * Whether any job file reads the class path. That decides what is compiled, so it must be known
 * before any task runs. As a value source, it keeps the configuration cache until the answer
 * changes, and not only until a file does.
 */
abstract class ClassPathUse implements ValueSource<Boolean, ClassPathUse.Files> {
  interface Files extends ValueSourceParameters {
    Property<File> getDirectory();

    ListProperty<File> getSites();
  }

  /** For Gradle. */
  public ClassPathUse() {}

  /** The class path, or no files if the task does not need it. */
  static Callable<Object> onlyIfRead(FileCollection classPath, JobFilesTask task) {
    Provider<Boolean> isRead =
        task.getProviders()
            .of(
                ClassPathUse.class,
                source -> {
                  source.getParameters().getDirectory().set(task.getSourceDirectory().getAsFile());
                  source.getParameters().getSites().set(task.getSites());
                });
    return () -> readsOutputOfTask(task) || isRead.get() ? classPath : List.of();
  }

  /** Files that a task has yet to write could hold anything. */
  private static boolean readsOutputOfTask(JobFilesTask task) {
    return !task.getProject()
        .files(task.getSourceDirectory(), task.getSites())
        .getBuildDependencies()
        .getDependencies(task)
        .isEmpty();
  }

  @Override
  public Boolean obtain() {
    try {
      return References.mayReadClassPath(
          new JobFiles(
              getParameters().getDirectory().get().toPath(),
              getParameters().getSites().get().stream().map(File::toPath).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
