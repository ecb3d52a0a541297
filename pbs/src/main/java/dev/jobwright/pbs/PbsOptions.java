package dev.jobwright.pbs;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.pbs.internal.directive.ResourceSyntax;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What only PBS knows about a job. Add it with {@code JobSpec.Builder.with}.
 *
 * <pre>{@code
 * PbsOptions.builder().resource("filesystems", "home:eagle").option("m", "ae").build()
 * }</pre>
 */
@AutoValue
public abstract class PbsOptions implements JobSpec.Extension {
  PbsOptions() {}

  /** Job-wide resources, each written as {@code -l name=value}. */
  public abstract Map<String, String> resources();

  /** Resources that are added to each chunk of {@code select}. */
  public abstract Map<String, String> chunkResources();

  /** Attributes, each written as {@code -W name=value}. */
  public abstract Map<String, String> attributes();

  /** Other options of {@code qsub}, by their letter. A flag has the value {@code true}. */
  public abstract Map<String, String> options();

  /** Whether PBS may start the job again after a node failure or a preemption. */
  public abstract Optional<Boolean> rerunnable();

  /** Starts with no option. */
  public static Builder builder() {
    return new AutoValue_PbsOptions.Builder()
        .setResources(Map.of())
        .setChunkResources(Map.of())
        .setAttributes(Map.of())
        .setOptions(Map.of());
  }

  /**
   * The job with some of these options changed and the others kept, whether or not it had any:
   * {@code PbsOptions.edit(job, o -> o.rerunnable(false))}.
   */
  public static JobSpec edit(JobSpec job, UnaryOperator<Builder> edit) {
    Builder options =
        Objects.requireNonNull(job, "job")
            .extension(PbsOptions.class)
            .map(PbsOptions::toBuilder)
            .orElseGet(PbsOptions::builder);
    return job.toBuilder()
        .with(Objects.requireNonNull(edit, "edit").apply(options).build())
        .build();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** What is set. It leaves out the values of options, which may set variables. */
  @Override
  public final String toString() {
    return Summary.of("PbsOptions")
        .add("resources", List.copyOf(resources().keySet()))
        .add("chunkResources", List.copyOf(chunkResources().keySet()))
        .add("attributes", List.copyOf(attributes().keySet()))
        .add("options", List.copyOf(options().keySet()))
        .add("rerunnable", rerunnable())
        .toString();
  }

  /** Builds {@link PbsOptions}. A later value replaces an earlier one of the same name. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Asks for a job-wide resource. */
    public final Builder resource(String name, String value) {
      return setResources(ResourceSyntax.plus("pbs.resources", resources(), name, value));
    }

    /** Asks for a resource in each chunk. */
    public final Builder chunkResource(String name, String value) {
      return setChunkResources(
          ResourceSyntax.plus("pbs.chunkResources", chunkResources(), name, value));
    }

    /** Sets an attribute, such as {@code group_list}. */
    public final Builder attribute(String name, String value) {
      return setAttributes(ResourceSyntax.plus("pbs.attributes", attributes(), name, value));
    }

    /** Adds an option by its letter, with or without the dash. A flag takes {@code true}. */
    public final Builder option(String letter, String value) {
      if (!letter.matches("-?[A-Za-z]")) {
        throw Require.invalid(
            "pbs.options",
            Report.quote(letter) + " is not an option of qsub",
            "give one letter; -l goes in pbs.resources, and -W in pbs.attributes");
      }
      String bare = letter.substring(letter.length() - 1);
      return setOptions(
          Copies.plus(options(), bare, Require.notBlank("pbs.options." + bare, value)));
    }

    /** Says whether PBS may start the job again. */
    public final Builder rerunnable(boolean rerunnable) {
      return setRerunnable(rerunnable);
    }

    /** The options. Whether they fit the job is checked when it is rendered. */
    public abstract PbsOptions build();

    abstract Map<String, String> resources();

    abstract Builder setResources(Map<String, String> resources);

    abstract Map<String, String> chunkResources();

    abstract Builder setChunkResources(Map<String, String> resources);

    abstract Map<String, String> attributes();

    abstract Builder setAttributes(Map<String, String> attributes);

    abstract Map<String, String> options();

    abstract Builder setOptions(Map<String, String> options);

    abstract Builder setRerunnable(Boolean rerunnable);
  }
}
