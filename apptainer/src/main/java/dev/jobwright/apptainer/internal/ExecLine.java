package dev.jobwright.apptainer.internal;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The words of {@code apptainer exec} that follow from a container alone. */
public record ExecLine(Dialect dialect, ContainerCall call) {
  /**
   * Variables that {@code APPTAINERENV_} cannot set: Apptainer reserves them, or edits the PATH.
   */
  private static final Pattern RESERVED =
      Pattern.compile(
          "HOME|PWD|UID|EUID|GID|IFS|OPTIND|PS1|PROMPT_COMMAND|(AP|PRE)PEND_PATH|(APPTAINER|SINGULARITY|SING_USER).*");

  private static final class Fixed {
    static final ResourceFiles FILES =
        ResourceFiles.of(file -> ExecLine.class.getResourceAsStream(file));
    static final String CHECK_WORKDIR = FILES.shell("check-workdir.sh");
    static final String ENTER_WORKDIR = FILES.shell("enter-workdir.sh");
  }

  /**
   * The words before the command. Variables go through {@code APPTAINERENV_}, since {@code --env}
   * reads its value as CSV, and {@code --no-eval} keeps a shell from expanding them.
   *
   * @param unset variables of the node that the container must not get
   * @param exported whether the shell has exported further values for the engine to pass
   */
  public ExecWords words(
      List<String> unset,
      Map<String, Word> env,
      Predicate<Word> hasWindowsLineEnd,
      List<Word> options,
      boolean exported) {
    List<Word> outside = new ArrayList<>();
    List<Word> inside = new ArrayList<>();
    unset.forEach(name -> outside.addAll(Words.texts("-u", name)));
    outside.addAll(cache(dialect, call.storage()));
    env.forEach(
        (name, value) -> {
          boolean passes = !hasWindowsLineEnd.test(value) && passesThroughEngine(name, value);
          (passes ? outside : inside)
              .add(Word.text((passes ? dialect.passing(name) : name) + "=").append(value));
        });
    List<Word> words = new ArrayList<>();
    if (dialect == Dialect.APPTAINER && (exported || env.size() > inside.size())) {
      words.add(Word.text("--no-eval"));
    }
    words.addAll(options);
    words.addAll(settings());
    words.addAll(call.options());
    List<Word> shell = new ArrayList<>();
    if (dialect == Dialect.SINGULARITY) {
      call.workdir().ifPresent(workdir -> checkWorkdir(workdir, outside, shell));
    }
    return new ExecWords(
        dialect,
        outside,
        words,
        image(call.spec().image(), call.image(), call.field("image"), call.report()),
        shell,
        inside,
        call.spec()
            .entrypoint()
            .filter(program -> !program.isEmpty())
            .map(program -> call.text("entrypoint", program)));
  }

  /** SingularityCE starts in the home, without a word, if it cannot enter the directory. */
  private void checkWorkdir(Word workdir, List<Word> outside, List<Word> shell) {
    if (isPlain(workdir) && !call.hasOption("--no-eval", "--compat")) {
      String check = Fixed.CHECK_WORKDIR.replace("FOLDER", workdir.asText().orElseThrow());
      outside.add(Word.text(dialect.passing(check)));
    } else {
      shell.addAll(Copies.plus(Words.texts("/bin/sh", "-c", Fixed.ENTER_WORKDIR, "sh"), workdir));
    }
  }

  /** The assignment that moves the engine's cache of images into the storage. */
  public static List<Word> cache(Dialect dialect, Optional<Word> storage) {
    return storage.stream()
        .map(
            folder ->
                Word.text(dialect.name() + "_CACHEDIR=")
                    .append(folder)
                    .append("/" + dialect.program()))
        .toList();
  }

  /**
   * Before 3.10, SingularityCE has no {@code --no-eval}, and hands each value to a shell. The
   * library path goes that way all the same, since the engine adds the GPU's libraries to it.
   */
  boolean passesThroughEngine(String name, Word value) {
    return !RESERVED.matcher(name).matches()
        && (dialect == Dialect.APPTAINER || name.equals("LD_LIBRARY_PATH") || isPlain(value));
  }

