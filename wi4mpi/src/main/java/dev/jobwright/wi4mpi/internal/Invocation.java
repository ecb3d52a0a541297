package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.CommandTemplate;
import dev.jobwright.core.internal.model.Mpis;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The words that go before a program, and the variables that they read. The loader's variables are
 * set only for the program, so a launcher, container engine or debugger around it never loads an
 * MPI. The words call {@code exec} only once, as gdb requires of an exec-wrapper.
 */
public final class Invocation {
  /** A script for {@code sh -c}, which takes these paths and then runs the words after them. */
  private record Script(String code, List<Word> paths) {}

  private final Installation files;
  private final Map<String, Word> env;
  private final Optional<Script> script;
  private final OptionalInt ranks;
  private final List<Word> launcherOptions;

  private Invocation(
      Installation files,
      Map<String, Word> env,
      Optional<Script> script,
      OptionalInt ranks,
      List<Word> launcherOptions) {
    this.files = files;
    this.env = env;
    this.script = script;
    this.ranks = ranks;
    this.launcherOptions = launcherOptions;
  }

  /**
   * What each rank runs, in the forms {@code wrapper} and {@code variables}.
   *
   * @param libraries the directory of the target's libraries
   */
  public static Invocation ofRank(Installation files, Word libraries) {
    boolean variables = files.form() == MpiTranslation.Form.VARIABLES;
    return new Invocation(
        files,
        variables ? variables(files, libraries) : targetRoot(files),
        variables ? Optional.of(loader(files, libraries)) : Optional.empty(),
        OptionalInt.empty(),
        List.of());
  }

  /** Wi4MPI's own launcher, which needs {@code wi4mpi} on the {@code PATH}. */
  public static Invocation ofLauncher(Installation files, OptionalInt ranks, List<Word> options) {
    Map<String, Word> env = new LinkedHashMap<>(targetRoot(files));
    env.put(Installation.ROOT_VARIABLE, files.root());
    if (files.source().isEmpty()) {
      // An inherited value would select preload mode.
      env.put("WI4MPI_FROM", Word.text(""));
    }
    Script path = new Script(Wi4mpiResources.PREPEND_PATH, List.of(files.root().append("/bin")));
    return new Invocation(files, env, Optional.of(path), ranks, options);
  }

  /** Puts the invocation in front of a command, as a list of words. */
  public Command before(Command inner) {
    return withEnv(inner.prefixed(words()));
  }

  /** The same for a job's step, laid out by the template. */
  Command before(Command inner, StepContext step) {
    CommandTemplate.Content content =
        new CommandTemplate.Content(
            values(step.shell()),
            List.of(),
            words(),
            printed -> checkDirection(printed, step.report()));
    return withEnv(Wi4mpiResources.STEP.around(inner, content, step));
  }

  /** Both names are still there if a template swaps them, so no word would be missed. */
  private boolean checkDirection(List<String> printed, Report report) {
    String to = Mpis.key(files.target().implementation());
    String from = files.source().map(Mpis::key).orElse("");
    for (int i = 1; i < printed.size() && !from.equals(to); i++) {
      String option = printed.get(i - 1) + " " + printed.get(i).replaceAll("['\"]", "");
      if (option.matches("(-[fF]|--from) " + to + "|(-[tT]|--to) " + from)) {
        report.error(
            CoreCode.TEMPLATE,
            Wi4mpiResources.STEP.template().field(),
            "the template prints " + Report.quote(option) + ", so it translates the wrong way",
            "print ${from} after -f or -F, and ${to} after -t or -T");
        return false;
      }
    }
    return true;
  }

  private Command withEnv(Command command) {
    Command changed = command;
    for (Map.Entry<String, Word> variable : env.entrySet()) {
      changed = changed.plusEnv(variable.getKey(), variable.getValue());
    }
    return changed;
  }

  /** The words that the standard template prints. */
  private List<Word> words() {
    List<Word> words = new ArrayList<>();
    script.ifPresent(
        present -> {
          words.addAll(Words.texts("sh", "-c", present.code(), "sh"));
          words.addAll(present.paths());
        });
    if (files.form() == MpiTranslation.Form.VARIABLES) {
      return words;
    }
    boolean launcher = files.form() == MpiTranslation.Form.MPIRUN;
    words.add(launcher ? files.mpirun() : files.wrapper());
    files
        .source()
        .ifPresent(source -> words.addAll(Words.texts(launcher ? "-F" : "-f", Mpis.key(source))));
    words.addAll(Words.texts(launcher ? "-T" : "-t", Mpis.key(files.target().implementation())));
    ranks.ifPresent(count -> words.addAll(Words.texts("-n", Integer.toString(count))));
    launcherOptions.forEach(option -> words.addAll(List.of(Word.text("-E"), option)));
    words.add(Word.text("--"));
    return words;
  }

  /** These values are API: see docs/templates.md. */
  private Map<String, Object> values(Shell shell) {
    Map<String, Object> values = new HashMap<>();
    values.put("form", Spelling.of(files.form().name()));
    files.source().ifPresent(source -> values.put("from", Mpis.key(source)));
    values.put("to", Mpis.key(files.target().implementation()));
    values.put("wi4mpi", new Encoded(shell.word(files.wrapper())));
    values.put("mpirun", new Encoded(shell.word(files.mpirun())));
    script.ifPresent(present -> values.put("script", new Encoded(shell.quote(present.code()))));
    values.put(
        "paths", CommandTemplate.encoded(script.map(Script::paths).orElse(List.of()), shell));
    ranks.ifPresent(count -> values.put("ranks", count));
    values.put("launcherOptions", CommandTemplate.encoded(launcherOptions, shell));
    return values;
  }

  private static Map<String, Word> variables(Installation files, Word libraries) {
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
    if (files.source().isEmpty()) {
      env.put("WI4MPI_WRAPPER_LIB", files.translator());
    }
    return env;
  }

  /** The script that sets the loader's variables. */
  private static Script loader(Installation files, Word libraries) {
    if (files.source().isEmpty() && !files.isMpc()) {
      return new Script(Wi4mpiResources.LOAD_INTERFACE, List.of(files.loaderPath()));
    }
    // The translator has to come before the target. MPC also takes over the program's main.
    Word c = files.cLibrary(libraries);
    List<Word> loaded =
        files.isMpc()
            ? List.of(
                files.root().append("/lib/libmpi.so"), c, libraries.append("/libmpc_hookmain.so"))
            : List.of(c, files.fortranLibrary(libraries));
    Word preload =
        loaded.stream().reduce(files.translator(), (list, next) -> list.append(":").append(next));
    return new Script(Wi4mpiResources.PRELOAD, List.of(files.loaderPath(), preload));
  }

  private static Map<String, Word> targetRoot(Installation files) {
    return Map.of(
        Mpis.rootVariable(files.target().implementation()), files.targetRoot().orElseThrow());
  }
}
