package dev.jobwright.core.internal.container;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.LineWrap;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all engines need to keep the values of a container's variables out of argument lists. */
public record ContainerVariables(StepContainer container) {
  /** The variable in which a launcher takes a container's {@code env} to each task. */
  public static final String CARRIER = "JOBWRIGHT_CONTAINER_ENV";

  /** A shell may refuse these, or change them, so only {@code env} can set them. */
  public static final Set<String> OF_SHELL = Set.of("EUID", "IFS", "OPTIND", "PS1", "PWD", "UID");

  /** The templates and functions, which most jobs never load. */
  public static final class Fixed {
    private static final ResourceFiles FILES =
        ResourceFiles.of(file -> ContainerVariables.class.getResourceAsStream(file));
    private static final Layout CARRY = Layout.load(FILES, "container-env.ftl");

    /** Encodes variables for {@link #UNPACKER}. */
    public static final ShellFunction PACK = ShellFunction.load(FILES, "pack_variables");

    /** The function that {@link #UNPACKER} calls. */
    public static final ShellFunction UNPACK = ShellFunction.load(FILES, "unpack_variables");

    /** The words that export the packed variables in a container, and run what follows. */
    public static final List<Word> UNPACKER =
        List.of(
            Word.text("/bin/sh"),
            Word.text("-c"),
            Words.shell("\"$(" + UNPACK.name() + ")\""),
            Word.text("sh"));

    private Fixed() {}
  }

  /** Whether the launcher of this step has to pass {@link #CARRIER} on. */
  public static boolean areCarried(StepContext step) {
    return !step.platform().providesContainer()
        && step.container()
            .filter(spec -> spec.scope() == ContainerSpec.Scope.RANK && !spec.env().isEmpty())
            .isPresent();
  }

  /** The names of the job's secrets. The job's shell has exported them. */
  public List<String> secrets() {
    return List.copyOf(container.step().job().secrets().keySet());
  }

  /** Whether the variable's value is the user's, and not one that a layer needs. */
  public boolean isUsers(String name) {
    return container.spec().env().containsKey(name) || container.declaredVariables().contains(name);
  }

  /** The lines of a call of a shell function or builtin. Its arguments reach no process. */
  public static List<String> call(String name, List<Word> arguments) {
    List<String> words = new ArrayList<>(List.of(name));
    arguments.forEach(argument -> words.add(Shell.BASH.word(argument)));
    return LineWrap.continued(LineWrap.split(words));
  }

  /** The engine's command, after calls that hold values and run in each task. */
  public Command after(List<String> calls, List<ShellFunction> helpers, Command engine) {
    if (calls.isEmpty()) {
      return engine;
    }
    if (!container.isLaunched() || !areCarried(container.step())) {
      return engine.plusTaskSetup(calls).plusHelpers(helpers);
    }
    String name = container.step().shellName("container_env");
    List<String> definition =
        Fixed.CARRY.lines(
            Map.of(
                "name",
                name,
                "variable",
                CARRIER,
                "lines",
                Encoded.each(calls),
                "helpers",
                helpers.stream().map(ShellFunction::name).toList()),
            Shell.BASH);
    return engine
        .plusSetup(definition)
        .plusTaskSetup(List.of("eval \"${" + CARRIER + "?}\"; unset " + CARRIER + "; " + name))
        .plusHelpers(helpers);
  }
}
