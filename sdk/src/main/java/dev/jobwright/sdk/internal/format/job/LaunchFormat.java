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
              "The workers on each node; one for each GPU if absent.",
              Torchrun::workersPerNode,
              Torchrun::withWorkersPerNode)
          .defaulted(
              "maxRestarts",
              "How often the workers are started again after one has failed.",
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
              "The CPUs that each task is tied to.",
              Codecs.choice(Binding.Cpu.class),
              Binding::cpu,
              Binding::with)
          .key(
              "gpu",
              "The GPUs that each task is tied to.",
              Codecs.choice(Binding.Gpu.class),
              Binding::gpu,
              Binding::with)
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
            "The wrapper's program and its own arguments.",
            CommandFormat.COMMAND,
            Wrapper::command,
            (placeholder, command) -> Wrapper.of(command))
        .defaulted(
            "around",
            "What it runs.",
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
