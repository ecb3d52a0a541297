package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.check.KnownSchedulers;
import dev.jobwright.core.internal.check.Portability;
import dev.jobwright.core.internal.check.PortabilityCheck;
import dev.jobwright.core.internal.check.Vocabulary;
import dev.jobwright.core.internal.model.DefaultsMerge;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.SlurmStep;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.SlurmExtensions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a job that was written for Slurm loses on another scheduler. */
public final class SlurmPortability implements Portability {
  public static final SlurmPortability INSTANCE = new SlurmPortability();

  private static final Optional<Vocabulary> VOCABULARY =
      Optional.of(KnownSchedulers.vocabulary("slurm"));
  private static final Set<Class<?>> EXTENSIONS = Set.of(SlurmOptions.class, SlurmStep.class);

  private SlurmPortability() {}

  @Override
  public Optional<Vocabulary> vocabulary() {
    return VOCABULARY;
  }

  @Override
  public Set<Class<?>> extensions() {
    return EXTENSIONS;
  }

  @Override
  public void mergeDefaults(
      JobSpec job, JobSpec defaults, JobSpec.Builder merged, DefaultsMerge merge) {
    SlurmDefaults.merge(job, defaults, merge).ifPresent(merged::with);
  }

  @Override
  public List<Diagnostic> settingsLostOn(String target, JobSpec job) {
    return PortabilityCheck.lost(fields(SlurmExtensions.options(job)), target);
  }

  /**
   * The fields that the options set. They are found by rendering them, so that none is forgotten.
   */
  private static List<String> fields(SlurmOptions options) {
    JobSpec alone = JobSpec.builder("job").with(options).build();
    Stream<String> own =
        Request.of(AllocationCommand.SBATCH, alone, Site.unknown(), new Report())
            .options()
            .all()
            .stream()
            .map(RenderedOption::field)
            .filter(field -> field.startsWith("slurm."));
    Stream<String> components =
        IntStream.range(0, options.components().size())
            .mapToObj(index -> "slurm.components[" + index + "]");
    return Stream.concat(own, components).distinct().toList();
  }
}
