package dev.jobwright.core;

import dev.jobwright.core.internal.report.Report;
import java.util.List;

/**
 * Turns a spec into the files of one target, so that code can take the target as a parameter. Those
 * of Jobwright are immutable and thread-safe, and read no file, clock or environment.
 *
 * @param <T> the kind of spec: a job, or an image
 */
public interface SpecRenderer<T> {
  /**
   * The files, with their warnings.
   *
   * @throws RefusedException with all diagnostics, if any is an error
   */
  Artifacts render(T spec);

  /** All that {@link #render} would report, errors included. */
  default List<Diagnostic> check(T spec) {
    return Report.of(() -> render(spec).warnings());
  }

  /** The same renderer, with these templates. */
  SpecRenderer<T> withTemplates(Templates templates);
}
