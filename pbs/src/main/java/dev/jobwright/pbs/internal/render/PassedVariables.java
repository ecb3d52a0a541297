package dev.jobwright.pbs.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.model.JobWords;
import dev.jobwright.core.internal.model.SubmitterVariables;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the submitter's variables that a job reads reach it. {@code qsub -v NAME} fails if NAME is
 * unset, and mangles some values. So a submission packs those that are set into one variable, and
 * the script's own {@code -v}, for a call by hand, names only those that nothing else could set.
 */
final class PassedVariables {
  /** Another scheduler's would be those of a job in which this one is submitted. */
  private static final Pattern SET_BY_PBS =
      Pattern.compile("(PBS|PMI|PMIX|OMPI_COMM|SGE|SLURM)_.*|NCPUS|OMP_NUM_THREADS");

  private PassedVariables() {}

  static SubmitterVariables of(JobSpec job, Site site) {
    List<String> given =
        own(job).stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(item -> item.replaceFirst("(?s)=.*", "").strip())
            .toList();
    return new SubmitterVariables(job, site, SET_BY_PBS.asMatchPredicate().or(given::contains));
  }

  /** The value of the script's {@code -v}, with the job's native one; empty if it has none. */
  static Optional<String> directive(JobSpec job, Site site) {
    boolean hasSetup = !job.setup().isEmpty() || !site.setup().isEmpty();
    Stream<String> needed =
        of(job, site).names().stream().filter(name -> !hasSetup && isRequired(name, job));
    String list = Stream.concat(needed, own(job).stream()).collect(Collectors.joining(","));
    return Optional.of(list).filter(text -> !text.isEmpty());
  }

  /** Shell code for the option of a submission, which overrules the script's. */
  static Optional<String> option(JobSpec job, Site site) {
    List<String> names = of(job, site).names();
    String more = own(job).map(list -> Shell.BASH.quote("," + list)).orElse("");
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of("-v \"$(pack_for_job " + String.join(" ", names) + ")\"" + more);
  }

  private static Optional<String> own(JobSpec job) {
    return Optional.ofNullable(PbsExtensions.options(job).options().get("v"));
  }

  private static boolean isRequired(String name, JobSpec job) {
    return job.steps().stream().noneMatch(step -> step.env().containsKey(name))
        && JobWords.of(job).stream()
            .flatMap(word -> Words.parts(word).stream())
            .anyMatch(new WordPart(WordPart.Kind.ENV, name, null)::equals);
  }
}
