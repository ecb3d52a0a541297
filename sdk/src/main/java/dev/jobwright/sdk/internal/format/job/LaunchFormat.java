package dev.jobwright.sdk.internal.format.job;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Threads;
import dev.jobwright.core.Torchrun;
import dev.jobwright.core.Wrapper;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.sdk.internal.format.common.CommandFormat;
import dev.jobwright.sdk.internal.yaml.Codec;
import dev.jobwright.sdk.internal.yaml.Codecs;
import dev.jobwright.sdk.internal.yaml.Mapping;
import dev.jobwright.sdk.internal.yaml.Node;
import dev.jobwright.sdk.internal.yaml.Reading;
import java.util.List;
import java.util.Map;

/** The keys that say how a step's tasks are started. */
final class LaunchFormat {
  static final Codec<Torchrun> TORCHRUN =
      Mapping.from(Torchrun.defaults())
          .count(
              "workersPerNode",
              "Start this many workers on each node. The default is one per GPU, or one per"
                  + " task without GPUs.",
              Torchrun::workersPerNode,
              Torchrun::withWorkersPerNode)
          .defaulted(
              "maxRestarts",
              "Restart the workers up to this many times after one fails. The default is 0.",
              Codecs.INTEGER,
              Torchrun::maxRestarts,
              Torchrun::withMaxRestarts);

  static final Codec<Threads> THREADS =
      Codec.of(
          LaunchFormat::threads,
          threads ->
              Node.Scalar.bare(threads.count().isPresent() ? threads.count().getAsInt() : "auto"),
          Codecs.INTEGER.schema());

  static final Codec<Binding> BINDING =
      Mapping.from(Binding.unspecified())
          .key(
              "cpu",
              "Bind each task to its cores, hardware threads or sockets.",
              Codecs.choice(Binding.Cpu.class),
              Binding::cpu,
              Binding::withCpu)
          .key(
              "gpu",
              "Give each task the GPUs nearest to its CPUs, or with `none` all of the step's"
                  + " GPUs on its node. Only `srun` does this.",
              Codecs.choice(Binding.Gpu.class),
              Binding::gpu,
              Binding::withGpu)
          .shorthand("cpu");

  private static final Mapping<Wrapper, Wrapper> WRAPPER = wrapperKeys().shorthand("command");

  private static final Codec<List<Wrapper>> SEVERAL = Codecs.list(wrapperKeys());

  /** A list of words is one command; a list of mappings is several. */
  static final Codec<List<Wrapper>> WRAPPERS =
      Codec.of(
          (node, at) ->
              node instanceof Node.Sequence list
                      && list.items().stream().allMatch(Node.Table.class::isInstance)
                  ? SEVERAL.read(node, at)
                  : List.of(WRAPPER.read(node, at)),
          wrappers ->
              wrappers.size() == 1 ? WRAPPER.write(wrappers.get(0)) : SEVERAL.write(wrappers),
          Map.of("anyOf", List.of(WRAPPER.schema(), SEVERAL.schema())));

  private LaunchFormat() {}

  private static Mapping<Wrapper, Wrapper> wrapperKeys() {
    return Mapping.from(Wrapper.of("env"))
        .required(
            "command",
            "Run this program and arguments, followed by the wrapped command.",
            CommandFormat.COMMAND,
            Wrapper::command,
            (placeholder, command) -> Wrapper.of(command))
        .defaulted(
            "around",
            "Wrap this part of the step. The default is `program`.",
            Codecs.choice(Wrapper.Layer.class),
            Wrapper::layer,
            Wrapper::around);
  }

  private static Threads threads(Node node, Reading at) {
    String text = Codecs.LITERAL.read(node, at).strip();
    if (text.equalsIgnoreCase("auto")) {
      return Threads.auto();
    }
    if (!text.matches("-?\\d{1,9}")) {
      throw Require.invalid(
          "",
          Report.quote(text) + " is not a number of threads",
          "write a number, or auto for one thread on each of the task's CPUs");
    }
    return Threads.of(Integer.parseInt(text));
  }
}
