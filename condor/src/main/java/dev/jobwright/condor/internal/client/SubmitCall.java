package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One call of {@code condor_submit} or {@code condor_submit_dag}. It is never repeated. */
public final class SubmitCall {

  /** The reply of {@code condor_submit -terse}, and that of {@code condor_submit_dag}. */
  private static final Pattern CLUSTER =
      Pattern.compile(
          "(?m)^(?:(\\d+)\\.\\d+ - \\d+\\.\\d+|\\d+ job\\(s\\) submitted to cluster (\\d+)\\.)$");

  private static final Pattern WARNING = Pattern.compile("(?im)^WARNING: *(.+)$");

  /** The clusters that a submission made, and HTCondor's warnings. */
  record Result(Set<Integer> clusters, List<Diagnostic> warnings) {}

  private final Transport host;
  private final String directory;

  /** The directory holds the files. Its name is unique, and finds the job if the reply is lost. */
  SubmitCall(Transport host, String directory) {
    this.host = host;
    this.directory = directory;
  }

  Result submitJob(String file) {
    return run(
        List.of(
            "condor_submit", "-terse", "-append", directoryAttribute(), directory + "/" + file));
  }

  Result submitDag(String file, int nodes) {
    return run(
        List.of(
            "condor_submit_dag",
            "-append",
            directoryAttribute(),
            "-append",
            "+" + JobAd.NODES_ATTRIBUTE + " = " + nodes,
            directory + "/" + file));
  }

  private Result run(List<String> command) {
    Reply reply = host.run(command);
    Set<Integer> clusters = new TreeSet<>();
    for (Matcher line = CLUSTER.matcher(reply.out()); reply.succeeded() && line.find(); ) {
      clusters.add(Integer.parseInt(line.group(line.group(1) != null ? 1 : 2)));
    }
    // Bash gives 128 and more for a program that was killed, perhaps after it had done its work.
    boolean refused = !reply.isLost() && !reply.succeeded() && reply.status() < 128;
    if (refused) {
      // condor_submit_dag complains on standard output.
      String said = reply.err().isBlank() ? ": " + reply.out().strip() : "";
      throw new SubmissionException(reply.complaint() + said, Map.of(), false);
    }
    return new Result(clusters.isEmpty() ? search(reply) : clusters, warnings(reply));
  }

  /** Looks for a submission whose reply is missing. */
  private Set<Integer> search(Reply reply) {
    String constraint = JobAd.DIRECTORY_ATTRIBUTE + " == " + ClassAdExpr.text(directory);
    String outcome = "the job has not turned up, but still may";
    // With -terse, condor_submit succeeds and prints nothing if there is nothing to queue.
    boolean queuedNothing = reply.succeeded() && reply.out().isBlank();
    try {
      Set<Integer> clusters = new TreeSet<>();
      JobAds.queue(host, constraint).forEach(ad -> clusters.add(ad.cluster()));
      JobAds.history(host, constraint).forEach(ad -> clusters.add(ad.cluster()));
      if (!clusters.isEmpty()) {
        return clusters;
      }
    } catch (SchedulerException e) {
      outcome = "the job could not be looked for: " + e.getMessage();
      queuedNothing = false;
    }
    if (queuedNothing) {
      throw new SubmissionException(
          "the submit file's queue statements make no job", Map.of(), false);
    }
    throw new SubmissionException(
        (reply.succeeded() ? reply.command() + " named no cluster" : reply.complaint())
            + "\n"
            + outcome
            + "\nbefore submitting again, ask condor_q and condor_history with -constraint "
            + Shell.BASH.quote(constraint),
        Map.of(),
        true);
  }

  private String directoryAttribute() {
    return "+" + JobAd.DIRECTORY_ATTRIBUTE + " = " + ClassAdExpr.text(directory);
  }

  static List<Diagnostic> warnings(Reply reply) {
    Report report = new Report();
    for (Matcher line = WARNING.matcher(reply.err()); line.find(); ) {
      report.warning(
          RunCode.SCHEDULER_NOTICE,
          "",
          reply.command() + " warns: " + line.group(1),
          "change the job, unless this is meant");
    }
    return report.diagnostics();
  }
}
