package dev.jobwright.core.internal.mpi;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.util.Version;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The plugin for {@code srun --mpi} that suits an MPI, and why.
 *
 * @param plugin empty if only the MPI's own launcher can start it
 * @param guessed whether the choice assumes the MPI's usual build, though other builds are common
 */
public record PmiChoice(Optional<String> plugin, String reason, boolean guessed) {
  private static final Pattern VERSIONED = Pattern.compile("pmix_v(\\d{1,3})");

  /**
   * The plugin for Cray MPICH. Every Slurm lists it, so only as the default does it tell a Cray.
   */
  public static final String CRAY_SHASTA = "cray_shasta";

  /** Chooses among the plugins that Slurm offers; an empty list means that they are not known. */
  public static PmiChoice of(Mpi mpi, List<String> offered) {
    List<Mpi.Pmi> spoken = interfaces(mpi);
    String title = Mpis.title(mpi);
    if (spoken.isEmpty()) {
      return new PmiChoice(Optional.empty(), title + " " + whyNotSrun(mpi), false);
    }
    boolean guessed = !isDescribed(mpi) && mpi.implementation() == Mpi.Implementation.MPICH;
    String speaks =
        guessed
            ? title + " is usually built for PMI-2, but can be built for PMIx instead"
            : title + " speaks " + titles(spoken);
    for (Mpi.Pmi pmi : spoken) {
      Optional<String> plugin =
          pmi == Mpi.Pmi.PMIX
              ? pmixPlugin(mpi, offered)
              : ifOffered(pmi == Mpi.Pmi.PMI2 ? "pmi2" : CRAY_SHASTA, offered);
      if (plugin.isPresent()) {
        String slurm = offered.isEmpty() ? "" : ", and Slurm offers " + plugin.get();
        return new PmiChoice(plugin, speaks + slurm, guessed);
      }
    }
    return new PmiChoice(
        Optional.empty(), speaks + ", and Slurm offers only " + String.join(", ", offered), false);
  }

  /** Why this plugin cannot connect the MPI's ranks; empty if no reason is known. */
  public static Optional<String> objection(Mpi mpi, String plugin) {
    String title = Mpis.title(mpi);
    if (plugin.equals("none") || plugin.equals("openmpi")) {
      return Optional.of("the plugin " + plugin + " does not connect the ranks of " + title);
    }
    Optional<Mpi.Pmi> served = served(plugin);
    boolean openMpi = mpi.implementation() == Mpi.Implementation.OPEN_MPI;
    if (served.isEmpty()) {
      return isOpenMpi5OrLater(mpi) || (openMpi && isKnown(plugin) && !isBefore(mpi, 5, 0))
          ? Optional.of("Open MPI speaks only PMIx from version 5 on")
          : Optional.empty();
    }
    if (isDescribed(mpi) && !interfaces(mpi).contains(served.get())) {
      return Optional.of(title + " was not built for " + titles(List.of(served.get())));
    }
    if (served.get() == Mpi.Pmi.PMIX) {
      if (openMpi && isBefore(mpi, 2, 0)) {
        return Optional.of(title + " is older than PMIx");
      }
      return canTalk(mpi, major(plugin))
          ? Optional.empty()
          : Optional.of(
              "PMIx 1 talks to no other version, and " + title + " and " + plugin + " differ");
    }
    boolean mayBe5OrLater = openMpi && !isDescribed(mpi) && !isBefore(mpi, 5, 0);
    return mayBe5OrLater
        ? Optional.of(
            "Open MPI has no PMI-2 from version 5 on, and this one is not known to be older")
        : Optional.empty();
  }

  /** What has to be true for this plugin to work, if it is not known to be. */
  public static Optional<String> condition(Mpi mpi, String plugin) {
    Optional<Mpi.Pmi> served = served(plugin);
    if (isDescribed(mpi) || served.isEmpty()) {
      return Optional.empty();
    }
    boolean pmix = served.get() == Mpi.Pmi.PMIX;
    return switch (mpi.implementation()) {
      case OPEN_MPI ->
          pmix
              ? Optional.empty()
              : Optional.of("Open MPI speaks PMI-2 only if it was configured --with-pmi");
      case INTEL_MPI ->
          // 2021.17 was seen to need no library for pmi2.
          pmix || mpi.version().isEmpty() || isBefore(mpi, 2021, 17)
              ? Optional.of(
                  "Intel MPI may start under srun only if I_MPI_PMI_LIBRARY names the library for "
                      + plugin)
              : Optional.empty();
      case CRAY_MPICH -> Optional.of("Cray MPICH is usually built for cray_shasta, not " + plugin);
      case MPICH, MPC -> Optional.empty();
    };
  }

