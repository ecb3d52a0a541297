package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Mpi;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.BuildingBlock;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.internal.image.UserBlock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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

  /** The blocks that are finished, those within others included. */
  final List<Placed<BuildingBlock>> blocks = new ArrayList<>();

  /** The instructions that a runtime stage repeats, such as variables. */
  final List<Placed<Instruction>> settings = new ArrayList<>();

  /** The steps as the user wrote them. */
  final List<Placed<ImageStep>> written = new ArrayList<>();

  /** The fields of blocks that change files, and say nothing of where. */
  final Set<String> unaccounted = new HashSet<>();

  BaseImage base;
  Optional<String> platform = Optional.empty();
  Optional<Placed<Mpi>> mpi = Optional.empty();
  Optional<Word> user = Optional.empty();
  Optional<List<String>> shell = Optional.empty();

  StageState(BaseImage base) {
    this.base = base;
  }

  StageState continued() {
    StageState next = new StageState(base);
    next.variables.addAll(variables);
    next.installed.addAll(installed);
    next.blocks.addAll(blocks);
    next.settings.addAll(settings);
    next.written.addAll(written);
    next.unaccounted.addAll(unaccounted);
    next.platform = platform;
    next.mpi = mpi;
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
              return name.matches("[\\w.-]+") ? Word.text(uidOrName(name)) : chosen;
            });
  }

  private String uidOrName(String name) {
    for (Placed<BuildingBlock> block : blocks) {
      if (block.value() instanceof UserBlock user
          && user.name().equals(name)
          && user.uid().isPresent()) {
        return Integer.toString(user.uid().getAsInt());
      }
    }
    return name;
  }

  boolean knows(String variable) {
    return variables.contains(variable) || arguments.contains(variable);
  }
}
