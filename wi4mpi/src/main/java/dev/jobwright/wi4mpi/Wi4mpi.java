package dev.jobwright.wi4mpi;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.MpirunSearch;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.output.ArtifactSet;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.wi4mpi.internal.Installation;
import dev.jobwright.wi4mpi.internal.Invocation;
import dev.jobwright.wi4mpi.internal.TranslationRules;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes Wi4MPI's command lines and settings, for use without a job. Immutable and thread-safe.
 *
 * <pre>{@code
 * Wi4mpi.create().launch(MpiTranslation.preload(MPICH, OPEN_MPI), 2, "./osu_bw").text()
 * }</pre>
 *
 * Unlike a job's script, a line does not first check that the files are there.
 */
public final class Wi4mpi {
  private final Site site;

  private Wi4mpi(Site site) {
    this.site = Objects.requireNonNull(site, "site");
  }

  /** For any machine. */
  public static Wi4mpi create() {
    return at(Site.unknown());
  }

  /** For this site, whose {@link dev.jobwright.core.MpiSite} supplies the roots. */
  public static Wi4mpi at(Site site) {
    return new Wi4mpi(site);
  }

  /**
   * Starts a program on this many ranks, with the target's launcher.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public CommandLine launch(MpiTranslation translation, int ranks, String program, String... args) {
    Report report = new Report();
    Installation files = checked(translation, report);
    List<Word> command = command(program, args, report);
    if (command.contains(Word.text(":"))) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "command",
          "mpirun takes a lone colon for the start of another program",
          "render a job, whose script gets it through");
    }
    OptionalInt count = OptionalInt.of(Require.positive("ranks", ranks));
    if (files.form() == MpiTranslation.Form.MPIRUN) {
      return line(Invocation.ofLauncher(files, count, List.of()), List.of(), command, report);
    }
    UnaryOperator<Word> resolve = word -> withoutJob("to", word, report);
    List<Word> launcher =
        MpirunSearch.certain(files.target(), files.namedC().isEmpty())
            .map(mpirun -> List.of(resolve.apply(mpirun)))
            .orElseGet(() -> MpirunSearch.of(files.target(), resolve).words());
    return line(
        Invocation.ofRank(files, files.libraryDirectory()),
        Copies.plusAll(launcher, Words.texts("-n", Integer.toString(ranks))),
        command,
        report);
  }

  /**
   * What each rank runs, to put after a launcher of your own. That has to be the target's, or
   * {@code srun} with the target's plugin.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  public CommandLine rank(MpiTranslation translation, String program, String... args) {
    Report report = new Report();
    Installation files = checked(translation, report);
    if (files.form() == MpiTranslation.Form.MPIRUN) {
      report.error(
          CoreCode.CONFLICT,
          "translate.form",
          "in this form Wi4MPI's mpirun is the launcher",
          "call launch(), or use the wrapper form");
    }
    Invocation rank = Invocation.ofRank(files, files.libraryDirectory());
    return line(rank, List.of(), command(program, args, report), report);
  }

  /**
   * A {@code wi4mpi.cfg} with the roots of the site's installations, for those who call Wi4MPI by
   * hand. Save it as {@code ~/.wi4mpi.cfg}, or add it to Wi4MPI's {@code etc/wi4mpi.cfg}.
   *
   * @throws RefusedException if no installation has a root, or Wi4MPI could not use one
   */
  public Artifacts config() {
    Report report = new Report(site);
    StringBuilder text = new StringBuilder();
    for (Mpi.Implementation implementation : Mpi.Implementation.values()) {
      Optional<Word> root = Mpis.at(site).complete(Mpi.of(implementation)).root();
      if (root.isPresent() && implementation != Mpi.Implementation.CRAY_MPICH) {
        String field = "mpi.installations";
        TranslationRules.checkPath(field, root.get(), report);
        text.append(Mpis.rootVariable(implementation).replace("_ROOT", "_DEFAULT_ROOT="))
            .append(Shell.BASH.word(withoutJob(field, root.get(), report)))
            .append('\n');
      }
    }
    if (text.isEmpty()) {
      report.error(
          CoreCode.MISSING_VALUE,
          "mpi.installations",
          "the site has no MPI with a root",
          "add an installation with its root to the site");
    }
    return new ArtifactSet(
        List.of(new TextFile("wi4mpi.cfg", text.toString(), false)), report.orThrow(), List.of());
  }

  /**
   * The variables for building a program in interface mode with these compilers, in the order in
   * which to set them. Wi4MPI's {@code mpicc}, {@code mpicxx} and {@code mpifort} come first on the
   * {@code PATH}.
   */
  public Map<String, Word> compilerEnvironment(String c, String cxx, String fortran) {
    Word root = Installation.rootAt(site);
    Map<String, Word> env = new LinkedHashMap<>();
    env.put(Installation.ROOT_VARIABLE, root);
    env.put("WI4MPI_CC", Word.text(Require.notBlank("c", c)));
    env.put("WI4MPI_CXX", Word.text(Require.notBlank("cxx", cxx)));
    env.put("WI4MPI_FC", Word.text(Require.notBlank("fortran", fortran)));
    env.put("PATH", root.append("/bin:").append(Word.env("PATH")));
    return Collections.unmodifiableMap(env);
  }

  private Installation checked(MpiTranslation translation, Report report) {
    Installation files =
        Installation.of(
            translation, site, (field, word) -> withoutJob("translate." + field, word, report));
    new TranslationRules(translation, files, "translate.", report).check();
    return files;
  }

  private static List<Word> command(String program, String[] args, Report report) {
    if (Require.notBlank("command", program).startsWith("-")) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "command[0]",
          Report.quote(program) + " would be taken for an option",
          "begin it with ./ or its folder");
    }
    return Stream.concat(Stream.of(program), Stream.of(args))
        .map(text -> Word.text(report.text("command", text)))
        .toList();
  }

  private static CommandLine line(
      Invocation invocation, List<Word> launcher, List<Word> command, Report report) {
    Command line = invocation.before(Command.of(command)).withEnvDelivered().prefixed(launcher);
    return new WordLine(line.words(), report.orThrow());
  }

  private static Word withoutJob(String field, Word word, Report report) {
    return Words.replace(
        word,
        part -> {
          report.text(field, part.fallback() == null ? part.value() : part.fallback());
          if (part.kind() == WordPart.Kind.TEXT || part.kind() == WordPart.Kind.ENV) {
            return Words.of(part);
          }
          report.error(
              CoreCode.RUN_TIME_VALUE,
              field,
              Words.of(part) + " has a value only in a job",
              "render a job, or use text and environment variables");
          return Word.text("_");
        });
  }
}
