package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.word.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One program that a job runs, with its arguments, or a piece of shell code. Steps run in order,
 * and the first that fails ends the job with its status. No step changes the directory or the
 * environment of the next.
 *
 * <pre>{@code
 * Step.of("./solver", "--input", "run one.dat")
 * Step.builder("./solver").arg(Word.arrayIndex()).stdout("solver.log").build()
 * Step.shell("sort out.txt | uniq -c")
 * Step.java(Fit.class).arg(Word.row("x")).build()
 * }</pre>
 */
@AutoValue
public abstract class Step extends Extensible<Step.Extension> {
  /** What only one scheduler knows about a step, such as {@code SlurmStep}. */
  public interface Extension {}

  Step() {}

  /** The program, or the main class, and its arguments; empty for a shell step. */
  public abstract List<Word> command();

  /** The code of a shell step. */
  public abstract Optional<String> shellCode();

  /** The main class and the JVM of a Java step. */
  public abstract Optional<JavaMain> javaMain();

  /** Variables for this step alone, set in order. */
  public abstract Map<String, Word> env();

  /** The step's directory. It may be relative to the job's. */
  public abstract Optional<Word> workdir();

  /** The file that is read as standard input. */
  public abstract Optional<Word> stdin();

  /** The file that takes standard output. */
  public abstract Optional<Word> stdout();

  /** The file that takes standard error. */
  public abstract Optional<Word> stderr();

  /** Whether output is added to those files instead of replacing them. */
  public abstract boolean append();

  /** Whether the step runs at the same time as the parallel steps next to it in the list. */
  public abstract boolean parallel();

  /** Whether the step also runs after a failure, a cancel or the signal before the time limit. */
  public abstract boolean always();

  /** Whether the step runs outside the job's container. */
  public abstract boolean onHost();

  /** The part of the job's allocation that the step takes. */
  public abstract Resources resources();

  /** What starts it. */
  public abstract Launcher launcher();

  /** Further options for the launcher, in its own spelling. */
  public abstract List<Word> launcherOptions();

  /**
   * The settings of torchrun. If they are present and the step names no launcher, torchrun is its
   * launcher.
   */
  public abstract Optional<Torchrun> torchrun();

  /** The threads of each task; if empty, the program's environment decides. */
  public abstract Optional<Threads> threads();

  /** How the tasks are tied to CPUs and GPUs. */
  public abstract Binding binding();

  /**
   * The commands that are put around the step's own. Of those around one layer, the first is
   * outermost.
   */
  public abstract List<Wrapper> wrappers();

  /** The MPI that the program was built with. */
  public abstract Optional<Mpi> mpi();

  /** The plugin for {@code srun --mpi}, if the automatic choice is overruled. */
  public abstract Optional<String> pmi();

  /** The step's container; if empty, the job's is used. */
  public abstract Optional<ContainerSpec> container();

  /** The translation to another MPI. */
  public abstract Optional<MpiTranslation> translation();

  /** The debugger or profiler. */
  public abstract Optional<Debugger> debugger();

  @Override
  abstract ExtensionSet<Extension> extensionSet();

  /** A program with arguments, all of them plain text. */
  public static Step of(String program, String... args) {
    Objects.requireNonNull(args, "args");
    return builder(program).args(args).build();
  }

  /** Shell code, written into the script untouched and run with {@code set -eo pipefail}. */
  public static Step shell(String code) {
    return empty().setShellCode(Optional.of(Require.notBlank("shell", code))).build();
  }

  /** Starts a step that runs this program. */
  public static Builder builder(String program) {
    return builder(Word.text(program));
  }

  /** Starts a step that runs this program. */
  public static Builder builder(Word program) {
    Objects.requireNonNull(program, "program");
    return empty().command(List.of(program));
  }

  /** Starts a step that runs this class, with the class path that it was loaded from. */
  public static Builder java(Class<?> mainClass) {
    return java(JavaMain.of(mainClass));
  }

