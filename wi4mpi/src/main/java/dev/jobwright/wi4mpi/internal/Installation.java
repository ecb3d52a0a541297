package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * The files of one translation: Wi4MPI's, as version 4 lays them out, and the target's. All words
 * are resolved.
 *
 * @param root Wi4MPI's prefix
 * @param targetRoot empty only if the libraries are named
 */
public record Installation(
    Optional<Mpi.Implementation> source,
    Mpi target,
    MpiTranslation.Form form,
    Word root,
    Optional<Word> targetRoot,
    Optional<Word> namedC,
    Optional<Word> namedFortran) {
  public static final String ROOT_VARIABLE = "WI4MPI_ROOT";

  /** Takes the defaults for unset paths from the site, or else from environment variables. */
  public static Installation of(
      MpiTranslation translation, Site site, BiFunction<String, Word, Word> resolve) {
    Mpi target = Mpis.target(translation, site);
    MpiTranslation.Form form = Mpis.form(translation, site);
    boolean variables = form == MpiTranslation.Form.VARIABLES;
    return new Installation(
        translation.source(),
        target,
        form,
        resolve.apply(
            rootField(translation),
            translation.imageRoot().or(translation::root).orElse(rootAt(site))),
        target.root().map(root -> resolve.apply("targetRoot", root)),
        target.cLibrary().filter(c -> variables).map(c -> resolve.apply("to.libraries.c", c)),
        target
            .fortranLibrary()
            .filter(fortran -> variables)
            .map(fortran -> resolve.apply("to.libraries.fortran", fortran)));
  }

  public static Word rootAt(Site site) {
    return Mpis.at(site).wi4mpiRoot().orElse(Word.env(ROOT_VARIABLE));
  }

  static String rootField(MpiTranslation translation) {
    return translation.imageRoot().isPresent() ? "imageRoot" : "root";
  }

  boolean isMpc() {
    return target.implementation() == Mpi.Implementation.MPC;
  }

  /** The script {@code wi4mpi}, which sets a rank's environment and runs its program. */
  Word wrapper() {
    return root.append("/bin/wi4mpi");
  }

  /** Wi4MPI's own launcher. */
  Word mpirun() {
    return root.append("/bin/mpirun");
  }

  /** The library that does the translating. */
  Word translator() {
    String to = family(target.implementation());
    return root.append(
        source
            .map(from -> "/libexec/wi4mpi/libwi4mpi_" + family(from) + "_" + to + ".so")
            .orElse("/lib_" + to + "/libwi4mpi_" + to + ".so"));
  }

  /** Where the loader finds the interface, or empty stand-ins for the source's libraries. */
  Word loaderPath() {
    Word standIns = root.append("/libexec/wi4mpi/fakelib");
    return source
        .map(from -> standIns.append(family(from) + ":").append(standIns).append("CXX"))
        .orElse(root.append("/lib"));
  }

  /** The target's C library, given the directory of its libraries. */
  Word cLibrary(Word directory) {
    return namedC.orElse(directory.append("/" + cLibraryName()));
  }

  /** The target's Fortran library, which Wi4MPI opens for a C program too. */
  Word fortranLibrary(Word directory) {
    return namedFortran.orElse(
        directory.append(
            switch (target.implementation()) {
              case OPEN_MPI -> "/libmpi_mpifh.so";
              case MPICH, CRAY_MPICH, INTEL_MPI -> "/libmpifort.so";
              case MPC -> "/libmpc_frameworkf.so";
            }));
  }

  /** The C library's path within the directory of the target's libraries. */
  String cLibraryName() {
    return switch (target.implementation()) {
      case OPEN_MPI, MPICH, CRAY_MPICH -> "libmpi.so";
      case INTEL_MPI -> "release/libmpi.so";
      case MPC -> "libmpc_framework.so";
    };
  }

  /** The usual directory of the target's libraries. */
  public Word libraryDirectory() {
    return targetRoot.map(prefix -> prefix.append("/lib")).orElse(Word.text("/usr/lib"));
  }

  /** The name in Wi4MPI's file names and banner. */
  static String family(Mpi.Implementation implementation) {
    return switch (implementation) {
      case OPEN_MPI -> "OMPI";
      case INTEL_MPI -> "INTEL";
      case MPICH, CRAY_MPICH -> "MPICH";
      case MPC -> "MPC";
    };
  }
}
