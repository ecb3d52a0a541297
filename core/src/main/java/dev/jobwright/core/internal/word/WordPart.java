package dev.jobwright.core.internal.word;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a word.
 *
 * @param value the text, the name of the variable or column, or the shell code
 * @param fallback the text to use if the variable is unset or empty
 */
public record WordPart(Kind kind, String value, @Nullable String fallback) {
  /** What a part stands for. */
  public enum Kind {
    TEXT(""),
    ENV(""),
    ROW(""),
    /** Shell code that a layer wrote, already quoted. Users cannot make one. */
    SHELL(""),
    JOB_NAME("job.name"),
    JOB_ID("job.id"),
    ARRAY_ID("array.id"),
    ARRAY_INDEX("array.index"),
    NODE_NAME("node.name"),
    JOB_NODES("job.nodes", "JOBWRIGHT_NODES"),
    JOB_TASKS("job.tasks", "JOBWRIGHT_TASKS"),
    JOB_CPUS_PER_TASK("job.cpusPerTask", "JOBWRIGHT_CPUS_PER_TASK"),
    JOB_FIRST_NODE("job.firstNode", "JOBWRIGHT_FIRST_NODE"),
    JOB_PORT("job.port", "JOBWRIGHT_PORT"),
    JOB_ATTEMPT("job.attempt", "JOBWRIGHT_ATTEMPT"),
    JOB_SCRATCH("job.scratch", "JOBWRIGHT_SCRATCH"),
    TASK_RANK("task.rank", "JOBWRIGHT_RANK"),
    TASK_LOCAL_RANK("task.localRank", "JOBWRIGHT_LOCAL_RANK"),
    NODE_RANK("node.rank", "JOBWRIGHT_NODE_RANK");

    final String reference;

    private final String ownVariable;

    Kind(String reference) {
      this(reference, "");
    }

    Kind(String reference, String ownVariable) {
      this.reference = reference;
      this.ownVariable = ownVariable;
    }

    /** The variable that the script sets for it; empty if the scheduler has one. */
    public Optional<String> ownVariable() {
      return Optional.of(ownVariable).filter(name -> !name.isEmpty());
    }
  }

  public WordPart {
    Objects.requireNonNull(value);
  }

  public static WordPart text(String text) {
    return new WordPart(Kind.TEXT, text, null);
  }

  public static WordPart of(Kind kind) {
    return new WordPart(kind, kind.reference, null);
  }
}
