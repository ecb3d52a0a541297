package dev.jobwright.condor.internal.client;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.query.CondorId;
import dev.jobwright.condor.internal.query.JobAd;
import dev.jobwright.condor.internal.query.JobAd.Field;
import dev.jobwright.condor.internal.query.ScheddQueries;
import dev.jobwright.core.internal.runs.RecordedJobs;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.run.JobId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the user's jobs at one schedd, under the ids that their submission gave. */
record OwnJobs(ScheddQueries schedd) {
  /**
   * Their names by id, the oldest first. A workflow of ours is listed as its jobs, also those that
   * DAGMan has yet to submit. Some may have ended.
   */
  Map<JobId, String> names() {
    String user = schedd.host().exec("id", "-un").orThrow().strip();
    String own = "Owner == " + ClassAdExpr.text(user);
    Map<Integer, JobAd> clusters = new TreeMap<>();
    Copies.plusAll(schedd.queue(own), schedd.factories(own))
        .forEach(ad -> clusters.putIfAbsent(ad.cluster(), ad));
    Map<String, Map<String, JobId>> recorded =
        RecordedJobs.read(
            schedd.host(), clusters.values().stream().flatMap(ad -> folder(ad).stream()).toList());
    Map<JobId, String> names = new LinkedHashMap<>();
    Set<Integer> covered = new HashSet<>();
    for (JobAd ad : clusters.values()) {
      folder(ad)
          .map(recorded::get)
          .orElse(Map.of())
          .forEach(
              (name, id) -> {
                if (id.scheduler().equals(CondorId.SCHEDULER)
                    && CondorId.parse(id).stream().anyMatch(one -> one.cluster() == ad.cluster())) {
                  names.put(id, name);
                  covered.add(ad.cluster());
                }
              });
      if (!covered.contains(ad.cluster()) && !covered.contains(ad.number(Field.DAG).orElse(-1))) {
        names.put(JobId.of(CondorId.SCHEDULER, ad.cluster() + schedd.schedd().suffix()), name(ad));
      }
    }
    return names;
  }

  private static Optional<String> folder(JobAd ad) {
    return ad.text(Field.SUBMISSION_DIRECTORY).map(ad::resolve);
  }

  private static String name(JobAd ad) {
    return ad.text(Field.NODE)
        .or(() -> ad.text(Field.BATCH_NAME))
        .or(() -> ad.text(Field.PROGRAM).map(path -> path.substring(path.lastIndexOf('/') + 1)))
        .orElse("");
  }
}
