package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.Constraints;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.Schedd;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.RunCode;
import dev.jobwright.core.internal.runs.QueueCommands;
import dev.jobwright.core.internal.runs.RunPlan;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What queueing needs from HTCondor. A job's mark is an attribute that holds its run's folder. */
record CondorQueue(Transport host) implements QueueCommands {
  private static final Pattern WARNING = Pattern.compile("(?i)WARNING: *(.+)");

  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?m)^ERROR: (?:Can't find address of|Failed to connect to (?:local )?queue manager)");

  /** What is said before the transaction is committed, or with the reason why it was not. */
  private static final Pattern REFUSED =
      Pattern.compile(
          "(?m)^(?:condor_submit: unknown host|Submit:-?\\d+:|ERROR:? (?:(?:at Queue statement )?on"
              + " Line \\d+|Failed to parse|Parse error|Failed to open command file|Executable"
              + " file|No such directory|Can't open|Cannot set|No 'executable'|I don't know"
              + " about|Failed to create (?:cluster|proc)|Failed submission for"
              + " job|.*(?i:invalid)|Failed to commit job submission.*\\s+ERROR: (?!condor_submit"
              + " failed)))");

  /** The schedd may have committed without saying so, or condor_submit_dag's child was killed. */
  private static final Pattern NO_ANSWER =
      Pattern.compile("Failed to commit job submission|condor_submit failed|Failed to spool");

  private static final Duration LOOK_BACK = Duration.ofMinutes(1);

  static String submitJob(Schedd schedd, boolean spool, String folder, String file) {
    List<String> arguments = List.of("-terse", "-append", mark(folder), folder + "/" + file);
    return command(
        schedd,
        schedd.command(
            "condor_submit", spool ? Copies.plusAll(List.of("-spool"), arguments) : arguments));
  }

  static String submitDag(Schedd schedd, String folder, String file, int nodes) {
    String size = "+" + JobAd.NODES_ATTRIBUTE + " = " + nodes;
    String path = folder + "/" + file;
    // A try that queued nothing leaves this file, and condor_submit_dag does not overwrite it.
    return "rm -f "
        + Shell.BASH.quote(path + ".condor.sub")
        + "; "
        + command(
            schedd, List.of("condor_submit_dag", "-append", mark(folder), "-append", size, path));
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
    return IGNORE_CTRL_C + Schedd.FUNCTIONS + ClientTemplates.FILES.shell("queue_job.sh");
  }

  @Override
  public Failure classify(String errors) {
    if (UNREACHABLE.matcher(errors).find()) {
      return Failure.UNREACHABLE;
    }
    if (REFUSED.matcher(errors).find() || InputCheck.hasRefused(errors)) {
      return Failure.REFUSED;
    }
    return NO_ANSWER.matcher(errors).find() ? Failure.NO_ANSWER : Failure.OTHER;
  }

  @Override
  public void reportNotice(String line, Report report) {
    InputCheck.report(line, report);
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
    Schedd named = Schedd.named(mark.place());
    // The settings may have changed since the run chose the host's own schedd.
    boolean elsewhere = !named.overrules() && Schedd.configured(host).overrules();
    ScheddQueries schedd = new ScheddQueries(host, elsewhere ? Schedd.LOCAL : named);
    String constraint = JobAd.DIRECTORY_ATTRIBUTE + " == " + ClassAdExpr.text(folder);
    // time() is the schedd's own clock.
    String since = Constraints.leftQueueBefore("time() - " + age.plus(LOOK_BACK).toSeconds());
    Set<Integer> clusters = new TreeSet<>();
    schedd.queue(constraint).forEach(ad -> clusters.add(ad.cluster()));
    schedd.factories(constraint).forEach(ad -> clusters.add(ad.cluster()));
    schedd
        .history(constraint, Optional.of(since), OptionalInt.empty())
        .forEach(ad -> clusters.add(ad.cluster()));
    return clusters.isEmpty()
        ? Optional.empty()
        : Optional.of(CondorId.handle(clusters, mark.place()));
  }

  private static String command(Schedd schedd, List<String> words) {
    return schedd.selection()
        + "queue_job "
        + Shell.BASH.quote(schedd.suffix())
        + " "
        + Call.TIME_LIMIT
        + " "
        + Shell.BASH.words(Words.texts(words));
  }

  private static String mark(String folder) {
    return "+" + JobAd.DIRECTORY_ATTRIBUTE + " = " + ClassAdExpr.text(folder);
  }
}