  /** Starts a step that runs a Java class. */
  public static Builder java(JavaMain main) {
    return empty().java(main);
  }

  /** Equal maps may differ in their order, but steps that set their variables so do not. */
  abstract List<String> envOrder();

  /** What is set, on one line. It shows the names of variables, but not their values. */
  @Override
  public final String toString() {
    return Summary.of("Step")
        .add("command", command())
        .addCode("shell", shellCode())
        .add("java", javaMain())
        .add("env", envOrder())
        .add("workdir", workdir())
        .add("stdin", stdin())
        .add("stdout", stdout())
        .add("stderr", stderr())
        .add("append", append())
        .add("parallel", parallel())
        .add("always", always())
        .add("onHost", onHost())
        .addUnless("resources", resources(), Resources.none())
        .addUnless("launcher", launcher(), Launcher.AUTO)
        .addUnless("launcherOptions", launcherOptions().size(), 0)
        .add("torchrun", torchrun())
        .add("threads", threads())
        .addUnless("binding", binding(), Binding.unspecified())
        .add("wrappers", wrappers().stream().map(wrapper -> wrapper.command().get(0)).toList())
        .add("mpi", mpi().map(Mpi::implementation))
        .add("pmi", pmi())
        .add("container", container())
        .add("translation", translation().isPresent())
        .add("debugger", debugger().map(Debugger::tool))
        .add("extensions", extensions())
        .toString();
  }

  /** A builder that starts from these values. Use it to set the options of a shell step too. */
  public abstract Builder toBuilder();

  private static Builder empty() {
    return new AutoValue_Step.Builder()
        .setCommand(List.of())
        .setEnv(Map.of())
        .setEnvOrder(List.of())
        .setAppend(false)
        .setParallel(false)
        .setAlways(false)
        .setOnHost(false)
        .setBinding(Binding.unspecified())
        .setWrappers(List.of())
        .setResources(Resources.none())
        .setLauncher(Launcher.AUTO)
        .setLauncherOptions(List.of())
        .setExtensionSet(ExtensionSet.empty());
  }

  /** Builds a {@link Step}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** Runs this program and arguments, replacing any earlier command or shell code. */
    public final Builder command(List<Word> command) {
      if (command.isEmpty() || Words.parts(command.get(0)).isEmpty()) {
        throw Require.invalid("command", "no program is named", "begin with the program to run");
      }
      return setCommand(List.copyOf(command))
          .setShellCode(Optional.empty())
          .setJavaMain(Optional.empty());
    }

    /** Runs this shell code, replacing any earlier command or shell code. */
    public final Builder shell(String code) {
      return setShellCode(Optional.of(Require.notBlank("shell", code)))
          .setCommand(List.of())
          .setJavaMain(Optional.empty());
    }

    /**
     * Runs this Java class, replacing any earlier command or shell code. The arguments of an
     * earlier Java class stay.
     */
    public final Builder java(JavaMain main) {
      Objects.requireNonNull(main, "main");
      List<Word> args = javaMain().isEmpty() ? List.of() : command().subList(1, command().size());
      return command(Copies.plusAll(Words.texts(main.mainClass()), args))
          .setJavaMain(Optional.of(main));
    }

    /** Adds arguments that are plain text. */
    public final Builder args(String... args) {
      Objects.requireNonNull(args, "args");
      return args(Arrays.asList(args));
    }

    /** Adds arguments that are plain text. */
    public final Builder args(List<String> args) {
      return addArgs(Words.texts(args));
    }

    /** Adds arguments. */
    public final Builder args(Word first, Word... rest) {
      Objects.requireNonNull(first, "first");
      Objects.requireNonNull(rest, "rest");
      return addArgs(Copies.plusAll(List.of(first), Arrays.asList(rest)));
    }

    /** Adds an argument that is plain text. */
    public final Builder arg(String arg) {
      return arg(Word.text(arg));
    }

