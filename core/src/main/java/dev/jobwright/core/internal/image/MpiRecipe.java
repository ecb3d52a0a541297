package dev.jobwright.core.internal.image;

import static dev.jobwright.core.image.PackageManager.APT;
import static dev.jobwright.core.image.PackageManager.DNF;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.image.ImageContext;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.MpiBuild;
import dev.jobwright.core.image.MpiBuild.Library;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.model.PmixRules;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Where an {@link MpiBuild} comes from, what it needs, and how it is configured. */
public record MpiRecipe(MpiBuild build) {
  /** Open MPI's mpirun looks for ssh even on one node. */
  private static final Packages SSH =
      Packages.of().with(APT, "openssh-client").with(DNF, "openssh-clients");

  private static final Packages PMIX_LIBRARIES =
      Packages.of()
          .with(APT, "libevent-dev", "libhwloc-dev", "zlib1g-dev")
          .with(DNF, "hwloc-devel", "libevent-devel", "zlib-devel");

  /** The name of its key, its tarball and its folder. */
  public static String name(Library library) {
    return library.name().replace("_", "").toLowerCase(Locale.ROOT);
  }

  public static boolean isMpi(Library library) {
    return library == Library.OPEN_MPI || library == Library.MPICH;
  }

  public static String checkVersion(Library library, String version) {
    (library == Library.MPICH ? NameFormat.VERSION : NameFormat.RELEASE).check("version", version);
    // Older ones take other options of configure.
    if ((library == Library.OPEN_MPI && Version.of(version).isBefore(3, 1))
        || (library == Library.MPICH && Version.of(version).isBefore(3, 4))) {
      throw Require.refusal(
          CoreCode.UNSUPPORTED,
          "version",
          "this block builds Open MPI from 3.1 on, and MPICH from 3.4 on",
          "take a newer release, or build it in an autotools step");
    }
    return version;
  }

