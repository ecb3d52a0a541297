package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.run.JobId;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a {@link JobId} names in a pool: a cluster ({@code 12}), one of its jobs ({@code 12.3}), or
 * a node of the DAG that runs as that cluster ({@code 12/fit}).
 */
public record CondorId(int cluster, OptionalInt proc, Optional<String> node) {
  static final String SCHEDULER = "condor";
  private static final String NUMBER = "(?:0|[1-9]\\d{0,8}+|1\\d{9}+)";
  private static final Pattern FORM =
      Pattern.compile("(N(?:,N)*+)|(N)\\.(N)|(N)/(\\w[\\w-]*+)".replace("N", NUMBER));

  /** One part, or several for a submit file whose queue statements made several clusters. */
  public static List<CondorId> parse(JobId id) {
    Matcher form = Statuses.match(id, SCHEDULER, FORM, "12");
    if (form.group(1) != null) {
      return Arrays.stream(form.group(1).split(",", -1))
          .map(cluster -> ofCluster(Integer.parseInt(cluster)))
          .toList();
    }
    return List.of(
        form.group(2) != null
            ? ofProc(Integer.parseInt(form.group(2)), Integer.parseInt(form.group(3)))
            : ofNode(Integer.parseInt(form.group(4)), form.group(5)));
  }

  public static List<CondorId> parse(Collection<JobId> ids) {
    return ids.stream().flatMap(id -> parse(id).stream()).toList();
  }

  static CondorId ofCluster(int cluster) {
    return new CondorId(cluster, OptionalInt.empty(), Optional.empty());
  }

  static CondorId ofProc(int cluster, int proc) {
    return new CondorId(cluster, OptionalInt.of(proc), Optional.empty());
  }

  static CondorId ofNode(int dag, String node) {
    return new CondorId(dag, OptionalInt.empty(), Optional.of(node));
  }

  static JobId ofClusters(Collection<Integer> clusters) {
    return JobId.of(
        SCHEDULER, clusters.stream().map(String::valueOf).collect(Collectors.joining(",")));
  }

  JobId toJobId() {
    return JobId.of(SCHEDULER, toString());
  }

  @Override
  public String toString() {
    return cluster
        + (proc.isPresent() ? "." + proc.getAsInt() : node.map(name -> "/" + name).orElse(""));
  }
}
