package dev.jobwright.core.internal.workflow;

import dev.jobwright.core.After;
import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.internal.util.Spelling;
import java.util.Optional;

/**
 * What a job waits for.
 *
 * @param parent the other job's position
 * @param each whether a task waits only for the task of the same index
 * @param tasks the parent's indices, where a {@link Rerun} has made them differ from the job's own
 */
public record Edge(int parent, After.Outcome on, boolean each, Optional<ArraySpec> tasks) {
  public Edge(int parent, After.Outcome on, boolean each) {
    this(parent, on, each, Optional.empty());
  }

  /** The same three values as a workflow takes them. */
  public static After condition(String job, After.Outcome on, boolean each) {
    After whole =
        switch (on) {
          case SUCCESS -> After.success(job);
          case FAILURE -> After.failure(job);
          case ANY -> After.any(job);
        };
    return each ? whole.each() : whole;
  }

  /** Whether it waits for the whole of its parent to succeed. */
  public boolean isPlain() {
    return on == After.Outcome.SUCCESS && !each;
  }

  /** The word for {@link #on} in files and scripts, such as {@code failure}. */
  public String outcome() {
    return Spelling.of(on.name());
  }

  public Edge withParent(int other) {
    return new Edge(other, on, each, tasks);
  }
}
