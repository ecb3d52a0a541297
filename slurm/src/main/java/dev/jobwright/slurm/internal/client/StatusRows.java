package dev.jobwright.slurm.internal.client;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.run.JobId;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows that one command printed, by job number and then by the rest of the id. */
final class StatusRows {
  /** The reason is the only free text, so it comes last. */
  static final String SQUEUE_FORMAT = "JobArrayID:|,State:|,exit_code:|,Reason:";

  static final String SACCT_FORMAT = "JobID,State,ExitCode";

  private static final Pattern ROW =
      Pattern.compile("(\\d[^| ]*) *\\|([A-Z][^|]*)\\|([^|]*)(?:\\|(.*))?");

  private final Map<String, Map<String, JobStatus>> jobs = new HashMap<>();

  /** A later row replaces an earlier one of the same id, as a later attempt does. */
  StatusRows(String program, String cluster, String text) {
    for (String line : text.lines().map(String::strip).toList()) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        add(row, cluster, program);
      } else if (line.matches("\\d+[_+.| ].*")) {
        throw unreadable(program, line, null);
      }
    }
  }

  /** The rows of one job: its own or those of its tasks or components, and those of steps. */
  Map<String, JobStatus> of(String number) {
    return jobs.getOrDefault(number, Map.of());
  }

  private void add(Matcher row, String cluster, String program) {
    SlurmId named;
    try {
      named = SlurmId.of(JobId.of(SlurmId.SCHEDULER, row.group(1)));
    } catch (RefusedException e) {
      throw unreadable(program, row.group(), e);
    }
    String reason = Objects.requireNonNullElse(row.group(4), "").strip();
    for (String part : named.parts()) {
      JobId id = new SlurmId(named.number(), part, cluster).toJobId();
      jobs.computeIfAbsent(named.number(), number -> new LinkedHashMap<>())
          .put(part, SlurmStates.read(id, row.group(2).strip(), row.group(3).strip(), reason));
    }
  }

  /** Skipping a row that cannot be read would report its job as lost, so the query fails. */
  private static SchedulerException unreadable(
      String program, String line, @Nullable Throwable cause) {
    return new SchedulerException(
        program + " printed a line that is not understood: " + Report.quote(line), cause);
  }
}
