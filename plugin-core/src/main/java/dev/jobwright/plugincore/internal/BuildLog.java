package dev.jobwright.plugincore.internal;

import dev.jobwright.core.Diagnostic.Severity;

/** The build tool's log. */
@FunctionalInterface
public interface BuildLog {
  void log(Severity severity, String message);
}
