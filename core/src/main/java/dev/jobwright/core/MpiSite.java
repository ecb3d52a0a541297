package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A site's MPI libraries, and its Wi4MPI. Add it with {@code Site.Builder.with}. */
@AutoValue
public abstract class MpiSite implements Site.Extension {
  MpiSite() {}

  /** The installations. Where several fit a job, the first is taken. */
  public abstract List<Mpi> installations();

  /** Wi4MPI's prefix. */
  public abstract Optional<Word> wi4mpiRoot();

  /** Starts with nothing known. */
  public static Builder builder() {
    return new AutoValue_MpiSite.Builder().setInstallations(List.of());
  }

  /** A builder that starts from these values. */
  public abstract Builder toBuilder();

  /**
   * The MPI that a job means here: its own description, completed from the first installation of
   * that family whose version begins with the job's, and whose root is the job's, if the job names
   * one. Cray MPICH also counts as an MPICH.
   */
  public final Mpi complete(Mpi wanted) {
    Objects.requireNonNull(wanted, "wanted");
    return installations().stream()
        .filter(installed -> fits(wanted, installed))
        .findFirst()
        .map(wanted::completedBy)
        .orElse(wanted);
  }

  private static boolean fits(Mpi wanted, Mpi installed) {
    boolean derived =
        wanted.implementation() == Mpi.Implementation.MPICH
            && installed.implementation() == Mpi.Implementation.CRAY_MPICH;
    return (derived || installed.implementation() == wanted.implementation())
        && (wanted.root().isEmpty() || wanted.root().equals(installed.root()))
        && (wanted.version().isEmpty()
            || installed.version().isEmpty()
            || (installed.version().get() + ".").startsWith(wanted.version().get() + "."));
  }

  /** Builds a {@link MpiSite}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Adds an installation. */
    public final Builder installation(Mpi mpi) {
      return setInstallations(Copies.plus(installations(), mpi));
    }

    /** Says where Wi4MPI is. */
    public final Builder wi4mpiRoot(Word root) {
      return setWi4mpiRoot(Mpis.absolute("mpi.wi4mpiRoot", root));
    }

    /** The site's MPI settings. */
    public abstract MpiSite build();

    abstract List<Mpi> installations();

    abstract Builder setInstallations(List<Mpi> installations);

    abstract Builder setWi4mpiRoot(Word root);
  }
}
