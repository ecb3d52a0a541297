package dev.jobwright.core.internal.resume;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.run.FailureCause;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.Usage;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Doubles the memory or time that a job ran out of.
 *
 * @param usage tells why a job ended
 * @param granted the memory and time that the scheduler gave a job, as far as it tells
 * @param check all that rendering a job for the site reports. The limits are found by trying, since
 *     they depend on the queue, the nodes, the QOS and the rest of the request
 */
public record Growth(
    Function<JobId, Usage> usage,
    Function<JobId, Resources> granted,
    Function<JobSpec, List<Diagnostic>> check) {

  /** The job with more of whatever it or any of its tasks ran out of. */
  JobSpec grow(JobSpec job, JobStatus end, Report report) {
    Set<JobState> states =
        Stream.concat(Stream.of(end), end.tasks().values().stream())
            .map(JobStatus::state)
            .collect(Collectors.toSet());
    if (EnumSet.of(JobState.SUCCEEDED, JobState.SKIPPED, JobState.LOST).containsAll(states)) {
      return job;
    }
    Usage used = usage.apply(end.id());
    Set<FailureCause> causes =
        Stream.concat(Stream.of(used), used.tasks().values().stream())
            .flatMap(one -> one.cause().stream())
            .collect(Collectors.toSet());
    JobSpec grown = job;
    if (causes.contains(FailureCause.MEMORY)) {
      grown = grow(grown, Limit.MEMORY, end.id(), report);
    }
    if (causes.contains(FailureCause.TIME) || states.contains(JobState.TIMED_OUT)) {
      grown = grow(grown, Limit.TIME, end.id(), report);
    }
    return grown;
  }

  private JobSpec grow(JobSpec job, Limit limit, JobId id, Report report) {
    String ranOut = Report.quote(job.name()) + " ran out of " + limit;
    Resources had = limit.had(job.resources(), () -> granted.apply(id));
    String field = limit.field(had);
    OptionalLong known = limit.amount(had);
    if (known.isEmpty()) {
      boolean named = limit.isNamedIn(job.resources());
      report.error(
          named ? CoreCode.SITE_LIMIT : CoreCode.MISSING_VALUE,
          field,
          ranOut
              + (named
                  ? ", though it asked for all that it can get"
                  : ", but it named none, and the scheduler does not say how much it got"),
          named ? "submit it to a queue that offers more" : "submit it again with " + field);
      return job;
    }
    long old = known.getAsLong();
    LongFunction<JobSpec> sized = amount -> sized(job, limit, had, old, amount);
    Trial trial = new Trial(sized, old);
    Optional<Diagnostic> objection = trial.objectionTo(2 * old);
    long amount = objection.isEmpty() ? 2 * old : trial.mostBelow(2 * old);
    if (amount == old) {
      report.error(
          CoreCode.SITE_LIMIT,
          field,
          ranOut
              + ", and cannot have more than its "
              + limit.text(old)
              + ": "
              + trial.objectionTo(old + 1).or(() -> objection).orElseThrow().message(),
          "submit it where it can have more, or resume without growing");
      return job;
    }
    report.note(
        RunCode.RESUME,
        field,
        ranOut
            + ", so it gets "
            + limit.text(amount)
            + " in place of "
            + limit.text(old)
            + (objection.isPresent() ? ", which is the most that the site allows" : ""),
        "ask for that in later runs");
    return sized.apply(amount);
  }

  /** A step that has a limit of its own keeps its share, or it would end as it did before. */
  private static JobSpec sized(JobSpec job, Limit limit, Resources had, long old, long amount) {
    List<Step> steps =
        job.steps().stream()
            .map(
                step -> {
                  Resources own = step.resources();
                  OptionalLong share = limit.amount(own);
                  if (share.isEmpty()) {
                    return step;
                  }
                  long more = (long) ((double) share.getAsLong() * amount / old);
                  return step.toBuilder().resources(limit.set(own, own, more)).build();
                })
            .toList();
    return job.toBuilder().resources(limit.set(job.resources(), had, amount)).steps(steps).build();
  }

  /** Tries amounts for one job. What is reported for the old amount too is no objection. */
  private final class Trial {
    private final LongFunction<JobSpec> sized;
    private final long old;
    private final Set<String> usual;

    Trial(LongFunction<JobSpec> sized, long old) {
      this.sized = sized;
      this.old = old;
      this.usual = findings(old).map(Growth::kind).collect(Collectors.toSet());
    }

    Optional<Diagnostic> objectionTo(long amount) {
      return findings(amount).filter(one -> !usual.contains(kind(one))).findFirst();
    }

    long mostBelow(long refused) {
      long low = old;
      for (long high = refused; high - low > 1; ) {
        long middle = low + (high - low) / 2;
        if (objectionTo(middle).isEmpty()) {
          low = middle;
        } else {
          high = middle;
        }
      }
      return low;
    }

    /** One task stands for its array, which may be large. */
    private Stream<Diagnostic> findings(long amount) {
      JobSpec job = sized.apply(amount);
      JobSpec sample =
          Jobs.array(job)
              .map(array -> job.toBuilder().array(ArraySpec.of(array.highestIndex())).build())
              .orElse(job);
      return check.apply(sample).stream().filter(Growth::objects);
    }
  }

  /** A site that is described only in part warns where another would refuse. */
  private static boolean objects(Diagnostic finding) {
    return finding.isError()
        || (finding.severity() == Diagnostic.Severity.WARNING
            && finding.code().equals(CoreCode.SITE_LIMIT.id()));
  }

  private static String kind(Diagnostic finding) {
    return finding.code() + " " + finding.field();
  }
}
