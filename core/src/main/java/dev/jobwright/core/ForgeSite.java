package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import java.util.Optional;

/** A site's installation of Linaro Forge (DDT and MAP). Add it with {@code Site.Builder.with}. */
@AutoValue
public abstract class ForgeSite implements Site.Extension {
  ForgeSite() {}

  /** The module that provides {@code ddt} and {@code map}. */
  public abstract Optional<String> module();

  /** The directory of the installation, which holds {@code bin/ddt}. */
  public abstract Optional<String> directory();

  /** The login node that Forge's remote client connects to. */
  public abstract Optional<String> host();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_ForgeSite.Builder();
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /** Builds a {@link ForgeSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Loads this module for a step that runs under Forge. */
    public final Builder module(String module) {
      return setModule(Require.notBlank("forge.module", module));
    }

    /** Says where Forge is installed. Without a module, its programs are started from there. */
    public final Builder directory(String directory) {
      ContainerSpec.absolute("forge.directory", Word.text(directory));
      return setDirectory(directory);
    }

    /** Says which host the remote client logs in to. */
    public final Builder host(String host) {
      return setHost(Require.notBlank("forge.host", host));
    }

    /** The site's Forge settings. */
    public abstract ForgeSite build();

    abstract Builder setModule(String module);

    abstract Builder setDirectory(String directory);

    abstract Builder setHost(String host);
  }
}
