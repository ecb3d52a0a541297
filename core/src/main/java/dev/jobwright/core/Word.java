package dev.jobwright.core;

import dev.jobwright.core.internal.report.Require;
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
    return Words.of(WordPart.text(text));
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
            Objects.requireNonNull(fallback)));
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

  /** This task's value in a column of {@link JobSpec#rows()}. */
  static Word row(String column) {
    return Words.of(new WordPart(WordPart.Kind.ROW, Require.variableName("rows", column), null));
  }

  /**
   * Reads the syntax of job files: {@code ${NAME}}, {@code ${NAME:-text}}, {@code ${job.name}},
   * {@code ${job.id}}, {@code ${array.id}}, {@code ${array.index}}, {@code ${node.name}} and {@code
   * ${row.NAME}}. A doubled dollar sign before an opening brace writes that pair as text.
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
