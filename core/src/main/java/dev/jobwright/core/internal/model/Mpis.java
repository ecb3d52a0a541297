package dev.jobwright.core.internal.model;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiSite;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.Locale;

/** The names of MPI libraries, and what a job and a site together say about one. */
public final class Mpis {
  private static final MpiSite NO_INSTALLATIONS = MpiSite.builder().build();

  private Mpis() {}

  /** The name in job files, which is also that on Wi4MPI's command lines. */
  public static String key(Mpi.Implementation implementation) {
    return Spelling.folded(implementation.name());
  }

  /** The name for messages. */
  public static String title(Mpi.Implementation implementation) {
    return switch (implementation) {
      case OPEN_MPI -> "Open MPI";
      case INTEL_MPI -> "Intel MPI";
      case CRAY_MPICH -> "Cray MPICH";
      case MPICH, MPC -> implementation.name();
    };
  }

  /** The name for messages, with the version if that is known. */
  public static String title(Mpi mpi) {
    return title(mpi.implementation()) + mpi.version().map(version -> " " + version).orElse("");
  }

  /** The variable from which Wi4MPI reads the prefix. */
  public static String rootVariable(Mpi.Implementation implementation) {
    return key(implementation).toUpperCase(Locale.ROOT) + "_ROOT";
  }

  public static MpiSite at(Site site) {
    return site.extension(MpiSite.class).orElse(NO_INSTALLATIONS);
  }

  /**
   * A translation's target, completed from the site. If it needs a root and has none, the root is
   * read from Wi4MPI's variable.
   */
  public static Mpi target(MpiTranslation translation, Site site) {
    Mpi target = at(site).complete(translation.target());
    boolean needsRoot =
        target.cLibrary().isEmpty() || form(translation, site) != MpiTranslation.Form.VARIABLES;
    return needsRoot && target.root().isEmpty()
        ? target.withRoot(Word.env(rootVariable(target.implementation())))
        : target;
  }

  /**
   * A translation's form. MPC defaults to Wi4MPI's mpirun, since MPC's launcher must itself run
   * under Wi4MPI.
   */
  public static MpiTranslation.Form form(MpiTranslation translation, Site site) {
    Mpi target = at(site).complete(translation.target());
    if (translation.form().isPresent()) {
      return translation.form().get();
    }
    if (target.cLibrary().isPresent()) {
      return MpiTranslation.Form.VARIABLES;
    }
    return target.implementation() == Mpi.Implementation.MPC
        ? MpiTranslation.Form.MPIRUN
        : MpiTranslation.Form.WRAPPER;
  }

  /** Returns the path, or throws if it is certain to be relative. */
  public static Word absolute(String field, Word path) {
    if (Words.isRelative(Require.notEmpty(field, path))) {
      throw Require.invalid(
          field,
          Report.quote(path) + " is not an absolute path",
          "begin it with /, or with a variable such as ${HOME}");
    }
    return path;
  }
}
