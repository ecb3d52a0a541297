package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What holds at one point of a stage. A stage that builds on another starts from its end. */
final class BuildState {
  static final Word ROOT_DIRECTORY = Word.text("/");

  final Variables variables;

  /** The header of the first stage in the line that leads to this one. */
  final Header origin;

  /** The variables that a script after %environment sets, so that only another such can. */
  final Set<String> kept = new HashSet<>();

  /** False on {@code scratch}, until a step runs code and so shows that a shell has been copied. */
  boolean hasShell;

  /** Text, or a variable of the build's shell. Empty until a step chooses one. */
  Optional<Word> workdir = Optional.empty();

  /** The same for the user, and empty for root. */
  Optional<Word> user = Optional.empty();

  Optional<List<String>> entrypoint = Optional.empty();
  Optional<List<String>> cmd = Optional.empty();

  BuildState(Header origin) {
    this(origin, new Variables(origin.equals(Header.SCRATCH)));
    hasShell = !origin.equals(Header.SCRATCH);
  }

  private BuildState(Header origin, Variables variables) {
    this.origin = origin;
    this.variables = variables;
  }

  BuildState continued() {
    BuildState next = new BuildState(origin, variables.continued());
    next.kept.addAll(kept);
    next.hasShell = hasShell;
    next.workdir = workdir;
    next.user = user;
    next.entrypoint = entrypoint;
    next.cmd = cmd;
    return next;
  }

  /** The user as a word for {@code chown}; empty for root. */
  Optional<String> owner() {
    return user.map(name -> name.asText().map(CopySteps::withGroup).map(Word::text).orElse(name))
        .map(DefinitionSyntax::word);
  }

  /** Whether a step has chosen the directory, the entrypoint or the cmd. */
  boolean needsRunscript() {
    return workdir.isPresent() || entrypoint.isPresent() || cmd.isPresent();
  }
}
