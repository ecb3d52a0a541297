package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.TaskVariables;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A command on its way out through the layers. All words are resolved. Lines are shell code; an
 * entry may span lines, and must not be indented afterwards.
 *
 * @param env variables that the program needs and no layer has delivered yet
 * @param mounts paths of the node that the program needs, for a container to mount
 * @param setup lines that run once in the job's shell, before the step
 * @param taskSetup lines that run in each task, on its node, outside any container
 * @param helpers the shell functions that those lines call
 */
public record Command(
    List<Word> words,
    Map<String, Word> env,
    List<Mount> mounts,
    List<String> setup,
    List<String> taskSetup,
    List<ShellFunction> helpers) {

  public static Command of(List<Word> words) {
    return new Command(words, Map.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** The same needs, for other words. */
  public Command withWords(List<Word> others) {
    return new Command(others, env, mounts, setup, taskSetup, helpers);
  }

  /** Puts words in front. The variables are still to be delivered, to the new program. */
  public Command prefixed(List<Word> prefix) {
    return withWords(Copies.plusAll(prefix, words));
  }

  public Command plusEnv(String name, Word value) {
    return new Command(words, Copies.plus(env, name, value), mounts, setup, taskSetup, helpers);
  }

  public Command plusMount(Mount mount) {
    return new Command(words, env, Copies.plus(mounts, mount), setup, taskSetup, helpers);
  }

  public Command plusSetup(List<String> lines) {
    return new Command(words, env, mounts, Copies.plusAll(setup, lines), taskSetup, helpers);
  }

  public Command plusTaskSetup(List<String> lines) {
    return new Command(words, env, mounts, setup, Copies.plusAll(taskSetup, lines), helpers);
  }

  /** Adds a line for each task that calls a helper. */
  public Command plusCall(ShellFunction helper, List<Word> arguments) {
    String line = Shell.BASH.words(Copies.plusAll(Words.texts(helper.name()), arguments));
    return plusHelper(helper).plusTaskSetup(List.of(line));
  }

  public Command plusHelper(ShellFunction helper) {
    return helpers.contains(helper)
        ? this
        : new Command(words, env, mounts, setup, taskSetup, Copies.plus(helpers, helper));
  }

  /** The command after a layer has delivered its variables. */
  public Command withoutEnv() {
    return new Command(words, Map.of(), mounts, setup, taskSetup, helpers);
  }

  /** The command after its lines for each task have been moved elsewhere. */
  public Command withoutTaskSetup() {
    return new Command(words, env, mounts, setup, List.of(), helpers);
  }

  /** Delivers the variables through {@code env}, so that no outer layer's program gets them. */
  public Command withEnvDelivered() {
    if (env.isEmpty()) {
      return this;
    }
    List<Word> prefix = new ArrayList<>(Words.texts("env"));
    env.forEach((name, value) -> prefix.add(Word.text(name + "=").append(value)));
    return prefixed(prefix).withoutEnv();
  }

  /** Whether the first word is a shell function of a layer's, which {@code exec} cannot run. */
  public boolean callsFunction() {
    return Words.contains(words.get(0), WordPart.Kind.SHELL);
  }

  /**
   * Hands the command to a launcher. Lines for each task travel as a shell function. So do words
   * that read a task's own variables, and a lone colon, which {@code srun} and {@code mpirun} take
   * for the start of another program.
   */
  public Command startedBy(List<Word> launcher, StepContext step) {
    Command task = withEnvDelivered();
    if (taskSetup.isEmpty() && !TaskVariables.areRead(task.words, step) && !hasLoneColon()) {
      return task.prefixed(launcher);
    }
    String function = step.shellName("task");
    List<String> lines = new ArrayList<>(TaskVariables.exportOfSetUp(step));
    lines.add("# shellcheck disable=SC2317,SC2329 # Each task calls it.");
    lines.add(function + "() {");
    lines.add("  set -eo pipefail");
    taskSetup.forEach(line -> lines.add("  " + line));
    lines.add(
        (task.callsFunction() ? "  " : "  exec ") + step.rendering().shell().command(task.words));
    lines.add("}");
    String needed =
        helpers.stream().map(helper -> helper.name() + " ").collect(Collectors.joining());
    Word call = Words.shell("\"$(declare -f " + needed + function + "); " + function + "\"");
    List<Word> started = Copies.plusAll(launcher, Copies.plus(Words.texts("bash", "-c"), call));
    return new Command(started, Map.of(), mounts, Copies.plusAll(setup, lines), List.of(), helpers);
  }

  private boolean hasLoneColon() {
    for (Word word : words) {
      if (Words.leadingText(word).equals(":") && word.asText().isPresent()) {
        return true;
      }
    }
    return false;
  }
}
