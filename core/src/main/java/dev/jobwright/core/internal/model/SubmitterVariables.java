package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.regex.Pattern;

/** The submitter's variables that a job reads, for a scheduler that passes none unless told. */
public final class SubmitterVariables {
  /** Those that any scheduler, or the login on the node, sets. */
  private static final Pattern SET_ON_NODE =
      Pattern.compile(
          "JOBWRIGHT_.*|HOME|USER|LOGNAME|SHELL|PATH|PWD|HOSTNAME|TMPDIR|ENVIRONMENT|E?UID|PPID"
              + "|RANDOM|(CUDA|ROCR|HIP)_VISIBLE_DEVICES");

  private SubmitterVariables() {}

  /**
   * Their names, in order; none if the job says whether it inherits.
   *
   * @param setByScheduler the further names that the job gets on its node
   */
  public static List<String> of(JobSpec job, Pattern setByScheduler) {
    if (job.inheritEnv().isPresent()) {
      return List.of();
    }
    return JobWords.of(job).stream()
        .flatMap(word -> Words.parts(word).stream())
        .filter(part -> part.kind() == WordPart.Kind.ENV)
        .map(WordPart::value)
        .filter(name -> !SET_ON_NODE.matcher(name).matches())
        .filter(name -> !setByScheduler.matcher(name).matches())
        .filter(name -> !Secrets.isHeldBy(name, job) && !isSetBy(job, name))
        .distinct()
        .sorted()
        .toList();
  }

  private static boolean isSetBy(JobSpec job, String name) {
    Word value = job.env().get(name);
    return value != null
        && Words.parts(value).stream()
            .noneMatch(part -> part.kind() == WordPart.Kind.ENV && part.value().equals(name));
  }
}
