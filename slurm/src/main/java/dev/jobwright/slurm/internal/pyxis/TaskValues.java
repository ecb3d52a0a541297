package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.launch.TaskVariables;
import dev.jobwright.core.internal.ranks.Markers;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The parts of words that differ between tasks. Other engines have a bash on the node expand them.
 * Under Pyxis a task's first process is in the image, which is only sure to have an sh.
 */
final class TaskValues {
  private static final Pattern PEERS = Pattern.compile("(own|first|peer)_node|step_port");
  private static final Pattern OF_TASK =
      Pattern.compile("SLURM_(?!ARRAY_|JOB_?ID|JOB_NAME|SUBMIT_)\\w+|PMIX?_\\w+|" + PEERS);
  private static final Pattern CODE_OF_TASK = Pattern.compile("\"\\$(\\(\\(|\\{)SLURM_[^\"']*\"");

  private TaskValues() {}

  static boolean areIn(Word word, StepContainer container) {
    return container.isLaunched()
        && Words.parts(word).stream().anyMatch(part -> isOfTask(part, container));
  }

  /** Reports a word that srun reads once, but that means another value for each task. */
  static void refuse(Word word, String field, StepContainer container) {
    if (container.isLaunched() && TaskVariables.areRead(List.of(word), container.step())) {
      container
          .call()
          .report()
          .error(
              CoreCode.RUN_TIME_VALUE,
              field,
              "Pyxis starts the same container for all tasks, so it cannot depend on a task or"
                  + " node",
              "mount a directory above, and use the value in the step's command or env");
    }
  }

  /** The command with markers for such parts, behind the script that replaces them. */
  static Command filled(Command inner, StepContainer container) {
    if (inner.words().stream().noneMatch(word -> areIn(word, container))) {
      return inner;
    }
    Map<String, String> values = new LinkedHashMap<>();
    List<Word> words = new ArrayList<>();
    for (Word word : inner.words()) {
      words.add(
          Words.replace(
              word, part -> isOfTask(part, container) ? marker(part, values) : Words.of(part)));
    }
    String name = container.step().shellName("fill_values");
    Command filled = Markers.filled(inner.withWords(words), name, values, List.of(), List.of());
    return values.values().stream().anyMatch(code -> PEERS.matcher(code).find())
        ? filled
            .prefixed(
                List.of(
                    Word.text("sh"),
                    Word.text("-c"),
                    Words.shell("\"$(" + Functions.PEERS_IN_IMAGE.name() + ")\""),
                    Word.text("sh")))
            .plusHelpers(List.of(Functions.PEERS_IN_IMAGE))
        : filled;
  }

  private static Word marker(WordPart part, Map<String, String> values) {
    // The script is printed from single quotes, and holds the value between double quotes.
    String code = "\"" + Shell.POSIX.word(Words.of(part)).replace("'", "'\\''") + "\"";
    String marker = "@JOBWRIGHT_VALUE_" + values.size() + "@";
    values.put(marker, code.replaceAll("^\"\"|\"\"$", ""));
    return Word.text(marker);
  }

  private static boolean isOfTask(WordPart part, StepContainer container) {
    return switch (part.kind()) {
      case ENV ->
          OF_TASK.matcher(part.value()).matches()
              || TaskVariables.areRead(List.of(Words.of(part)), container.step());
      case SHELL -> CODE_OF_TASK.matcher(part.value()).matches();
      default -> false;
    };
  }
}
