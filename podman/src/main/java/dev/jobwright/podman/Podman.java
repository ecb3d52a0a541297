package dev.jobwright.podman;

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
import dev.jobwright.podman.internal.run.Dialect;
import dev.jobwright.podman.internal.run.RunLine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Writes command lines for Podman, or for Docker. They hold only the container's own settings. As
 * part of a job's step, a container also gets the job's GPUs, variables and clean-up.
 *
 * <pre>{@code
 * ContainerSpec rocm = ContainerSpec.builder("docker.io/rocm/pytorch-training:v25.5")
 *     .mount(Word.env("HOME"), "/workdir")
 *     .build();
 * String line = Podman.create().asInteractive().run(rocm, "bash").text();
 * }</pre>
 *
 * Instances are immutable. Each method throws {@link RefusedException} for a setting that the
 * engine has no way to express.
 */
public final class Podman {
  private static final Pattern CONTAINER_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]*");

  private final Dialect dialect;
  private final Site site;
  private final boolean interactive;

  private Podman(Dialect dialect, Site site, boolean interactive) {
    this.dialect = dialect;
    this.site = Objects.requireNonNull(site, "site");
    this.interactive = interactive;
  }

  /** Lines for Podman. */
  public static Podman create() {
    return at(Site.unknown());
  }

  /** Lines for Podman that use the site's {@linkplain ContainerSite#storage() storage}. */
  public static Podman at(Site site) {
    return new Podman(Dialect.PODMAN, site, false);
  }

  /** The same, in Docker's dialect. The engine that a container names counts only in a job. */
  public Podman asDocker() {
    return new Podman(Dialect.DOCKER, site, interactive);
  }

  /**
   * The same, for podman-hpc. Its {@code pull} also migrates the image. After {@code build}, run
   * {@link #migrate} too.
   */
  public Podman asPodmanHpc() {
    return new Podman(Dialect.PODMAN_HPC, site, interactive);
  }

  /**
   * The same, with standard input and a terminal for {@code run}, {@code start} and {@code exec}.
   */
  public Podman asInteractive() {
    return new Podman(dialect, site, true);
  }

  /** Runs a command, or else the image's own, and removes the container when it ends. */
  public CommandLine run(ContainerSpec container, String... command) {
    return run(container, Words.texts(command));
  }

  /** Runs a command, or else the image's own, and removes the container when it ends. */
  public CommandLine run(ContainerSpec container, List<Word> command) {
    return run(container, List.of(), command);
  }

  /** Starts a container in the background, under a name for {@link #exec} and {@link #stop}. */
  public CommandLine start(String name, ContainerSpec container, String... command) {
    return run(container, List.of("--detach", "--name=" + checked(name)), Words.texts(command));
  }

  /** Runs a further command in a running container. */
  public CommandLine exec(String name, String program, String... args) {
    List<String> words = new ArrayList<>(List.of("exec"));
    words.addAll(terminal());
    dialect.endOfOptions().forEach(word -> words.add(Words.leadingText(word)));
    words.addAll(List.of(checked(name), Require.notBlank("command", program)));
    words.addAll(Arrays.asList(args));
    return line(Words.texts(words), new Report());
  }

  /** Stops a running container, and kills it after the engine's usual time. */
  public CommandLine stop(String name) {
    return line(Words.texts("stop", checked(name)), new Report());
  }

  /** Stops a running container, and kills it after this time, rounded up to seconds. */
  public CommandLine stop(String name, Duration grace) {
    if (grace.isNegative()) {
      throw Require.invalid("grace", grace + " is negative", "give zero or more");
    }
    long seconds = grace.getSeconds() + (grace.getNano() > 0 ? 1 : 0);
    return line(Words.texts("stop", "-t", Long.toString(seconds), checked(name)), new Report());
  }

  /** Fetches an image. */
  public CommandLine pull(String image) {
    return pull(ImageReference.parse(image));
  }

  /** Fetches an image. */
  public CommandLine pull(ImageReference image) {
    if (image.isPath()) {
      throw Require.invalid(
          "image", Report.quote(image) + " is a path, which needs no pull", "run it as it is");
    }
    Report report = new Report();
    return line(
        List.of(Word.text("pull"), dialect.image(image, image.word(), "image", report)), report);
  }

  /**
   * Makes an image that podman-hpc has built usable on all nodes.
   *
   * @throws IllegalStateException unless these are lines {@linkplain #asPodmanHpc for podman-hpc}
   */
  public CommandLine migrate(String image) {
    if (dialect != Dialect.PODMAN_HPC) {
      throw new IllegalStateException("only podman-hpc migrates images: call asPodmanHpc() first");
    }
    return line(List.of(Word.text("migrate"), ImageReference.parse(image).word()), new Report());
  }

  /** Lists the images that the engine holds. */
  public CommandLine images() {
    return line(Words.texts("images"), new Report());
  }

  /**
   * Builds the Dockerfile in a directory.
   *
   * @param tag the name of the new image
   * @param options further options, one word each, such as {@code --build-arg=VERSION=2}
   */
  public CommandLine build(String tag, String folder, String... options) {
    ImageReference image = ImageReference.parse(tag);
    if (image.repository().isEmpty()
        || image.transport().isPresent()
        || image.digest().isPresent()) {
      throw Require.invalid(
          "tag",
          Report.quote(tag) + " cannot name a new image",
          "write it as localhost/solver:1.0");
    }
    List<String> words = new ArrayList<>(List.of("build", "--tag=" + tag));
    words.addAll(Arrays.asList(options));
    // Without ./ a folder could be taken for an option, standard input or a Git repository.
    words.add(
        Require.notBlank("folder", folder).matches("(?s)/.*|\\.\\.?(/.*)?")
            ? folder
            : "./" + folder);
    return line(Words.texts(words), new Report());
  }

  private CommandLine run(ContainerSpec container, List<String> mode, List<Word> command) {
    ContainerCall call = ContainerCall.alone(container, site);
    RunLine line = new RunLine(dialect, call);
    List<Word> words = new ArrayList<>(line.program());
    words.addAll(Words.texts("run", "--rm"));
    words.addAll(Words.texts(Copies.plusAll(mode, terminal())));
    call.mounts()
        .forEach(mount -> words.add(Word.text("--mount=").append(ContainerCall.mountValue(mount))));
    words.addAll(line.settings(false));
    words.addAll(line.variables(List.of(), call.env(), ContainerCall::hasWindowsLineEnd));
    Word image = line.image();
    words.addAll(line.lastOptions());
    words.addAll(dialect.endOfOptions());
    words.add(image);
    words.addAll(ContainerCall.outsideJob(command, call.report()));
    return new WordLine(words, call.report().orThrow());
  }

  private CommandLine line(List<Word> arguments, Report report) {
    List<Word> words =
        Copies.plusAll(
            dialect.program(ContainerCall.storageOf(site), "containers.storage", report),
            arguments);
    return new WordLine(ContainerCall.outsideJob(words, report), report.orThrow());
  }

  private List<String> terminal() {
    return interactive ? List.of("--interactive", "--tty") : List.of();
  }

  private static String checked(String name) {
    if (!CONTAINER_NAME.matcher(name).matches()) {
      throw Require.invalid(
          "name",
          Report.quote(name) + " cannot name a container",
          "use letters, digits, _, . and -, and begin with a letter or digit");
    }
    return name;
  }
}
