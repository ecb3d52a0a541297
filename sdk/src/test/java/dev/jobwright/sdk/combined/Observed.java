package dev.jobwright.sdk.combined;

import dev.jobwright.core.run.JobState;
import java.util.List;
import java.util.Map;

/**
 * What came of a job.
 *
 * @param directory where it was submitted from
 * @param log its standard output
 * @param files the text files below that directory when it had ended, by their relative paths
 */
record Observed(JobState end, String directory, String log, Map<String, String> files) {
  List<ProbeReport> reportsIn(String file) {
    return ProbeReport.allIn(files.getOrDefault(file, ""));
  }
}
