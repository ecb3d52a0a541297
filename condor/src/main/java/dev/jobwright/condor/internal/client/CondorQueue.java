package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What queueing needs from HTCondor. A job's mark is an attribute that holds its run's folder. */
record CondorQueue(Transport host) implements QueueCommands {
  private static final Pattern WARNING = Pattern.compile("(?i)WARNING: *(.+)");

  static String submitJob(String folder, String file) {
    return command(
        List.of("condor_submit", "-terse", "-append", mark(folder), folder + "/" + file));
  }

  static String submitDag(String folder, String file, int nodes) {
    String size = "+" + JobAd.NODES_ATTRIBUTE + " = " + nodes;
    return command(
        List.of(
            "condor_submit_dag", "-append", mark(folder), "-append", size, folder + "/" + file));
  }

  @Override
  public String scheduler() {
    return CondorId.SCHEDULER;
  }

  @Override
  public String program() {
    return "condor_submit";
  }

  @Override
  public String preparation() {
    return ClientTemplates.FILES.shell("queue_job.sh");
  }

  @Override
  public Failure classify(String errors) {
    return errors.contains("ERROR") ? Failure.REFUSED : Failure.OTHER;
  }

  @Override
  public void reportNotice(String line, Report report) {
    Matcher warning = WARNING.matcher(line);
    if (warning.matches()) {
      report.warning(
          RunCode.SCHEDULER_NOTICE,
          "",
          program() + " warns: " + warning.group(1),
          "change the job, unless this is meant");
    }
  }

  @Override
  public Optional<String> find(String folder, RunPlan.Mark mark, Duration age) {
    String constraint = JobAd.DIRECTORY_ATTRIBUTE + " == " + ClassAdExpr.text(folder);
    Set<Integer> clusters = new TreeSet<>();
    JobAds.queue(host, constraint).forEach(ad -> clusters.add(ad.cluster()));
    JobAds.history(host, constraint).forEach(ad -> clusters.add(ad.cluster()));
    return clusters.isEmpty()
        ? Optional.empty()
        : Optional.of(CondorId.ofClusters(clusters).value());
  }

  private static String command(List<String> words) {
    return "queue_job " + Call.TIME_LIMIT + " " + Shell.BASH.words(Words.texts(words));
  }

  private static String mark(String folder) {
    return "+" + JobAd.DIRECTORY_ATTRIBUTE + " = " + ClassAdExpr.text(folder);
  }
}
