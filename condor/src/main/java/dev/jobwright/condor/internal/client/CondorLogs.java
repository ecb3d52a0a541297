package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.client.JobAd.Field;
import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.core.internal.client.LogFile;
import dev.jobwright.core.run.JobStatus;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells from the ads where jobs log, and whether the files there are theirs yet. */
final class CondorLogs {
  /** A log's name in the spool, and where it is fetched to. A backslash escapes a character. */
  private static final Pattern REMAP =
      Pattern.compile("(?:^|;)(_condor_std(?:out|err))=((?:[^\\\\;]|\\\\.)*+)");

  private CondorLogs() {}

  static List<LogFile> of(JobAds ads, CondorId id) {
    List<JobAd> jobs = ads.of(id);
    int[] indices = jobs.isEmpty() ? new int[0] : ads.indices(jobs.get(0).cluster());
    List<LogFile> logs = new ArrayList<>();
    for (JobAd ad : jobs) {
      if (ad.isUnfetched()) {
        JobStatus status = ads.status(id.job(ad.cluster(), ad.proc()), ad.cluster());
        String message = "the logs are not here: " + status;
        throw ad.isQueued()
            ? new SchedulerException(message)
            : SchedulerException.permanent(message);
      }
      OptionalInt task =
          indices.length == 0
              ? DagNames.taskOf(id.node().orElse(""))
              : OptionalInt.of(indices[ad.proc()]);
      Optional<String> output = path(ad, Field.STDOUT);
      // A file that a node has just made may not be visible here yet.
      boolean mustExist = !ad.isRunning();
      output
          .filter(path -> isWritten(ad, Field.STREAMS_STDOUT))
          .ifPresent(path -> logs.add(new LogFile(task, path, false, mustExist)));
      path(ad, Field.STDERR)
          .filter(path -> !Optional.of(path).equals(output) && isWritten(ad, Field.STREAMS_STDERR))
          .ifPresent(path -> logs.add(new LogFile(task, path, true, mustExist)));
    }
    return logs;
  }

  /** Until then, a file at the log's path is that of an earlier job. */
  private static boolean isWritten(JobAd ad, Field streams) {
    boolean hasRun = ad.number(Field.STARTS).orElse(0) > 0 || ad.has(Field.EXIT_CODE);
    if (ad.has(Field.SPOOLED_FROM)) {
      return hasRun && ad.has(Field.FETCHED_AT);
    }
    boolean moved =
        ad.has(Field.INPUT_SENT_AT) || ad.text(Field.TRANSFERS).orElse("").equals("YES");
    return hasRun
        && (!moved
            || ad.is(streams)
            || ad.isCompleted()
            || ad.has(Field.OUTPUT_BACK_AT)
            || ad.lacksOutput());
  }

  private static Optional<String> path(JobAd ad, Field log) {
    return ad.text(log).map(name -> fetchedTo(ad, name)).map(ad::resolve);
  }

  private static String fetchedTo(JobAd ad, String name) {
    for (Matcher remap = REMAP.matcher(ad.text(Field.SPOOLED_REMAPS).orElse("")); remap.find(); ) {
      if (remap.group(1).equals(name)) {
        return remap.group(2).replaceAll("\\\\(.)", "$1");
      }
    }
    return name;
  }
}
