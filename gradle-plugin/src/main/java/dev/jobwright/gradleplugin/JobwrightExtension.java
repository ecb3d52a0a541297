package dev.jobwright.gradleplugin;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;

/**
 * The {@code jobwright} block of a build script. It gives every task its defaults. Gradle
 * implements it. Do not implement it yourself, since it may gain methods.
 */
public interface JobwrightExtension {
  /** The folder of job, image and workflow files; by default {@code src/main/jobs}. */
  DirectoryProperty getSourceDirectory();

  /** What to render to. Without any, it is each site's scheduler, or else {@code slurm}. */
  ListProperty<String> getTargets();

  /** Site files. Each file is rendered once for each. */
  ConfigurableFileCollection getSites();

  /** The text for each reference to {@code params.NAME}, in files and templates. */
  MapProperty<String, String> getParameters();

  /** A folder of whole templates and blocks. */
  DirectoryProperty getTemplates();

  /** Where {@code jobwrightGenerate} writes; by default {@code build/jobwright}. */
  DirectoryProperty getOutputDirectory();

  /** The class path of Java steps; by default the project's jar and what it needs to run. */
  ConfigurableFileCollection getClassPath();
}
