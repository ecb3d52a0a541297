package dev.jobwright.gradleplugin;

import dev.jobwright.plugincore.internal.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;

/** Fails the build, with file and line, if a job file has an error. */
@CacheableTask
public abstract class JobwrightCheck extends JobFilesTask {
  /** For Gradle. */
  public JobwrightCheck() {}

  /** Keeps the warnings, which a task that is up to date does not print again. */
  @OutputFile
  public abstract RegularFileProperty getReport();

  /** For Gradle. */
  @Inject
  protected abstract ProjectLayout getLayout();

  @TaskAction
  void check() throws IOException {
    // The cache may hand the report to a build in another directory.
    String here = getLayout().getProjectDirectory().getAsFile() + File.separator;
    List<String> report = new ArrayList<>();
    try {
      List<Output> outputs =
          render(
              (severity, message) -> {
                log(severity, message);
                report.add(message.replace(here, ""));
              });
      report.add(outputs.size() + " rendering(s) have no error.");
    } finally {
      Files.write(getReport().get().getAsFile().toPath(), report);
    }
  }

  /** A stand-in: a check runs nothing, so it need not compile or resolve. */
  @Override
  final String classPathText() {
    return "/project.jar";
  }
}
