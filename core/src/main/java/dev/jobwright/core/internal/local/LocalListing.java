package dev.jobwright.core.internal.local;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.run.JobId;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One line of {@code list_submissions}.
 *
 * @param origin the folder of its run
 * @param words those of its file {@code names}: {@code job} or {@code workflow}, and each job's
 *     name. An earlier release has written none
 */
record LocalListing(int number, String origin, List<String> words) {
  static LocalListing of(String line) {
    List<String> all = List.of(line.strip().split(" ", -1));
    return new LocalListing(Integer.parseInt(all.get(0)), all.get(1), all.subList(2, all.size()));
  }

  /** The text of the file {@code names}. */
  static String namesFile(boolean isWorkflow, List<JobSpec> jobs) {
    return jobs.stream()
        .map(job -> URLEncoder.encode(job.name(), StandardCharsets.UTF_8))
        .collect(Collectors.joining(" ", isWorkflow ? "workflow " : "job ", "\n"));
  }

  JobId firstId() {
    return JobId.of(LocalId.SCHEDULER, Integer.toString(number));
  }

  /** The names by id, if the record declares so many jobs. */
  Map<JobId, String> names(int jobs) {
    boolean isWorkflow = jobs > 1 || words.indexOf("workflow") == 0;
    Map<JobId, String> names = new LinkedHashMap<>();
    for (int job = 0; job < jobs; job++) {
      names.put(
          isWorkflow ? JobId.of(LocalId.SCHEDULER, number + "." + job) : firstId(),
          job + 1 < words.size()
              ? decode(words.get(job + 1))
              : origin.substring(origin.lastIndexOf('/') + 1));
    }
    return names;
  }

  /** A file that was cut off inside an escape must not hide the other submissions. */
  private static String decode(String name) {
    try {
      return URLDecoder.decode(name, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      return name;
    }
  }
}
