package dev.jobwright.core.run;

import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Workflow;
import dev.jobwright.core.internal.client.Poller;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.local.LocalId;
import dev.jobwright.core.internal.local.LocalPlan;
import dev.jobwright.core.internal.local.LocalRecord;
import dev.jobwright.core.internal.local.LocalScript;
import dev.jobwright.core.internal.model.WorkflowGraph;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Shell;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Runs jobs under bash, with arrays, dependencies and time limits, and nothing else installed. A
 * small detached script looks after each submission, so jobs outlive this process as they would on
 * a cluster. Immutable and thread-safe.
 *
 * <pre>{@code
 * SubmittedJob running = LocalScheduler.create().submit(job);
 * JobStatus end = running.await(Duration.ofMinutes(5));
 * String output = running.stdout();
 * }</pre>
 */
public final class LocalScheduler implements Scheduler {
  private static final String USUAL_RECORDS =
      "\"${XDG_STATE_HOME:-${HOME:-$(cd ~ && pwd)}/.local/state}/jobwright/local\"";

  private final Site site;
  private final Templates templates;
  private final Transport host;
  private final String records;
  private final OptionalInt parallelism;
  private final Poller poller;

  private LocalScheduler(
      Site site, Templates templates, Transport host, String records, OptionalInt parallelism) {
    this.site = Objects.requireNonNull(site, "site");
    this.templates = Objects.requireNonNull(templates, "templates");
    this.host = host;
    this.records = records;
    this.parallelism = parallelism;
    this.poller =
        host.ssh().isEmpty()
            ? new Poller(this::status, Duration.ofMillis(50), Duration.ofSeconds(2))
            : Poller.forCluster(this::status);
  }

  /** On this machine, in the current directory. */
  public static LocalScheduler create() {
    return at(Site.unknown());
  }

  /** The same, for a machine of this site. */
  public static LocalScheduler at(Site site) {
    return new LocalScheduler(
        site, Templates.standard(), Transport.here(), USUAL_RECORDS, OptionalInt.empty());
  }

  /** The same scheduler, on this host and in its directory. */
  public LocalScheduler via(Host host) {
    return new LocalScheduler(site, templates, Transport.of(host), records, parallelism);
  }

  /** The same scheduler, with these template blocks in its scripts. */
  public LocalScheduler withTemplates(Templates templates) {
    return new LocalScheduler(site, templates, host, records, parallelism);
  }

  /**
   * The same scheduler, running at most so many tasks of each submission at a time. The default is
   * the number of processors.
   */
  public LocalScheduler withParallelism(int tasks) {
    return new LocalScheduler(
        site, templates, host, records, OptionalInt.of(Require.positive("parallelism", tasks)));
  }

  /**
   * The same scheduler, keeping states and unnamed logs in this folder of the host rather than in
   * {@code ~/.local/state/jobwright/local}. An id holds only together with its folder.
   */
  public LocalScheduler withRecordsIn(String folder) {
    String path = Shell.BASH.quote(Require.notBlank("folder", folder));
    return new LocalScheduler(
        site, templates, host, folder.startsWith("/") ? path : "\"$PWD\"/" + path, parallelism);
  }

  @Override
  public SubmittedJob submit(JobSpec job) {
    Artifacts script = LocalScript.task(job, site, templates);
    LocalPlan plan = new LocalPlan();
    plan.add(job, script, "", 0, List.of());
    return SubmittedJob.of(this, JobId.of(LocalId.SCHEDULER, start(plan)), script.warnings());
  }

  @Override
  public SubmittedWorkflow submit(Workflow workflow) {
    WorkflowGraph graph = WorkflowGraph.of(workflow);
    Report report = new Report(workflow);
    List<Artifacts> scripts =
        graph.renderEach(report, job -> LocalScript.task(graph.job(job), site, templates));
    LocalPlan plan = new LocalPlan();
    for (int job = 0; job < graph.size(); job++) {
      plan.add(
          graph.job(job),
          scripts.get(job),
          "." + job,
          graph.parents(job).size(),
          graph.children(job));
    }
    String number = start(plan);
    Map<String, JobId> ids = new LinkedHashMap<>();
    for (int job = 0; job < graph.size(); job++) {
      ids.put(graph.job(job).name(), JobId.of(LocalId.SCHEDULER, number + "." + job));
    }
    return SubmittedWorkflow.of(this, ids, report.diagnostics());
  }

