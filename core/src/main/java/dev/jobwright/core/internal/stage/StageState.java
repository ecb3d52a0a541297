package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.image.MpiBlock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The variables, packages, user and shell at one point of a stage. A stage that builds on another
 * starts from its end.
 */
final class StageState {
  /** The variables that steps have set. Every base has a PATH. */
  final Set<String> variables = new HashSet<>(Set.of("PATH"));

  /** The build arguments, which do not outlive their stage. */
  final Set<String> arguments = new HashSet<>();

  /** The packages that are certain to be there. */
  final Set<String> installed = new HashSet<>();

  /** The ids that blocks have given to users, by name. */
  final Map<String, String> uids = new HashMap<>();

  BaseImage base;
  Optional<MpiBlock> mpi = Optional.empty();
  Optional<Word> user = Optional.empty();
  Optional<List<String>> shell = Optional.empty();

  StageState(BaseImage base) {
    this.base = base;
  }

  StageState continued() {
    StageState next = new StageState(base);
    next.variables.addAll(variables);
    next.installed.addAll(installed);
    next.mpi = mpi;
    next.uids.putAll(uids);
    next.user = user;
    next.shell = shell;
    return next;
  }

  /** The user that steps have chosen, unless that is root. */
  Optional<Word> ordinaryUser() {
    return user.filter(name -> !name.toString().matches("(root|0)(:.*)?"));
  }

  /** The same without a group, and as a number where that is known. */
  Optional<Word> userId() {
    return ordinaryUser()
        .map(
            chosen -> {
              String name = chosen.toString().replaceFirst(":.*", "");
              return name.matches("[\\w.-]+") ? Word.text(uids.getOrDefault(name, name)) : chosen;
            });
  }

  boolean knows(String variable) {
    return variables.contains(variable) || arguments.contains(variable);
  }
}