  private static boolean isPlain(Word value) {
    return value.asText().filter(text -> text.matches("[\\w ./:=,+@%-]*")).isPresent();
  }

  /** The words that run a program through {@code env} with these arguments, if there are any. */
  public static List<Word> throughEnv(List<Word> arguments) {
    return arguments.isEmpty() ? arguments : Copies.plusAll(Words.texts("env"), arguments);
  }

  /**
   * An image as Apptainer takes it, which reads anything without a transport as a path.
   *
   * @param word the reference, resolved
   */
  public static Word image(ImageReference image, Word word, String field, Report report) {
    if (image
        .transport()
        .filter(Set.of("containers-storage", "dir", "sif")::contains)
        .isPresent()) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "only Podman reads " + image.transport().get() + ":",
          "give a path, or save the image with podman save and name it as docker-archive:PATH");
    }
    if (image.transport().isEmpty()
        && image.registry().equals(Optional.of("localhost"))
        && image.port().isEmpty()) {
      report.warning(
          ContainerCode.LOCAL_IMAGE,
          field,
          "Apptainer does not see Podman's images, and would look for a registry on the node"
              + " itself",
          "save it with podman save, and name it as docker-archive:PATH");
    }
    if (image.isPath()) {
      // Without ./ Apptainer would take any text before a colon for a transport.
      return Words.isRelative(word) && !Words.leadingText(word).startsWith(".")
          ? Word.text("./").append(word)
          : word;
    }
    return image.transport().isPresent() || Words.leadingText(word).isEmpty()
        ? word
        : Word.text("docker://").append(word);
  }

  private List<Word> settings() {
    ContainerSpec spec = call.spec();
    List<Word> words = new ArrayList<>();
    if (spec.network().isPresent()) {
      call.forbidOption("network", "--net", "--network", "-n");
      if (!spec.network().get().equals("host")) {
        words.addAll(
            List.of(
                Word.text("--net"),
                Word.text("--network=").append(call.text("network", spec.network().get()))));
      }
    }
    addNamespace("ipc", spec.ipc(), words);
    addNamespace("pid", spec.pid(), words);
    addNamespace("uts", spec.uts(), words);
    if (spec.user().isPresent()) {
      call.forbidOption("user", "--fakeroot", "-f");
      if (spec.user().get() == ContainerSpec.User.ROOT) {
        words.add(Word.text("--fakeroot"));
      }
    }
    if (spec.workdir().isPresent()) {
      call.forbidOption("workdir", "--pwd", "--cwd");
      words.add(Word.text("--pwd=").append(call.workdir().orElseThrow()));
    }
    if (spec.shmSize().isPresent()) {
      call.report()
          .note(
              CoreCode.IGNORED,
              call.field("shmSize"),
              "Apptainer uses the node's own /dev/shm, whatever its size",
              "leave shmSize out; the node's is usually half of its memory");
    }
    if (spec.privileged()) {
      call.report()
          .warning(
              CoreCode.IGNORED,
              call.field("privileged"),
              "Apptainer shares the node's devices anyway, and gives no rights beyond the user's",
              "remove it; \"user: root\" makes the program root inside");
    }
    if (spec.devices().stream().anyMatch(device -> !device.matches("/dev/[^:]+"))) {
      call.report()
          .error(
              CoreCode.UNSUPPORTED,
              call.field("devices"),
              "Apptainer shares all of /dev as it is, and takes no CDI names or other paths",
              "ask for the job's \"gpus\", or add the option --nv or --rocm");
    }
    return words;
  }

  private void addNamespace(
      String name, Optional<ContainerSpec.Namespace> namespace, List<Word> words) {
    if (namespace.isPresent()) {
      call.forbidOption(name, "--" + name);
      if (namespace.get() == ContainerSpec.Namespace.PRIVATE) {
        words.add(Word.text("--" + name));
      }
    }
  }
}
