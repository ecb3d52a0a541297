package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.condor.internal.syntax.ContinuedLines;
import dev.jobwright.core.internal.client.Statuses;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobState;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The status of a submitted DAG's nodes. The pool knows only the nodes that DAGMan has submitted.
 * DAGMan's node status file covers the others, and pending retries.
 */
final class DagProgress {

  private static final int SUBMITTED = 3;
  private static final int DONE = 5;
  private static final int ERROR = 6;
  private static final int FUTILE = 7;
  private static final int SUBMIT_FAILED = -1001;

  /** A node's entry in the status file, or a line of the list of cancelled nodes. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?m)^(?:  Node = \"(.*)\";\\s+NodeStatus = (\\d{1,9});.*\\s+StatusDetails = \"(.*)\";"
              + "|([\\w~-]+))$");

  private static final Pattern HELD = Pattern.compile("(?m)^held (\\S+)\\.sub\\.held$");

  private static final Pattern EDGE = Pattern.compile("(?m)^PARENT (.+?) CHILD (.+)$");

  private static final Pattern TASK = Pattern.compile("(?m)^JOB (\\S+) $");

  /** A node's exit status as DAGMan gives it, or that it was skipped. */
  private static final Pattern OUTCOME = Pattern.compile("(?m)^\\./(\\S+):(-?\\d{1,9}|skipped)$");

  private record Node(int status, String details) {}

  private final JobAds ads;
  private final CondorId dag;
  private final Optional<JobAd> manager;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> cancelled = new HashSet<>();
  private final Set<String> held = new HashSet<>();

  /** By job, the nodes of its tasks, if it has a node for each. */
  private final Map<String, List<String>> tasks = new HashMap<>();

  /** How nodes ended, in a DAG that counts them as done however they end. */
  private final Map<String, String> outcomes = new HashMap<>();

  /** The nodes that wait, directly or not, for one that this answer shows to have ended badly. */
  private final Set<String> skipped = new HashSet<>();

  /** {@code files}: what {@link DagDirectory#readStatus} gives for this DAG. */
  private DagProgress(JobAds ads, CondorId dag, String files) {
    this.ads = ads;
    this.dag = dag;
    this.manager = ads.first(dag.cluster());
    for (Matcher entry = ENTRY.matcher(files); entry.find(); ) {
      if (entry.group(4) != null) {
        cancelled.add(entry.group(4));
      } else {
        nodes.put(entry.group(1), new Node(Integer.parseInt(entry.group(2)), entry.group(3)));
      }
    }
    for (Matcher task = TASK.matcher(files); task.find(); ) {
      tasks
          .computeIfAbsent(DagNames.jobOf(task.group(1)), any -> new ArrayList<>())
          .add(task.group(1));
    }
    OUTCOME.matcher(files).results().forEach(end -> outcomes.put(end.group(1), end.group(2)));
    HELD.matcher(files).results().forEach(node -> held.add(node.group(1)));
    findSkipped(files);
  }

  /** Reads the files of all these DAGs in one go. */
  static Map<Integer, DagProgress> read(Transport host, JobAds ads, Collection<CondorId> ids) {
    List<CondorId> dags =
        ids.stream()
            .filter(id -> id.node().isPresent())
            .map(id -> id.whole(id.cluster()))
            .distinct()
            .toList();
    if (dags.isEmpty()) {
      return Map.of();
    }
    List<String> files =
        DagDirectory.readStatus(host, dags.stream().map(dag -> directory(ads, dag)).toList());
    Map<Integer, DagProgress> progress = new HashMap<>();
    for (int i = 0; i < dags.size(); i++) {
      progress.put(dags.get(i).cluster(), new DagProgress(ads, dags.get(i), files.get(i)));
    }
    return progress;
  }

  /** That of DAGMan's own job. */
  CondorId id() {
    return dag;
  }

  /** Whether every other node has ended, so that cancelling these is cancelling the DAG. */
  boolean hasNothingLeftBut(Set<String> asked) {
    if (nodes.isEmpty()) {
      return manager
              .filter(ad -> ad.number(JobAd.Field.NODES).orElse(0) == asked.size())
              .isPresent()
          && asked.stream().allMatch(node -> DagNames.taskOf(node).isEmpty());
    }
    return nodes.keySet().stream()
        .filter(node -> DagNames.runsJob(node) && !asked.contains(DagNames.jobOf(node)))
        .allMatch(node -> asked.contains(node) || status(dag.node(node)).isFinal());
  }

  /** The nodes that an id stands for: its own, or those of its tasks. */
  List<CondorId> nodesOf(CondorId id) {
    String name = id.node().orElseThrow();
    return tasks.getOrDefault(name, List.of(name)).stream().map(dag::node).toList();
  }

  /**
   * Keeps DAGMan from running these nodes.
   *
   * @return those of the nodes that had not ended
   */
  List<CondorId> withdraw(Transport host, Set<String> asked) {
    List<CondorId> open =
        asked.stream()
            .flatMap(name -> nodesOf(dag.node(name)).stream())
            .distinct()
            .filter(node -> !status(node).isFinal())
            .toList();
    Optional<String> directory = directory(ads, dag);
    if (!open.isEmpty() && directory.isPresent()) {
      List<String> names = open.stream().map(node -> node.node().orElseThrow()).toList();
      DagDirectory.cancelNodes(host, directory.get(), names);
    }
    return open;
  }