    /** Adds an argument. */
    public final Builder arg(Word arg) {
      Objects.requireNonNull(arg, "arg");
      return addArgs(List.of(arg));
    }

    /** Sets a variable for this step. */
    public final Builder env(String name, String value) {
      return env(name, Word.text(value));
    }

    /** Sets a variable for this step. */
    public final Builder env(String name, Word value) {
      Map<String, Word> all = Copies.plus(env(), Require.variableName("env", name), value);
      return setEnv(all).setEnvOrder(List.copyOf(all.keySet()));
    }

    /** Runs the step in this directory. Its own relative paths start there. */
    public final Builder workdir(String directory) {
      return workdir(Word.text(directory));
    }

    /** Runs the step in this directory. Its own relative paths start there. */
    public final Builder workdir(Word directory) {
      return setWorkdir(Require.notEmpty("workdir", directory));
    }

    /** Reads standard input from this file. */
    public final Builder stdin(String file) {
      return stdin(Word.text(file));
    }

    /** Reads standard input from this file. */
    public final Builder stdin(Word file) {
      return setStdin(Require.notEmpty("stdin", file));
    }

    /** Writes standard output to this file. */
    public final Builder stdout(String file) {
      return stdout(Word.text(file));
    }

    /** Writes standard output to this file. */
    public final Builder stdout(Word file) {
      return setStdout(Require.notEmpty("stdout", file));
    }

    /** Writes standard error to this file, which may be that of standard output. */
    public final Builder stderr(String file) {
      return stderr(Word.text(file));
    }

    /** Writes standard error to this file, which may be that of standard output. */
    public final Builder stderr(Word file) {
      return setStderr(Require.notEmpty("stderr", file));
    }

    /** Whether to add to the output files instead of replacing them. */
    public final Builder append(boolean append) {
      return setAppend(append);
    }

    /**
     * Whether to run at the same time as the parallel steps next to this one. The job waits for all
     * of them before it goes on, and fails with the status of the first in the list that failed.
     */
    public final Builder parallel(boolean parallel) {
      return setParallel(parallel);
    }

    /**
     * Whether to run also after a failure, a cancel or the signal before the time limit. The job
     * keeps the exit status of its first failure.
     */
    public final Builder always(boolean always) {
      return setAlways(always);
    }

    /** Whether to run outside the job's container. */
    public final Builder onHost(boolean onHost) {
      return setOnHost(onHost);
    }

    /** Takes only this part of the job's allocation. */
    public final Builder resources(Resources resources) {
      return setResources(resources);
    }

    /** Changes some resources and keeps the others: {@code editResources(r -> r.tasks(4))}. */
    public final Builder editResources(UnaryOperator<Resources.Builder> edit) {
      return resources(Objects.requireNonNull(edit, "edit").apply(resources().toBuilder()).build());
    }

    /** Starts the step with this launcher. */
    public final Builder launcher(Launcher launcher) {
      boolean implied = launcher == Launcher.AUTO && torchrun().isPresent();
      return setLauncher(implied ? Launcher.TORCHRUN : launcher);
    }

    /** Adds options for the launcher, one word each, such as {@code --cpu-bind=cores}. */
    public final Builder launcherOptions(String... options) {
      return setLauncherOptions(Copies.plusAll(launcherOptions(), Words.texts(options)));
    }

    /** Adds an option for the launcher. */
    public final Builder launcherOption(Word option) {
      return setLauncherOptions(Copies.plus(launcherOptions(), option));
    }

    /** Starts the step with torchrun, with these settings. */
    public final Builder torchrun(Torchrun torchrun) {
      Objects.requireNonNull(torchrun, "torchrun");
      return setTorchrun(torchrun).launcher(launcher());
    }

    /**
     * Sets {@code OMP_NUM_THREADS}, and the matching variables of numerical libraries, in each
     * task.
     */
    public final Builder threads(Threads threads) {
      Objects.requireNonNull(threads, "threads");
      return setThreads(threads);
    }

