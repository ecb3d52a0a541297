package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerVariables;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a job's container its variables and secrets, with no user's value as an argument. */
final class RunVariables {
  private static final class Fixed {
    static final ShellFunction SET = ShellFunction.load(RunResources.FILES, "set_in_container");
    static final ShellFunction PIPE = ShellFunction.load(RunResources.FILES, "pipe_secrets");
  }

  private final StepContainer container;
  private final ContainerVariables variables;
  private final List<Word> options = new ArrayList<>();

  /** Patterns, which an option would let win over the file's values. */
  private final List<Word> patterns = new ArrayList<>();

  private final Map<String, Word> inFile = new LinkedHashMap<>();

  RunVariables(
      StepContainer container, RunLine line, Collection<String> passed, Map<String, Word> set) {
    this.container = container;
    this.variables = new ContainerVariables(container);
    List<String> names =
        line.passed(
            pipesSecrets() ? passed : Copies.plusAll(List.copyOf(passed), keptSecrets(line)));
    line.checkValues(set, container.hasWindowsLineEnd());
    List<Word> assignments = new ArrayList<>();
    set.forEach(
        (name, value) -> {
          if (variables.isUsers(name) && !isShared()) {
            inFile.put(name, value);
          } else {
            assignments.add(RunLine.envOption(name, value));
          }
        });
    for (String name : names) {
      if (inFile.keySet().stream().noneMatch(own -> own.matches(name.replace("*", ".*")))) {
        options.add(Word.text("--env=" + name));
      } else if (name.endsWith("*")) {
        patterns.add(Word.text(name));
      }
    }
    options.addAll(assignments);
  }

  /** The options that come before the container's native ones. */
  List<Word> options() {
    return options;
  }

  /** Those that follow them, so that the container's {@code env} wins over a native env file. */
  List<Word> lastOptions() {
    return inFile.isEmpty() ? List.of() : List.of(Words.shell("\"${container_env[@]}\""));
  }

  /** What the file says, as options, against which a user's template is checked. */
  List<Word> fileAsOptions() {
    return inFile.entrySet().stream()
        .map(variable -> RunLine.envOption(variable.getKey(), variable.getValue()))
        .toList();
  }

  /** The command that runs in the container. */
  Command inside(Command inner) {
    return pipesSecrets()
        ? inner
            .prefixed(ContainerVariables.Fixed.UNPACKER)
            .plusHelpers(List.of(ContainerVariables.Fixed.UNPACK))
        : inner;
  }

  /** The engine's command, after the calls that prepare the file and the pipe. */
  Command prepared(Command engine) {
    List<String> calls = new ArrayList<>();
    List<ShellFunction> helpers = new ArrayList<>();
    if (!inFile.isEmpty()) {
      List<Word> arguments = new ArrayList<>(patterns);
      inFile.forEach((name, value) -> arguments.add(Word.text(name + "=").append(value)));
      calls.addAll(ContainerVariables.call(Fixed.SET.name(), arguments));
      helpers.add(Fixed.SET);
    }
    if (pipesSecrets()) {
      calls.addAll(ContainerVariables.call(Fixed.PIPE.name(), Words.texts(variables.secrets())));
      helpers.addAll(List.of(Fixed.PIPE, ContainerVariables.Fixed.PACK));
    }
    return variables.after(calls, helpers, engine);
  }

  /**
   * A shell has to read the pipe, and an image's ENTRYPOINT may be a tool that would not run it.
   */
  private boolean pipesSecrets() {
    return !variables.secrets().isEmpty()
        && !isShared()
        && (container.runsShell() || container.spec().entrypoint().equals(Optional.of("")));
  }

  private boolean isShared() {
    return new HpcModules(container).shareContainer();
  }

  /** The secrets that the engine gets by name, and then stores. */
  private List<String> keptSecrets(RunLine line) {
    if (!variables.secrets().isEmpty()) {
      String engine = Spelling.of(line.dialect().name());
      Report report = line.call().report();
      report.warning(
          CoreCode.NOT_ENFORCED,
          line.call().field(isShared() ? "options" : "entrypoint"),
          engine
              + " writes the value of "
              + String.join(", ", variables.secrets())
              + " to its own files on the node, and \""
              + engine
              + " inspect\" shows it",
          isShared()
              ? "remove the MPI module's option, or have the program read a mounted file"
              : "set entrypoint: \"\", and the image's /bin/sh reads secrets from a pipe; or use"
                  + " Apptainer");
    }
    return variables.secrets();
  }
}
