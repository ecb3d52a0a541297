package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Version;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An MPI library. It decides how a program must be launched. The family is enough; the rest
 * describes one installation, and a {@link MpiSite} can supply it.
 *
 * <pre>{@code
 * Mpi.of(MPICH).withVersion("4.2.1").withBuiltFor(Mpi.Pmi.PMIX)
 * }</pre>
 */
@AutoValue
public abstract class Mpi {
  /** A family of MPI libraries that share a binary interface. More may be added. */
  public enum Implementation {
    /** Open MPI. */
    OPEN_MPI,
    /** MPICH, and those derived from it, such as MVAPICH. */
    MPICH,
    /** Intel MPI. */
    INTEL_MPI,
    /** MPC, the Multi-Processor Computing framework. */
    MPC,
    /** HPE's Cray MPICH, which has no launcher of its own. */
    CRAY_MPICH
  }

  /**
   * An interface through which the ranks that {@code srun} starts find each other. More may be
   * added.
   */
  public enum Pmi {
    /** PMIx. */
    PMIX,
    /** PMI-2, or the PMI-1 that Slurm serves with it. */
    PMI2,
    /** None: only the library's own launcher can start it. */
    NONE,
    /** HPE's PALS, which Slurm serves with its plugin {@code cray_shasta}. */
    CRAY_SHASTA
  }

  Mpi() {}

  /** The family. */
  public abstract Implementation implementation();

  /** The version, such as {@code 5.0.7}. */
  public abstract Optional<String> version();

  /** The interfaces that it was built for, the preferred one first; empty if they are not known. */
  public abstract List<Pmi> builtFor();

  /** The version of the PMIx that it was built against. */
  public abstract Optional<String> pmixVersion();

  /** The prefix that holds its {@code bin} and {@code lib}. */
  public abstract Optional<Word> root();

  /** Its launcher, where that is not {@code bin/mpirun} under the root. */
  public abstract Optional<Word> mpirun();

  /** Its C library, where that is not in the usual place under the root. */
  public abstract Optional<Word> cLibrary();

  /** Its Fortran library, where that is not in the usual place under the root. */
  public abstract Optional<Word> fortranLibrary();

  /** An MPI of which only the family is known. */
  public static Mpi of(Implementation implementation) {
    return new AutoValue_Mpi.Builder()
        .setImplementation(implementation)
        .setBuiltFor(List.of())
        .build();
  }

  /** The same MPI in this version, which begins with a number. */
  public final Mpi withVersion(String version) {
    return toBuilder().setVersion(Version.checked("mpi.version", version)).build();
  }

  /** The same MPI, built for these interfaces and no others, the preferred one first. */
  public final Mpi withBuiltFor(Pmi first, Pmi... others) {
    Objects.requireNonNull(first, "first");
    List<Pmi> all = Stream.concat(Stream.of(first), Stream.of(others)).distinct().toList();
    if (all.size() > 1 && all.contains(Pmi.NONE)) {
      throw Require.invalid("mpi.builtFor", "none stands beside an interface", "remove one");
    }
    return toBuilder().setBuiltFor(List.copyOf(all)).build();
  }

  /** The same MPI, built against this version of PMIx. */
  public final Mpi withPmixVersion(String version) {
    return toBuilder().setPmixVersion(Version.checked("mpi.pmixVersion", version)).build();
  }

  /** The same MPI, installed under this prefix. */
  public final Mpi withRoot(String root) {
    return withRoot(Word.text(root));
  }

  /** The same MPI, installed under this prefix. */
  public final Mpi withRoot(Word root) {
    return toBuilder().setRoot(Mpis.absolute("mpi.root", root)).build();
  }

  /** The same MPI, with this launcher: a path, or a name on the {@code PATH}. It is not checked. */
  public final Mpi withMpirun(Word mpirun) {
    return toBuilder().setMpirun(Require.notEmpty("mpi.mpirun", mpirun)).build();
  }

  /** The same MPI, with its libraries in these files. A translation to it then needs no root. */
  public final Mpi withLibraries(Word c, Word fortran) {
    return toBuilder()
        .setCLibrary(Mpis.absolute("mpi.libraries.c", c))
        .setFortranLibrary(Mpis.absolute("mpi.libraries.fortran", fortran))
        .build();
  }

  /** This description, with its gaps filled from an installation's. */
  final Mpi completedBy(Mpi installed) {
    Builder merged = installed.toBuilder().setImplementation(implementation());
    // A job's "mpich" that a Cray MPICH completes keeps its name, which Wi4MPI knows.
    if (installed.implementation() != implementation() && installed.builtFor().isEmpty()) {
      merged.setBuiltFor(List.of(Pmi.CRAY_SHASTA));
    }
    if (installed.version().isEmpty()) {
      version().ifPresent(merged::setVersion);
    }
    if (!builtFor().isEmpty()) {
      merged.setBuiltFor(builtFor());
    }
    pmixVersion().ifPresent(merged::setPmixVersion);
    mpirun().ifPresent(merged::setMpirun);
    cLibrary().ifPresent(merged::setCLibrary);
    fortranLibrary().ifPresent(merged::setFortranLibrary);
    return merged.build();
  }

  abstract Builder toBuilder();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder setImplementation(Implementation implementation);

    abstract Builder setVersion(String version);

    abstract Builder setBuiltFor(List<Pmi> interfaces);

    abstract Builder setPmixVersion(String version);

    abstract Builder setRoot(Word root);

    abstract Builder setMpirun(Word mpirun);

    abstract Builder setCLibrary(Word library);

    abstract Builder setFortranLibrary(Word library);

    abstract Mpi build();
  }
}
