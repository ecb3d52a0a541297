package dev.jobwright.apptainer.internal.image;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The shell code of one section, with the functions that it calls. */
final class Script {
  private final Set<String> functions = new LinkedHashSet<>();
  private final List<String> opening = new ArrayList<>();
  private final List<String> commands = new ArrayList<>();

  /** Adds a command. Its further lines are printed without indentation, as they may be text. */
  void add(String command) {
    commands.add(command);
  }

  /** Adds the lines of a {@code .sh} file. */
  void addFile(String name) {
    commands.addAll(linesOf(name));
  }

  /** Adds a command before all others, once. */
  void open(String command) {
    if (!opening.contains(command)) {
      opening.add(command);
    }
  }

  void openWithFile(String name) {
    linesOf(name).forEach(this::open);
  }

  /** Defines the function of this name, and returns the name. */
  String function(String name) {
    functions.add(name);
    return name;
  }

  void endParagraph() {
    commands.add("");
  }

  boolean isEmpty() {
    return commands.stream().allMatch(String::isEmpty);
  }

  /** The commands, with an empty string between paragraphs. */
  List<String> lines() {
    List<List<String>> parts = new ArrayList<>();
    functions.forEach(name -> parts.add(linesOf(name)));
    parts.addAll(List.of(opening, commands));
    List<String> lines = new ArrayList<>();
    boolean gap = false;
    for (List<String> part : parts) {
      for (String line : part) {
        if (!line.isEmpty()) {
          lines.addAll(gap && !lines.isEmpty() ? List.of("", line) : List.of(line));
        }
        gap = line.isEmpty();
      }
      gap = true;
    }
    return lines;
  }

  private static List<String> linesOf(String name) {
    return DefinitionTemplates.FILES.shell(name + ".sh").lines().toList();
  }
}
