package dev.jobwright.gridengine;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What only Grid Engine knows about a job. Add it with {@code JobSpec.Builder.with}.
 *
 * <pre>{@code
 * GridEngineOptions.builder().resource("matlab", "1").option("-m be").build()
 * }</pre>
 */
@AutoValue
public abstract class GridEngineOptions implements JobSpec.Extension {
  GridEngineOptions() {}

  /** The parallel environment, in place of the one that would be chosen. It may be a pattern. */
  public abstract Optional<String> parallelEnvironment();

  /** The project, for {@code -P}. */
  public abstract Optional<String> project();

  /** Further resources, each written as {@code -l name=value}. */
  public abstract Map<String, String> resources();

  /** Further options of {@code qsub}, each as it would follow {@code #$}. */
  public abstract List<String> options();

  /** Starts with no option. */
  public static Builder builder() {
    return new AutoValue_GridEngineOptions.Builder().setResources(Map.of()).setOptions(List.of());
  }

  /**
   * The job with some of these options changed and the others kept, whether or not it had any:
   * {@code GridEngineOptions.edit(job, o -> o.project("astro"))}.
   */
  public static JobSpec edit(JobSpec job, UnaryOperator<Builder> edit) {
    Builder options =
        Objects.requireNonNull(job, "job")
            .extension(GridEngineOptions.class)
            .map(GridEngineOptions::toBuilder)
            .orElseGet(GridEngineOptions::builder);
    return job.toBuilder()
        .with(Objects.requireNonNull(edit, "edit").apply(options).build())
        .build();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set. It leaves out the values of options, which may set variables. */
  @Override
  public final String toString() {
    return Summary.of("GridEngineOptions")
        .add("parallelEnvironment", parallelEnvironment())
        .add("project", project())
        .add("resources", List.copyOf(resources().keySet()))
        .addUnless("options", options().size(), 0)
        .toString();
  }

  /** Builds {@link GridEngineOptions}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Names the parallel environment. The number of slots follows from the job's resources. */
    public final Builder parallelEnvironment(String name) {
      return setParallelEnvironment(Names.word("gridengine.parallelEnvironment", name));
    }

    /** Names the project. */
    public final Builder project(String project) {
      return setProject(Names.word("gridengine.project", project));
    }

    /** Asks for a resource. A later value replaces an earlier one. */
    public final Builder resource(String name, String value) {
      return setResources(
          Copies.plus(
              resources(),
              Names.resource("gridengine.resources", name),
              Names.word("gridengine.resources." + name, value)));
    }

    /** Adds an option, such as {@code -m be} or {@code -soft -l arch=lx-amd64}. */
    public final Builder option(String option) {
      return setOptions(
          Copies.plus(options(), DirectiveReader.require("gridengine.options", option)));
    }

    /** The options. Whether they fit the job is checked when it is rendered. */
    public abstract GridEngineOptions build();

    abstract Builder setParallelEnvironment(String name);

    abstract Builder setProject(String project);

    abstract Map<String, String> resources();

    abstract Builder setResources(Map<String, String> resources);

    abstract List<String> options();

    abstract Builder setOptions(List<String> options);
  }
}
