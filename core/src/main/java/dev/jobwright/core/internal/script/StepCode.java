package dev.jobwright.core.internal.script;

import java.util.List;

/**
 * The finished shell code of one step.
 *
 * @param program what it runs, for a person to recognise it by
 * @param parallel whether it runs beside its neighbours; the last of them waits for all
 * @param always whether it runs after a failure too
 * @param lines an entry may span lines, and only its first may be indented
 */
public record StepCode(String program, boolean parallel, boolean always, List<String> lines) {
  public StepCode(String program, boolean parallel, List<String> lines) {
    this(program, parallel, false, lines);
  }

  public String code() {
    return lines.size() == 1 ? lines.get(0) : String.join("\n", lines);
  }
}
