package dev.jobwright.core.internal.host;

import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Bash code to run on a host. The code should be short and fixed: whatever grows with the work
 * belongs in the input, since bash crashes on a very long list of commands.
 *
 * @param name its name in messages
 * @param description what the log says of it
 * @param input what it reads on standard input: each of these, followed by a NUL
 * @param charset how its output is decoded
 */
public record Call(
    String name,
    String description,
    String code,
    Iterable<String> input,
    boolean createsDirectory,
    Charset charset,
    Optional<Consumer<String>> progress) {
  /**
   * The words that give one command of a call {@linkplain #withProgress with progress} a timeout.
   */
  public static final String TIME_LIMIT = "\"${time_limit[@]}\"";

  public static Call of(String name, String code) {
    return new Call(name, name, code, List.of(), false, StandardCharsets.UTF_8, Optional.empty());
  }

  /**
   * Runs a program with exactly these arguments.
   *
   * @param preparation code that runs first; may be empty
   */
  public static Call ofProgram(String preparation, List<String> command) {
    String line = Shell.BASH.command(Words.texts(command));
    return of(command.get(0), preparation + "\n" + line).describedAs(line);
  }

  /** Calls one of the functions that the code defines. */
  public static Call ofFunction(String name, String definitions, List<String> call) {
    return of(name, definitions + "\n" + Shell.BASH.command(Words.texts(call)));
  }

  public Call describedAs(String text) {
    return new Call(name, text, code, input, createsDirectory, charset, progress);
  }

  /** The fields may be gone through more than once. */
  public Call withInput(Iterable<String> fields) {
    return new Call(name, description, code, fields, createsDirectory, charset, progress);
  }

  /** Creates the host's directory if it is missing. Otherwise the code runs where bash starts. */
  public Call creatingDirectory() {
    return new Call(name, description, code, input, true, charset, progress);
  }

  /** Each character of the reply's output then stands for one byte. */
  public Call keepingBytes() {
    return new Call(
        name, description, code, input, createsDirectory, StandardCharsets.ISO_8859_1, progress);
  }

  /**
   * For code that runs many commands. The listener gets each line of output as it comes, and each
   * line starts the timeout again. The code puts {@link #TIME_LIMIT} before a command that may
   * hang, and stops after the current command if its client is gone.
   */
  public Call withProgress(Consumer<String> listener) {
    return new Call(
        name, description, code, input, createsDirectory, charset, Optional.of(listener));
  }
}
