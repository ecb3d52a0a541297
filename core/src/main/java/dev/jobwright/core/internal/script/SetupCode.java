package dev.jobwright.core.internal.script;

import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A job's set-up as shell code.
 *
 * @param code empty if the job needs none
 * @param helpers the functions that it calls
 * @param needsTopLevel whether it runs the user's own code, whose {@code declare} would be local in
 *     a function, and whose aliases would come too late
 */
public record SetupCode(String code, List<ShellFunction> helpers, boolean needsTopLevel) {
  static final SetupCode NONE = new SetupCode("", List.of(), false);

  /** The code below the definitions of its helpers. */
  public String withHelpers() {
    return helpers.stream()
            .map(helper -> helper.definition() + "\n\n")
            .collect(Collectors.joining())
        + code;
  }
}