    /** Ties the tasks to CPUs and GPUs. */
    public final Builder bind(Binding binding) {
      return setBinding(binding);
    }

    /** Adds a wrapper, inside any earlier one around the same layer. */
    public final Builder wrap(Wrapper wrapper) {
      return setWrappers(Copies.plus(wrappers(), wrapper));
    }

    /** Says which MPI the program was built with, so that it is started on all tasks. */
    public final Builder mpi(Mpi.Implementation implementation) {
      return mpi(Mpi.of(implementation));
    }

    /** Says which MPI the program was built with, so that it is started on all tasks. */
    public final Builder mpi(Mpi mpi) {
      Objects.requireNonNull(mpi, "mpi");
      return setMpi(mpi);
    }

    /** Overrules the choice of plugin for {@code srun --mpi}. */
    public final Builder pmi(String plugin) {
      return setPmi(Require.notBlank("pmi", plugin).strip().toLowerCase(Locale.ROOT));
    }

    /** Runs the step in this container. */
    public final Builder container(ContainerSpec container) {
      Objects.requireNonNull(container, "container");
      return setContainer(container);
    }

    /** Runs the program on another MPI. */
    public final Builder translation(MpiTranslation translation) {
      Objects.requireNonNull(translation, "translation");
      return setTranslation(translation);
    }

    /** Runs the program under a debugger or profiler. */
    public final Builder debugger(Debugger debugger) {
      Objects.requireNonNull(debugger, "debugger");
      return setDebugger(debugger);
    }

    /** Sets an extension. An earlier one of its class is replaced whole, not merged. */
    public final Builder with(Extension extension) {
      return setExtensionSet(extensionSet().with(extension));
    }

    /** Removes the extension of this type, if there is one. */
    public final Builder without(Class<? extends Extension> type) {
      return setExtensionSet(extensionSet().without(type));
    }

    /** The step. */
    public abstract Step build();

    private Builder addArgs(List<Word> args) {
      if (command().isEmpty()) {
        throw Require.invalid(
            "shell", "a shell step takes no arguments", "pass the values through env");
      }
      return setCommand(Copies.plusAll(command(), args));
    }

    abstract List<Word> command();

    abstract Builder setCommand(List<Word> command);

    abstract Builder setShellCode(Optional<String> code);

    abstract Optional<JavaMain> javaMain();

    abstract Builder setJavaMain(Optional<JavaMain> main);

    abstract Map<String, Word> env();

    abstract Builder setEnv(Map<String, Word> env);

    abstract Builder setWorkdir(Word directory);

    abstract Builder setStdin(Word file);

    abstract Builder setStdout(Word file);

    abstract Builder setStderr(Word file);

    abstract Builder setAppend(boolean append);

    abstract Builder setParallel(boolean parallel);

    abstract Builder setAlways(boolean always);

    abstract Builder setOnHost(boolean onHost);

    abstract Builder setEnvOrder(List<String> names);

    abstract Resources resources();

    abstract Builder setResources(Resources resources);

    abstract Builder setLauncher(Launcher launcher);

    abstract List<Word> launcherOptions();

    abstract Builder setLauncherOptions(List<Word> options);

    abstract Launcher launcher();

    abstract Optional<Torchrun> torchrun();

    abstract Builder setTorchrun(Torchrun torchrun);

    abstract Builder setThreads(Threads threads);

    abstract Builder setBinding(Binding binding);

    abstract List<Wrapper> wrappers();

    abstract Builder setWrappers(List<Wrapper> wrappers);

    abstract Builder setMpi(Mpi mpi);

    abstract Builder setPmi(String plugin);

    abstract Builder setContainer(ContainerSpec container);

    abstract Builder setTranslation(MpiTranslation translation);

    abstract Builder setDebugger(Debugger debugger);

    abstract ExtensionSet<Extension> extensionSet();

    abstract Builder setExtensionSet(ExtensionSet<Extension> extensions);
  }
}
