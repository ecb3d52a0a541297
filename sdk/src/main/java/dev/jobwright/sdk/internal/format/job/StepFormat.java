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
              "Run this program with these arguments. One string is split into words as a"
                  + " shell would split it.",
              CommandFormat.COMMAND,
              step ->
                  Optional.of(step.command())
                      .filter(command -> !command.isEmpty() && step.javaMain().isEmpty()),
              Step.Builder::command)
          .key(
              "shell",
              "Run this code with bash, under `set -eo pipefail`.",
              Codecs.RAW,
              Step::shellCode,
              Step.Builder::shell)
          .key(
              "java",
              "Run this Java class.",
              JavaFormat.PROGRAM,
              JavaFormat.Program::of,
              (step, program) -> program.setIn(step))
          .exactlyOneOf("command", "shell", "java")
          .entries(
              "env",
              "Set these variables for this step only.",
              Codecs.variables(Codecs.WORD),
              Step::env,
              Step.Builder::env)
          .key(
              "workdir",
              "Run the step in this directory. The default is the job's.",
              Codecs.PATH,
              Step::workdir,
              Step.Builder::workdir)
          .key(
              "stdin",
              "Read standard input from this file.",
              Codecs.PATH,
              Step::stdin,
              Step.Builder::stdin)
          .key(
              "stdout",
              "Write the step's standard output to this file, in place of the job's log.",
              LogFormat.LOG,
              Step::stdout,
              Step.Builder::stdout)
          .key(
              "stderr",
              "Write the step's standard error to this file.",
              LogFormat.LOG,
              Step::stderr,
              Step.Builder::stderr)
          .defaulted(
              "append",
              "Append to the step's `stdout` and `stderr` files instead of overwriting them.",
              Codecs.FLAG,
              Step::append,
              Step.Builder::append)
          .defaulted(
              "parallel",
              "Run the step at the same time as the adjacent steps that also set `parallel`.",
              Codecs.FLAG,
              Step::parallel,
              Step.Builder::parallel)
          .defaulted(
              "always",
              "Run the step even after an earlier step failed, or the job was cancelled or"
                  + " signalled.",
              Codecs.FLAG,
              Step::always,
              Step.Builder::always)
          .defaulted(
              "onHost",
              "Run the step outside the job's container.",
              Codecs.FLAG,
              Step::onHost,
              Step.Builder::onHost)
          .and(
              ResourcesFormat.keys(
                  "step", Step::resources, Step.Builder::build, Step.Builder::resources))
          .defaulted(
              "launcher",
              "Start the step with this launcher. The default, `auto`, chooses from `mpi`,"
                  + " `translate`, `resources` and `gpus`.",
              Codecs.choice(Launcher.class),
              Step::launcher,
              Step.Builder::launcher)
          .each(
              "launcherOptions",
              "Pass these extra options to the launcher.",
              CommandFormat.WORDS,
              Step::launcherOptions,
              Step.Builder::launcherOption)
          .key(
              "torchrun",
              "Start the step with `torchrun`, using these settings.",
              Codec.lazy(() -> LaunchFormat.TORCHRUN),
              Step::torchrun,
              Step.Builder::torchrun)
          .key(
              "threads",
              "Set `OMP_NUM_THREADS` and similar variables in each task. `auto` takes the"
                  + " value of `cpusPerTask`.",
              Codec.lazy(() -> LaunchFormat.THREADS),
              Step::threads,
              Step.Builder::threads)
          .defaulted(
              "bind",
              "Bind the tasks to CPUs and GPUs. By default the launcher decides.",
              Codec.lazy(() -> LaunchFormat.BINDING),
              Step::binding,
              Step.Builder::bind)
          .each(
              "wrap",
              "Run the step under another command, such as `[perf, stat]`.",
              Codec.lazy(() -> LaunchFormat.WRAPPERS),
              Step::wrappers,
              Step.Builder::wrap)
          .key(
              "mpi",
              "Launch the step as a program that was built with this MPI.",
              Codec.lazy(() -> MpiFormat.MPI),
              Step::mpi,
              (builder, mpi) -> builder.mpi(mpi))
          .key(
              "pmi",
              "Pass this plugin to `srun --mpi`. By default Jobwright chooses one that suits"
                  + " `mpi`.",
              Codecs.TEXT,
              Step::pmi,
              Step.Builder::pmi)
          .key(
              "translate",
              "Use Wi4MPI to run the program on a different MPI from the one it was built"
                  + " with.",
              Codec.lazy(() -> MpiFormat.TRANSLATION),
              Step::translation,
              Step.Builder::translation)
          .key(
              "container",
              "Run the step in this container, in place of the job's.",
              Codec.lazy(() -> ContainerFormat.CONTAINER),
              Step::container,
              Step.Builder::container)
          .key(
              "debugger",
              "Run the step under this debugger or profiler.",
              Codec.lazy(() -> ContainerFormat.DEBUGGER),
              Step::debugger,
              Step.Builder::debugger)
          .and(BackEndFormats::stepKeys);

  private StepFormat() {}
}
