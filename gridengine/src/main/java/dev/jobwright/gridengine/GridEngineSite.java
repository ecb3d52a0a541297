package dev.jobwright.gridengine;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The names that a site has chosen in its Grid Engine. Add it with {@code Site.Builder.with}. Where
 * one is absent, a job that needs it gets the usual name and a warning.
 */
@AutoValue
public abstract class GridEngineSite implements Site.Extension {
  GridEngineSite() {}

  /** The parallel environments. Of several that suit a job equally, the first is chosen. */
  public abstract List<ParallelEnvironment> parallelEnvironments();

  /** The resource for memory. */
  public abstract Optional<ResourceName> memory();

  /** The resource for GPUs. */
  public abstract Optional<ResourceName> gpus();

  /** The resource for a node's local disk. */
  public abstract Optional<ResourceName> disk();

  /** The options that select each model of GPU, such as {@code -l gpu_type=a100}. */
  public abstract Map<String, String> gpuModels();

  /** The options that keep other jobs off a job's nodes, such as {@code -l exclusive=true}. */
  public abstract Optional<String> exclusive();

  /** Whether a job's account is a project, for {@code -P}. Otherwise it goes to {@code -A}. */
  public abstract boolean accountIsProject();

  /** The projects that jobs may name; empty for any. */
  public abstract List<String> projects();

  /** The most tasks in one array: {@code max_aj_tasks}. A longer one is queued in parts. */
  public abstract OptionalInt maxArrayTasks();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_GridEngineSite.Builder()
        .setParallelEnvironments(List.of())
        .setGpuModels(Map.of())
        .setAccountIsProject(false)
        .setProjects(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link GridEngineSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Adds a parallel environment. */
    public final Builder parallelEnvironment(ParallelEnvironment environment) {
      if (parallelEnvironments().stream().anyMatch(had -> had.name().equals(environment.name()))) {
        throw Require.invalid(
            "gridengine.parallelEnvironments",
            environment.name() + " is listed twice",
            "keep one of the two");
      }
      return setParallelEnvironments(Copies.plus(parallelEnvironments(), environment));
    }

    /** Names the resource for memory. */
    public final Builder memory(ResourceName resource) {
      return setMemory(Objects.requireNonNull(resource, "resource"));
    }

    /** Names the resource for GPUs. */
    public final Builder gpus(ResourceName resource) {
      return setGpus(Objects.requireNonNull(resource, "resource"));
    }

    /** Names the resource for a node's local disk. */
    public final Builder disk(ResourceName resource) {
      return setDisk(Objects.requireNonNull(resource, "resource"));
    }

    /** Says which options of {@code qsub} select a model, as the site's nodes name it. */
    public final Builder gpuModel(String model, String options) {
      return setGpuModels(
          Copies.plus(
              gpuModels(),
              Require.notBlank("gridengine.gpuModels", model),
              DirectiveReader.require("gridengine.gpuModels." + model, options)));
    }

    /** Says which options of {@code qsub} keep other jobs off a job's nodes. */
    public final Builder exclusive(String options) {
      return setExclusive(DirectiveReader.require("gridengine.exclusive", options));
    }

    /** Says whether a job's account is a project. */
    public final Builder accountIsProject(boolean isProject) {
      return setAccountIsProject(isProject);
    }

    /** Lists the projects that jobs may name. */
    public final Builder projects(List<String> projects) {
      return setProjects(
          projects.stream().map(project -> Names.word("gridengine.projects", project)).toList());
    }

    /** Limits the tasks of one array. */
    public final Builder maxArrayTasks(int tasks) {
      return setMaxArrayTasks(Require.positive("gridengine.maxArrayTasks", tasks));
    }

    /** The settings. */
    public abstract GridEngineSite build();

    abstract List<ParallelEnvironment> parallelEnvironments();

    abstract Builder setParallelEnvironments(List<ParallelEnvironment> environments);

    abstract Builder setMemory(ResourceName resource);

    abstract Builder setGpus(ResourceName resource);

    abstract Builder setDisk(ResourceName resource);

    abstract Map<String, String> gpuModels();

    abstract Builder setGpuModels(Map<String, String> models);

    abstract Builder setExclusive(String options);

    abstract Builder setAccountIsProject(boolean isProject);

    abstract Builder setProjects(List<String> projects);

    abstract Builder setMaxArrayTasks(int tasks);
  }
}
