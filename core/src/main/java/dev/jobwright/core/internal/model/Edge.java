package dev.jobwright.core.internal.model;

import dev.jobwright.core.After;
import dev.jobwright.core.internal.util.Spelling;

/**
 * What a job waits for.
 *
 * @param parent the other job's position
 * @param each whether a task waits only for the task of the same index
 */
public record Edge(int parent, After.Outcome on, boolean each) {
  /** Whether it waits for the whole of its parent to succeed. */
  public boolean isPlain() {
    return on == After.Outcome.SUCCESS && !each;
  }

  /** The word for {@link #on} in files and scripts, such as {@code failure}. */
  public String outcome() {
    return Spelling.of(on.name());
  }

  public Edge withParent(int other) {
    return new Edge(other, on, each);
  }
}
