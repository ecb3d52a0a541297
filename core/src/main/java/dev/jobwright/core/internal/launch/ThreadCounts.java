package dev.jobwright.core.internal.launch;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Turns a step's {@code threads} into variables of the step, which reach every rank already. */
public final class ThreadCounts {
  static final String OPEN_MP = "OMP_NUM_THREADS";

  /** A library's own variable wins over OpenMP's, and HTCondor sets each for the whole slot. */
  static final List<String> VARIABLES =
      List.of(
          OPEN_MP,
          "MKL_NUM_THREADS",
          "OPENBLAS_NUM_THREADS",
          "NUMEXPR_NUM_THREADS",
          "JULIA_NUM_THREADS");

  private ThreadCounts() {}

  /** The step with those variables, apart from any that it sets itself. */
  public static StepContext applied(StepContext context) {
    Step step = context.step();
    if (step.threads().isEmpty()) {
      return withinOwnCpus(context);
    }
    if (step.env().containsKey(OPEN_MP)
        || step.container().filter(own -> own.env().containsKey(OPEN_MP)).isPresent()) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              context.field("threads"),
              "the step also sets " + OPEN_MP,
              "keep one of the two");
    }
    if (TorchrunLayer.isUsedBy(context) && step.threads().get().count().isEmpty()) {
      // Each node's agent knows its CPUs and workers.
      return context;
    }
    Word count = count(context, step.threads().get().count());
    Map<String, Word> counts = new LinkedHashMap<>();
    VARIABLES.forEach(name -> counts.put(name, count));
    counts.keySet().removeAll(step.env().keySet());
    Step.Builder copy = step.toBuilder();
    // The step's own variables are set first, and may read these.
    step.env().forEach((name, value) -> copy.env(name, Words.withValues(value, counts)));
    counts.forEach(copy::env);
    return context.with(copy.build());
  }

  /** The scheduler's count is for the job's tasks, and does not suit a step's of another size. */
  private static StepContext withinOwnCpus(StepContext context) {
    Step step = context.step();
    OptionalInt cpus = step.resources().cpusPerTask();
    if (cpus.isEmpty() || !context.platform().setsThreads() || isChosen(context)) {
      return context;
    }
    Word count = Word.text(Integer.toString(cpus.getAsInt()));
    Step.Builder copy = step.toBuilder();
    step.env()
        .forEach((name, value) -> copy.env(name, Words.withValues(value, Map.of(OPEN_MP, count))));
    return context.with(copy.env(OPEN_MP, count).build());
  }

  private static boolean isChosen(StepContext context) {
    JobSpec job = context.job();
    return job.env().containsKey(OPEN_MP)
        || context.step().env().containsKey(OPEN_MP)
        || context.container().filter(own -> own.env().containsKey(OPEN_MP)).isPresent()
        || Stream.concat(context.site().setup().stream(), job.setup().stream())
            .anyMatch(setup -> SetupAction.from(setup).words().toString().contains(OPEN_MP));
  }

  private static Word count(StepContext step, OptionalInt given) {
    OptionalInt own = step.step().resources().cpusPerTask();
    if (given.isPresent() || own.isPresent()) {
      return Word.text(Integer.toString(given.orElseGet(own::getAsInt)));
    }
    Optional<Word> cpus = step.platform().cpusOfTasks(step);
    if (cpus.isEmpty()) {
      step.report()
          .error(
              CoreCode.CONFLICT,
              step.field("threads"),
              "the step's tasks have different numbers of CPUs",
              "give a number, or let the program count its CPUs");
    } else if (cpus.get().equals(Word.jobCpusPerTask())
        && step.job().resources().cpusPerTask().isEmpty()
        && (step.job().resources().exclusive() || step.step().resources().exclusive())) {
      step.report()
          .warning(
              CoreCode.MISSING_VALUE,
              step.field("threads"),
              "without cpusPerTask a task has one CPU, and so one thread, also on a whole node",
              "give resources.cpusPerTask");
    }
    return cpus.orElse(Word.text("1"));
  }
}
