package dev.jobwright.core;

import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.ColumnNames;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.WordSyntax;
import dev.jobwright.core.internal.word.Words;
import java.util.Objects;
import java.util.Optional;

/**
 * One argument, value or path: text, joined with values that are known only when the job runs.
 *
 * <pre>{@code
 * Word.env("HOME").append("/runs/").append(Word.jobId())
 * Word.parse("${HOME}/runs/${job.id}")   // the same word
 * }</pre>
 *
 * A word is never split and never matched against file names. {@code toString()} gives the form
 * that {@link #parse} reads.
 */
public sealed interface Word permits CompositeWord {
  /** Text that arrives exactly as given. */
  static Word text(String text) {
    return Words.of(WordPart.text(Objects.requireNonNull(text, "text")));
  }

  /** A variable of the node's environment, read after set-up. If it is unset, the job stops. */
  static Word env(String name) {
    return Words.of(new WordPart(WordPart.Kind.ENV, Require.variableName("env", name), null));
  }

  /** A variable of the node's environment, or the fallback text if it is unset or empty. */
  static Word env(String name, String fallback) {
    return Words.of(
        new WordPart(
            WordPart.Kind.ENV,
            Require.variableName("env", name),
            Objects.requireNonNull(fallback, "fallback")));
  }

  /** The job's name. */
  static Word jobName() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_NAME));
  }

  /** The job's id, which differs for each task of an array. */
  static Word jobId() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_ID));
  }

  /** The id that all tasks of an array share; the job's id when there is no array. */
  static Word arrayId() {
    return Words.of(WordPart.of(WordPart.Kind.ARRAY_ID));
  }

  /** The index of this task in the array. */
  static Word arrayIndex() {
    return Words.of(WordPart.of(WordPart.Kind.ARRAY_INDEX));
  }

  /** The name of the node that runs the job's script. */
  static Word nodeName() {
    return Words.of(WordPart.of(WordPart.Kind.NODE_NAME));
  }

  /** The number of nodes that the job was given. */
  static Word jobNodes() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_NODES));
  }

  /** The number of tasks that the job was given. */
  static Word jobTasks() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_TASKS));
  }

  /** The number of CPUs that each task was given. */
  static Word jobCpusPerTask() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_CPUS_PER_TASK));
  }

  /** The name of the job's first node, which is the same for all its tasks. */
  static Word jobFirstNode() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_FIRST_NODE));
  }

  /**
   * A port from 20000 to 28999, computed from the job's id. All tasks of the job get the same port,
   * and jobs with nearby ids get different ones.
   */
  static Word jobPort() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_PORT));
  }

  /** The number of this attempt: 1 at first, and one more for each retry or restart. */
  static Word jobAttempt() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_ATTEMPT));
  }

  /** The job's folder on the node's own disk: see {@link Scratch}. */
  static Word jobScratch() {
    return Words.of(WordPart.of(WordPart.Kind.JOB_SCRATCH));
  }

  /** The task's rank in its step, from 0. */
  static Word taskRank() {
    return Words.of(WordPart.of(WordPart.Kind.TASK_RANK));
  }

  /** The task's rank among those of its step on its node, from 0. */
  static Word taskLocalRank() {
    return Words.of(WordPart.of(WordPart.Kind.TASK_LOCAL_RANK));
  }

  /** The rank of the task's node in its step, from 0. */
  static Word nodeRank() {
    return Words.of(WordPart.of(WordPart.Kind.NODE_RANK));
  }

  /** This task's value in a column of {@link JobSpec#rows()}, by its name or its heading. */
  static Word row(String column) {
    return Words.of(new WordPart(WordPart.Kind.ROW, ColumnNames.required(column), null));
  }

  /**
   * Reads the syntax of job files: {@code ${NAME}}, {@code ${NAME:-text}}, {@code ${row.NAME}}, and
   * a dotted name for each other method here, such as {@code ${job.id}} for {@link #jobId}. A
   * doubled dollar sign before an opening brace writes that pair as text.
   *
   * @throws RefusedException if a reference is unknown or not closed
   */
  static Word parse(String template) {
    return WordSyntax.parse(template, name -> Optional.empty());
  }

  /** This word followed by text. */
  default Word append(String text) {
    return append(text(text));
  }

  /** This word followed by another. */
  Word append(Word next);

  /** The text, if the word holds no run-time value. */
  Optional<String> asText();
}
