package dev.jobwright.slurm.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.RenderedOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The fields that Slurm's options set, found by writing them out, so that none is forgotten. */
public final class SlurmFields {
  private SlurmFields() {}

  public static List<String> of(SlurmOptions options) {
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
