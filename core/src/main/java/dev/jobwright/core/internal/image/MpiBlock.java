package dev.jobwright.core.internal.image;

import static dev.jobwright.core.image.PackageManager.APT;
import static dev.jobwright.core.image.PackageManager.DNF;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** See {@link BuildingBlock#mpi}. */
public record MpiBlock(Mpi.Implementation implementation) implements RootBlock {
  private static final Pattern UBUNTU_24_04 = Pattern.compile("ubuntu[:-]?(24\\.04|noble)");

  /** Open MPI 4 reads other ranks' memory directly by default, which containers seldom allow. */
  static final Instruction NO_SINGLE_COPY =
      Instruction.env("OMPI_MCA_btl_vader_single_copy_mechanism", "none");

  public MpiBlock {
    if (implementation != Mpi.Implementation.OPEN_MPI
        && implementation != Mpi.Implementation.MPICH) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "mpi",
          "the distributions have no package of " + Spelling.of(implementation.name()),
          "choose openmpi or mpich, or install it with a spack step");
    }
  }

  @Override
  public Packages needs() {
    return Scripts.compilers()
        .with(APT, isOpenMpi() ? "openmpi-bin" : "mpich", "lib" + name() + "-dev")
        .with(DNF, name() + "-devel");
  }

  @Override
  public List<ImageStep> steps(ImageContext image) {
    List<ImageStep> steps = new ArrayList<>();
    if (isMpichForPmix(image)) {
      image.warn(
          "Ubuntu 24.04's MPICH is built for PMIx, so its own mpirun starts N copies of rank 0",
          "build on another release or on Debian, or start the ranks with srun --mpi=pmix");
    }
    if (image.packageManager() == DNF) {
      // These packages rely on "module load", which neither a build nor a container runs.
      steps.add(Scripts.prependToPath(redHatRoot() + "/bin"));
      steps.add(registration());
    }
    if (isOpenMpi()) {
      steps.add(NO_SINGLE_COPY);
    }
    return steps;
  }

  @Override
  public List<ImageStep> runtimeSteps(ImageContext image) {
    return image.packageManager() == DNF
        ? List.of(Packages.of(name()), registration())
        : List.of(Packages.of(isOpenMpi() ? "openmpi-bin" : "mpich"));
  }

  /** What is known of the distribution's build. */
  public Mpi mpi(ImageContext image) {
    Mpi mpi = Mpi.of(implementation);
    return isMpichForPmix(image) ? mpi.withBuiltFor(Mpi.Pmi.PMIX) : mpi;
  }

  private boolean isMpichForPmix(ImageContext image) {
    return !isOpenMpi() && UBUNTU_24_04.matcher(image.base()).find();
  }

  private Instruction registration() {
    return Instruction.run(Scripts.registerLibraries(redHatRoot() + "/lib"));
  }

  private String redHatRoot() {
    return "/usr/lib64/" + name();
  }

  private boolean isOpenMpi() {
    return implementation == Mpi.Implementation.OPEN_MPI;
  }

  private String name() {
    return isOpenMpi() ? "openmpi" : "mpich";
  }
}
