package dev.jobwright.slurm.internal.query;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One answer of {@code squeue} or {@code sacct}. Both print a heading even if they list no job, and
 * each row is asked to end in a separator. That tells "no such job" from silence, from other text
 * and from half a line.
 *
 * @param jobs the rows under each number. A task or component is also under its raw number
 * @param doubt why a job that is not listed may exist all the same
 */
public record Listing(Map<String, List<Row>> jobs, Optional<String> doubt) {
  public static final Listing NO_JOBS = new Listing(Map.of(), Optional.empty());

  private static final Pattern RAW_ID = Pattern.compile("\\d{1,10}(\\.\\S+)?");
  private static final Pattern TIME = Pattern.compile("\\d{1,18}");
  private static final Pattern STATE = Pattern.compile("[A-Z_?]+( by \\S+)?\\+?");
  private static final Pattern EXIT = Pattern.compile("\\d{1,10}(:\\d{1,3})?");

  /** Other errors may come with every answer, such as those about an obsolete setting. */
  private static final Pattern BROKEN_OFF =
      Pattern.compile("(?im)^.*error.*(connect|slurmdbd:|database|timed out|socket|persist).*$");

  /**
   * What to ask for beside the columns that every {@link Row} has. Only the last column may hold
   * the separator.
   */
  public record Columns(String separator, List<String> details) {
    private static final List<String> SQUEUE =
        List.of("JobArrayID", "JobID", "SubmitTime", "State", "exit_code");
    private static final List<String> SACCT =
        List.of("JobID", "JobIDRaw", "Submit", "State", "ExitCode");

    String forSqueue() {
      return String.join(":" + separator + ",", after(SQUEUE)) + ":" + separator;
    }

    String forSacct() {
      return String.join(",", after(SACCT));
    }

    private List<String> after(List<String> common) {
      List<String> all = new ArrayList<>(common);
      all.addAll(details);
      return all;
    }

    /** The line's values; none if it is not whole. */
    private List<String> split(String line) {
      int count = SQUEUE.size() + details.size();
      if (!line.endsWith(separator)) {
        return List.of();
      }
      String[] values =
          line.substring(0, line.length() - separator.length())
              .split(separator.equals("|") ? "\\|" : separator, count);
      return values.length == count ? List.of(values) : List.of();
    }
  }

  public static Listing inDoubt(String why) {
    return new Listing(Map.of(), Optional.of(why));
  }

  /** Text before the heading is a site's notice, or the name of the cluster. */
  static Listing of(Reply reply, Columns columns) {
    List<Row> folded = new ArrayList<>();
    List<Row> single = new ArrayList<>();
    boolean headed = false;
    Optional<String> stray = Optional.empty();
    for (String line : reply.out().lines().filter(text -> !text.isBlank()).toList()) {
      List<String> values = columns.split(line);
      if (!values.isEmpty() && values.get(0).equalsIgnoreCase("JobID")) {
        stray = headed ? stray : Optional.empty();
        headed = true;
      } else if (!read(values, line.contains("_[") ? folded : single) && stray.isEmpty()) {
        stray = Optional.of(line);
      }
    }
    // Accounting updates its row for a set of tasks late, so a task's own row comes after it.
    folded.addAll(single);
    return new Listing(byNumber(folded), doubt(reply, headed, stray));
  }

  public List<Row> of(String number) {
    return jobs.getOrDefault(number, List.of());
  }

  /** Both answers together. Where both have a job, the other's rows count. */
  public Listing plus(Listing other) {
    Map<String, List<Row>> all = new HashMap<>(jobs);
    all.putAll(other.jobs);
    return new Listing(all, doubt.or(other::doubt));
  }

  private static boolean read(List<String> values, List<Row> rows) {
    if (values.isEmpty()
        || !RAW_ID.matcher(values.get(1)).matches()
        || !TIME.matcher(values.get(2)).matches()
        || !STATE.matcher(values.get(3)).matches()
        || !EXIT.matcher(values.get(4)).matches()) {
      return false;
    }
    SlurmId id;
    try {
      id = SlurmId.of(JobId.of(SlurmId.SCHEDULER, values.get(0)));
    } catch (RefusedException e) {
      return false;
    }
    long submitted = Long.parseLong(values.get(2));
    List<String> details = List.copyOf(values.subList(5, values.size()));
    for (String part : id.parts()) {
      rows.add(
          new Row(
              id.number(),
              part,
              part,
              values.get(1),
              submitted,
              values.get(3),
              values.get(4),
              details));
    }
    return true;
  }

  private static Map<String, List<Row>> byNumber(List<Row> rows) {
    Map<String, List<Row>> jobs = new HashMap<>();
    for (Row row : rows) {
      jobs.computeIfAbsent(row.number(), number -> new ArrayList<>()).add(row);
      if (!row.rawNumber().equals(row.number())) {
        jobs.computeIfAbsent(row.rawNumber(), number -> new ArrayList<>()).add(row.byRawNumber());
      }
    }
    return jobs;
  }

  private static Optional<String> doubt(Reply reply, boolean headed, Optional<String> stray) {
    if (stray.isPresent()) {
      return Optional.of(
          reply.command() + " printed a line that is not understood: " + Report.quote(stray.get()));
    }
    Optional<String> error =
        headed
            ? BROKEN_OFF.matcher(reply.err()).results().map(found -> found.group()).findFirst()
            : Optional.of(reply.err().strip().lines().findFirst().orElse(""));
    return error.map(
        said ->
            reply.command()
                + " gave no whole list"
                + (said.isEmpty() ? "" : ": " + Report.quote(said)));
  }
}
