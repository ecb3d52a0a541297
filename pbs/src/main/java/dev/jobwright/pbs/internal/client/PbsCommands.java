package dev.jobwright.pbs.internal.client;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.pbs.internal.render.OtherQsubs;
import dev.jobwright.pbs.internal.render.PbsSubmission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs PBS's commands, and tells "no such job" from an answer that proves nothing. */
record PbsCommands(Transport host) {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> PbsCommands.class.getResourceAsStream(file));

  /** Only defines functions, so that other code may follow it. */
  static final String FUNCTIONS = FILES.shell("commands.sh");

  /** Their ids take about a quarter of the 2 MiB that Linux allows a command line. */
  private static final int JOBS_PER_QUERY = 10_000;

  private static final int CHANGES_PER_CALL = 100;

  /** With history on, a query without -x knows a finished job, and will not show it. */
  private static final Pattern NONE =
      Pattern.compile("(?m)^qstat: (Unknown Job Id |\\S+ Job has finished)");

  /** After this, qstat exits with 0. */
  private static final String NO_HISTORY = "not configured to maintain job history";

  private static final Pattern PERMANENT = Pattern.compile("Unauthorized Request|(?m)^usage:");

  /**
   * The jobs of these numbers that are in the queue, each followed by its subjobs.
   *
   * @param attributes a pattern for the names of those that are needed beside the state
   */
  List<PbsJob> queued(Collection<String> numbers, String attributes) {
    return jobs(numbers, List.of("print_jobs", "job_state|" + attributes));
  }

  /** The same with those that have finished; none at all if the server keeps no history. */
  List<PbsJob> remembered(Collection<String> numbers, String attributes) {
    return jobs(numbers, List.of("print_jobs", "job_state|" + attributes, "-x"));
  }

  /** The user's jobs in the queue, without their subjobs. */
  List<PbsJob> own(String attributes) {
    String ids = checked(run("qselect", List.of("own_jobs")));
    List<String> numbers = ids.lines().map(id -> PbsJob.idOf(id).number()).toList();
    return queued(numbers, attributes).stream().filter(job -> job.id().task().isEmpty()).toList();
  }

  /** Runs qhold, qrls or delete_job for one id at a time, and gives the failures by id. */
  Map<String, Reply> change(String name, String command, List<String> ids) {
    Map<String, Reply> failed = new HashMap<>();
    for (List<String> some : Copies.inBatches(ids, CHANGES_PER_CALL)) {
      Reply reply = host.run(call(name, List.of("for_each_job", command)).withInput(some));
      if (reply.isLost()
          || reply.isPermanentFailure()
          || (!reply.succeeded() && reply.out().isBlank())) {
        throw reply.failure();
      }
      reply.out().lines().forEach(id -> failed.put(id, reply));
    }
    return failed;
  }

  /** The queues, servers or nodes that a command prints under this heading. */
  List<Attributes> show(String heading, String... command) {
    return Attributes.list(checked(run(command[0], List.of(command))), heading);
  }

  Reply run(String name, List<String> command) {
    return host.run(call(name, command));
  }

  /** A number does not tell whether its job is an array, and PBS knows each by one form only. */
  static List<String> bothForms(Collection<String> numbers) {
    return numbers.stream().flatMap(number -> Stream.of(number, number + "[]")).toList();
  }

  static SchedulerException failure(Reply reply) {
    return PERMANENT.matcher(reply.err()).find()
        ? SchedulerException.permanent(reply.complaint())
        : reply.failure();
  }

  private List<PbsJob> jobs(Collection<String> numbers, List<String> query) {
    List<PbsJob> jobs = new ArrayList<>();
    for (List<String> some : Copies.inBatches(List.copyOf(numbers), JOBS_PER_QUERY)) {
      Reply reply = run("qstat", Copies.plusAll(query, bothForms(some)));
      if (reply.isLost() || reply.isPermanentFailure()) {
        throw reply.failure();
      }
      if (reply.err().contains(NO_HISTORY)) {
        break;
      }
      if (reply.out().isBlank() && NONE.matcher(reply.err()).find()) {
        continue;
      }
      List<Attributes> blocks = Attributes.list(checked(reply), "Job Id: ");
      if (blocks.isEmpty() || blocks.stream().anyMatch(job -> job.text("job_state").isEmpty())) {
        throw new SchedulerException(
            reply.out().isBlank()
                ? "qstat printed nothing; the server may hide the jobs of other users"
                : "qstat's answer is not understood: " + Report.quote(reply.out()));
      }
      jobs.addAll(PbsJob.all(blocks));
    }
    return jobs;
  }

  private static Call call(String name, List<String> command) {
    String code = String.join("\n", OtherQsubs.REFUSE, FUNCTIONS, PbsSubmission.DELETE);
    return Call.ofFunction(name, code, command);
  }

  private static String checked(Reply reply) {
    if (!reply.succeeded()) {
      throw failure(reply);
    }
    return reply.out();
  }
}
