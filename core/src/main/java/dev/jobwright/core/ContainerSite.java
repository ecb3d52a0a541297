package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** How a site runs containers. Add it with {@code Site.Builder.with}. */
@AutoValue
public abstract class ContainerSite implements Site.Extension {
  ContainerSite() {}

  /** The engine for containers that name none. */
  public abstract Optional<ContainerSpec.Engine> engine();

  /** The {@linkplain ContainerSpec#storage() storage} of containers that name none. */
  public abstract Optional<Word> storage();

  /** The site's own copies of images, by the name that jobs give them. */
  public abstract Map<String, ImageReference> images();

  /** A warning that is reported for each job whose container names no engine. */
  public abstract Optional<String> warning();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_ContainerSite.Builder().setImages(Map.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link ContainerSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Runs containers that name no engine with this one. */
    public final Builder engine(ContainerSpec.Engine engine) {
      Objects.requireNonNull(engine, "engine");
      return setEngine(engine);
    }

    /** Keeps images in this directory of each node. Include the user's name in the path. */
    public final Builder storage(String directory) {
      return storage(Word.text(directory));
    }

    /** Keeps images in this directory of each node. Include the user's name in the path. */
    public final Builder storage(Word directory) {
      return setStorage(ContainerSpec.absolute("containers.storage", directory));
    }

    /**
     * Runs this copy, such as a {@code .sif} or {@code .sqsh} file, where a job names that image. A
     * container that asks for another engine than the site's keeps its image.
     *
     * @param name the name in a registry, exactly as jobs write it
     */
    public final Builder image(String name, ImageReference copy) {
      Objects.requireNonNull(copy, "copy");
      ImageReference named = ImageReference.parse(name);
      if (named.repository().isEmpty()) {
        throw Require.invalid(
            "containers.images",
            Report.quote(name) + " is not a name in a registry",
            "write it as jobs do, such as docker.io/library/debian:13");
      }
      return setImages(Copies.plus(images(), named.toString(), copy));
    }

    /**
     * Reports this warning for each job whose container names no engine. Use it if you are not sure
     * of the site's engine.
     */
    public final Builder warning(String text) {
      return setWarning(Require.notBlank("containers.warning", text));
    }

    /** The site's container settings. */
    public abstract ContainerSite build();

    abstract Builder setEngine(ContainerSpec.Engine engine);

    abstract Map<String, ImageReference> images();

    abstract Builder setImages(Map<String, ImageReference> images);

    abstract Builder setWarning(String text);

    abstract Builder setStorage(Word directory);
  }
}
