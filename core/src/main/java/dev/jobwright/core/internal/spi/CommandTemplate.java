package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TemplateCheck;
import dev.jobwright.core.internal.report.CoreCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The template of a layer's command. It ends in {@code ${command}}, the command that the layer
 * runs; any lines above run before it, in each task.
 */
public record CommandTemplate(OutputTemplate template) {
  /**
   * Puts a layer's words in front of a command, as the template lays them out.
   *
   * @param values the template's values, which show those words
   * @param preparation lines that the template has to print before the command
   */
  public Command around(
      Command inner,
      List<Word> words,
      Map<String, Object> values,
      List<String> preparation,
      StepContext step) {
    Map<String, Object> all = new HashMap<>(values);
    all.put("command", Layout.HOLE);
    List<String> parts =
        template.parts(step.templates(), step.job(), all, new ShellQuoting(step.shell()));
    String before = parts.get(0);
    int start = startOfLastCommand(before);
    String lines = before.substring(0, start);
    String prefix = before.substring(start).stripLeading();
    if (!template.isReplacedIn(step.templates())) {
      return inner.prefixed(words, prefix).plusTaskSetup(lines.lines().toList());
    }
    check(parts, prefix, words, step);
    new TemplateCheck(template, lines, step.report())
        .requireLines("${preparation}", String.join("\n", preparation));
    // The user's lines may hold a here-document, so they stay in one piece and are not indented.
    String comments = parts.get(parts.size() - 1).strip();
    String own = (lines + (parts.size() > 1 ? comments : "")).strip();
    return inner.prefixed(words, prefix).plusTaskSetup(own.isEmpty() ? List.of() : List.of(own));
  }

  private void check(List<String> parts, String prefix, List<Word> words, StepContext step) {
    boolean endsInCommand =
        parts.size() == 2
            && prefix.matches("(?s)[^#].*\\s")
            && parts
                .get(1)
                .lines()
                .allMatch(line -> line.isBlank() || line.stripLeading().startsWith("#"));
    if (!endsInCommand) {
      step.report()
          .error(
              CoreCode.TEMPLATE,
              template.field(),
              "the template does not end in one command whose last word is ${command}",
              "end it so, and put other commands on lines above; continue a line with a backslash");
      return;
    }
    for (Word word : words) {
      String code = step.shell().word(word);
      if (!prefix.contains(code)) {
        step.report()
            .warning(
                CoreCode.TEMPLATE,
                template.field(),
                "the template leaves out " + code,
                "print all that the standard template prints, unless this is meant");
      }
    }
  }

  /** Where the last line begins, counting continued lines as one. */
  private static int startOfLastCommand(String text) {
    int lineBreak = text.lastIndexOf('\n');
    while (lineBreak > 0 && text.charAt(lineBreak - 1) == '\\') {
      lineBreak = text.lastIndexOf('\n', lineBreak - 1);
    }
    return lineBreak + 1;
  }
}
