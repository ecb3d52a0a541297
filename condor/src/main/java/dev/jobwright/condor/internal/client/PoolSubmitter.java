package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.dag.Dag;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.Artifacts;
import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.internal.host.Reply;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.run.SchedulerException;
import dev.jobwright.core.run.SubmissionException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts rendered files on a host, and hands them to HTCondor exactly once. */
public final class PoolSubmitter {
  private static final int FILES_PER_COMMAND = 2000;

  /** The reply of {@code condor_submit -terse}, and that of {@code condor_submit_dag}. */
  private static final Pattern CLUSTER =
      Pattern.compile(
          "(?m)^(?:(\\d+)\\.\\d+ - \\d+\\.\\d+|\\d+ job\\(s\\) submitted to cluster (\\d+)\\.)$");

  private static final Pattern WARNING = Pattern.compile("(?im)^WARNING: *(.+)$");

  /** The clusters that a submission made, and what HTCondor had to say about it. */
  public record Receipt(Set<Integer> clusters, List<Diagnostic> warnings) {}

  private final Transport host;

  public PoolSubmitter(Transport host) {
    this.host = host;
  }

  public Receipt submit(String name, Artifacts files) {
    String folder = host.stage(name, files.files(), files.directories());
    return handOver(
        folder,
        List.of(
            "condor_submit",
            "-terse",
            "-append",
            folderAttribute(folder),
            folder + "/" + files.main().name()));
  }

  public Receipt submit(String name, Dag dag) {
    String folder = host.stage(name, List.of(), dag.directories());
    int size = dag.nodes().size();
    Artifact file = dag.file(folder + "/", List.of(DagProgress.setting(folder + "/", size)));
    List<Artifact> files = Copies.plus(dag.companions(), file);
    for (List<Artifact> some : Copies.inBatches(files, FILES_PER_COMMAND)) {
      host.shell(
              "writing the workflow's files",
              "set -e\ncd ./" + folder + "\n" + Transport.writing(some))
          .orThrow();
    }
    return handOver(
        folder,
        List.of(
            "condor_submit_dag",
            "-append",
            folderAttribute(folder),
            "-append",
            "+" + JobAd.NODES_ATTRIBUTE + " = " + size,
            folder + "/" + file.name()));
  }

  /** What {@code condor_submit -dry-run} objects to. It leaves no file behind. */
  public List<Diagnostic> dryRun(Artifacts files) {
    Reply reply =
        host.shell(
            "condor_submit",
            "set -e\nfolder=$(mktemp -d)\ntrap 'rm -r \"$folder\"' EXIT\n(\ncd \"$folder\"\n"
                + Transport.writing(files.files())
                + ")\ncondor_submit -dry-run /dev/null \"$folder\"/"
                + Shell.BASH.quote(files.main().name()));
    if (reply.isLost() || reply.isNotFound()) {
      throw new SchedulerException(reply.complaint());
    }
    Report report = new Report();
    report.addAll(warnings(reply));
    if (!reply.succeeded()) {
      report.error(
          RunCode.SCHEDULER_REFUSED,
          "",
          reply.complaint(),
          "change the job, or provide what it needs on the host");
    }
    return report.diagnostics();
  }

  private Receipt handOver(String folder, List<String> command) {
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
    return new Receipt(clusters.isEmpty() ? search(folder, reply) : clusters, warnings(reply));
  }

  /** Looks for a submission whose reply is missing. */
  private Set<Integer> search(String folder, Reply reply) {
    String constraint = JobAd.FOLDER_ATTRIBUTE + " == " + ClassAdExpr.text(folder);
    String outcome = "the job has not turned up, but still may";
    // With -terse, condor_submit succeeds without a word if there is nothing to queue.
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

  private static String folderAttribute(String folder) {
    return "+" + JobAd.FOLDER_ATTRIBUTE + " = " + ClassAdExpr.text(folder);
  }

  private static List<Diagnostic> warnings(Reply reply) {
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
