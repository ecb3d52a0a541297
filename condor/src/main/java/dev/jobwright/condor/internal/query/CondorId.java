package dev.jobwright.condor.internal.query;

import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.condor.internal.syntax.ScheddName;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a {@link JobId} names in a pool: a cluster ({@code 12}), one of its jobs ({@code 12.3}), or
 * a node of the DAG that runs as that cluster ({@code 12/fit}), which may be one task of a paired
 * array ({@code 12/fit.3}). {@code @SCHEDD} may follow each.
 *
 * @param schedd empty for the default one
 */
public record CondorId(int cluster, OptionalInt proc, Optional<String> node, String schedd) {
  public static final String SCHEDULER = "condor";
  private static final String NUMBER = "(?:0|[1-9]\\d{0,8}+|1\\d{9}+)";
  private static final Pattern FORM =
      Pattern.compile(
          "(?:(N(?:,N)*+)|(N)\\.(N)|(N)/(\\w[\\w-]*+(?:\\.(?:0|[1-9]\\d{0,8}+))?))"
                  .replace("N", NUMBER)
              + ("(?:@(" + ScheddName.PATTERN + "))?"));

  /** One part, or several for a submit file whose queue statements made several clusters. */
  public static List<CondorId> parse(JobId id) {
    Matcher form = Statuses.match(id, SCHEDULER, FORM, "12");
    String schedd = Objects.requireNonNullElse(form.group(6), "");
    CondorId any = new CondorId(0, OptionalInt.empty(), Optional.empty(), schedd);
    if (form.group(1) != null) {
      return Arrays.stream(form.group(1).split(",", -1))
          .map(cluster -> any.whole(Integer.parseInt(cluster)))
          .toList();
    }
    return List.of(
        form.group(2) != null
            ? any.job(Integer.parseInt(form.group(2)), Integer.parseInt(form.group(3)))
            : any.whole(Integer.parseInt(form.group(4))).node(nodeName(form.group(5))));
  }

  /** An id has a dot before a task's index, which DAGMan does not allow in a node's name. */
  private static String nodeName(String text) {
    String[] parts = text.split("\\.", 2);
    return parts.length == 1 ? text : DagNames.task(parts[0], Integer.parseInt(parts[1]));
  }

  private static String inId(String node) {
    OptionalInt task = DagNames.taskOf(node);
    return task.isEmpty() ? node : DagNames.jobOf(node) + "." + task.getAsInt();
  }

  static CondorId ofCluster(int cluster) {
    return new CondorId(cluster, OptionalInt.empty(), Optional.empty(), "");
  }

  /** As in a run's record. */
  public static String handle(Collection<Integer> clusters, String schedd) {
    return clusters.stream().map(String::valueOf).collect(Collectors.joining(","))
        + Schedd.named(schedd).suffix();
  }

  /** A cluster of the same schedd. */
  public CondorId whole(int number) {
    return new CondorId(number, OptionalInt.empty(), Optional.empty(), schedd);
  }

  /** A job of the same schedd. */
  public CondorId job(int number, int job) {
    return new CondorId(number, OptionalInt.of(job), Optional.empty(), schedd);
  }

  /** A node of the same DAG. */
  public CondorId node(String name) {
    return new CondorId(cluster, OptionalInt.empty(), Optional.of(name), schedd);
  }

  /** Without the schedd, as the tools take it. */
  public String local() {
    return cluster
        + (proc.isPresent()
            ? "." + proc.getAsInt()
            : node.map(name -> "/" + inId(name)).orElse(""));
  }

  public JobId toJobId() {
    return JobId.of(SCHEDULER, local() + Schedd.named(schedd).suffix());
  }
}
