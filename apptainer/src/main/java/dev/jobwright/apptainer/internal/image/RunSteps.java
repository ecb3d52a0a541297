package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.image.Run;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writes the steps that run code, each with the directory and user of its point in the stage. */
final class RunSteps {
  /** Where a build is given its secrets, each as a file that is named after its id. */
  static final String SECRETS = "/.jobwright-secrets";

  private final BuildState state;
  private final Sections sections;
  private final Map<String, Integer> mountPoints = new HashMap<>();

  RunSteps(BuildState state, Sections sections) {
    this.state = state;
    this.sections = sections;
  }

  void code(List<String> commands, Optional<List<String>> shell) {
    Optional<List<String>> inline =
        shell.isEmpty() && isPlainShell() ? StepShell.inline(commands) : Optional.empty();
    inline.ifPresentOrElse(this::inSubshell, () -> exec(StepShell.inShell(commands, shell)));
  }

  /** An installation's lines are ours, and joined by backslashes. */
  void installation(String code) {
    if (isPlainShell() && !code.contains("{{") && !code.matches("(?s).*\n\\s*%.*")) {
      inSubshell(code.lines().toList());
    } else {
      exec(StepShell.inShell(List.of(code), Optional.empty()));
    }
  }

  void exec(List<String> command) {
    List<String> words = new ArrayList<>();
    List<String> reserved = state.variables.reserved();
    words.add(
        state
            .user
            .map(user -> sections.post.function("as_user") + " " + DefinitionSyntax.word(user))
            .orElse("exec"));
    if (!reserved.isEmpty()) {
      words.add("env");
      words.addAll(reserved);
    }
    command.forEach(word -> words.add(DefinitionSyntax.quote(word)));
    inSubshell(List.of(DefinitionSyntax.command(words)));
  }

  void withMounts(Run run, Optional<List<String>> shell) {
    // In order of their paths, so that one mount may lie within another.
    Map<String, String> mounts = new TreeMap<>();
    run.caches().forEach(path -> mounts.put(path, ""));
    run.secrets().forEach((id, path) -> mounts.put(path, " " + id));
    Deque<String> undo = new ArrayDeque<>();
    sections.usesWaitingRoom |= !mounts.isEmpty();
    String owner = state.owner().map(name -> " -o " + name).orElse("");
    mounts.forEach(
        (path, secret) -> {
          String key = owner + path + secret;
          mountPoints.putIfAbsent(key, mountPoints.size() + 1);
          String place = " " + path + " " + Sections.WAITING + "/mount" + mountPoints.get(key);
          sections.run(sections.post.function("attach") + owner + place + secret);
          undo.push(sections.post.function("detach") + place);
        });
    if (run.secrets().isEmpty()) {
      code(run.commands(), shell);
    } else {
      // %post traces its commands with their variables expanded, and a new shell does not.
      exec(StepShell.inShell(run.commands(), shell));
    }
    undo.forEach(sections::run);
  }

  private boolean isPlainShell() {
    return state.user.isEmpty() && state.variables.reserved().isEmpty();
  }

  private void inSubshell(List<String> commands) {
    state.hasShell = true;
    List<String> lines = new ArrayList<>();
    state.workdir.ifPresent(directory -> lines.add("cd " + DefinitionSyntax.word(directory)));
    lines.addAll(commands);
    String oneLine = String.join("; ", lines);
    if (commands.size() == 1 && oneLine.length() <= 100 && !oneLine.contains("\n")) {
      // Two parentheses together would begin arithmetic.
      sections.run(oneLine.startsWith("(") ? "( " + oneLine + " )" : "(" + oneLine + ")");
    } else {
      sections.run("(");
      lines.forEach(line -> sections.run("  " + line));
      sections.run(")");
    }
  }
}
