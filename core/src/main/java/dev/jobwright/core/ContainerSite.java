package dev.jobwright.core;

import com.google.auto.value.AutoValue;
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

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_ContainerSite.Builder();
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

    /** The site's container settings. */
    public abstract ContainerSite build();

    abstract Builder setEngine(ContainerSpec.Engine engine);

    abstract Builder setStorage(Word directory);
  }
}