  /** The image's {@link Mpi} would be wrong if an argument chose another interface. */
  public static void checkArguments(Library library, List<String> arguments) {
    if (isMpi(library)
        && arguments.stream().anyMatch(word -> word.matches("(?s)--with(out)?-pmi[x12]?(=.*)?"))) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "configure",
          "the block chooses the PMI itself, so that it can be checked",
          "give \"pmix\" with a release, or build this MPI in an autotools step");
    }
  }

  /** The MPI that the block gives after these earlier steps; empty for PMIx and UCX. */
  public Optional<Mpi> mpi(ImageContext image) {
    if (!isMpi(build.library())) {
      return Optional.empty();
    }
    Optional<MpiBuild> pmix = pmix(image);
    Mpi mpi =
        Mpi.of(isOpenMpi() ? Mpi.Implementation.OPEN_MPI : Mpi.Implementation.MPICH)
            .withVersion(build.version())
            .withBuiltFor(isOpenMpi() || pmix.isPresent() ? Mpi.Pmi.PMIX : Mpi.Pmi.PMI2);
    return Optional.of(pmix.map(MpiBuild::version).map(mpi::withPmixVersion).orElse(mpi));
  }

  public Packages needs() {
    Packages tools =
        Scripts.toBuild(tarball(), "file", "perl", "python3")
            .with(APT, "pkg-config")
            .with(DNF, "pkgconfig");
    if (build.source().isPresent()) {
      tools = Scripts.union(tools, Packages.of("autoconf", "automake", "flex", "libtool"));
    }
    Packages own =
        switch (build.library()) {
          case OPEN_MPI ->
              Scripts.union(Scripts.union(CompilersBlock.FORTRAN, PMIX_LIBRARIES), SSH);
          case MPICH -> CompilersBlock.FORTRAN;
          case PMIX -> PMIX_LIBRARIES;
          case UCX ->
              Packages.of()
                  .with(APT, "libibverbs-dev", "libnuma-dev", "librdmacm-dev")
                  .with(DNF, "numactl-devel", "rdma-core-devel");
        };
    return Scripts.union(tools, own);
  }

  public List<ImageStep> steps(ImageContext image) {
    List<ImageStep> steps = new ArrayList<>();
    Optional<MpiBuild> pmix = isMpi(build.library()) ? pmix(image) : Optional.empty();
    pmix.ifPresent(this::checkFits);
    pmix.filter(wanted -> earlier(image, Library.PMIX).isEmpty()).ifPresent(steps::add);
    if (!isMpi(build.library())) {
      warnIfLate(image);
    }
    List<String> arguments =
        Copies.plusAll(
            options(pmix.map(MpiBuild::prefix), earlier(image, Library.UCX).map(MpiBuild::prefix)),
            build.configure());
    String autogen = isOpenMpi() || build.library() == Library.PMIX ? "autogen.pl" : "autogen.sh";
    List<String> commands =
        Scripts.autotools(build.prefix(), arguments, build.source().map(own -> autogen));
    steps.addAll(
        new Prefix(build.prefix()).install(name(build.library()), tarball(), commands, image));
    if (isOpenMpi() && version().isBefore(5, 0)) {
      steps.add(MpiBlock.NO_SINGLE_COPY);
    }
    return steps;
  }

  /** The packages hold what is started or loaded by name, which no linker can tell. */
  public List<ImageStep> runtimeSteps() {
    return switch (build.library()) {
      case OPEN_MPI -> List.of(SSH);
      case UCX -> List.of(Packages.of().with(APT, "ibverbs-providers").with(DNF, "libibverbs"));
      case MPICH, PMIX -> List.of();
    };
  }

  private List<String> options(Optional<String> pmix, Optional<String> ucx) {
    List<String> options = new ArrayList<>();
    switch (build.library()) {
      case OPEN_MPI ->
          options.addAll(PmixRules.openMpiOptions(pmix, Optional.empty(), Optional.empty()));
      case MPICH -> options.addAll(mpichOptions(pmix, ucx.isPresent()));
      case PMIX -> {}
      // UCX checks and logs by default, which costs speed. An MPI may call it from several threads.
      case UCX ->
          options.addAll(
              List.of(
                  "--enable-mt",
                  "--disable-assertions",
                  "--disable-logging",
                  "--disable-params-check"));
    }
    ucx.filter(prefix -> isMpi(build.library()))
        .ifPresent(prefix -> options.add("--with-ucx=" + prefix));
    return options;
  }

  private List<String> mpichOptions(Optional<String> pmix, boolean ucx) {
    List<String> options = new ArrayList<>(List.of("--with-device=ch4:" + (ucx ? "ucx" : "ofi")));
    if (pmix.isPresent()) {
      // MPICH's own mpirun serves no PMIx, and would start N copies of rank 0.
      options.addAll(List.of("--with-pm=no", "--with-pmix=" + pmix.get()));
      if (!version().isBefore(4, 2)) {
        options.add("--with-pmi=pmix");
      }
    }
    if (version().isBefore(4, 1)) {
      // Their configure refuses a gfortran that checks the types of arguments, as 10 and later do.
      options.addAll(
          List.of("FFLAGS=-fallow-argument-mismatch", "FCFLAGS=-fallow-argument-mismatch"));
    }
    return options;
  }

  /** The PMIx of an earlier step, or else the one that the block names. */
  private Optional<MpiBuild> pmix(ImageContext image) {
    return earlier(image, Library.PMIX).or(() -> build.pmix().map(MpiBuild::pmix));
  }

  private void checkFits(MpiBuild pmix) {
    if (!build.pmix().orElse(pmix.version()).equals(pmix.version())) {
      throw Require.refusal(
          CoreCode.CONFLICT,
          "pmix",
          "an earlier step has built PMIx "
              + pmix.version()
              + ", not "
              + build.pmix().orElseThrow(),
          "name the release once");
    }
    if (isOpenMpi()) {
      Report report = new Report();
      PmixRules.checkOpenMpi(build.version(), pmix.version(), report);
      report.orThrow();
    }
  }

  private void warnIfLate(ImageContext image) {
    if (StageContext.earlier(image, MpiBuild.class).anyMatch(other -> isMpi(other.library()))) {
      image.warn(
          "the MPI of an earlier step was built without it", "move this step before that one");
    }
  }

  private SourceCode tarball() {
    Optional<String> known =
        Checksums.of(name(build.library()), build.version())
            .filter(sum -> build.source().isEmpty());
    return SourceCode.archive(
        build.source().orElseGet(this::download), build.sha256().or(() -> known));
  }

  private String download() {
    String release = build.version();
    String file = release + "/" + name(build.library()) + "-" + release;
    return switch (build.library()) {
      case OPEN_MPI ->
          "https://download.open-mpi.org/release/open-mpi/v"
              + release.substring(0, release.lastIndexOf('.'))
              + "/openmpi-"
              + release
              + ".tar.bz2";
      case MPICH -> "https://www.mpich.org/static/downloads/" + file + ".tar.gz";
      case PMIX -> "https://github.com/openpmix/openpmix/releases/download/v" + file + ".tar.bz2";
      case UCX -> "https://github.com/openucx/ucx/releases/download/v" + file + ".tar.gz";
    };
  }

  private static Optional<MpiBuild> earlier(ImageContext image, Library library) {
    return StageContext.earlier(image, MpiBuild.class)
        .filter(block -> block.library() == library)
        .findFirst();
  }

  private boolean isOpenMpi() {
    return build.library() == Library.OPEN_MPI;
  }

  private Version version() {
    return Version.of(build.version());
  }
}
