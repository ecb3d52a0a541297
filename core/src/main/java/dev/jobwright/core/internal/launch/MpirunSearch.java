package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds an MPI's own launcher when the job runs. With two MPIs installed, {@code mpirun} may be the
 * other's, which starts every rank alone and exits 0; so each candidate is asked whose it is.
 *
 * @param candidates in order of preference
 */
public record MpirunSearch(Mpi.Implementation implementation, List<Word> candidates) {
  /** The launcher, if there is nothing to search for. */
  public static Optional<Word> certain(Mpi mpi, boolean rootHoldsOneMpi) {
    if (mpi.mpirun().isPresent()) {
      return mpi.mpirun();
    }
    return switch (mpi.implementation()) {
      case MPC -> Optional.of(inBin(mpi, "bin", "mpcrun"));
      case CRAY_MPICH, INTEL_MPI -> Optional.empty();
      case OPEN_MPI, MPICH ->
          mpi.root().filter(root -> rootHoldsOneMpi).map(root -> root.append("/bin/mpirun"));
    };
  }

  /** The search in an MPI's root, or else on the {@code PATH}. */
  public static MpirunSearch of(Mpi mpi, UnaryOperator<Word> resolve) {
    return new MpirunSearch(
        mpi.implementation(), usualLaunchers(mpi).map(resolve).distinct().toList());
  }

  private static Stream<Word> usualLaunchers(Mpi mpi) {
    return switch (mpi.implementation()) {
      // Intel's mpirun is a script that calls whichever mpiexec.hydra is on the PATH. It comes
      // first because oneAPI's also loads Intel's variables. Old releases have a bin64.
      case INTEL_MPI ->
          Stream.of(
              inBin(mpi, "bin", "mpirun"),
              inBin(mpi, "bin", "mpiexec.hydra"),
              inBin(mpi, "bin64", "mpiexec.hydra"));
      // That of PALS, which is installed apart from the library.
      case CRAY_MPICH -> Stream.of(Word.text("mpiexec"));
      // Debian keeps each MPI's launcher under a second name.
      case OPEN_MPI, MPICH, MPC ->
          Stream.of(
              inBin(mpi, "bin", "mpirun"),
              inBin(mpi, "bin", "mpirun." + Mpis.key(mpi.implementation())));
    };
  }

  /** Adds lines that leave the launcher in a shell variable, or stop the job. */
  Command before(Command command, String variable, Shell shell) {
    ShellFunction search =
        LaunchTemplates.SEARCH
            .with("SIGNATURE", signature())
            .with("TITLE", Mpis.title(implementation))
            .renamed("find_" + Mpis.key(implementation) + "_launcher");
    Map<String, Object> values =
        Map.of(
            "variable",
            new Encoded(variable),
            "function",
            new Encoded(search.name()),
            "paths",
            candidates.get(0).toString().contains("/"),
            "candidates",
            Encoded.each(candidates.stream().map(shell::word).toList()));
    return command
        .plusSetup(LaunchTemplates.FIND_MPIRUN.lines(values, shell))
        .plusHelpers(List.of(search));
  }

  /** A command that does the search and runs the launcher, for where no line can come first. */
  public List<Word> words() {
    String arguments =
        IntStream.rangeClosed(1, candidates.size())
            .mapToObj(position -> "\"$" + position + "\"")
            .collect(Collectors.joining(" "));
    Map<String, Object> values =
        Map.of(
            "candidates", new Encoded(arguments),
            "count", candidates.size(),
            "signature", new Encoded(signature()),
            "title", new Encoded(Mpis.title(implementation)));
    String script = LaunchTemplates.EXEC_MPIRUN.code(values, Shell.POSIX);
    return Copies.plusAll(Words.texts("sh", "-c", script, "sh"), candidates);
  }

  /** What {@code --version} prints, as a shell pattern. */
  private String signature() {
    return switch (implementation) {
      case OPEN_MPI -> "*Open?MPI* | *OpenRTE*";
      case INTEL_MPI -> "*Intel*MPI*";
      case CRAY_MPICH -> "*mpiexec?version*";
      case MPICH, MPC -> "*HYDRA*";
    };
  }

  private static Word inBin(Mpi mpi, String folder, String name) {
    return mpi.root().map(root -> root.append("/" + folder + "/" + name)).orElse(Word.text(name));
  }
}
