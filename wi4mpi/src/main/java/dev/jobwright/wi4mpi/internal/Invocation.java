package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The words that go before a program, and the variables that they read. Neither holds a setting for
 * the loader, so a launcher, container engine or debugger around them never loads an MPI; and the
 * words replace their process only once, as a debugger's wrapper must.
 */
public record Invocation(Map<String, Word> env, List<Word> words) {
  /**
   * What each rank runs; nothing in the form whose launcher does the translating.
   *
   * @param libraries the folder of the target's libraries
   */
  public static Invocation ofRank(Installation files, Word libraries) {
    return switch (files.form()) {
      case WRAPPER -> wrapper(files);
      case VARIABLES -> variables(files, libraries);
      case MPIRUN -> new Invocation(Map.of(), List.of());
    };
  }

  /** Wi4MPI's own launcher, which calls {@code wi4mpi} by its bare name. */
  public static Invocation ofLauncher(Installation files, OptionalInt ranks, List<Word> options) {
    Map<String, Word> env = new LinkedHashMap<>(targetRoot(files));
    env.put(Installation.ROOT_VARIABLE, files.root());
    if (files.source().isEmpty()) {
      // An inherited one would select preload mode.
      env.put("WI4MPI_FROM", Word.text(""));
    }
    List<Word> words = new ArrayList<>(shell("PATH=$1:$PATH; shift", files.root().append("/bin")));
    words.add(files.root().append("/bin/mpirun"));
    words.addAll(direction(files, "-F", "-T"));
    ranks.ifPresent(count -> words.addAll(Words.texts("-n", Integer.toString(count))));
    options.forEach(option -> words.addAll(List.of(Word.text("-E"), option)));
    words.add(Word.text("--"));
    return new Invocation(env, words);
  }

  /** Puts the invocation in front of a command. */
  public Command before(Command inner) {
    return withEnv(inner.prefixed(words));
  }

  Command withEnv(Command command) {
    Command changed = command;
    for (Map.Entry<String, Word> variable : env.entrySet()) {
      changed = changed.plusEnv(variable.getKey(), variable.getValue());
    }
    return changed;
  }

  private static Invocation wrapper(Installation files) {
    List<Word> words = new ArrayList<>(List.of(files.root().append("/bin/wi4mpi")));
    words.addAll(direction(files, "-f", "-t"));
    words.add(Word.text("--"));
    return new Invocation(targetRoot(files), words);
  }

  private static Invocation variables(Installation files, Word libraries) {
    Word c = files.cLibrary(libraries);
    Word fortran = files.fortranLibrary(libraries);
    Word romio = libraries.append("/libromio.so");
    boolean separateIo = files.isMpc() && files.targetRoot().isPresent();
    Map<String, Word> env = new LinkedHashMap<>();
    env.put("WI4MPI_FROM", Word.text(files.source().map(Installation::family).orElse("INTERFACE")));
    env.put("WI4MPI_TO", Word.text(Installation.family(files.target().implementation())));
    env.put("WI4MPI_RUN_MPI_C_LIB", c);
    env.put("WI4MPI_RUN_MPI_F_LIB", fortran);
    env.put("WI4MPI_RUN_MPIIO_C_LIB", separateIo ? romio : c);
    env.put("WI4MPI_RUN_MPIIO_F_LIB", separateIo ? romio : fortran);
    // The rank's own values are kept, which in a container are the image's.
    String path = "export LD_LIBRARY_PATH=\"$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"";
    if (files.source().isEmpty()) {
      env.put("WI4MPI_WRAPPER_LIB", files.translator());
      if (!files.isMpc()) {
        String line = "true <\"$1/libmpi.so\" || exit; " + path + "; shift";
        return new Invocation(env, shell(line, files.loaderPath()));
      }
    }
    // The translator has to come before the target. MPC also takes over the program's main.
    List<Word> loaded =
        files.isMpc()
            ? List.of(
                files.root().append("/lib/libmpi.so"), c, libraries.append("/libmpc_hookmain.so"))
            : List.of(c, fortran);
    Word preload =
        loaded.stream().reduce(files.translator(), (list, next) -> list.append(":").append(next));
    // The loader skips a missing library, which would leave the ranks alone on the source MPI.
    String line =
        "true <\"${2%%:*}\" || exit; "
            + path
            + " LD_PRELOAD=\"${LD_PRELOAD:+$LD_PRELOAD:}$2\"; shift 2";
    return new Invocation(env, shell(line, files.loaderPath(), preload));
  }

  /** Words that run a line of shell with these arguments, and then the words after them. */
  private static List<Word> shell(String line, Word... arguments) {
    return Copies.plusAll(
        Words.texts("sh", "-c", line + "; exec \"$@\"", "sh"), Arrays.asList(arguments));
  }

  private static Map<String, Word> targetRoot(Installation files) {
    return Map.of(
        Mpis.rootVariable(files.target().implementation()), files.targetRoot().orElseThrow());
  }

  private static List<Word> direction(Installation files, String from, String to) {
    List<String> words = new ArrayList<>();
    files.source().ifPresent(source -> words.addAll(List.of(from, Mpis.key(source))));
    words.addAll(List.of(to, Mpis.key(files.target().implementation())));
    return Words.texts(words);
  }
}
