package dev.jobwright.slurm;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.mpi.PmiChoice;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The plugins that {@code srun --mpi} accepts on a cluster, and the choice among them.
 *
 * <pre>{@code
 * MpiPlugins plugins = MpiPlugins.parse(outputOfSrunMpiList);
 * plugins.choose(Mpi.of(OPEN_MPI));    // Optional[pmix]
 * plugins.explain(Mpi.of(OPEN_MPI));   // Open MPI speaks PMIx, and Slurm offers pmix
 * }</pre>
 */
@AutoValue
public abstract class MpiPlugins {
  private static final Pattern HEADING = Pattern.compile("MPI (plugin )?types are\\.\\.\\.");
  private static final Pattern NAMES =
      Pattern.compile("(?:specific pmix plugin versions available: *|mpi/)?([a-z0-9_,]+)");

  MpiPlugins() {}

  /** The names, sorted; empty if they are not known. {@link SlurmSite} takes them. */
  public abstract List<String> names();

  /** These plugins. */
  public static MpiPlugins of(List<String> names) {
    return new AutoValue_MpiPlugins(names.stream().distinct().sorted().toList());
  }

  /**
   * Reads what {@code srun --mpi=list} prints. Give it both streams: older versions of Slurm print
   * the list on standard error.
   *
   * @throws RefusedException if the text holds no such list
   */
  public static MpiPlugins parse(String output) {
    List<String> names =
        output
            .lines()
            .map(line -> line.strip().replaceFirst("^srun: *", ""))
            .dropWhile(line -> !HEADING.matcher(line).matches())
            .map(NAMES::matcher)
            .filter(Matcher::matches)
            .flatMap(line -> Stream.of(line.group(1).split(",")))
            .toList();
    if (names.isEmpty()) {
      throw Require.invalid(
          "slurm.mpiPlugins",
          Report.quote(output.strip()) + " is not what srun --mpi=list prints",
          "run it on the cluster, and pass both its standard output and standard error");
    }
    return of(names);
  }

  /** The plugin that starts this MPI; empty if only its own {@code mpirun} can. */
  public final Optional<String> choose(Mpi mpi) {
    return PmiChoice.of(mpi, names()).plugin();
  }

  /** The reason for {@link #choose}, as a sentence for people. */
  public final String explain(Mpi mpi) {
    return PmiChoice.of(mpi, names()).reason();
  }
}
