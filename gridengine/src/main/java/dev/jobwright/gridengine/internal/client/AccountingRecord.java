package dev.jobwright.gridengine.internal.client;

import dev.jobwright.core.internal.recorded.NativeId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of a job, of an array's task, or of a parallel task. The keys are qacct's. */
record AccountingRecord(Map<String, String> fields) {
  /** The columns of sge_accounting(5). Those after the first 45 are Univa's and Altair's. */
  private static final List<String> COLUMNS =
      List.of(
          ("qname hostname group owner jobname jobnumber account priority qsub_time start_time"
                  + " end_time failed exit_status ru_wallclock ru_utime ru_stime ru_maxrss"
                  + " - - - - - - - - - - - - - - project department granted_pe slots taskid cpu"
                  + " mem io category iow pe_taskid maxvmem arid ar_sub_time jc_name deleted_by"
                  + " maxrss")
              .split(" ", -1));

  private static final int FEWEST_COLUMNS = 43;

  /**
   * The records in lines of the accounting file, newest first, or in qacct's reply. Oldest first.
   */
  static List<AccountingRecord> parse(String reply) {
    List<Map<String, String>> records = new ArrayList<>();
    List<Map<String, String>> lines = new ArrayList<>();
    for (String line : reply.lines().toList()) {
      if (line.startsWith("=====")) {
        records.add(new HashMap<>());
      } else if (!records.isEmpty()) {
        String[] words = line.strip().split("\\s+", 2);
        records.get(records.size() - 1).putIfAbsent(words[0], words.length > 1 ? words[1] : "");
      } else {
        columns(line).ifPresent(lines::add);
      }
    }
    Collections.reverse(lines);
    records.addAll(lines);
    return records.stream()
        .map(AccountingRecord::new)
        .filter(one -> one.text("failed").matches("\\d{1,9}\\b.*"))
        .filter(one -> one.text("exit_status").matches("\\d{1,9}\\b.*"))
        .toList();
  }

  /** Empty for a line that the master is still writing. */
  private static Optional<Map<String, String>> columns(String line) {
    String[] values = line.split(":", -1);
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < Math.min(values.length, COLUMNS.size()); i++) {
      fields.put(COLUMNS.get(i), values[i]);
    }
    // The file has the byte 255 for a colon, which is not UTF-8.
    fields.computeIfPresent("category", (key, request) -> request.replace('\uFFFD', ':'));
    return values.length < FEWEST_COLUMNS ? Optional.empty() : Optional.of(fields);
  }

  /** Empty if it is missing, or none. */
  String text(String key) {
    String value = fields.getOrDefault(key, "");
    return value.equals("NONE") || value.equals("undefined") ? "" : value;
  }

  NativeId id() {
    String number = text("jobnumber");
    return Amounts.count(text("taskid"))
        .map(task -> NativeId.of(number, task))
        .orElse(NativeId.of(number));
  }

  /** What tells apart most jobs that have had the same number. */
  String job() {
    return text("owner") + " " + text("jobname");
  }

  /** qacct 8.1 prints the record of a parallel task like that of its job. */
  boolean mayBeParallelTask() {
    return !fields.containsKey("pe_taskid") && !text("granted_pe").isEmpty();
  }

  Optional<Instant> time(String key) {
    return Amounts.instant(text(key));
  }

  /** A code of sge_status(5); 0 if Grid Engine saw nothing go wrong. */
  int failed() {
    return leadingNumber("failed");
  }

  int exitStatus() {
    return leadingNumber("exit_status");
  }

  /** What the job asked for with {@code -l NAME=}; empty where qacct does not print requests. */
  String requested(String resource) {
    return Amounts.setting(text("category"), resource);
  }

  private int leadingNumber(String key) {
    return Integer.parseInt(text(key).split("\\D", 2)[0]);
  }
}
