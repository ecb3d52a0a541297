package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.internal.dag.DagNames;
import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAd.Field;
import dev.jobwright.condor.internal.query.JobAds;
import dev.jobwright.core.internal.client.GrowingLog;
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

  /** {@code isFollowed}: also the logs that a running job has only begun, here or on its node. */
  static List<GrowingLog> of(JobAds ads, CondorId id, boolean isFollowed) {
    List<JobAd> jobs = ads.of(id);
    int[] indices = jobs.isEmpty() ? new int[0] : ads.indices(jobs.get(0).cluster());
    List<GrowingLog> logs = new ArrayList<>();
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
          .flatMap(path -> log(ad, new LogFile(task, path, false, mustExist), isFollowed))
          .ifPresent(logs::add);
      path(ad, Field.STDERR)
          .filter(path -> !Optional.of(path).equals(output))
          .flatMap(path -> log(ad, new LogFile(task, path, true, mustExist), isFollowed))
          .ifPresent(logs::add);
    }
    return logs;
  }

  /** The count of a job's starts is updated late, so a running job's file is judged by its time. */
  private static Optional<GrowingLog> log(JobAd ad, LogFile file, boolean isFollowed) {
    Field streams = file.holdsErrors() ? Field.STREAMS_STDERR : Field.STREAMS_STDOUT;
    if (!isFollowed || !ad.isRunning() || file.path().equals("/dev/null")) {
      return Optional.of(GrowingLog.of(file)).filter(any -> isWritten(ad, streams));
    }
    if (ad.has(Field.SPOOLED_FROM) || (isMoved(ad) && !ad.is(streams))) {
      // As print_node_log takes it.
      String name = ad.cluster() + "." + ad.proc() + (file.holdsErrors() ? "e" : "");
      return Optional.of(new GrowingLog(file, 0, Optional.of(name)));
    }
    return Optional.of(GrowingLog.since(file, ad.seconds(Field.STARTED_AT)));
  }

  private static boolean isMoved(JobAd ad) {
    return ad.has(Field.INPUT_SENT_AT) || ad.text(Field.TRANSFERS).orElse("").equals("YES");
  }

  /** Until then, a file at the log's path is that of an earlier job. */
  private static boolean isWritten(JobAd ad, Field streams) {
    boolean hasRun = ad.number(Field.STARTS).orElse(0) > 0 || ad.has(Field.EXIT_CODE);
    if (ad.has(Field.SPOOLED_FROM)) {
      return hasRun && ad.has(Field.FETCHED_AT);
    }
    return hasRun
        && (!isMoved(ad)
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
