package dev.jobwright.gridengine.internal.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job as {@code qstat -xml -j} describes it. */
record JobDetails(Xml job) {
  private static final int MOST_REASONS = 2;

  /** By number. Jobs that Grid Engine does not know are left out. */
  static Map<String, JobDetails> parse(String reply) {
    Map<String, JobDetails> jobs = new HashMap<>();
    for (Xml list :
        Xml.parse("qstat", reply, "detailed_job_info", "unknown_jobs").all("djob_info")) {
      list.all("JB_job_number")
          .forEach(number -> jobs.put(number.text(), new JobDetails(number.parent())));
    }
    return jobs;
  }

  /** What the scheduler said of this job in its last run. A site may have that switched off. */
  Optional<String> whyWaiting() {
    String number = job.text("JB_job_number");
    List<String> said =
        new Xml(job.element().getOwnerDocument().getDocumentElement())
            .all("MES_job_number_list").stream()
                .filter(
                    jobs ->
                        jobs.all("ULNG_value").stream().anyMatch(one -> one.text().equals(number)))
                .map(jobs -> jobs.following("MES_message"))
                // That is about other tasks of its array.
                .filter(message -> !message.matches("Job is in (hold|error) state"))
                .distinct()
                .toList();
    String first = String.join("; ", said.subList(0, Math.min(said.size(), MOST_REASONS)));
    return said.isEmpty()
        ? Optional.empty()
        : Optional.of(
            said.size() > MOST_REASONS ? first + "; qstat -j " + number + " has more" : first);
  }

  String owner() {
    return job.text("JB_owner");
  }

  /** The path that qsub was given. */
  String script() {
    return job.text("JB_script_file");
  }

  /** The tasks that have been sent to a node, by number. A job that is no array has task 1. */
  Map<Integer, Xml> tasks() {
    Map<Integer, Xml> tasks = new HashMap<>();
    for (Xml number : job.all("JAT_task_number")) {
      Amounts.count(number.text()).ifPresent(task -> tasks.put(task, number.parent()));
    }
    return tasks;
  }

  /** Why a task is in the error state, without the time and process that begin the message. */
  static Optional<String> error(Xml task) {
    return task.all("QIM_message").stream()
        .map(message -> message.text().replaceFirst("^.{0,30}\\[\\d+:\\d+\\]: (error: )?", ""))
        .reduce((earlier, later) -> later);
  }

  /** The text of the value that goes with a name in one of the lists; empty if there is none. */
  static String valueIn(Xml list, String nameTag, String valueTag, String name) {
    return list.all(nameTag).stream()
        .filter(one -> one.text().equals(name))
        .findFirst()
        .map(one -> one.following(valueTag))
        .orElse("");
  }

  /** What the job asked for with {@code -l NAME=}; empty if it did not. */
  String requested(String resource) {
    return valueIn(job, "CE_name", "CE_stringval", resource);
  }
}
