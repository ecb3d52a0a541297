package dev.jobwright.core.internal.recorded;

import dev.jobwright.core.internal.host.Call;
import dev.jobwright.core.internal.host.Transport;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Escapes;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.run.SchedulerException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and adds to the records on one host, by the numbers of their jobs. */
final class JobRecords {
  static final ResourceFiles FILES =
      ResourceFiles.of(file -> JobRecords.class.getResourceAsStream(file));

  private static final String READING = FILES.shell("read-records.sh");
  private static final Pattern HEADING = Pattern.compile("record (\\d+) (.+)", Pattern.DOTALL);

  private final Transport host;
  private final String functions;

  JobRecords(Transport host, Recorder recorder) {
    this.host = host;
    this.functions = recorder.linking() + "\n" + READING;
  }

  /** Defines {@code records_state NUMBER...}. */
  String functions() {
    return functions;
  }

  /** What a reading covers. */
  enum Reading {
    PLAIN,
    /** Not from what a network file system has cached. */
    FRESH,
    WITH_LOGS
  }

  /** A job that has none is left out. */
  Map<String, JobRecord> read(Collection<String> numbers, Reading reading) {
    Map<String, JobRecord> records = new HashMap<>();
    if (numbers.isEmpty()) {
      return records;
    }
    String text =
        run(
            "reading the jobs' records",
            "print_records",
            Copies.plusAll(List.of(reading.name()), numbers));
    if (!text.endsWith("done\n")) {
      throw notUnderstood(text);
    }
    Map<String, List<String>> files = new HashMap<>();
    for (String line : text.substring(0, text.length() - "done\n".length()).split("\n", 0)) {
      int colon = line.indexOf(':');
      if (line.startsWith("./") && colon > 0) {
        files
            .computeIfAbsent(line.substring(2, colon), file -> new ArrayList<>())
            .add(line.substring(colon + 1));
      } else if (!line.isEmpty()) {
        // The heading comes after the files that it names.
        Matcher heading = HEADING.matcher(line);
        if (!heading.matches()) {
          throw notUnderstood(line);
        }

        String number = heading.group(1);
        records.put(number, new JobRecord(number, Escapes.decode(heading.group(2)), files));
        files = new HashMap<>();
      }
    }
    return records;
  }

  /** Notes that these tasks, by the paths of their records, are being cancelled. */
  void noteCancelled(Map<String, List<String>> keys) {
    change("note_cancelled", keys);
  }

  /** Takes that back. */
  void forgetCancelled(Map<String, List<String>> keys) {
    change("forget_cancelled", keys);
  }

  /** Keeps why a job or task could not start. */
  void noteFailure(String path, String key, String reason) {
    run("writing the job's record", "note_failure", List.of(path, key, Escapes.encode(reason)));
  }

  /** The number of the job that this script was queued as, if the job has started. */
  Optional<String> numberOfStarted(String script) {
    return Optional.of(run("reading the job's record", "print_started", List.of(script)).strip())
        .filter(number -> number.matches("\\d+"));
  }

  /** Completes the record of a job whose submitter never learnt its number. */
  void link(String script, String number) {
    run("writing the job's record", "link_found", List.of(script, number));
  }

  /** Removes the links to records that are gone. */
  void unlink(Collection<String> numbers) {
    run("removing the jobs' records", "unlink_records", numbers);
  }

  private void change(String function, Map<String, List<String>> keys) {
    List<String> input = new ArrayList<>();
    keys.forEach((path, tasks) -> input.addAll(List.of(path, String.join("\n", tasks))));
    if (!input.isEmpty()) {
      run("writing the jobs' records", function, input);
    }
  }

  private String run(String name, String function, Collection<String> input) {
    return host.run(Call.ofFunction(name, functions, List.of(function)).withInput(input)).orThrow();
  }

  private static SchedulerException notUnderstood(String text) {
    return new SchedulerException("the jobs' records are not understood: " + Report.quote(text));
  }
}
