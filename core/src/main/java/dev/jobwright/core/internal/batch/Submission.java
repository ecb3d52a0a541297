package dev.jobwright.core.internal.batch;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.internal.client.JobSubmitter;
import dev.jobwright.core.internal.client.Staging;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One submission of a job or workflow. Its scripts lie in a folder of a unique name, by which a job
 * is found in the queue if the submit program's reply is lost. Nothing is ever submitted twice.
 */
final class Submission<R extends BatchRequest> {
  /** So many calls of the submit program share one connection, and one timeout. */
  private static final int JOBS_PER_CALL = 50;

  private static final int LOOKS = 3;

  /** What submit.sh prints for a job: the reply, which it has checked, and the job's name. */
  private static final Pattern QUEUED = Pattern.compile("(\\d\\S*) .*", Pattern.DOTALL);

  private final Transport host;
  private final BatchCommands<R> commands;
  private final SubmitScript<R> script;
  private final String folder;

  /** What the submit program printed for each job that is known to be queued, by position. */
  private final Map<Integer, String> replies = new HashMap<>();

  private final Report report = new Report();

  /** Writes the scripts to the host. */
  Submission(Transport host, BatchCommands<R> commands, String name, SubmitScript<R> script) {
    this.host = host;
    this.commands = commands;
    this.script = script;

    List<Artifact> files =
        script.jobs().stream()
            .<Artifact>map(job -> new TextFile(fileName(job, script), job.script().text(), false))
            .toList();
    this.folder = Staging.stage(host, name, files, script.directories());
  }

  /** Queues all jobs, or throws {@link SubmissionException}. */
  JobSubmitter.Receipt queueAll() {
    report.addAll(script.warnings());
    Copies.inBatches(script.jobs(), JOBS_PER_CALL).forEach(this::queue);
    return new JobSubmitter.Receipt(ids(), report.diagnostics());
  }

  /** The jobs that are known to be queued, by name, in the workflow's order. */
  private Map<String, JobId> ids() {
    Map<String, JobId> ids = new LinkedHashMap<>();
    script.jobs().stream()
        .sorted(Comparator.comparingInt(SubmitScript.Job::position))
        .forEach(
            job ->
                Optional.ofNullable(replies.get(job.position()))
                    .ifPresent(reply -> ids.put(job.name(), commands.id(reply, job.request()))));
    return ids;
  }

  private static String fileName(SubmitScript.Job<?> job, SubmitScript<?> script) {
    return job.position() + "-" + TextFile.stem(job.name()) + script.dialect().extension();
  }

  private String path(SubmitScript.Job<R> job) {
    return folder + "/" + fileName(job, script);
  }

  private void queue(List<SubmitScript.Job<R>> jobs) {
    Reply reply =
        host.shell(script.dialect().program().name(), script.code(jobs, replies, this::path));
    // A last line that a broken connection cut short could hold part of a number.
    String[] lines = reply.out().split("\n", -1);
    for (int i = 0; i < Math.min(lines.length - 1, jobs.size()); i++) {
      Matcher line = QUEUED.matcher(lines[i]);
      if (line.matches()) {
        replies.put(jobs.get(i).position(), line.group(1));
      }
    }
    boolean uncertain =
        reply.isLost()
            || reply.status() == SubmitScript.NO_ID
            || commands.mayHaveQueued(reply.err());
    if (uncertain) {
      lookFor(jobs);
    }
    List<SubmitScript.Job<R>> missing = missing(jobs);
    if (!missing.isEmpty()) {
      String name = Report.quote(missing.get(0).name());
      throw new SubmissionException(
          uncertain
              ? "it is not known whether "
                  + name
                  + " was queued: "
                  + reply.complaint()
                  + "\nbefore you submit it again, look for "
                  + folder
                  + " in: "
                  + commands.listCommand()
              : name + " was not queued: " + reply.complaint(),
          ids(),
          uncertain);
    }
    if (reply.succeeded()) {
      reply
          .err()
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(
              line ->
                  report.note(
                      RunCode.SCHEDULER_NOTICE, "", line, "nothing, if that is as you meant"));
    }
  }

  private List<SubmitScript.Job<R>> missing(List<SubmitScript.Job<R>> jobs) {
    return jobs.stream().filter(job -> !replies.containsKey(job.position())).toList();
  }

  /** Looks more than once: the connection may still be down, and the scheduler slow. */
  private void lookFor(List<SubmitScript.Job<R>> jobs) {
    Map<String, R> requests = new LinkedHashMap<>();
    Map<String, Integer> positions = new HashMap<>();
    for (SubmitScript.Job<R> job : jobs) {
      requests.put(path(job), job.request());
      positions.put(path(job), job.position());
    }
    for (int look = 0; look < LOOKS && !missing(jobs).isEmpty(); look++) {
      try {
        Thread.sleep(Duration.ofSeconds(2L * look).toMillis());
        commands.find(
            requests,
            (path, reply) ->
                replies.putIfAbsent(Objects.requireNonNull(positions.get(path)), reply));
      } catch (SchedulerException ignored) {
        // What is not found stays uncertain, and is reported so.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }
}
