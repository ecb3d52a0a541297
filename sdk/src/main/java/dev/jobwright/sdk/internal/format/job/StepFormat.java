package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.sdk.internal.format.backend.BackEndFormats;
import dev.jobwright.sdk.internal.format.common.CommandFormat;
import dev.jobwright.sdk.internal.format.common.ContainerFormat;
import dev.jobwright.sdk.internal.format.common.LogFormat;
import dev.jobwright.sdk.internal.format.common.MpiFormat;
import dev.jobwright.sdk.internal.format.common.ResourcesFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import java.util.Optional;

/** The keys of a step. */
final class StepFormat {
  static final Mapping<Step, Step.Builder> STEP =
      Mapping.of(() -> Step.builder("true"), Step.Builder::build)
          .key(
              "command",
              "The program and its arguments: a list, or one string split like shell words.",
              CommandFormat.COMMAND,
              step ->
                  Optional.of(step.command())
                      .filter(command -> !command.isEmpty() && step.javaMain().isEmpty()),
              Step.Builder::command)
          .key(
              "shell",
              "Shell code, never touched.",
              Codecs.RAW,
              Step::shellCode,
              Step.Builder::shell)
          .key(
              "java",
              "A Java class to run, with its arguments and class path.",
              JavaFormat.PROGRAM,
              JavaFormat.Program::of,
              (step, program) -> program.setIn(step))
          .exactlyOneOf("command", "shell", "java")
          .entries(
              "env",
              "Variables for this step alone.",
              Codecs.variables(Codecs.WORD),
              Step::env,
              Step.Builder::env)
          .key(
              "workdir", "The step's directory.", Codecs.PATH, Step::workdir, Step.Builder::workdir)
          .key(
              "stdin",
              "The file to read as standard input.",
              Codecs.PATH,
              Step::stdin,
              Step.Builder::stdin)
          .key(
              "stdout",
              "The file for standard output.",
              LogFormat.LOG,
              Step::stdout,
              Step.Builder::stdout)
          .key(
              "stderr",
              "The file for standard error.",
              LogFormat.LOG,
              Step::stderr,
              Step.Builder::stderr)
          .defaulted(
              "append",
              "Whether to add to those files.",
              Codecs.FLAG,
              Step::append,
              Step.Builder::append)
          .defaulted(
              "parallel",
              "Whether to run beside the parallel steps next to it.",
              Codecs.FLAG,
              Step::parallel,
              Step.Builder::parallel)
          .defaulted(
              "always",
              "Whether to run also after a failure, a cancel or the warning signal.",
              Codecs.FLAG,
              Step::always,
              Step.Builder::always)
          .defaulted(
              "onHost",
              "Whether to run outside the job's container.",
              Codecs.FLAG,
              Step::onHost,
              Step.Builder::onHost)
          .and(
              ResourcesFormat.keys(
                  "step", Step::resources, Step.Builder::build, Step.Builder::resources))
          .defaulted(
              "launcher",
              "What starts the step.",
              Codecs.choice(Launcher.class),
              Step::launcher,
              Step.Builder::launcher)
          .each(
              "launcherOptions",
              "Further options for the launcher.",
              CommandFormat.WORDS,
              Step::launcherOptions,
              Step.Builder::launcherOption)
          .key(
              "torchrun",
              "The settings of torchrun, which they choose as the launcher.",
              Codec.lazy(() -> LaunchFormat.TORCHRUN),
              Step::torchrun,
              Step.Builder::torchrun)
          .key(
              "threads",
              "The threads of each task: a number, or auto for one on each of its CPUs.",
              Codec.lazy(() -> LaunchFormat.THREADS),
              Step::threads,
              Step.Builder::threads)
          .defaulted(
              "bind",
              "How the tasks are tied to CPUs and GPUs.",
              Codec.lazy(() -> LaunchFormat.BINDING),
              Step::binding,
              Step.Builder::bind)
          .each(
              "wrap",
              "A command that runs the step's own, such as a profiler.",
              Codec.lazy(() -> LaunchFormat.WRAPPERS),
              Step::wrappers,
              Step.Builder::wrap)
          .key(
              "mpi",
              "The MPI that the program was built with.",
              Codec.lazy(() -> MpiFormat.MPI),
              Step::mpi,
              (builder, mpi) -> builder.mpi(mpi))
          .key(
              "pmi",
              "The plugin for srun --mpi, to overrule the choice.",
              Codecs.TEXT,
              Step::pmi,
              Step.Builder::pmi)
          .key(
              "translate",
              "Runs the program on another MPI, through Wi4MPI.",
              Codec.lazy(() -> MpiFormat.TRANSLATION),
              Step::translation,
              Step.Builder::translation)
          .key(
              "container",
              "The step's container.",
              Codec.lazy(() -> ContainerFormat.CONTAINER),
              Step::container,
              Step.Builder::container)
          .key(
              "debugger",
              "The debugger or profiler that the step runs under.",
              Codec.lazy(() -> ContainerFormat.DEBUGGER),
              Step::debugger,
              Step.Builder::debugger)
          .and(BackEndFormats::stepKeys);

  private StepFormat() {}
}
