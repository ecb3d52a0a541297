package dev.jobwright.core.image;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Setup;
import dev.jobwright.core.internal.image.EntrypointBlock;
import dev.jobwright.core.internal.image.MpiBlock;
import dev.jobwright.core.internal.image.TimeZoneBlock;
import dev.jobwright.core.internal.image.UserBlock;
import java.util.List;
import java.util.OptionalInt;

/**
 * A piece of an image that stands for several steps. The ones with options are {@link Autotools},
 * {@link OsuBenchmarks} and {@link Spack}. Your own can be a lambda:
 *
 * <pre>{@code
 * BuildingBlock numpy = image -> List.of(
 *     Packages.of("python3-pip"), Instruction.exec("pip", "install", "numpy==2.1.3"));
 * }</pre>
 */
@FunctionalInterface
public non-sealed interface BuildingBlock extends ImageStep {
  /**
   * The steps that the block stands for, which may be blocks again. The same context must give the
   * same steps. A {@link dev.jobwright.core.RefusedException} is reported at the block's place.
   */
  List<ImageStep> steps(ImageContext image);

  /**
   * The packages that the steps need. Those of neighbouring blocks are installed together, before
   * the first of the blocks. A package that needs one of your steps first, such as a new
   * repository, belongs among the steps.
   */
  default Packages needs() {
    return Packages.of();
  }

  /** Whether the steps must run as root. If so, an earlier {@code USER} is restored after them. */
  default boolean needsRoot() {
    return false;
  }

  /** Sets the time zone, such as {@code Europe/Paris}. */
  static BuildingBlock timeZone(String zone) {
    return new TimeZoneBlock(zone);
  }

  /**
   * Open MPI or MPICH from the base's own packages, with a compiler for C and C++, and {@code
   * mpicc} and {@code mpirun} on the {@code PATH}.
   */
  static BuildingBlock mpi(Mpi.Implementation implementation) {
    return new MpiBlock(implementation);
  }

  /**
   * Adds a user with a home, who runs later steps and containers. Open MPI refuses to run as root.
   */
  static BuildingBlock nonRootUser(String name) {
    return new UserBlock(name, OptionalInt.empty());
  }

  /** The same, with this user id. */
  static BuildingBlock nonRootUser(String name, int uid) {
    return new UserBlock(name, OptionalInt.of(uid));
  }

  /**
   * An entrypoint that runs this set-up in bash, then becomes the container's command, with its
   * arguments intact. With no command, it opens bash.
   */
  static BuildingBlock entrypoint(Setup... setup) {
    return new EntrypointBlock(List.of(setup));
  }
}
