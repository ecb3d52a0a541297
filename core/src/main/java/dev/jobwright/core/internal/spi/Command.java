package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A command that the layers wrap one by one, from the program outwards. All words are resolved.
 * Lines are shell code. An entry may span lines, and only its first may be indented afterwards.
 *
 * @param laidOut the runs of words that a template has laid out, from the inside out
 * @param env variables that the program needs and no layer has delivered yet
 * @param mounts paths of the node that the program needs, for a container to mount
 * @param setup lines that run once in the job's shell, before the step
 * @param taskSetup lines that run in each task, on its node, outside any container
 * @param helpers the shell functions that those lines call
 */
public record Command(
    List<Word> words,
    List<LaidOut> laidOut,
    Map<String, Word> env,
    List<Mount> mounts,
    List<String> setup,
    List<String> taskSetup,
    List<ShellFunction> helpers) {

  /**
   * The shell code for a run of words, up to where the next word begins.
   *
   * @param wordsAfter the run's position, counted from the end, since layers add words in front
   */
  public record LaidOut(int length, int wordsAfter, String code) {}

  public static Command of(List<Word> words) {
    return new Command(words, List.of(), Map.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** The same variables, mounts and lines, for other words. Any layout of the old words is lost. */
  public Command withWords(List<Word> others) {
    return new Command(others, List.of(), env, mounts, setup, taskSetup, helpers);
  }

  /** Puts words in front. The variables that are not delivered yet will go to the new program. */
  public Command prefixed(List<Word> prefix) {
    return new Command(
        Copies.plusAll(prefix, words), laidOut, env, mounts, setup, taskSetup, helpers);
  }

  /** The same, with the code that stands for those words in a script. */
  Command prefixed(List<Word> prefix, String code) {
    List<LaidOut> runs = Copies.plus(laidOut, new LaidOut(prefix.size(), words.size(), code));
    return new Command(Copies.plusAll(prefix, words), runs, env, mounts, setup, taskSetup, helpers);
  }

  /** The words as shell code. */
  public String line(Shell shell) {
    if (laidOut.isEmpty()) {
      return shell.command(words);
    }
    StringBuilder line = new StringBuilder();
    int next = 0;
    for (int i = laidOut.size() - 1; i >= 0; i--) {
      LaidOut run = laidOut.get(i);
      int end = words.size() - run.wordsAfter();
      List<Word> before = words.subList(next, end - run.length());
      if (!before.isEmpty()) {
        line.append(next == 0 ? shell.command(before) : shell.words(before)).append(' ');
      }
      line.append(run.code());
      next = end;
    }
    return line.append(shell.words(words.subList(next, words.size()))).toString();
  }

  /** The command after its mounts, lines and helpers have been moved elsewhere. */
  public Command withoutNeeds() {
    return new Command(words, laidOut, env, List.of(), List.of(), List.of(), List.of());
  }

  public Command plusEnv(String name, Word value) {
    return new Command(
        words, laidOut, Copies.plus(env, name, value), mounts, setup, taskSetup, helpers);
  }

  public Command plusMount(Mount mount) {
    return new Command(words, laidOut, env, Copies.plus(mounts, mount), setup, taskSetup, helpers);
  }

  public Command plusSetup(List<String> lines) {
    return new Command(
        words, laidOut, env, mounts, Copies.plusAll(setup, lines), taskSetup, helpers);
  }

  public Command plusTaskSetup(List<String> lines) {
    return new Command(
        words, laidOut, env, mounts, setup, Copies.plusAll(taskSetup, lines), helpers);
  }

  /** Adds the functions that its lines call, each once. */
  public Command plusHelpers(List<ShellFunction> more) {
    List<ShellFunction> all = Copies.plusAll(helpers, more).stream().distinct().toList();
    return new Command(words, laidOut, env, mounts, setup, taskSetup, all);
  }

  /** The command after a layer has delivered its variables. */
  public Command withoutEnv() {
    return new Command(words, laidOut, Map.of(), mounts, setup, taskSetup, helpers);
  }

  /** The command after its lines for each task have been moved elsewhere. */
  public Command withoutTaskSetup() {
    return new Command(words, laidOut, env, mounts, setup, List.of(), helpers);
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
}
