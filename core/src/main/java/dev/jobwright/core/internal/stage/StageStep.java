package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import java.util.List;
import java.util.Optional;

/** One step of a planned stage. No block is left. */
public sealed interface StageStep {
  /** Its place in the image, for diagnostics. */
  String field();

  /**
   * Any instruction but {@link Packages}.
   *
   * @param shell what the last {@code runShell} step before it chose, in this stage or its parent
   * @param user who runs it, if a step has chosen another than root; as a number where that is
   *     known
   */
  record Plain(
      String field, Instruction instruction, Optional<List<String>> shell, Optional<Word> user)
      implements StageStep {
    public Plain(String field, Instruction instruction, Optional<List<String>> shell) {
      this(field, instruction, shell, Optional.empty());
    }
  }

  /**
   * An installation of packages. The steps around it make root the user.
   *
   * @param code one POSIX command list, whose lines are joined by backslashes
   */
  record Installation(String field, String code) implements StageStep {}
}
