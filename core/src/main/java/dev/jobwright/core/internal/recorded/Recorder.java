package dev.jobwright.core.internal.recorded;

/**
 * One scheduler's shell code for the records of its jobs.
 *
 * @param scheduler the name with which its job ids begin
 * @param hostFunctions defines {@code cluster_name}, which tells apart clusters that share a home
 *     directory. It runs on the host, and must not ask the scheduler
 */
public record Recorder(String scheduler, String hostFunctions) {
  private static final String LINKS = JobRecords.FILES.shell("links.sh");

  /** Defines the functions of links.sh, for this scheduler. */
  String linking() {
    return String.join("\n", "scheduler=" + scheduler, hostFunctions, LINKS);
  }
}
