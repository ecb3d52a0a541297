package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The status of a submitted DAG's nodes. The pool knows only the nodes that DAGMan has submitted.
 * DAGMan's node status file covers the others, and pending retries.
 */
public final class DagProgress {

  private static final int SUBMITTED = 3;
  private static final int DONE = 5;
  private static final int ERROR = 6;
  private static final int FUTILE = 7;

  /** A node's entry in the status file, or a line of the list of cancelled nodes. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?m)^(?:  Node = \"(.*)\";\\s+NodeStatus = (\\d+);.*\\s+StatusDetails = \"(.*)\";"
              + "|([\\w-]+))$");

  private record Node(int status, String details) {}

  private final JobAds ads;
  private final int dag;
  private final Optional<JobAd> manager;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> cancelled = new HashSet<>();

  /** {@code files}: what {@link DagDirectory#readStatus} gives for this DAG. */
  private DagProgress(JobAds ads, int dag, String files) {
    this.ads = ads;
    this.dag = dag;
    this.manager = ads.first(dag);
    for (Matcher entry = ENTRY.matcher(files); entry.find(); ) {
      if (entry.group(4) != null) {
        cancelled.add(entry.group(4));
      } else {
        nodes.put(entry.group(1), new Node(Integer.parseInt(entry.group(2)), entry.group(3)));
      }
    }
  }

  /** Reads the files of all these DAGs in one go. */
  static Map<Integer, DagProgress> read(Transport host, JobAds ads, Collection<CondorId> ids) {
    List<Integer> dags =
        ids.stream().filter(id -> id.node().isPresent()).map(CondorId::cluster).distinct().toList();
    if (dags.isEmpty()) {
      return Map.of();
    }
    List<String> files =
        DagDirectory.readStatus(host, dags.stream().map(dag -> directory(ads, dag)).toList());
    Map<Integer, DagProgress> progress = new HashMap<>();
    for (int i = 0; i < dags.size(); i++) {
      progress.put(dags.get(i), new DagProgress(ads, dags.get(i), files.get(i)));
    }
    return progress;
  }

  /** Whether every other node has ended, so that cancelling these is cancelling the DAG. */
  boolean hasNothingLeftBut(Set<CondorId> asked) {
    if (nodes.isEmpty()) {
      return manager
          .filter(ad -> ad.number(JobAd.Field.NODES).orElse(0) == asked.size())
          .isPresent();
    }
    return nodes.keySet().stream()
        .map(node -> CondorId.ofNode(dag, node))
        .allMatch(node -> asked.contains(node) || status(node).isFinal());
  }

  /**
   * Keeps DAGMan from running these nodes.
   *
   * @return those of the nodes that had not ended
   */
  List<CondorId> withdraw(Transport host, Set<CondorId> asked) {
    List<CondorId> open = asked.stream().filter(node -> !status(node).isFinal()).toList();
    Optional<String> directory = directory(ads, dag);
    if (!open.isEmpty() && directory.isPresent()) {
      List<String> names = open.stream().map(node -> node.node().orElseThrow()).toList();
      DagDirectory.cancelNodes(host, directory.get(), names);
    }
    return open;
  }

  JobStatus status(CondorId name) {
    JobId id = name.toJobId();
    String node = name.node().orElseThrow();
    Optional<JobStatus> attempt =
        ads.cluster(name).map(cluster -> ads.status(id, cluster, OptionalInt.empty()));
    Node noted = nodes.getOrDefault(node, new Node(0, ""));
    // The job that replaces a cancelled node completes with no exit code.
    if (cancelled.contains(node)
        && noted.status() != DONE
        && attempt
            .map(last -> last.isFinal() && !(last.succeeded() && last.exitCode().isPresent()))
            .orElse(true)) {
      return attempt
          .filter(last -> last.state() == JobState.CANCELLED)
          .orElseGet(() -> of(id, JobState.CANCELLED, "it was cancelled before its turn"));
    }
    if (attempt.filter(last -> !last.isFinal() || last.succeeded()).isPresent()) {
      return attempt.get();
    }
    if (noted.status() == DONE) {
      return JobStatus.builder(id, JobState.SUCCEEDED).nativeState("Completed").exitCode(0).build();
    }
    if (manager.isEmpty() || (!nodes.isEmpty() && !nodes.containsKey(node))) {
      return attempt.orElseGet(() -> JobAds.lost(id));
    }
    JobStatus dagman = manager.get().status(id);
    if (attempt.isPresent()) {
      return noted.status() == ERROR || dagman.isFinal() || attempt.get().state() != JobState.FAILED
          ? attempt.get()
          : waiting(id, dagman, JobState.RUNNING, "DAGMan has yet to retry it or give it up");
    }
    if (noted.status() == FUTILE) {
      return of(id, JobState.SKIPPED, "a job that it waited for did not succeed");
    }
    if (manager.get().isRemoved()) {
      return dagman.isFinal()
          ? of(id, JobState.CANCELLED, "its workflow was removed")
          : of(id, JobState.PENDING, "its workflow is being stopped");
    }
    String log =
        manager
            .get()
            .path(JobAd.Field.SUBMISSION_DIRECTORY)
            .map(at -> "; see " + at + "/*.dagman.out")
            .orElse("");
    if (noted.status() == ERROR) {
      return of(id, JobState.FAILED, noted.details() + log);
    }
    if (dagman.isFinal()) {
      return dagman.succeeded() || noted.status() == SUBMITTED
          ? JobAds.lost(id)
          : of(id, JobState.SKIPPED, "DAGMan " + dagman.summary() + log);
    }
    return waiting(id, dagman, JobState.PENDING, "DAGMan has not submitted it yet");
  }

  private static JobStatus waiting(JobId id, JobStatus dagman, JobState state, String reason) {
    return dagman.state() == JobState.HELD
        ? of(id, JobState.HELD, "DAGMan is held: " + dagman.reason().orElse(""))
        : of(id, state, reason);
  }

  private static JobStatus of(JobId id, JobState state, String reason) {
    return JobStatus.builder(id, state).reason(reason).build();
  }

  private static Optional<String> directory(JobAds ads, int dag) {
    return ads.first(dag).flatMap(ad -> ad.path(JobAd.Field.SUBMISSION_DIRECTORY));
  }
}
