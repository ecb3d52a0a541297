package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.recorded.NativeId;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs Grid Engine's commands on a host. */
record Commands(Transport host) {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> Commands.class.getResourceAsStream(file));
  static final String ENVIRONMENT = FILES.shell("environment.sh");

  private static final String ACCOUNTING = FILES.shell("print_accounting.sh");
  private static final int NO_ACCOUNTING = 3;
  private static final int IDS_PER_CALL = 1000;

  /** What qdel, qhold and qrls say of a job that they have changed, or that needs no change. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?i)^\\s*$|has (deleted|registered)|modified hold|do(es)? not exist|already in"
              + " deletion");

  /** The commands' own words for a host that is not set up, and those of PBS's qstat. */
  private static final Pattern PERMANENT =
      Pattern.compile(
          "(?i)SGE_ROOT|neither submit nor admin|no submit host|necessary privileges|must be"
              + " (manager|operator)|not the owner|(invalid|illegal) option");

  /**
   * What the queue has of some jobs.
   *
   * @param held a job that waits for others has the same letter, and is not among these
   * @param unlisted those that Grid Engine knows, but not among the jobs of the owners asked about
   * @param whyWaiting by number, for some of the jobs that wait
   */
  record Survey(
      List<QueueRow> rows,
      Set<NativeId> held,
      Map<String, JobDetails> unlisted,
      Map<String, String> whyWaiting) {}

  /** The user's jobs that have not ended. */
  List<QueueRow> list() {
    return QueueRow.parse(
        output(Call.ofFunction("qstat", ENVIRONMENT, List.of("list_jobs", "prs"))));
  }

  /** The owners are separated by commas, or empty for the user. */
  Survey survey(String owners, Collection<String> numbers) {
    Set<String> wanted = Set.copyOf(numbers);
    String reply =
        output(
            Call.ofFunction("qstat", ENVIRONMENT, List.of("survey_jobs", owners))
                .withInput(wanted));
    List<String> parts = List.of(reply.split("\0", -1));
    if (parts.size() < 3) {
      throw Xml.notUnderstood("qstat", reply);
    }
    List<QueueRow> held = parts.get(1).isEmpty() ? List.of() : QueueRow.parse(parts.get(1));
    Map<String, JobDetails> unlisted = new HashMap<>();
    parts.subList(2, parts.size() - 1).forEach(part -> unlisted.putAll(JobDetails.parse(part)));
    List<QueueRow> rows =
        QueueRow.parse(parts.get(0)).stream().filter(row -> wanted.contains(row.number())).toList();
    unlisted.keySet().retainAll(wanted);
    Map<String, String> whyWaiting = new HashMap<>();
    for (QueueRow row : rows) {
      Optional.ofNullable(unlisted.remove(row.number()))
          .flatMap(JobDetails::whyWaiting)
          .ifPresent(reason -> whyWaiting.put(row.number(), reason));
    }
    return new Survey(
        rows, held.stream().map(QueueRow::id).collect(Collectors.toSet()), unlisted, whyWaiting);
  }

  /** Those of these jobs that have not ended, by number. */
  Map<String, JobDetails> details(Collection<String> numbers) {
    Map<String, JobDetails> found = new HashMap<>();
    for (List<String> some : Copies.inBatches(List.copyOf(numbers), IDS_PER_CALL)) {
      found.putAll(JobDetails.parse(output("qstat", "-xml", "-j", String.join(",", some))));
    }
    return found;
  }

  /** The records of these jobs, the oldest first; empty if the host has no accounting. */
  Optional<List<AccountingRecord>> accounting(Collection<String> numbers, Instant since) {
    List<String> call = List.of("print_accounting", Long.toString(since.getEpochSecond()));
    Reply reply =
        host.run(
            Call.ofFunction("qacct", ENVIRONMENT + "\n" + ACCOUNTING, call).withInput(numbers));
    return reply.status() == NO_ACCOUNTING
        ? Optional.empty()
        : Optional.of(AccountingRecord.parse(reply.orThrow()));
  }

  /** Runs qdel, qhold or qrls. They complain on standard output, and go on with the next job. */
  void change(String program, List<String> ids) {
    for (List<String> some : Copies.inBatches(ids, IDS_PER_CALL)) {
      Reply reply = host.run(Call.ofProgram(ENVIRONMENT, Copies.plusAll(List.of(program), some)));
      String said = (reply.out() + "\n" + reply.err()).strip();
      List<String> complaints = said.lines().filter(HARMLESS.asPredicate().negate()).toList();
      if (!reply.succeeded() && (reply.isLost() || said.isEmpty() || !complaints.isEmpty())) {
        throw failure(new Reply(program, reply.status(), "", String.join("\n", complaints)));
      }
    }
  }

  String output(String... command) {
    return output(Call.ofProgram(ENVIRONMENT, List.of(command)));
  }

  String output(Call call) {
    Reply reply = host.run(call);
    if (!reply.succeeded()) {
      throw failure(reply);
    }
    return reply.out();
  }

  private static SchedulerException failure(Reply reply) {
    return !reply.isLost() && PERMANENT.matcher(reply.err()).find()
        ? SchedulerException.permanent(reply.complaint())
        : reply.failure();
  }
}
