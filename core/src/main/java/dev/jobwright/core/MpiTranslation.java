package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.report.Require;
import java.util.Objects;
import java.util.Optional;

/**
 * Runs a program on another MPI than it was built with, through Wi4MPI.
 *
 * <pre>{@code
 * MpiTranslation.preload(MPICH, OPEN_MPI).withRoot("/opt/wi4mpi").withTargetRoot("/opt/openmpi")
 * }</pre>
 *
 * A root that is not given comes from the site, or else from the job's environment: {@code
 * WI4MPI_ROOT}, and {@code OPENMPI_ROOT}, {@code MPICH_ROOT}, {@code INTELMPI_ROOT} or {@code
 * MPC_ROOT}.
 */
@AutoValue
public abstract class MpiTranslation {
  /** How Wi4MPI gets between the program and the target. */
  public enum Form {
    /** The target's launcher, or {@code srun}, starts the {@code wi4mpi} wrapper for each rank. */
    WRAPPER,
    /** Wi4MPI's own {@code mpirun} is the launcher. */
    MPIRUN,
    /** Variables name each library, so that the target's layout does not matter. */
    VARIABLES
  }

  MpiTranslation() {}

  /** What the program was built with; empty if it was built against Wi4MPI's own interface. */
  public abstract Optional<Mpi.Implementation> source();

  /** The MPI that really runs. It is the host's, also when the step has a container. */
  public abstract Mpi target();

  /** Wi4MPI's prefix on the host. */
  public abstract Optional<Word> root();

  /** Wi4MPI's prefix in the step's image, if the host's is not used. */
  public abstract Optional<Word> imageRoot();

  /** The form; if empty, the wrapper, or variables for a target that names its libraries. */
  public abstract Optional<Form> form();

  /** For a program that was built with an ordinary MPI. */
  public static MpiTranslation preload(Mpi.Implementation source, Mpi.Implementation target) {
    Objects.requireNonNull(source, "source");
    return preload(source, Mpi.of(target));
  }

  /**
   * For a program that was built with an ordinary MPI.
   *
   * @throws RefusedException if either is MPC, which Wi4MPI supports in interface mode only
   */
  public static MpiTranslation preload(Mpi.Implementation source, Mpi target) {
    Objects.requireNonNull(source, "source");
    if (source == Mpi.Implementation.MPC) {
      throw Require.invalid(
          "translate.from",
          "Wi4MPI cannot translate from MPC",
          "build the program with Wi4MPI's mpicc, and translate from \"interface\"");
    }
    if (target.implementation() == Mpi.Implementation.MPC) {
      throw Require.invalid(
          "translate.to",
          "Wi4MPI reaches MPC in interface mode only",
          "build the program with Wi4MPI's mpicc, and translate from \"interface\"");
    }
    refuseCray("translate.from", source);
    refuseCray("translate.to", target.implementation());
    return new AutoValue_MpiTranslation.Builder().setSource(source).setTarget(target).build();
  }

  /** For a program that was built with Wi4MPI's own compiler wrappers. */
  public static MpiTranslation fromInterface(Mpi.Implementation target) {
    return fromInterface(Mpi.of(target));
  }

  /** For a program that was built with Wi4MPI's own compiler wrappers. */
  public static MpiTranslation fromInterface(Mpi target) {
    refuseCray("translate.to", target.implementation());
    return new AutoValue_MpiTranslation.Builder().setTarget(target).build();
  }

  private static void refuseCray(String field, Mpi.Implementation implementation) {
    if (implementation == Mpi.Implementation.CRAY_MPICH) {
      throw Require.invalid(
          field,
          "Wi4MPI knows Cray MPICH only as an MPICH",
          "write mpich; for a target, add \"builtFor: cray_shasta\" and its \"libraries\"");
    }
  }

  /** The same translation, by the host's Wi4MPI under this prefix. */
  public final MpiTranslation withRoot(String root) {
    return withRoot(Word.text(root));
  }

  /** The same translation, by the host's Wi4MPI under this prefix. */
  public final MpiTranslation withRoot(Word root) {
    return toBuilder()
        .setRoot(Optional.of(Mpis.absolute("translate.root", root)))
        .setImageRoot(Optional.empty())
        .build();
  }

  /** The same translation, by the image's Wi4MPI under this prefix. */
  public final MpiTranslation withImageRoot(String root) {
    return withImageRoot(Word.text(root));
  }

  /** The same translation, by the image's Wi4MPI under this prefix. */
  public final MpiTranslation withImageRoot(Word root) {
    return toBuilder()
        .setImageRoot(Optional.of(Mpis.absolute("translate.imageRoot", root)))
        .setRoot(Optional.empty())
        .build();
  }

  /** The same translation, to the target under this prefix of the host. */
  public final MpiTranslation withTargetRoot(String root) {
    return withTargetRoot(Word.text(root));
  }

  /** The same translation, to the target under this prefix of the host. */
  public final MpiTranslation withTargetRoot(Word root) {
    return toBuilder()
        .setTarget(target().withRoot(Mpis.absolute("translate.targetRoot", root)))
        .build();
  }

  /** The same translation in this form. */
  public final MpiTranslation withForm(Form form) {
    Objects.requireNonNull(form, "form");
    return toBuilder().setForm(form).build();
  }

  abstract Builder toBuilder();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder setSource(Mpi.Implementation source);

    abstract Builder setTarget(Mpi target);

    abstract Builder setRoot(Optional<Word> root);

    abstract Builder setImageRoot(Optional<Word> root);

    abstract Builder setForm(Form form);

    abstract MpiTranslation build();
  }
}
