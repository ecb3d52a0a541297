package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.Site;
import dev.jobwright.core.internal.batch.BatchCommands;
import dev.jobwright.core.internal.batch.SubmitProgram;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.model.ArrayLimits;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.slurm.internal.probe.SlurmProbe;
import dev.jobwright.slurm.internal.query.SlurmCommands;
import dev.jobwright.slurm.internal.query.SlurmId;
import dev.jobwright.slurm.internal.render.SlurmDialect;
import dev.jobwright.slurm.internal.request.Request;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What queueing needs from Slurm. A job's mark is the path of its script, which Slurm keeps. */
public record SlurmQueue(Transport host) implements BatchCommands<Request> {
  /** What sbatch says when the controller may have taken the job without answering. */
  private static final Pattern NO_ANSWER =
      Pattern.compile(
          "(?i)timed out|Zero Bytes|Connection reset|receive failure|Unexpected message|Broken"
              + " pipe|\\(shutdown failure\\)");

  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)Unable to contact|Could not establish a configuration|authentication error"
              + "|Resource temporarily unavailable");

  private static final Pattern REFUSED =
      Pattern.compile("(?m)^sbatch: (error|fatal|unrecognized|invalid)");

  /** How the complaint of pair_tasks.sh begins. */
  private static final String UNPAIRED = "The tasks of job ";

  private static final Pattern HEADING = Pattern.compile("(?im)^JobID\\|");

  /** A job's number, its cluster, and its script or the command that queued it. */
  private static final Pattern LISTED = Pattern.compile("(\\d+)[^|]*\\|([^|]*)\\|(.*)");

  /**
   * The controller keeps a job that has ended for MinJobAge: 300 s by default, seldom under this.
   */
  private static final Duration STILL_LISTED = Duration.ofSeconds(60);

  private static final int JOBS_PER_RELEASE = 1000;

  private static final String ENV =
      ResourceFiles.of(file -> SlurmQueue.class.getResourceAsStream(file)).shell("env.sh");

  @Override
  public String scheduler() {
    return SlurmId.SCHEDULER;
  }

  @Override
  public String program() {
    return sbatch().name();
  }

  @Override
  public String preparation() {
    return IGNORE_CTRL_C + String.join("\n", sbatch().preparation(), sbatch().functions(), ENV);
  }

  @Override
  public Failure classify(String errors) {
    if (NO_ANSWER.matcher(errors).find()) {
      return Failure.NO_ANSWER;
    }
    if (UNREACHABLE.matcher(errors).find()) {
      return Failure.UNREACHABLE;
    }
    return REFUSED.matcher(errors).find() ? Failure.REFUSED : Failure.OTHER;
  }

  @Override
  public void reportNotice(String line, Report report) {
    if (line.startsWith(UNPAIRED)) {
      report.warning(
          RunCode.SCHEDULER_NOTICE,
          "",
          line,
          "see what they wait for with squeue -r -o '%i %r %E'; cancel the job if it is held");
    } else {
      BatchCommands.super.reportNotice(line, report);
    }
  }

  @Override
  public Optional<String> find(String folder, RunPlan.Mark mark, Duration age) {
    String script = folder + "/" + mark.file();
    SlurmCommands commands = new SlurmCommands(host);
    Optional<String> queued =
        handleIn(commands.ownJobs(mark.place(), "JobArrayID:|,Cluster:|,Command:"), script, mark);
    if (queued.isPresent() || age.compareTo(STILL_LISTED) < 0) {
      return queued;
    }
    Reply accounts =
        commands.run(
            "sacct",
            mark.place(),
            List.of(
                "--parsable2",
                "--allocations",
                "--starttime=now-" + age.plus(STILL_LISTED).toSeconds(),
                "--format=JobID,Cluster,SubmitLine"));
    if (accounts.isNotFound()
        || accounts.err().matches("(?s).*(storage is disabled|Invalid field).*")) {
      throw SchedulerException.permanent(
          "it is not in the queue. Whether it has run and ended is known only to accounting, from"
              + " Slurm 21.08 on; look for its log");
    }
    return handleIn(accounts.orThrow(), script, mark);
  }

  @Override
  public void release(List<String> handles) {
    for (List<String> some : Copies.inBatches(handles, JOBS_PER_RELEASE)) {
      List<String> call = Copies.plusAll(List.of("release_jobs"), some);
      host.run(Call.ofFunction("scontrol release", sbatch().functions(), call)).orThrow();
    }
  }

  @Override
  public String idSuffix(Request request) {
    return SlurmId.suffix(request.job());
  }

  /** Where Slurm chooses among several clusters, the parts of an array could not stay together. */
  @Override
  public ArrayLimits arrayLimits(Request request) {
    if (request.clusters().contains(",") || request.clusters().equals("all")) {
      return ArrayLimits.NONE;
    }
    try {
      return LimitsQuery.of(new SlurmCommands(host), request.clusters())
          .orElse(LimitsQuery.DEFAULT);
    } catch (SchedulerException e) {
      if (Jobs.array(request.job()).filter(LimitsQuery.DEFAULT::allow).isPresent()) {
        return LimitsQuery.DEFAULT;
      }
      throw e;
    }
  }

  /** Whether one of Slurm's programs says that the controller is away. */
  static boolean isUnanswered(String errors) {
    return NO_ANSWER.matcher(errors).find() || UNREACHABLE.matcher(errors).find();
  }

  @Override
  public Optional<Site> probe() {
    return Optional.of(SlurmProbe.site(host));
  }

  @Override
  public String place(Request request) {
    return request.clusters();
  }

  @Override
  public String testCommand(Request request) {
    return SlurmDialect.INSTANCE.testCommand(request);
  }

  @Override
  public String testName() {
    return "sbatch --test-only";
  }

  /** A list that has no heading, or is cut short, does not show that the job is absent. */
  private static Optional<String> handleIn(String list, String script, RunPlan.Mark mark) {
    Optional<String> handle =
        list.lines()
            .map(LISTED::matcher)
            .filter(job -> job.matches() && job.group(3).contains(script))
            .map(job -> job.group(1) + (mark.place().isEmpty() ? "" : "@" + job.group(2).strip()))
            .findFirst();
    if (handle.isEmpty() && !(HEADING.matcher(list).find() && list.endsWith("\n"))) {
      throw new SchedulerException("Slurm's list of jobs is not understood: " + Report.quote(list));
    }
    return handle;
  }

  private static SubmitProgram sbatch() {
    return SlurmDialect.INSTANCE.program();
  }
}
