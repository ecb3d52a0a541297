package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerVariables;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a task runs in its container, and what the job's shell prepares for that.
 *
 * <p>Variables travel packed into one, which the image's sh unpacks. With {@code --container-env}
 * srun itself would get a container's PATH or LD_PRELOAD, and Enroot would take each further line
 * of a value for another variable.
 */
record PyxisLayer(StepContainer container) implements Layer {
  /** Enroot and its hooks read these before the container starts. */
  private static final Pattern OF_HOOKS = Pattern.compile("(ENROOT|NVIDIA|MELLANOX)_.*");

  @Override
  public Command around(Command inner) {
    Command command =
        new PyxisMounts(container)
            .around(inner.plusSetup(inner.taskSetup()).withoutTaskSetup())
            .plusSetup(List.of(Functions.PREPARE_ENROOT.name()))
            .plusHelpers(List.of(Functions.PREPARE_ENROOT));
    Optional<String> entrypoint = container.spec().entrypoint().filter(name -> !name.isEmpty());
    if (entrypoint.isPresent()) {
      command = command.prefixed(List.of(container.call().text("entrypoint", entrypoint.get())));
    }
    return withVariables(
        command.withoutEnv(), container.env(container.ranks().defaultEnv(false), inner));
  }

  private Command withVariables(Command inner, Map<String, Word> env) {
    List<Word> packed = passed();
    List<Word> arguments = new ArrayList<>();
    List<Word> exported = new ArrayList<>();
    container.variablesToHide().forEach(name -> arguments.addAll(Words.texts("-u", name)));
    env.forEach(
        (name, value) -> {
          Word assignment = Word.text(name + "=").append(value);
          boolean isArgument =
              ContainerVariables.OF_SHELL.contains(name) || TaskValues.areIn(value, container);
          (isArgument ? arguments : packed).add(assignment);
          if (!isArgument && OF_HOOKS.matcher(name).matches()) {
            exported.add(assignment);
          }
        });
    Command command =
        arguments.isEmpty() ? inner : inner.prefixed(Copies.plusAll(Words.texts("env"), arguments));
    if (packed.isEmpty() && container.isLaunched()) {
      return TaskValues.filled(command, container);
    }
    List<String> lines =
        new ArrayList<>(ContainerVariables.call(Functions.PASS_TO_TASKS.name(), packed));
    if (!exported.isEmpty()) {
      lines.addAll(ContainerVariables.call("export", exported));
    }
    // The values are filled in first, since a container's own variables are not the node's.
    return TaskValues.filled(command.prefixed(ContainerVariables.Fixed.UNPACKER), container)
        .plusSetup(lines)
        .plusHelpers(
            List.of(
                Functions.PASS_TO_TASKS,
                ContainerVariables.Fixed.PACK,
                ContainerVariables.Fixed.UNPACK));
  }

  /** Pyxis passes all of the node's variables in, but lets the image's own win over them. */
  private List<Word> passed() {
    Set<String> names = new LinkedHashSet<>(container.spec().passEnv());
    names.addAll(container.declaredVariables());
    names.addAll(new ContainerVariables(container).secrets());
    return new ArrayList<>(Words.texts(List.copyOf(names)));
  }
}
