package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Diagnostic.Severity;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The text for each {@code ${params.NAME}}, and which names have been read. */
final class Parameters {
  private final Map<String, String> given;
  private final Set<String> read = new TreeSet<>();

  Parameters(Map<String, String> given) {
    this.given = given;
  }

  Optional<String> get(String name) {
    read.add(name);
    return Optional.ofNullable(given.get(name));
  }

  /** Without this, a misspelt name would silently leave the default. */
  void warnOfUnread(Predicate<String> mentionedInTemplate, BuildLog log) {
    for (String name : given.keySet()) {
      if (!read.contains(name) && !mentionedInTemplate.test(name)) {
        log.log(Severity.WARNING, "No file reads the parameter " + name + ". They read " + read);
      }
    }
  }

  /** The reader's own remedy names the command line's flag, which a build does not have. */
  void sayHowToSetMissing(BuildLog log) {
    Set<String> missing = new TreeSet<>(read);
    missing.removeAll(given.keySet());
    if (!missing.isEmpty()) {
      log.log(
          Severity.WARNING,
          "The build gives no text for " + missing + ". Set it in the plugin's parameters.");
    }
  }
}
