package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What follows from a job's secrets on every target. */
public final class Secrets {
  private Secrets() {}

  public static String field(String name) {
    return "secrets." + name;
  }

  /** The submitter's variables that hold a secret, and have to reach the job. */
  public static Set<String> sources(JobSpec job) {
    Set<String> names = new LinkedHashSet<>();
    job.secrets().values().forEach(secret -> secret.variable().ifPresent(names::add));
    return names;
  }

  /**
   * The names of secrets that the job does not take from the submitter. A user often has them
   * exported all the same, and a scheduler would store them with the job.
   */
  public static Set<String> withheld(JobSpec job) {
    Set<String> names = new LinkedHashSet<>(job.secrets().keySet());
    names.removeAll(sources(job));
    return names;
  }

  /**
   * Refuses each secret that comes from a submitter's variable, for a scheduler that exposes those.
   */
  public static void refuseVariables(JobSpec job, String reason, Report report) {
    job.secrets()
        .forEach(
            (name, secret) -> {
              if (secret.variable().isPresent()) {
                report.error(
                    CoreCode.UNSUPPORTED,
                    field(name),
                    reason,
                    "put the value into a file that only you can read, and write {file: PATH}");
              }
            });
  }

  /** Whether the variable holds a secret's value while the job runs. */
  public static boolean isHeldBy(String variable, JobSpec job) {
    return !job.secrets().isEmpty()
        && (job.secrets().containsKey(variable) || sources(job).contains(variable));
  }

  /**
   * The files, by their secret's name. They are read before the job's variables are exported, so
   * those are written out.
   */
  public static Map<String, Word> files(JobSpec job) {
    Map<String, Word> files = new LinkedHashMap<>();
    job.secrets()
        .forEach(
            (name, secret) ->
                secret
                    .file()
                    .map(path -> Words.named(withDeclaredValues(path, job), job.name()))
                    .ifPresent(path -> files.put(name, path)));
    return files;
  }

  private static Word withDeclaredValues(Word word, JobSpec job) {
    List<Map.Entry<String, Word>> declared = new ArrayList<>(job.env().entrySet());
    Collections.reverse(declared);
    Word expanded = word;
    for (Map.Entry<String, Word> variable : declared) {
      expanded = Words.withValues(expanded, Map.of(variable.getKey(), variable.getValue()));
    }
    return expanded;
  }
}
