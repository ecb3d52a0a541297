package dev.jobwright.core.internal.client;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.run.SchedulerException;
import java.util.function.Supplier;

/** Keeps a bad value in a scheduler's answer from being reported as the caller's mistake. */
public final class Answers {
  private Answers() {}

  /**
   * Runs a query that takes nothing from the caller, and turns a refusal into a {@link
   * SchedulerException}.
   *
   * @param what what the query reads, as the subject of a message
   */
  public static <T> T read(String what, Supplier<T> query) {
    try {
      return query.get();
    } catch (RefusedException e) {
      Diagnostic first = e.diagnostics().get(0);
      String field = first.field().isEmpty() ? "" : first.field() + ": ";
      throw SchedulerException.permanent(what + " is not understood: " + field + first.message());
    }
  }
}
