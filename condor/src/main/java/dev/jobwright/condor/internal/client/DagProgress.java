package dev.jobwright.condor.internal.client;

import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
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
 * How the nodes of a submitted DAG stand. The pool knows only those that DAGMan has submitted; the
 * file in which DAGMan keeps every node's status tells of the others, and of retries to come.
 */
public final class DagProgress {
  private static final String STATUS_FILE = "nodes.status";
  private static final String CANCELLED_FILE = "nodes.cancelled";
  private static final int NODES_PER_SECOND = 1000;

  private static final int SUBMITTED = 3;
  private static final int DONE = 5;
  private static final int ERROR = 6;
  private static final int FUTILE = 7;

  /** A node's entry in the status file, or a line of the list of cancelled nodes. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?m)^(?:  Node = \"(.*)\";\\s+NodeStatus = (\\d+);.*\\s+StatusDetails = \"(.*)\";"
              + "|([\\w-]+))$");

  /** Takes the place of a node's submit file, and fails without a machine. */
  private static final String CANCELLED_JOB =
      """
      # This job was cancelled. Its submit file now ends in .cancelled.
      executable = /bin/false
      transfer_executable = false
      noop_job = true
      noop_job_exit_code = 1
      queue
      """;

  private static final String WITHDRAW =
      """
      set -e
      cd -- %s
      for node in %s; do
        [[ -e $node.sub ]] || continue
        [[ -e $node.sub.cancelled ]] || cp "$node.sub" "$node.sub.cancelled"
        echo "$node" >>%s
        printf %%s %s >"$node.sub.$$"
        mv "$node.sub.$$" "$node.sub"
      done
      """;

  private static final String READ =
      """
      file=%1$s/%2$s
      [[ ! -e $file ]] || sed -n -E '/^  (Node|NodeStatus|StatusDetails) = /p' "$file"
      file=%1$s/%3$s
      [[ ! -e $file ]] || cat "$file"
      """;

  private record Node(int status, String details) {}

  private final JobAds ads;
  private final int dag;
  private final Optional<JobAd> manager;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Set<String> cancelled = new HashSet<>();

  /** {@code files}: what {@link #read} prints. */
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

  /** The line of a DAG file that asks for the status file, which DAGMan rewrites whole. */
  static String setting(String folder, int size) {
    return "NODE_STATUS_FILE " + folder + STATUS_FILE + " " + (1 + size / NODES_PER_SECOND);
  }

  /** Reads the files of all these DAGs in one go. */
  public static Map<Integer, DagProgress> read(
      Transport host, JobAds ads, Collection<CondorId> ids) {
    List<Integer> dags =
        ids.stream().filter(id -> id.node().isPresent()).map(CondorId::cluster).distinct().toList();
    if (dags.isEmpty()) {
      return Map.of();
    }
    StringBuilder code = new StringBuilder("set -e\n");
    for (int dag : dags) {
      folder(ads, dag)
          .ifPresent(folder -> code.append(READ.formatted(folder, STATUS_FILE, CANCELLED_FILE)));
      code.append("printf '\\0'\n");
    }
    String[] files =
        host.shell("reading DAGMan's status", code.toString()).orThrow().split("\0", -1);
    Map<Integer, DagProgress> progress = new HashMap<>();
    for (int i = 0; i < dags.size(); i++) {
      progress.put(dags.get(i), new DagProgress(ads, dags.get(i), files[i]));
    }
    return progress;
  }

  /** Whether every other node has ended, so that cancelling these is cancelling the DAG. */
  public boolean hasNothingLeftBut(Set<CondorId> asked) {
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
   * DAGMan cannot be told to drop a node, but it reads a node's file only when its turn comes.
   *
   * @return those of the nodes that had not ended
   */
  public List<CondorId> withdraw(Transport host, Set<CondorId> asked) {
    List<CondorId> open = asked.stream().filter(node -> !status(node).isFinal()).toList();
    Optional<String> folder = folder(ads, dag);
    if (!open.isEmpty() && folder.isPresent()) {
      List<String> names = open.stream().map(node -> node.node().orElseThrow()).toList();
      String code =
          WITHDRAW.formatted(
              folder.get(),
              Shell.BASH.words(Words.texts(names)),
              CANCELLED_FILE,
              Shell.BASH.quote(CANCELLED_JOB));
      host.shell("cancelling jobs of the workflow", code).orThrow();
    }
    return open;
  }

  public JobStatus status(CondorId name) {
    JobId id = name.toJobId();
    String node = name.node().orElseThrow();
    Optional<JobStatus> attempt =
        ads.cluster(name).map(cluster -> ads.status(id, cluster, OptionalInt.empty()));
    Node noted = nodes.getOrDefault(node, new Node(0, ""));
    // What stands in for a cancelled job completes with no exit code.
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
            .path(JobAd.Field.FOLDER)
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

  /** The folder of the DAG's files, as a shell word. */
  private static Optional<String> folder(JobAds ads, int dag) {
    return ads.first(dag).flatMap(ad -> ad.path(JobAd.Field.FOLDER)).map(Shell.BASH::quote);
  }
}
