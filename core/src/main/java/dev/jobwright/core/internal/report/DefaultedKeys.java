package dev.jobwright.core.internal.report;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The keys that a job has from its site's defaults.
 *
 * @param origin the site's file, if it has one
 * @param skipped the defaults that the job could not take, since it is a whole script
 */
public record DefaultedKeys(
    String site, Optional<Origin> origin, Set<String> keys, List<String> skipped)
    implements Provenance, JobSpec.Extension {
  public DefaultedKeys {
    keys = Set.copyOf(keys);
    skipped = List.copyOf(skipped);
  }

  /** Points a diagnostic to the site, if its field is one of these keys or lies within one. */
  Diagnostic locate(Diagnostic diagnostic) {
    String source = " (from the defaults of the site " + site + ")";
    String field = diagnostic.field();
    if (diagnostic.file().isPresent()
        || diagnostic.message().endsWith(source)
        || keys.stream().noneMatch(key -> Origin.holds(key, field))) {
      return diagnostic;
    }
    Finding found = Finding.from(diagnostic).saying(diagnostic.message() + source);
    return origin
        .map(file -> Finding.from(file.locate(found.about("defaults." + field))).about(field))
        .orElse(found);
  }
}
