package dev.jobwright.core.image;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.image.ImageValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.util.Copies;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A container image: a base, and the steps that build on it. Immutable.
 *
 * <pre>{@code
 * ImageSpec image = ImageSpec.builder("omb-mpich", "docker.io/library/debian:12")
 *     .step(BuildingBlock.mpi(MPICH))
 *     .step(OsuBenchmarks.of("7.5.2"))
 *     .step(BuildingBlock.nonRootUser("poduser"))
 *     .build();
 * }</pre>
 *
 * In an image, {@link Word#env(String)} reads a build argument or a variable of the image.
 */
public sealed interface ImageSpec permits ImageValue {
  /** The name: the tag to build it under, or what later stages call it. */
  String name();

  /** The base: an image, or the name of an earlier stage. */
  Word from();

  /** The base's package manager; if empty, it is inferred from the base's name. */
  Optional<PackageManager> packageManager();

  /** The platform of the base, such as {@code linux/arm64}; if empty, that of the builder. */
  default Optional<String> platform() {
    return Optional.empty();
  }

  /** The build arguments that every base and every stage can read, with their defaults. */
  Map<String, String> args();

  /** The stages that are built first, to copy from or to build on. None has stages. */
  List<ImageSpec> stages();

  /** The steps, in order. */
  List<ImageStep> steps();

  /** The last stage that is derived from the steps; if empty, the steps give the image itself. */
  default Optional<RuntimeStage> runtime() {
    return Optional.empty();
  }

  /**
   * The MPI that the image's blocks install, for a job that runs in it; empty if they install none.
   *
   * @throws dev.jobwright.core.RefusedException if the image has an error
   */
  default Optional<Mpi> mpi() {
    Report report = new Report();
    Optional<Mpi> mpi = ImagePlan.of(this, Site.unknown(), report).mpi();
    ImagePlan.located(this, report).orThrow();
    return mpi;
  }

  /** Starts an image on this base. */
  static Builder builder(String name, String from) {
    return builder(name, Word.text(from));
  }

  /** Starts an image on a base whose name reads some of the {@link #args()}. */
  static Builder builder(String name, Word from) {
    return new Builder(name, from);
  }

  /** A builder that starts from these values. */
  default Builder toBuilder() {
    Builder builder = new Builder(name(), from());
    builder.packageManager = packageManager();
    builder.platform = platform();
    builder.args.putAll(args());
    builder.stages.addAll(stages());
    builder.steps.addAll(steps());
    builder.runtime = runtime();
    builder.source = ImageValue.of(this).source();
    return builder;
  }

  /** Builds an {@link ImageSpec}. */
  final class Builder {
    private final Map<String, String> args = new LinkedHashMap<>();
    private final List<ImageSpec> stages = new ArrayList<>();
    private final List<ImageStep> steps = new ArrayList<>();
    private String name;
    private Word from;
    private Optional<PackageManager> packageManager = Optional.empty();
    private Optional<String> platform = Optional.empty();
    private Optional<RuntimeStage> runtime = Optional.empty();
    private ImageValue.Source source = ImageValue.Source.NONE;

    private Builder(String name, Word from) {
      this.name = Require.notBlank("name", name);
      this.from = Require.notEmpty("from", from);
    }

    /** Renames the image. */
    public Builder name(String name) {
      this.name = Require.notBlank("name", name);
      return this;
    }

    /** Builds on this base instead. */
    public Builder from(String base) {
      return from(Word.text(base));
    }

    /** Builds on this base instead. */
    public Builder from(Word base) {
      this.from = Require.notEmpty("from", base);
      return this;
    }

    /** Names the base's package manager. */
    public Builder packageManager(PackageManager manager) {
      Objects.requireNonNull(manager, "manager");
      this.packageManager = Optional.of(manager);
      return this;
    }

    /** Takes the base for this platform, such as {@code linux/arm64}. */
    public Builder platform(String platform) {
      this.platform = Optional.of(NameFormat.PLATFORM.check("platform", platform));
      return this;
    }

    /** Declares a build argument that every base and every stage can read. */
    public Builder arg(String name, String defaultValue) {
      Objects.requireNonNull(defaultValue, "defaultValue");
      args.put(Require.variableName("args", name), Objects.requireNonNull(defaultValue));
      return this;
    }

    /** Adds a stage that is built first, after its own stages. A stage is never added twice. */
    public Builder stage(ImageSpec stage) {
      Builder alone = stage.toBuilder();
      alone.stages.clear();
      for (ImageSpec next : Copies.plus(stage.stages(), alone.build())) {
        if (!stages.contains(next)) {
          stages.add(next);
        }
      }
      return this;
    }

    /** Adds an instruction or a building block. */
    public Builder step(ImageStep step) {
      Objects.requireNonNull(step, "step");
      steps.add(Objects.requireNonNull(step));
      return this;
    }

    /** Ends the image in a stage that has only what is needed to run. */
    public Builder runtime(RuntimeStage runtime) {
      Objects.requireNonNull(runtime, "runtime");
      this.runtime = Optional.of(runtime);
      return this;
    }

    /** The image. */
    public ImageSpec build() {
      return new ImageValue(
          name, from, packageManager, platform, args, stages, steps, runtime, source);
    }
  }
}
