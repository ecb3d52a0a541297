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
 * @param prefixes the layers' words at the start of those, from the outside in
 * @param env variables that the program needs and no layer has delivered yet
 * @param mounts paths of the node that the program needs, for a container to mount
 * @param setup lines that run once in the job's shell, before the step
 * @param taskSetup lines that run in each task, on its node, outside any container
 * @param helpers the shell functions that those lines call
 */
public record Command(
    List<Word> words,
    List<Prefix> prefixes,
    Map<String, Word> env,
    List<Mount> mounts,
    List<String> setup,
    List<String> taskSetup,
    List<ShellFunction> helpers) {

  /**
   * The words that one layer has put in front.
   *
   * @param length how many they are
   * @param lines the shell code that a template has made of them, without backslashes; else empty
   */
  public record Prefix(int length, List<String> lines) {}

  public static Command of(List<Word> words) {
    return new Command(words, List.of(), Map.of(), List.of(), List.of(), List.of(), List.of());
  }

  /** The same variables, mounts and lines, for other words. Any layout of the old words is lost. */
  public Command withWords(List<Word> others) {
    return new Command(others, List.of(), env, mounts, setup, taskSetup, helpers);
  }

  /** Puts words in front. The variables that are not delivered yet will go to the new program. */
  public Command prefixed(List<Word> prefix) {
    return prefixed(prefix, List.of());
  }

  /** The same, with the lines that stand for those words in a script. */
  public Command prefixed(List<Word> prefix, List<String> lines) {
    List<Prefix> all = Copies.plusAll(List.of(new Prefix(prefix.size(), lines)), prefixes);
    return new Command(Copies.plusAll(prefix, words), all, env, mounts, setup, taskSetup, helpers);
  }

  /** Puts a program in front. It goes behind any shell functions there, which it could not run. */
  public Command wrappedIn(List<Word> program) {
    int skipped = 0;
    int at = 0;
    while (skipped < prefixes.size() && Words.contains(words.get(at), WordPart.Kind.SHELL)) {
      at += prefixes.get(skipped++).length();
    }
    List<Word> allWords = new ArrayList<>(words);
    allWords.addAll(at, program);
    List<Prefix> all = new ArrayList<>(prefixes);
    all.add(skipped, new Prefix(program.size(), List.of()));
    return new Command(allWords, all, env, mounts, setup, taskSetup, helpers);
  }

  /** Hands the command to a shell function, as its arguments. */
  public Command runBy(ShellFunction function) {
    return prefixed(List.of(Words.shell(function.name()))).plusHelpers(List.of(function));
  }

  /**
   * The words and these redirections as shell code: one line if they fit, and else a line for each
   * layer, or for each of its options.
   */
  public List<String> lines(Shell shell, List<String> redirections) {
    return CommandLines.of(this, shell, redirections);
  }

  /** The command after its mounts, lines and helpers have been moved elsewhere. */
  public Command withoutNeeds() {
    return new Command(words, prefixes, env, List.of(), List.of(), List.of(), List.of());
  }

  public Command plusEnv(String name, Word value) {
    return new Command(
        words, prefixes, Copies.plus(env, name, value), mounts, setup, taskSetup, helpers);
  }

  public Command plusMount(Mount mount) {
    return new Command(words, prefixes, env, Copies.plus(mounts, mount), setup, taskSetup, helpers);
  }

  public Command plusSetup(List<String> lines) {
    return new Command(
        words, prefixes, env, mounts, Copies.plusAll(setup, lines), taskSetup, helpers);
  }

  public Command plusTaskSetup(List<String> lines) {
    return new Command(
        words, prefixes, env, mounts, setup, Copies.plusAll(taskSetup, lines), helpers);
  }

  /** Adds the functions that its lines call, each once. */
  public Command plusHelpers(List<ShellFunction> more) {
    List<ShellFunction> all = Copies.plusAll(helpers, more).stream().distinct().toList();
    return new Command(words, prefixes, env, mounts, setup, taskSetup, all);
  }

  /** The command after a layer has delivered its variables. */
  public Command withoutEnv() {
    return new Command(words, prefixes, Map.of(), mounts, setup, taskSetup, helpers);
  }

  /** The command after its lines for each task have been moved elsewhere. */
  public Command withoutTaskSetup() {
    return new Command(words, prefixes, env, mounts, setup, List.of(), helpers);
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
