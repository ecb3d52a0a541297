package dev.jobwright.slurm.internal.directive;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.batch.Directive;
import dev.jobwright.core.internal.importing.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the directives that a user's template has lost, by reading its script as sbatch does. */
public final class DirectiveCheck {
  private DirectiveCheck() {}

  /** Those that the script lacks above its first command, or overrules. */
  public static List<Directive> ignoredIn(String script, List<List<Directive>> components) {
    List<List<ParsedOption>> found =
        read(
            script
                .lines()
                .takeWhile(line -> line.isBlank() || line.stripLeading().startsWith("#")));
    List<Directive> ignored = new ArrayList<>();
    for (int i = 0; i < components.size(); i++) {
      List<ParsedOption> present = i < found.size() ? found.get(i) : List.of();
      List<ParsedOption> wanted = options(components.get(i));
      for (Directive directive : components.get(i)) {
        if (options(List.of(directive)).stream()
            .anyMatch(
                option ->
                    !lastValue(option.name(), present).equals(lastValue(option.name(), wanted)))) {
          ignored.add(directive);
        }
      }
    }
    return ignored;
  }

  private static List<ParsedOption> options(List<Directive> directives) {
    return read(directives.stream().map(directive -> "#SBATCH " + directive.text())).get(0);
  }

  /** The options of each component; none if sbatch would refuse the lines. */
  private static List<List<ParsedOption>> read(Stream<String> lines) {
    try {
      SourceFile file = new SourceFile("", lines.collect(Collectors.joining("\n", "", "\n")));
      return ScriptFile.read(file).components().stream()
          .map(words -> DirectiveParser.read(words, file))
          .toList();
    } catch (RefusedException e) {
      return List.of(List.of());
    }
  }

  private static Optional<String> lastValue(String name, List<ParsedOption> options) {
    return options.stream()
        .filter(option -> option.name().equals(name))
        .map(option -> String.valueOf(option.value()))
        .reduce((earlier, later) -> later);
  }
}