  /** Marks the nodes that DAGMan has yet to submit to be held, or removes that mark. */
  void setHeld(Transport host, List<CondorId> asked, boolean toHold) {
    List<String> names =
        asked.stream()
            .filter(node -> !toHold || (attempt(node).isEmpty() && !status(node).isFinal()))
            .map(node -> node.node().orElseThrow())
            .filter(node -> toHold || held.contains(node))
            .toList();
    Optional<String> directory = directory(ads, dag);
    if (!names.isEmpty() && directory.isPresent()) {
      DagDirectory.setHeld(host, directory.get(), names, toHold);
    } else if (!names.isEmpty()) {
      throw SchedulerException.permanent(
          "the node "
              + names.get(0)
              + " is not in the queue yet, and Jobwright has not submitted its DAG");
    }
  }

  JobStatus status(CondorId name) {
    if (!tasks.containsKey(name.node().orElseThrow())) {
      // Without the DAG's file, the ads do not tell which tasks there were.
      return ads.hasTaskNodes(name)
          ? of(name.toJobId(), JobState.LOST, "its run's folder has been removed")
          : statusOfNode(name);
    }
    Map<Integer, JobStatus> byIndex = new HashMap<>();
    for (CondorId task : nodesOf(name)) {
      byIndex.put(DagNames.taskOf(task.node().orElseThrow()).orElseThrow(), statusOfNode(task));
    }
    return Statuses.ofArray(name.toJobId(), byIndex);
  }

  private JobStatus statusOfNode(CondorId name) {
    JobId id = name.toJobId();
    String node = name.node().orElseThrow();
    Optional<JobStatus> attempt = attempt(name);
    Node noted = nodes.getOrDefault(node, new Node(0, ""));
    String outcome = outcomes.getOrDefault(node, "0");
    boolean hasSucceeded = noted.status() == DONE && outcome.equals("0");
    // The job that replaces a cancelled node completes with no exit code.
    if (cancelled.contains(node)
        && !hasSucceeded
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
    if (!outcome.equals("0")) {
      return attempt.orElseGet(() -> unsuccessful(id, outcome));
    }
    if (hasSucceeded) {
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
    if (noted.status() == FUTILE && skipped.contains(node)) {
      return of(id, JobState.SKIPPED, "a job that it waited for did not succeed");
    }
    if (manager.get().isRemoved()) {
      return dagman.isFinal()
          ? of(id, JobState.CANCELLED, "its workflow was removed")
          : of(id, JobState.PENDING, "its workflow is being stopped");
    }
    String log = logHint();
    if (noted.status() == ERROR) {
      return of(id, JobState.FAILED, noted.details() + log);
    }
    if (dagman.isFinal()) {
      return dagman.succeeded() || noted.status() == SUBMITTED
          ? JobAds.lost(id)
          : of(id, JobState.SKIPPED, "DAGMan " + dagman.summary() + log);
    }
    return held.contains(node)
        ? of(id, JobState.HELD, "it was held by its user")
        : waiting(id, dagman, JobState.PENDING, "DAGMan has not submitted it yet");
  }

  /** For a node of which the pool has no record. DAGMan's own codes are -1000 and below. */
  private JobStatus unsuccessful(JobId id, String outcome) {
    if (outcome.equals("skipped")) {
      return of(id, JobState.SKIPPED, "a job that it waited for did not end as it asks");
    }
    int code = Integer.parseInt(outcome);
    JobStatus.Builder failed = JobStatus.builder(id, JobState.FAILED);
    if (code == SUBMIT_FAILED) {
      return failed.reason("DAGMan could not submit it" + logHint()).build();
    }
    if (code <= -1000) {
      return of(id, JobState.CANCELLED, "it was removed");
    }
    return (code < 0 ? failed.signal(-code) : Statuses.exited(failed, code)).build();
  }

  private String logHint() {
    return directory(ads, dag).map(at -> "; see " + at + "/*.dagman.out").orElse("");
  }

  private Optional<JobStatus> attempt(CondorId node) {
    return ads.cluster(node).map(cluster -> ads.status(node, cluster));
  }

  /**
   * DAGMan also gives up on a node whose parent was removed with the whole DAG. That node is
   * cancelled, not skipped.
   */
  private void findSkipped(String files) {
    Map<String, List<List<String>>> children = new HashMap<>();
    for (Matcher edge = EDGE.matcher(ContinuedLines.join(files)); edge.find(); ) {
      List<String> names = List.of(edge.group(2).split(" ", -1));
      for (String parent : edge.group(1).split(" ", -1)) {
        children.computeIfAbsent(parent, any -> new ArrayList<>()).add(names);
      }
    }
    Deque<String> causes =
        new ArrayDeque<>(children.keySet().stream().filter(this::hasFailed).toList());
    while (!causes.isEmpty()) {
      for (List<String> names : children.getOrDefault(causes.remove(), List.of())) {
        names.stream().filter(skipped::add).forEach(causes::add);
      }
    }
  }

  /** The status file is read after the ads, so it may tell of an end that they do not explain. */
  private boolean hasFailed(String node) {
    if (nodes.getOrDefault(node, new Node(0, "")).status() != ERROR) {
      return false;
    }
    boolean stopped = manager.filter(JobAd::isRemoved).isPresent();
    return cancelled.contains(node)
        || attempt(dag.node(node))
            .map(last -> last.isFinal() && !(stopped && last.state() == JobState.CANCELLED))
            .orElse(!stopped);
  }

  private static JobStatus waiting(JobId id, JobStatus dagman, JobState state, String reason) {
    return dagman.state() == JobState.HELD
        ? of(id, JobState.HELD, "DAGMan is held: " + dagman.reason().orElse(""))
        : of(id, state, reason);
  }

  private static JobStatus of(JobId id, JobState state, String reason) {
    return JobStatus.builder(id, state).reason(reason).build();
  }

  private static Optional<String> directory(JobAds ads, CondorId dag) {
    return ads.first(dag.cluster())
        .flatMap(ad -> ad.text(JobAd.Field.SUBMISSION_DIRECTORY).map(ad::resolve));
  }
}
