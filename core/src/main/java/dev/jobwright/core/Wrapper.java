package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.List;

/**
 * A command, such as a profiler, that takes a step's command as its last arguments and runs it.
 *
 * <pre>{@code
 * Wrapper.of("nsys", "profile")
 * Wrapper.of("time", "-p").around(Wrapper.Layer.LAUNCHER)
 * }</pre>
 */
@AutoValue
public abstract class Wrapper {
  /** What a wrapper is put around. More may be added. */
  public enum Layer {
    /** The program: the wrapper runs in each task, inside any container. */
    PROGRAM,
    /** The container: the wrapper runs on the node, outside it. */
    CONTAINER,
    /** The launcher: the wrapper runs once. */
    LAUNCHER
  }

  Wrapper() {}

  /** The wrapper's program and its own arguments. */
  public abstract List<Word> command();

  /** What it is put around; by default the program. */
  public abstract Layer layer();

  /** A wrapper around the program, with arguments that are plain text. */
  public static Wrapper of(String program, String... args) {
    return of(Copies.plusAll(Words.texts(program), Words.texts(args)));
  }

  /** A wrapper around the program. */
  public static Wrapper of(List<Word> command) {
    if (command.isEmpty() || Words.parts(command.get(0)).isEmpty()) {
      throw Require.invalid("wrap", "no program is named", "begin with the program to run");
    }
    return new AutoValue_Wrapper(List.copyOf(command), Layer.PROGRAM);
  }

  /** The same wrapper, around this layer. */
  public final Wrapper around(Layer layer) {
    return new AutoValue_Wrapper(command(), layer);
  }
}
