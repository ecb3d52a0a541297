package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The words of {@code podman run} that follow from a container alone. */
public record RunLine(Dialect dialect, ContainerCall call) {
  private static final Word OWN_IDS = Words.shell("\"$(id -u):$(id -g)\"");

  /** With keep-id alone, an image's own USER would still run the program. */
  static final Word AS_SELF = Word.text("--user=").append(OWN_IDS);

  /** The program and its global options. */
  public List<Word> program() {
    return dialect.program(call.storage(), call.field("storage"), call.report());
  }

  /** The options for namespaces, user, devices, directory and entrypoint. */
  public List<Word> settings(boolean inScript) {
    ContainerSpec spec = call.spec();
    List<Word> words = new ArrayList<>();
    spec.network()
        .ifPresent(
            network ->
                words.add(option("network", call.text("network", network), "--network", "--net")));
    addNamespace("ipc", spec.ipc(), words);
    addNamespace("pid", spec.pid(), words);
    addNamespace("uts", spec.uts(), words);
    if (!inScript) {
      new SharedMemory(call).sizeOption().ifPresent(words::add);
    }
    spec.user().flatMap(user -> user(user, inScript)).ifPresent(words::add);
    if (inScript
        && dialect.isPodman()
        && spec.user().equals(Optional.of(ContainerSpec.User.SELF))) {
      words.add(AS_SELF);
    }
    if (spec.privileged()) {
      call.forbidOption("privileged", "--privileged");
      words.add(Word.text("--privileged"));
    }
    spec.devices()
        .forEach(device -> words.add(Word.text("--device=").append(call.text("devices", device))));
    call.workdir()
        .ifPresent(directory -> words.add(option("workdir", directory, "--workdir", "-w")));
    spec.entrypoint().ifPresent(program -> words.add(entrypoint(program)));
    return words;
  }

  /** The options that pass variables in by name, and then set these. */
  public List<Word> variables(
      Collection<String> passed, Map<String, Word> set, Predicate<Word> hasWindowsLineEnd) {
    List<Word> words = new ArrayList<>();
    passed(passed).forEach(name -> words.add(Word.text("--env=" + name)));
    checkValues(set, hasWindowsLineEnd);
    set.forEach((name, value) -> words.add(envOption(name, value)));
    return words;
  }

  static Word envOption(String name, Word value) {
    return Word.text("--env=" + name + "=").append(value);
  }

  /** The names and patterns of the container's {@code passEnv}, and then these. */
  List<String> passed(Collection<String> more) {
    List<String> names =
        List.copyOf(new LinkedHashSet<>(Copies.plusAll(call.spec().passEnv(), more)));
    for (String name : names) {
      if (dialect == Dialect.DOCKER && name.endsWith("*")) {
        call.report()
            .error(
                CoreCode.UNSUPPORTED,
                call.field("passEnv"),
                "Docker does not pass variables by a prefix such as " + name,
                "name each variable");
      }
    }
    return names;
  }

  void checkValues(Map<String, Word> set, Predicate<Word> hasWindowsLineEnd) {
    set.forEach(
        (name, value) -> {
          if (dialect.isPodman() && hasWindowsLineEnd.test(value)) {
            call.report()
                .error(
                    CoreCode.CANNOT_ENCODE,
                    call.field("env." + name),
                    "Podman drops a carriage return before a line feed from a value on its command"
                        + " line",
                    "set the variable outside the container: in the job's or step's \"env\", or"
                        + " with \"passEnv\"");
          }
        });
  }

  /** The native options, and {@code --rootfs} if the image is a directory. */
  public List<Word> lastOptions() {
    return call.spec().image().isPath()
        ? Copies.plus(call.options(), Word.text("--rootfs"))
        : call.options();
  }

  public Word image() {
    ImageReference image = call.spec().image();
    Word word = dialect.image(image, call.image(), call.field("image"), call.report());
    // With :O, writes go to an overlay, as they would for any other image.
    return image.isPath() ? word.append(":O") : word;
  }

  private void addNamespace(
      String name, Optional<ContainerSpec.Namespace> namespace, List<Word> words) {
    if (namespace.isEmpty()) {
      return;
    }
    Word option = option(name, Word.text(Spelling.of(namespace.get().name())), "--" + name);
    // For pid and uts, Docker has no value "private": that is its default.
    if (dialect.isPodman()
        || name.equals("ipc")
        || namespace.get() == ContainerSpec.Namespace.HOST) {
      words.add(option);
    }
  }

  private Optional<Word> user(ContainerSpec.User user, boolean inScript) {
    if (user == ContainerSpec.User.ROOT) {
      return Optional.of(option("user", Word.text("0:0"), "--user", "-u"));
    }
    if (dialect.isPodman()) {
      return Optional.of(option("user", Word.text("keep-id"), "--userns", "--user", "-u"));
    }
    if (inScript) {
      return Optional.of(option("user", OWN_IDS, "--user", "-u"));
    }
    call.report()
        .error(
            CoreCode.RUN_TIME_VALUE,
            call.field("user"),
            "Docker needs the user's ids as numbers, which a command line cannot look up",
            "add the option --user=UID:GID instead");
    return Optional.empty();
  }

  private Word entrypoint(String program) {
    if (program.strip().startsWith("[") || program.strip().equals("null")) {
      call.report()
          .error(
              CoreCode.CANNOT_ENCODE,
              call.field("entrypoint"),
              "Podman would read " + Report.quote(program) + " as JSON",
              "name one program by its path, and put its arguments in the command");
    }
    return option("entrypoint", call.text("entrypoint", program), "--entrypoint");
  }

  /** The option for a field, which no native option may repeat. */
  private Word option(String field, Word value, String... names) {
    call.forbidOption(field, names);
    return Word.text(names[0] + "=").append(value);
  }
}
