package dev.jobwright.gradleplugin;

import dev.jobwright.plugincore.internal.JobFiles;
import java.util.Map;
import java.util.Objects;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/**
 * Adds the {@code jobwright} block, {@code jobwrightCheck} to {@code check}, and {@code
 * jobwrightGenerate} to {@code assemble}.
 */
public final class JobwrightPlugin implements Plugin<Project> {
  private static final String CHECK = "jobwrightCheck";
  private static final String GENERATE = "jobwrightGenerate";

  /** For Gradle. */
  public JobwrightPlugin() {}

  @Override
  public void apply(Project project) {
    project.getPluginManager().apply(LifecycleBasePlugin.class);
    JobwrightExtension extension = addExtension(project);
    setDefaults(project, extension);

    TaskContainer tasks = project.getTasks();
    tasks.register(
        CHECK,
        JobwrightCheck.class,
        task -> {
          task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
          task.setDescription("Fails, with file and line, if a job file has an error.");
        });
    tasks.register(
        GENERATE,
        JobwrightGenerate.class,
        task -> {
          task.setGroup(LifecycleBasePlugin.BUILD_GROUP);
          task.setDescription("Renders the job files.");
          task.getOutputDirectory().convention(extension.getOutputDirectory());
        });
    tasks.named(LifecycleBasePlugin.CHECK_TASK_NAME, task -> task.dependsOn(CHECK));
    tasks.named(LifecycleBasePlugin.ASSEMBLE_TASK_NAME, task -> task.dependsOn(GENERATE));
  }

  private static JobwrightExtension addExtension(Project project) {
    JobwrightExtension extension =
        project.getExtensions().create("jobwright", JobwrightExtension.class);
    extension
        .getSourceDirectory()
        .convention(project.getLayout().getProjectDirectory().dir(JobFiles.DEFAULT_DIRECTORY));
    extension
        .getOutputDirectory()
        .convention(project.getLayout().getBuildDirectory().dir("jobwright"));
    project
        .getPluginManager()
        .withPlugin(
            "java",
            java ->
                extension
                    .getClassPath()
                    .convention(
                        project.getTasks().named(JavaPlugin.JAR_TASK_NAME),
                        project
                            .getConfigurations()
                            .named(JavaPlugin.RUNTIME_CLASSPATH_CONFIGURATION_NAME)));
    return extension;
  }

  /** They hold for tasks that the user registers too. */
  private static void setDefaults(Project project, JobwrightExtension extension) {
    TaskContainer tasks = project.getTasks();
    DirectoryProperty build = project.getLayout().getBuildDirectory();
    tasks
        .withType(JobFilesTask.class)
        .configureEach(
            task -> {
              task.getSourceDirectory().convention(extension.getSourceDirectory());
              task.getTargets().convention(extension.getTargets());
              task.getSites().convention(extension.getSites());
              task.getParameters().convention(extension.getParameters());
              task.getTemplates().convention(extension.getTemplates());
              task.getProjectValues().convention(project.provider(() -> valuesOf(project)));
            });
    tasks
        .withType(JobwrightCheck.class)
        .configureEach(
            task ->
                task.getReport()
                    .convention(build.file("reports/jobwright/" + task.getName() + ".txt")));
    tasks
        .withType(JobwrightGenerate.class)
        .configureEach(
            task ->
                task.getClassPath()
                    .convention(ClassPathUse.onlyIfRead(extension.getClassPath(), task)));
  }

  /** The names are Maven's, so that a job file works in either build. */
  private static Map<String, String> valuesOf(Project project) {
    return Map.of(
        "groupId", project.getGroup().toString(),
        "artifactId", project.getName(),
        "name", project.getName(),
        "version", project.getVersion().toString(),
        "description", Objects.requireNonNullElse(project.getDescription(), ""),
        "basedir", project.getProjectDir().toString(),
        "build.directory", project.getLayout().getBuildDirectory().get().getAsFile().toString());
  }
}
