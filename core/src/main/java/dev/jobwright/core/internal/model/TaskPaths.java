package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A job's paths as each of its tasks has them. The rows tell that before the job runs. */
public final class TaskPaths {
  private TaskPaths() {}

  /** The rows that run; none, unless one of the paths reads its row. */
  public static List<Integer> rowsFor(JobSpec job, Collection<Word> paths) {
    boolean readsRow = paths.stream().anyMatch(path -> Words.contains(path, WordPart.Kind.ROW));
    return Jobs.array(job)
        .filter(array -> readsRow)
        .map(array -> array.indices().takeWhile(index -> index < job.rows().size()))
        .orElseGet(IntStream::empty)
        .boxed()
        .toList();
  }

  /** The path with this row's cells written in. An unknown column stays a reference. */
  public static Word inRow(JobSpec job, Word path, int row) {
    Map<String, String> cells = job.rows().get(row);
    return Words.replace(
        path,
        part ->
            Optional.ofNullable(part.kind() == WordPart.Kind.ROW ? cells.get(part.value()) : null)
                .map(Word::text)
                .orElseGet(() -> Words.of(part)));
  }

  /** The path as seen from outside this directory. */
  public static Word within(Optional<Word> directory, Word path) {
    return directory
        .filter(given -> Words.isRelative(path))
        .map(given -> given.append("/").append(path))
        .orElse(path);
  }

  /** Whether the path has a value that may be different in each job and in each task. */
  public static boolean mayBeUnique(Word path) {
    return Words.parts(path).stream()
        .anyMatch(
            part ->
                switch (part.kind()) {
                  case JOB_ID, JOB_PORT, JOB_SCRATCH -> true;
                  case ENV -> !part.value().matches("HOME|USER");
                  default -> false;
                });
  }
}
