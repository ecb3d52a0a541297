package dev.jobwright.core.internal.script;

import dev.jobwright.core.internal.word.ShellFunction;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A job's set-up as shell code.
 *
 * @param lines empty if the job needs none. An entry may span lines
 * @param helpers the functions that it calls
 * @param needsTopLevel whether it would mean something else in a function: see {@link
 *     ShellSteps#mayNeedTopLevel}
 */
public record SetupCode(List<String> lines, List<ShellFunction> helpers, boolean needsTopLevel) {
  static final SetupCode NONE = new SetupCode(List.of(), List.of(), false);

  public String code() {
    return String.join("\n", lines);
  }

  /** The code below the definitions of its helpers. */
  public String withHelpers() {
    return helpers.stream()
            .map(helper -> helper.definition() + "\n\n")
            .collect(Collectors.joining())
        + code();
  }
}
