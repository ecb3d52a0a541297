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

  /** The same in one row, since only its cells tell whether the path counts from the directory. */
  public static Word within(JobSpec job, Optional<Word> directory, Word path, int row) {
    return inRow(job, within(directory, inRow(job, path, row)), row);
  }

  /** Whether the job is an array of more than one task. */
  public static boolean hasSeveralTasks(JobSpec job) {
    return Jobs.array(job).filter(array -> array.indices().limit(2).count() > 1).isPresent();
  }

  /** Whether the job has several tasks, and this path is the same for all, whatever their rows. */
  public static boolean isSharedByTasks(JobSpec job, Word path) {
    return hasSeveralTasks(job)
        && !readsVariableOr(
            path, WordPart.Kind.JOB_ID, WordPart.Kind.ARRAY_INDEX, WordPart.Kind.ROW)
        && !(Words.isRelative(path) && Jobs.hasRunTimeWorkdir(job));
  }

  /** Whether the path has a value that may be different in each job and in each task. */
  public static boolean mayBeUnique(Word path) {
    return readsVariableOr(
        path, WordPart.Kind.JOB_ID, WordPart.Kind.JOB_PORT, WordPart.Kind.JOB_SCRATCH);
  }

  /**
   * Whether the path has one of these references, or a variable that need not be the same for all.
   */
  private static boolean readsVariableOr(Word path, WordPart.Kind... kinds) {
    return Words.parts(path).stream()
        .anyMatch(
            part ->
                part.kind() == WordPart.Kind.ENV
                    ? !part.value().matches("HOME|USER")
                    : List.of(kinds).contains(part.kind()));
  }
}
