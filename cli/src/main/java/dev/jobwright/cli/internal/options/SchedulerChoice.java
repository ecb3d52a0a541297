package dev.jobwright.cli.internal.options;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.RefusedSchedulers;
import dev.jobwright.core.internal.spi.SchedulerProvider;
import dev.jobwright.core.internal.spi.Services;
import dev.jobwright.sdk.Target;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * The values of {@code --on}: converts one, and lists all for help and completion. The schedulers
 * are loaded only then, and not when picocli makes this object.
 */
public class SchedulerChoice implements ITypeConverter<SchedulerProvider>, Iterable<String> {
  /** The scheduler that runs jobs on this machine. */
  public static final String DEFAULT = "local";

  /** Only the schedulers that can describe their cluster. */
  public static final class WithProbe extends SchedulerChoice {
    @Override
    boolean offers(SchedulerProvider scheduler) {
      return scheduler.probe().isPresent();
    }
  }

  /** Only the schedulers that can tell the state of their GPUs. */
  public static final class WithGpuQuery extends SchedulerChoice {
    @Override
    boolean offers(SchedulerProvider scheduler) {
      return scheduler.gpuQuery().isPresent();
    }
  }

  /** Only the schedulers that can start a job with this terminal. */
  public static final class Interactive extends SchedulerChoice {
    @Override
    boolean offers(SchedulerProvider scheduler) {
      return !scheduler.interactiveTargets().isEmpty();
    }

    @Override
    public SchedulerProvider convert(String text) {
      if (find(text).filter(scheduler -> !offers(scheduler)).isPresent()) {
        throw new TypeConversionException(
            "an interactive job can be started only on "
                + String.join(", ", this)
                + "; on "
                + text
                + ", use \"jobwright run\"");
      }
      return super.convert(text);
    }
  }

  /** The scheduler with this id, or else the default one. */
  static SchedulerProvider orDefault(String id) {
    return find(id).or(() -> find(DEFAULT)).orElseThrow();
  }

  boolean offers(SchedulerProvider scheduler) {
    return true;
  }

  public SchedulerProvider first() {
    return convert(iterator().next());
  }

  /** The scheduler of {@code --on}, or else the site's; empty if neither names one. */
  public Optional<SchedulerProvider> named(@Nullable SchedulerProvider chosen, Site site) {
    if (chosen != null) {
      return Optional.of(chosen);
    }
    Optional<SchedulerProvider> ofSite = site.scheduler().flatMap(SchedulerChoice::find);
    if (ofSite.isPresent() && !offers(ofSite.get())) {
      Report report = new Report(site);
      report.error(
          CoreCode.UNSUPPORTED,
          "scheduler",
          "this command does not work on " + ofSite.get().id() + ", which the site names",
          "name another site, or give --on with one of " + String.join(", ", this));
      report.orThrow();
    }
    return ofSite;
  }

  @Override
  public SchedulerProvider convert(String text) {
    return find(text).filter(this::offers).orElseThrow(() -> refusal(text, this));
  }

  /** A target by its name, in any case. */
  public static final class TargetName implements ITypeConverter<Target> {
    @Override
    public Target convert(String text) {
      for (Target target : Target.values()) {
        if (target.toString().equalsIgnoreCase(text)) {
          return target;
        }
      }
      throw refusal(text, Stream.of(Target.values()).map(Target::toString).toList());
    }
  }

  private static TypeConversionException refusal(String text, Iterable<String> names) {
    return new TypeConversionException(
        RefusedSchedulers.explain(text)
            .orElse("expected one of " + String.join(", ", names) + " but was '" + text + "'"));
  }

  @Override
  public Iterator<String> iterator() {
    return Services.schedulers().stream()
        .filter(this::offers)
        .sorted(Comparator.comparingInt(SchedulerChoice::position))
        .map(SchedulerProvider::id)
        .iterator();
  }

  private static Optional<SchedulerProvider> find(String id) {
    return Services.schedulers().stream()
        .filter(scheduler -> scheduler.id().equalsIgnoreCase(id))
        .findFirst();
  }

  /** The default comes first, and the others in the order of their targets under {@code --to}. */
  private static int position(SchedulerProvider scheduler) {
    if (scheduler.id().equals(DEFAULT)) {
      return -1;
    }
    List<String> targets = Stream.of(Target.values()).map(Target::toString).toList();
    return targets.contains(scheduler.id()) ? targets.indexOf(scheduler.id()) : targets.size();
  }
}