  /** Whether Slurm is known to come with a plugin of this name. */
  public static boolean isKnown(String plugin) {
    return served(plugin).isPresent() || Set.of("none", "openmpi", CRAY_SHASTA).contains(plugin);
  }

  /** The interfaces to try, in order. */
  private static List<Mpi.Pmi> interfaces(Mpi mpi) {
    if (!mpi.builtFor().isEmpty()) {
      return mpi.builtFor().stream()
          .filter(pmi -> pmi == Mpi.Pmi.PMIX || (pmi != Mpi.Pmi.NONE && !isOpenMpi5OrLater(mpi)))
          .toList();
    }
    if (mpi.pmixVersion().isPresent()) {
      return List.of(Mpi.Pmi.PMIX);
    }
    return switch (mpi.implementation()) {
      case OPEN_MPI -> isBefore(mpi, 3, 1) ? List.of() : List.of(Mpi.Pmi.PMIX);
      case MPICH -> List.of(Mpi.Pmi.PMI2);
      case CRAY_MPICH -> List.of(Mpi.Pmi.CRAY_SHASTA);
      case INTEL_MPI, MPC -> List.of();
    };
  }

  private static String whyNotSrun(Mpi mpi) {
    if (isOpenMpi5OrLater(mpi) && !mpi.builtFor().contains(Mpi.Pmi.NONE)) {
      return "has no " + titles(mpi.builtFor()) + ", and is not said to be built for PMIx";
    }
    return mpi.builtFor().isEmpty()
        ? "starts under srun only if it was set up for that"
        : "was built for neither PMIx nor PMI-2";
  }

  /** The plugin of the MPI's own PMIx version, or else Slurm's newest, which is "pmix". */
  private static Optional<String> pmixPlugin(Mpi mpi, List<String> offered) {
    Optional<String> same =
        mpi.pmixVersion()
            .map(version -> "pmix_v" + Version.of(version).major())
            .filter(offered::contains);
    Optional<String> newest =
        offered.stream()
            .filter(plugin -> major(plugin).isPresent())
            .max(Comparator.comparingInt(plugin -> major(plugin).getAsInt()));
    if (same.isPresent() || (newest.isPresent() && !canTalk(mpi, major(newest.get())))) {
      return same;
    }
    return ifOffered("pmix", offered).or(() -> newest);
  }

  /** PMIx 1 works only with PMIx 1. All later versions work with each other. */
  private static boolean canTalk(Mpi mpi, OptionalInt server) {
    if (server.isEmpty()) {
      return true;
    }
    boolean first = server.getAsInt() == 1;
    return mpi.pmixVersion()
        .map(version -> (Version.of(version).major() == 1) == first)
        .orElse(!first || isBefore(mpi, 3, 0));
  }

  private static OptionalInt major(String plugin) {
    Matcher versioned = VERSIONED.matcher(plugin);
    return versioned.matches()
        ? OptionalInt.of(Integer.parseInt(versioned.group(1)))
        : OptionalInt.empty();
  }

  private static Optional<Mpi.Pmi> served(String plugin) {
    if (plugin.equals("pmix") || major(plugin).isPresent()) {
      return Optional.of(Mpi.Pmi.PMIX);
    }
    return plugin.equals("pmi2") ? Optional.of(Mpi.Pmi.PMI2) : Optional.empty();
  }

  private static Optional<String> ifOffered(String plugin, List<String> offered) {
    return Optional.of(plugin).filter(name -> offered.isEmpty() || offered.contains(name));
  }

  static boolean isDescribed(Mpi mpi) {
    return !mpi.builtFor().isEmpty() || mpi.pmixVersion().isPresent();
  }

  private static boolean isOpenMpi5OrLater(Mpi mpi) {
    return mpi.implementation() == Mpi.Implementation.OPEN_MPI
        && mpi.version().isPresent()
        && !isBefore(mpi, 5, 0);
  }

  private static boolean isBefore(Mpi mpi, int major, int minor) {
    return mpi.version().filter(version -> Version.of(version).isBefore(major, minor)).isPresent();
  }

  static String titles(List<Mpi.Pmi> interfaces) {
    return interfaces.stream()
        .map(
            pmi ->
                switch (pmi) {
                  case PMIX -> "PMIx";
                  case PMI2 -> "PMI-2";
                  case CRAY_SHASTA -> "Cray's PMI";
                  case NONE -> "no PMI";
                })
        .collect(Collectors.joining(" and "));
  }
}
