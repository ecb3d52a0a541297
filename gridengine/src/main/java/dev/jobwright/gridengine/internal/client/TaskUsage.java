package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.Memory;
import dev.jobwright.core.internal.recorded.RecordedTask;
import dev.jobwright.core.internal.usage.Measurement;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.Usage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the measurement of one job or task from its own record and Grid Engine's figures. */
record TaskUsage(RecordedTask task) {
  /** Memory is sampled about once a second. */
  private static final Duration WELL_SAMPLED = Duration.ofSeconds(5);

  /** Without accounting, only the job's own record tells. */
  Measurement recorded() {
    Usage.Builder usage = begun();
    if (hasRun()) {
      task.record().started().ifPresent(usage::started);
      task.record().ended().ifPresent(usage::ended);
      task.record()
          .started()
          .flatMap(start -> task.record().ended().map(end -> between(start, end)))
          .ifPresent(usage::elapsed);
      List<String> nodes = nodes(task.record().node().stream());
      // The script does not see what runs on other nodes.
      task.record().cpuTime().filter(any -> nodes.size() == 1).ifPresent(usage::cpuTime);
      usage.nodes(nodes);
    }
    return new Measurement(
        usage.build(), task.status().succeeded(), false, Optional.empty(), task.timeLimit());
  }

  /** For one that is in the queue; {@code running} is its part of the details, if it has one. */
  Measurement unfinished(JobDetails job, Optional<Xml> running) {
    Usage.Builder usage = begun();
    Amounts.instant(job.job().text("JB_submission_time")).ifPresent(usage::submitted);
    if (running.isPresent() && task.status().state() == JobState.RUNNING) {
      UnaryOperator<String> figure =
          name -> JobDetails.valueIn(running.get(), "UA_name", "UA_value", name);
      Amounts.instant(running.get().text("JAT_start_time"))
          .or(task.record()::started)
          .ifPresent(start -> usage.started(start).elapsed(between(start, Instant.now())));
      Amounts.duration(figure.apply("cpu")).ifPresent(usage::cpuTime);
      Amounts.memory(figure.apply("maxrss"), 1)
          .or(() -> Amounts.memory(figure.apply("maxvmem"), 1))
          .ifPresent(usage::peakMemory);
      List<String> granted = running.get().all("JG_qhostname").stream().map(Xml::text).toList();
      usage.nodes(nodes(granted.isEmpty() ? task.record().node().stream() : granted.stream()));
    }
    return new Measurement(
        usage.build(),
        false,
        false,
        Optional.empty(),
        Amounts.duration(job.requested("h_rt")).or(task::timeLimit));
  }

  Measurement ended(LastRun run) {
    AccountingRecord script = run.script();
    Usage.Builder usage = begun();
    script.time("qsub_time").filter(any -> task.queued().isEmpty()).ifPresent(usage::submitted);
    if (!hasRun() || run.elapsed().isEmpty()) {
      return Measurement.of(usage.build());
    }
    List<AccountingRecord> all = Stream.concat(Stream.of(script), run.parallel().stream()).toList();
    List<String> nodes = nodes(all.stream().map(record -> record.text("hostname")));
    script.time("start_time").ifPresent(usage::started);
    script.time("end_time").ifPresent(usage::ended);
    usage.elapsed(run.elapsed().get()).nodes(nodes);
    all.stream()
        .flatMap(record -> Amounts.duration(record.text("cpu")).stream())
        .reduce(Duration::plus)
        .ifPresent(usage::cpuTime);
    run.cause().ifPresent(usage::cause);

    Optional<String> resource =
        Complexes.MEMORY.stream().filter(name -> !script.requested(name).isEmpty()).findFirst();
    Optional<Memory> limit =
        resource.flatMap(
            name -> Amounts.memory(script.requested(name), slotsOnANode(script, nodes)));
    boolean limitsAddressSpace = !script.requested("h_vmem").isEmpty();
    Optional<Memory> largestProcess = peak(all, record -> bytes(record, "ru_maxrss", 1024));
    Optional<Memory> resident =
        peak(all, record -> bytes(record, "maxrss", 1)).filter(any -> !limitsAddressSpace);
    // Without a total of resident memory, the address space is the only bound on all processes. A
    // JVM's is far above its request, and has then shown nothing.
    Optional<Memory> total =
        resident.or(
            () ->
                peak(all, record -> bytes(record, "maxvmem", 1))
                    .filter(
                        used ->
                            limitsAddressSpace || !Measurement.exceeds(Optional.of(used), limit)));
    Stream.concat(total.stream(), largestProcess.stream())
        .max(Comparator.naturalOrder())
        .ifPresent(usage::peakMemory);
    return new Measurement(
        usage.build(),
        task.status().succeeded() && !run.restarted(),
        total.isPresent() && run.elapsed().get().compareTo(WELL_SAMPLED) >= 0,
        limit,
        task.timeLimit().or(run::timeLimit));
  }

  private Usage.Builder begun() {
    Usage.Builder usage = Usage.builder(task.status().id());
    task.queued().ifPresent(usage::submitted);
    return task.status().state() == JobState.TIMED_OUT ? usage.cause(FailureCause.TIME) : usage;
  }

  /** A job that is skipped starts too, but only to find that out. */
  private boolean hasRun() {
    return task.status().state() != JobState.SKIPPED;
  }

  /** The job's nodes with their slots, as it noted them when it ended. */
  private Map<String, Integer> noted() {
    Map<String, Integer> slots = new LinkedHashMap<>();
    task.record().notes().stream()
        .filter(line -> line.matches("\\S+ \\d{1,6}"))
        .map(line -> line.split(" ", -1))
        .forEach(words -> slots.merge(words[0], Integer.valueOf(words[1]), Integer::sum));
    return slots;
  }

  private List<String> nodes(Stream<String> otherwise) {
    return noted().isEmpty() ? otherwise.distinct().toList() : List.copyOf(noted().keySet());
  }

  private int slotsOnANode(AccountingRecord script, List<String> nodes) {
    return noted().values().stream()
        .max(Comparator.naturalOrder())
        .orElse((Amounts.count(script.text("slots")).orElse(1) - 1) / nodes.size() + 1);
  }

  /** The most that ran together on one node. */
  private static Optional<Memory> peak(
      List<AccountingRecord> all, ToLongFunction<AccountingRecord> figure) {
    record Part(String node, Instant start, Instant end, long bytes) {}
    List<Part> parts =
        all.stream()
            .map(
                one ->
                    new Part(
                        one.text("hostname"),
                        one.time("start_time").orElse(Instant.MIN),
                        one.time("end_time").orElse(Instant.MAX),
                        figure.applyAsLong(one)))
            .toList();
    return parts.stream()
        .map(
            at ->
                parts.stream()
                    .filter(part -> part.node().equals(at.node()))
                    .filter(
                        part ->
                            part.equals(at)
                                || (!part.start().isAfter(at.start())
                                    && part.end().isAfter(at.start())))
                    .mapToLong(Part::bytes)
                    .sum())
        .filter(bytes -> bytes > 0)
        .max(Comparator.naturalOrder())
        .map(Memory::ofBytes);
  }

  /** ru_maxrss is in KiB, also where qacct 8.1 gives the number a unit as if it were bytes. */
  private static long bytes(AccountingRecord record, String key, long unit) {
    return Amounts.memory(record.text(key), unit).map(Memory::bytes).orElse(0L);
  }

  private static Duration between(Instant start, Instant end) {
    return Duration.ofSeconds(Math.max(0, Duration.between(start, end).toSeconds()));
  }
}
