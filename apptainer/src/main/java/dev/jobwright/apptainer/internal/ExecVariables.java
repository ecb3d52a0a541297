package dev.jobwright.apptainer.internal;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerVariables;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Gives a job's container its variables and secrets, with no user's value as an argument. */
final class ExecVariables {
  private static final class Fixed {
    static final ResourceFiles FILES =
        ResourceFiles.of(file -> ExecVariables.class.getResourceAsStream(file));
    static final ShellFunction PASS_SECRETS = ShellFunction.load(FILES, "pass_secrets");
    static final ShellFunction PASS_PACKED = ShellFunction.load(FILES, "pass_packed");
    static final ShellFunction PASS_NAMED = ShellFunction.load(FILES, "pass_named");

    /** Empty unless {@link #PASS_NAMED} has packed a value. */
    static final Word UNPACKER_IF_NEEDED = Words.shell("${unpacker[@]+\"${unpacker[@]}\"}");
  }

  private final Dialect dialect;
  private final ContainerVariables variables;
  private final Map<String, Word> asArguments = new LinkedHashMap<>();
  private final List<Word> exported = new ArrayList<>();
  private final List<Word> secrets = new ArrayList<>();
  private final List<Word> packed = new ArrayList<>();
  private final List<Word> named = new ArrayList<>();

  ExecVariables(StepContainer container, ExecLine line, Map<String, Word> env) {
    this.dialect = line.dialect();
    this.variables = new ContainerVariables(container);
    Predicate<Word> hasWindowsLineEnd = container.hasWindowsLineEnd();
    env.forEach(
        (name, value) -> {
          if (!variables.isUsers(name) || ContainerVariables.OF_SHELL.contains(name)) {
            asArguments.put(name, value);
          } else if (!hasWindowsLineEnd.test(value) && line.passesThroughEngine(name, value)) {
            exported.add(Word.text(dialect.passing(name) + "=").append(value));
          } else {
            packed.add(Word.text(name + "=").append(value));
          }
        });
    for (String name : variables.secrets()) {
      (line.passesThroughEngine(name, Word.env(name)) ? secrets : packed).add(Word.text(name));
    }
    if (!container.spec().passEnv().isEmpty()) {
      List<String> exceptions = new ArrayList<>(env.keySet());
      exceptions.addAll(variables.secrets());
      exceptions.addAll(container.variablesToHide());
      exceptions.removeIf(name -> !container.passes(name));
      named.addAll(Words.texts(dialect.name(), String.join(" ", exceptions)));
      named.addAll(Words.texts(container.spec().passEnv()));
    }
  }

  /** The variables that are left for the command line. */
  Map<String, Word> asArguments() {
    return asArguments;
  }

  /** Whether the engine gets values in its environment, which it must not hand to a shell. */
  boolean exportsAny() {
    return !exported.isEmpty() || !secrets.isEmpty() || !named.isEmpty();
  }

  /** The words that run first in the container. */
  List<Word> unpacker() {
    if (!packed.isEmpty()) {
      return ContainerVariables.Fixed.UNPACKER;
    }
    return named.isEmpty() ? List.of() : List.of(Fixed.UNPACKER_IF_NEEDED);
  }

  /** The engine's command, after the calls that export the variables. */
  Command prepared(Command engine) {
    List<String> calls = new ArrayList<>();
    List<ShellFunction> helpers = new ArrayList<>();
    if (!named.isEmpty()) {
      calls.addAll(ContainerVariables.call(Fixed.PASS_NAMED.name(), named));
      helpers.add(Fixed.PASS_NAMED);
    }
    if (!exported.isEmpty()) {
      calls.add("# shellcheck disable=SC2030,SC2031");
      calls.addAll(ContainerVariables.call("export", exported));
    }
    if (!secrets.isEmpty()) {
      calls.addAll(ContainerVariables.call(Fixed.PASS_SECRETS.name(), secrets));
      helpers.add(Fixed.PASS_SECRETS);
    }
    if (!packed.isEmpty()) {
      List<Word> holder = Words.texts(dialect.passing("JOBWRIGHT_VARIABLES"));
      calls.addAll(
          ContainerVariables.call(Fixed.PASS_PACKED.name(), Copies.plusAll(holder, packed)));
      helpers.add(Fixed.PASS_PACKED);
    } else if (named.isEmpty()) {
      return variables.after(calls, helpers, engine);
    }
    helpers.add(ContainerVariables.Fixed.PACK);
    return variables
        .after(calls, helpers, engine)
        .plusHelpers(List.of(ContainerVariables.Fixed.UNPACK));
  }
}
