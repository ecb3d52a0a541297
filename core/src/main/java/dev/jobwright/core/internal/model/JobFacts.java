package dev.jobwright.core.internal.model;

import dev.jobwright.core.CountRange;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.JobCondition;
import dev.jobwright.core.MemoryRequest;
import dev.jobwright.core.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a site's rules ask about a job.
 *
 * @param queues those in which it may start; empty if that is unknown
 * @param qos one name, or several with commas between them
 */
public record JobFacts(
    List<String> queues,
    Optional<String> qos,
    Span nodes,
    Span cpus,
    Span gpus,
    Optional<String> gpuModel,
    Optional<MemoryRequest> memory) {

  /** The least and the most that a job could get. */
  public record Span(long least, long most) {
    private static final long ENDLESS = Integer.MAX_VALUE;
    public static final Span UNKNOWN = new Span(0, ENDLESS);

    public static Span of(long exactly) {
      return new Span(exactly, exactly);
    }

    Span times(long factor) {
      return new Span(Math.min(ENDLESS, least * factor), Math.min(ENDLESS, most * factor));
    }

    boolean isWithin(Optional<CountRange> range) {
      return range.isEmpty()
          || (least >= range.get().min() && most <= range.get().max().orElse(Integer.MAX_VALUE));
    }
  }

  public static JobFacts of(Resources asked, List<String> queues, Optional<String> qos) {
    Span nodes = nodes(asked);
    Span tasks =
        asked.tasks().isPresent()
            ? Span.of(asked.tasks().getAsInt())
            : nodes.times(asked.tasksPerNode().orElse(1));
    Span gpus =
        asked
            .gpus()
            .map(
                request ->
                    switch (request.scope()) {
                      case NODE -> nodes.times(request.count());
                      case TASK -> tasks.times(request.count());
                      case JOB -> Span.of(request.count());
                    })
            .orElse(Span.of(0));
    return new JobFacts(
        queues,
        qos,
        nodes,
        tasks.times(asked.cpusPerTask().orElse(1)),
        gpus,
        asked.gpus().flatMap(GpuRequest::model),
        asked.memory());
  }

  private static Span nodes(Resources asked) {
    if (asked.nodes().isPresent()) {
      int least = asked.nodes().getAsInt();
      return new Span(least, asked.maxNodes().orElse(least));
    }
    // Without a number of nodes, the scheduler may spread the tasks, or else the GPUs.
    int spread =
        asked.gpus().filter(g -> g.scope() == GpuRequest.Scope.JOB).map(g -> g.count()).orElse(1);
    if (asked.tasks().isEmpty()) {
      return new Span(1, spread);
    }
    return asked.tasksPerNode().isPresent()
        ? Span.of(ResourceMath.nodes(asked).orElse(1))
        : new Span(1, asked.tasks().getAsInt());
  }

  /** Whether the job is certain to meet the condition. */
  public boolean meet(JobCondition when) {
    return (when.queues().isEmpty() || (!queues.isEmpty() && when.queues().containsAll(queues)))
        && allListed(qos, when.qos())
        && allListed(gpuModel, when.gpuModels())
        && nodes.isWithin(when.nodes())
        && cpus.isWithin(when.cpus())
        && gpus.isWithin(when.gpus());
  }

  private static boolean allListed(Optional<String> names, List<String> listed) {
    return listed.isEmpty()
        || (names.isPresent()
            && Stream.of(names.get().split(",", -1))
                .allMatch(name -> listed.stream().anyMatch(name::equalsIgnoreCase)));
  }

  public JobFacts withQos(String other) {
    return new JobFacts(queues, Optional.of(other), nodes, cpus, gpus, gpuModel, memory);
  }

  /** The job on another number of nodes, with as much on each as before. */
  public JobFacts withNodes(int count) {
    long before = Math.max(1, nodes.least());
    return new JobFacts(
        queues,
        qos,
        Span.of(count),
        new Span(cpus.least() * count / before, cpus.most() * count / before),
        new Span(gpus.least() * count / before, gpus.most() * count / before),
        gpuModel,
        memory);
  }

  public JobFacts withCpus(int count) {
    Span fewer = new Span(Math.min(count, nodes.least()), Math.min(count, nodes.most()));
    return new JobFacts(queues, qos, fewer, Span.of(count), gpus, gpuModel, memory);
  }

  /** For a job whose native options may change its size. */
  public JobFacts withUnknownSize() {
    Span some = gpus.least() > 0 ? new Span(1, Span.ENDLESS) : Span.UNKNOWN;
    return new JobFacts(queues, qos, Span.UNKNOWN, Span.UNKNOWN, some, gpuModel, memory);
  }

  /** For a job whose native options may change how many CPUs a node offers. */
  public JobFacts withUnknownCpus() {
    return new JobFacts(queues, qos, nodes, Span.UNKNOWN, gpus, gpuModel, memory);
  }

  /** The condition in words that follow a limit, each with a leading blank. */
  public static String describe(JobCondition when, boolean withQueues) {
    List<String> parts = new ArrayList<>();
    when.nodes().ifPresent(range -> parts.add(count(range, "node")));
    when.cpus().ifPresent(range -> parts.add(count(range, "CPU")));
    when.gpus().ifPresent(range -> parts.add(count(range, "GPU")));
    if (!when.gpuModels().isEmpty()) {
      parts.add(String.join(" or ", when.gpuModels()));
    }
    if (!when.qos().isEmpty()) {
      parts.add("the QOS " + String.join(" or ", when.qos()));
    }
    return (parts.isEmpty() ? "" : " with " + String.join(" and ", parts))
        + (withQueues && !when.queues().isEmpty()
            ? " in the queue " + String.join(" or ", when.queues())
            : "");
  }

  private static String count(CountRange range, String unit) {
    if (range.max().isEmpty()) {
      return range.min() + " or more " + unit + "s";
    }
    int most = range.max().getAsInt();
    return most == range.min() ? count(most, unit) : range.min() + " to " + count(most, unit);
  }

  public static String count(long number, String unit) {
    return number + " " + unit + (number == 1 ? "" : "s");
  }
}