  /** Bash has no dry run, so this is what rendering reports. */
  @Override
  public List<Diagnostic> dryRun(JobSpec job) {
    return Report.of(() -> LocalScript.task(job, site, templates).warnings());
  }

  @Override
  public Map<JobId, JobStatus> status(Collection<JobId> ids) {
    Map<Integer, LocalRecord> read = read(ids);
    Map<JobId, JobStatus> statuses = new LinkedHashMap<>();
    for (JobId id : ids) {
      statuses.put(id, Objects.requireNonNull(read.get(LocalId.of(id).submission())).status(id));
    }
    return Collections.unmodifiableMap(statuses);
  }

  @Override
  public CompletableFuture<Map<JobId, JobStatus>> watch(
      Collection<JobId> ids, Consumer<JobStatus> listener) {
    ids.forEach(LocalId::of);
    return poller.watch(ids, listener);
  }

  @Override
  public void cancel(Collection<JobId> ids) {
    Map<Integer, StringBuilder> requests = new TreeMap<>();
    for (JobId id : ids) {
      LocalId job = LocalId.of(id);
      requests
          .computeIfAbsent(job.submission(), submission -> new StringBuilder())
          .append(" 'cancel " + job.job() + " " + (job.isWhole() ? "all" : job.index()) + "'");
    }
    // Opened for reading first, so that opening it for writing cannot block. One write a line.
    StringBuilder code =
        new StringBuilder(
            """
            request() {
              case $(supervisor) in
                alive) (exec 4<>"$folder/inbox" 3>"$folder/inbox" 4<&-; for line; do echo "$line" >&3; done) || : ;;
                on*) echo "job ${folder##*/} was started $(supervisor); cancel it there" >&2; exit 1 ;;
              esac
            }
            """);
    requests.forEach(
        (submission, lines) -> code.append(enter(submission) + "request" + lines + "\n"));
    shell("cancelling", code.toString()).orThrow();
    poller.hurry();
  }

  @Override
  public String stdout(JobId id) {
    return log(id, "stdout");
  }

  @Override
  public String stderr(JobId id) {
    return log(id, "stderr");
  }

  private String start(LocalPlan plan) {
    Reply reply =
        host.shellInNewDirectory("starting the job", opening() + plan.startCode(parallelism));
    if (!reply.succeeded()) {
      throw new SubmissionException(reply.complaint(), Map.of(), reply.isLost());
    }
    return reply.out().strip();
  }

  /** Asks after the supervisor first: one that has ended has written all its events by then. */
  private Map<Integer, LocalRecord> read(Collection<JobId> ids) {
    List<Integer> submissions =
        ids.stream().map(id -> LocalId.of(id).submission()).distinct().toList();
    StringBuilder code = new StringBuilder();
    for (int submission : submissions) {
      code.append(enter(submission))
          .append(
              "supervisor; [[ ! -e $folder/events ]] || cat \"$folder/events\" || exit; printf"
                  + " '\\0'\n");
    }
    String[] texts = shell("reading the job's state", code.toString()).orThrow().split("\0", -1);
    Map<Integer, LocalRecord> read = new HashMap<>();
    for (int i = 0; i < submissions.size(); i++) {
      read.put(submissions.get(i), new LocalRecord(texts[i]));
    }
    return read;
  }

  /** A script that opens a log of its own notes the path. Until then, all goes to the folder. */
  private String log(JobId id, String stream) {
    LocalId job = LocalId.of(id);
    List<String> indices =
        Objects.requireNonNull(read(List.of(id)).get(job.submission())).indices(job);
    if (indices.isEmpty()) {
      throw new SchedulerException("there is no record of " + id + ", so its logs cannot be found");
    }
    String code =
        enter(job.submission())
            + "for index in "
            + String.join(" ", indices)
            + "; do task=$folder/"
            + job.job()
            + ".$index\n"
            + (stream.equals("stdout") ? "printf '%s\\0' \"$task.out\"\n" : "")
            + "[[ ! -e $task."
            + stream
            + " ]] || cat \"$task."
            + stream
            + "\"; done";
    return host.readLogs(
        Pattern.compile("\0").splitAsStream(shell("finding the log", code).orThrow()).toList());
  }

  private static String enter(int submission) {
    return "folder=$records/" + submission + "\n";
  }

  private Reply shell(String name, String code) {
    return host.shell(name, opening() + code);
  }

  private String opening() {
    return "records=" + records + "\n" + LocalRecord.SUPERVISOR_FUNCTION;
  }
}
