package dev.jobwright.slurm.internal.option;

import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One option that a job is rendered to.
 *
 * @param name the long name
 * @param field the job's field that it came from
 */
public record RenderedOption(String name, @Nullable String value, String field) {
  /** The option as one argument of a command. */
  public String argument() {
    return value == null ? "--" + name : "--" + name + "=" + value;
  }

  /** The option for an {@code #SBATCH} line. A value that has no form there is reported. */
  public Directive directive(Report report) {
    if (value == null) {
      return new Directive(name, Optional.empty(), argument(), field);
    }
    if (value.indexOf('\n') >= 0) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          Report.quote(value) + " holds a line break, for which an #SBATCH line has no form",
          "remove the line break");
    }
    return new Directive(
        name, Optional.of(value), "--" + name + "=" + DirectiveQuoting.value(value), field);
  }
}
