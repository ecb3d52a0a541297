package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.run.JobId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The parts of an id: {@code 42}, a task {@code 42_3}, some tasks {@code 42_[3-5,9%2]}, a component
 * {@code 42+1} or a step {@code 42.batch}, each perhaps with {@code @cluster}. A whole array is
 * {@code 42/0-99}: Slurm forgets tasks one by one, and only the id can tell that some are missing.
 *
 * @param part what follows the number
 * @param cluster empty for the default cluster
 */
public record SlurmId(String number, String part, String cluster) {
  public static final String SCHEDULER = "slurm";

  private static final long HIGHEST_NUMBER = 0xffff_ffffL;
  private static final String INDICES = "\\d[\\d,:-]*+";
  private static final Pattern FORM =
      Pattern.compile(
          "([1-9]\\d{0,9})(/"
              + INDICES
              + "|_\\["
              + INDICES
              + "(?:%\\d+)?]|(?:[_+]\\d{1,9})?(?:\\.\\w+(?:\\+\\d+)?)?)(?:[@;](\\w[\\w.-]*))?");

  public static SlurmId of(JobId id) {
    Matcher parts = Statuses.match(id, SCHEDULER, FORM, "42");
    SlurmId parsed =
        new SlurmId(parts.group(1), parts.group(2), Objects.requireNonNullElse(parts.group(3), ""));
    parsed.array();
    // Slurm's commands would read a larger number modulo 2^32, as another job's.
    if (Long.parseLong(parsed.number) > HIGHEST_NUMBER) {
      throw Require.invalid(
          "id",
          Report.quote(id) + " is too large for Slurm",
          "write it as it was given at submission");
    }
    return parsed;
  }

  public static Map<String, List<SlurmId>> byCluster(Collection<SlurmId> ids) {
    return ids.stream()
        .collect(Collectors.groupingBy(SlurmId::cluster, TreeMap::new, Collectors.toList()));
  }

  /** What follows the number in the id of this job. */
  public static String suffix(JobSpec job) {
    return Jobs.array(job).map(array -> "/" + array.toString().replaceAll("%.*", "")).orElse("");
  }

  /** The tasks, if the id names a set of them. */
  public Optional<ArraySpec> array() {
    if (!part.startsWith("/") && !part.startsWith("_[")) {
      return Optional.empty();
    }
    String indices = part.replaceAll("[/_\\[\\]]", "").replaceAll("%.*", "");
    return Optional.of(
        ArraySpec.parse(indices.matches("\\d+") ? indices + "-" + indices : indices));
  }

  /** The parts that this one stands for: each of its tasks, or itself. */
  public List<String> parts() {
    return array()
        .map(tasks -> tasks.indices().mapToObj(index -> "_" + index).toList())
        .orElse(List.of(part));
  }

  /** The id as arguments of {@code scancel}. */
  public List<String> arguments() {
    return part.startsWith("/")
        ? List.of(number)
        : parts().stream().map(one -> number + one).toList();
  }

  public SlurmId with(String otherPart) {
    return new SlurmId(number, otherPart, cluster);
  }

  /** The whole job, as a run's record names it. */
  public String handle() {
    return cluster.isEmpty() ? number : number + "@" + cluster;
  }

  public JobId toJobId() {
    return JobId.of(SCHEDULER, number + part + (cluster.isEmpty() ? "" : "@" + cluster));
  }
}
