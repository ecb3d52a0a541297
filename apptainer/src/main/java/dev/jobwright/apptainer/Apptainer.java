package dev.jobwright.apptainer;

import dev.jobwright.apptainer.internal.Dialect;
import dev.jobwright.apptainer.internal.ExecLine;
import dev.jobwright.core.CommandLine;
import dev.jobwright.core.ContainerSite;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordLine;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Writes command lines for Apptainer, or for SingularityCE if the container or the site names that
 * engine.
 *
 * <pre>{@code
 * ContainerSpec solver = ContainerSpec.builder("solver.sif").mount("/scratch/run", "/data").build();
 * String line = Apptainer.create().exec(solver, "solve", "/data/input").text();
 * }</pre>
 *
 * Instances are immutable. Each method throws {@link RefusedException} for a setting that Apptainer
 * has no way to express.
 */
public final class Apptainer {
  private final Site site;

  private Apptainer(Site site) {
    this.site = Objects.requireNonNull(site, "site");
  }

  /** Lines for any machine. */
  public static Apptainer create() {
    return at(Site.unknown());
  }

  /**
   * Lines that use the site's {@linkplain ContainerSite#storage() storage} as the cache of images.
   */
  public static Apptainer at(Site site) {
    return new Apptainer(site);
  }

  /** Runs a program in the container. */
  public CommandLine exec(ContainerSpec container, String program, String... args) {
    return exec(container, Copies.plusAll(Words.texts(program), Words.texts(args)));
  }

  /** Runs a program in the container. */
  public CommandLine exec(ContainerSpec container, List<Word> command) {
    if (command.isEmpty() || Words.parts(command.get(0)).isEmpty()) {
      throw Require.invalid("command", "no program is named", "begin with the program to run");
    }
    ContainerCall call = ContainerCall.alone(container, site);
    List<Word> mounts =
        call.mounts().stream()
            .map(mount -> Word.text("--mount=").append(ContainerCall.mountValue(mount)))
            .toList();
    List<Word> checked = ContainerCall.outsideJob(command, call.report());
    List<Word> words =
        Copies.plusAll(
            new ExecLine(Dialect.of(container.engine(), site), call)
                .words(
                    List.of(),
                    call.env(),
                    ContainerCall::hasWindowsLineEnd,
                    mounts,
                    /* exported= */ false)
                .all(),
            checked);
    return new WordLine(words, call.report().orThrow());
  }

  /** Fetches an image into a SIF file. */
  public CommandLine pull(String image, String file) {
    return pull(ImageReference.parse(image), Word.text(file));
  }

  /** Fetches an image into a SIF file. */
  public CommandLine pull(ImageReference image, Word file) {
    if (image.isPath()) {
      throw Require.invalid(
          "image", Report.quote(image) + " is a path, which needs no pull", "run it as it is");
    }
    Report report = new Report();
    Word source = ExecLine.image(image, image.word(), "image", report);
    return line(List.of(Word.text("pull"), path("file", file), source), report);
  }

  /**
   * Builds a SIF file from a {@linkplain DefinitionFile definition file}. Run the line in the
   * folder of the files that the image copies.
   *
   * @param file the SIF file to write
   * @param definition the path of the definition file
   * @param options further options, one word each, such as {@code --fakeroot}
   */
  public CommandLine build(String file, String definition, String... options) {
    List<Word> words = new ArrayList<>(Words.texts("build"));
    words.addAll(Words.texts(options));
    words.add(path("file", Word.text(file)));
    words.add(path("definition", Word.text(definition)));
    return line(words, new Report());
  }

  private CommandLine line(List<Word> arguments, Report report) {
    Dialect dialect = Dialect.of(Optional.empty(), site);
    List<Word> words =
        new ArrayList<>(
            ExecLine.throughEnv(ExecLine.cache(dialect, ContainerCall.storageOf(site))));
    words.add(Word.text(dialect.program()));
    words.addAll(arguments);
    return new WordLine(ContainerCall.outsideJob(words, report), report.orThrow());
  }

  /** Without ./ a path could be taken for an option. */
  private static Word path(String field, Word path) {
    return Words.leadingText(Require.notEmpty(field, path)).startsWith("-")
        ? Word.text("./").append(path)
        : path;
  }
}
