package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

  /** Debian keeps each MPI's launcher under a second name, and Intel once had a bin64. */
  public static MpirunSearch of(Mpi mpi, UnaryOperator<Word> resolve) {
    Word second =
        mpi.implementation() == Mpi.Implementation.INTEL_MPI
            ? inBin(mpi, "bin64", "mpiexec.hydra")
            : inBin(mpi, "bin", "mpirun." + Mpis.key(mpi.implementation()));
    return new MpirunSearch(
        mpi.implementation(), Stream.of(inBin(mpi, "bin", "mpirun"), second).map(resolve).toList());
  }

  /** Lines that leave the launcher in a shell variable, or stop the job. */
  List<String> lines(String variable, Shell shell) {
    Map<String, Encoded> values =
        Map.of(
            "variable",
            new Encoded(variable),
            "candidates",
            new Encoded(shell.words(candidates)),
            "failure",
            new Encoded(shell.word(failure(candidates))),
            "signature",
            new Encoded(signature()));
    return LaunchTemplates.FIND_MPIRUN.lines(values, shell);
  }

  /** A command that does the search and runs the launcher, for where no line can come first. */
  public List<Word> words() {
    Word failure = failure(List.of(Words.shell("\"$1\""), Words.shell("\"$2\"")));
    String script =
        LaunchTemplates.EXEC_MPIRUN.code(
            Map.of(
                "signature",
                new Encoded(signature()),
                "failure",
                new Encoded(Shell.POSIX.word(failure))),
            Shell.POSIX);
    return Copies.plusAll(Words.texts("sh", "-c", script, "sh"), candidates);
  }

  private Word failure(List<Word> tried) {
    return Word.text("Neither ")
        .append(tried.get(0))
        .append(" nor ")
        .append(tried.get(1))
        .append(" is the launcher of " + Mpis.title(implementation))
        .append(". Load that MPI, or give its root or mpirun.");
  }

  /** What {@code --version} prints, as a shell pattern. */
  private String signature() {
    return switch (implementation) {
      case OPEN_MPI -> "*Open?MPI* | *OpenRTE*";
      case INTEL_MPI -> "*Intel*MPI*";
      case MPICH, CRAY_MPICH, MPC -> "*HYDRA*";
    };
  }

  private static Word inBin(Mpi mpi, String folder, String name) {
    return mpi.root().map(root -> root.append("/" + folder + "/" + name)).orElse(Word.text(name));
  }
}
