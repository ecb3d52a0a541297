package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.batch.SubmitProgram;

/**
 * One scheduler's shell code for the records of its jobs.
 *
 * @param scheduler the name with which its job ids begin
 * @param hostFunctions defines {@code cluster_name}, which tells apart clusters that share a home
 *     directory. It runs on the host, and must not ask the scheduler
 */
public record Recorder(String scheduler, String hostFunctions) {
  private static final String LINKS = JobRecords.FILES.shell("links.sh");

  /**
   * The program that queues scripts and begins their records.
   *
   * @param functions defines {@code release_jobs}, and what queue-job.sh lists
   */
  public SubmitProgram program(String name, String preparation, String functions) {
    return new SubmitProgram(
        name,
        preparation,
        String.join("\n\n", linking(), functions, JobRecords.FILES.shell("queue-job.sh")));
  }

  /** Defines the functions of links.sh, for this scheduler. */
  String linking() {
    return String.join("\n", "scheduler=" + scheduler, hostFunctions, LINKS);
  }
}
