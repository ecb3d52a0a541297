package dev.jobwright.core.internal.container;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.LastCommand;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TemplateCheck;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.LineWrap;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The template of a layer's command. It ends in {@code ${command}}, the command that the layer
 * runs. Any lines above run before it, in each task and outside any container.
 */
public record CommandTemplate(OutputTemplate template) {
  /** An outer layer puts {@code exec} or its own program in front, and neither can run these. */
  private static final Pattern NOT_A_PROGRAM =
      Pattern.compile(
          "(?s)\\w+\\+?=.*|[-(].*|[!{.]|builtin|command|coproc|do|else|eval|exec|if|source|then|time");

  /** The line that moves a command into each task's own shell, if the template has no other. */
  private static final String READS_VARIABLES = "# The command reads the task's variables.";

  /**
   * What a layer gives its template to print.
   *
   * @param values the template's values, which show the rest
   * @param preparation how each line begins that has to come before the command, in order
   * @param words the layer's program, which a user may exchange, and its arguments
   * @param check reports what only the layer can tell from the words that a user's template printed
   *     before the command, and answers false after an error
   */
  public record Content(
      Map<String, ?> values,
      List<String> preparation,
      List<Word> words,
      Predicate<List<String>> check) {
    public Content(Map<String, ?> values, List<String> preparation, List<Word> words) {
      this(values, preparation, words, printed -> true);
    }
  }

  /** Words as a template's value. */
  public static List<Encoded> encoded(List<Word> words, Shell shell) {
    return words.stream().map(word -> new Encoded(shell.word(word))).toList();
  }

  /** Puts an engine's words in front of the command that runs in its container. */
  public Command around(Command inner, Content content, StepContainer container) {
    return around(inner, content, container.step());
  }

  /** Puts a layer's words in front of a command, as the template lays them out. */
  public Command around(Command inner, Content content, StepContext step) {
    Map<String, Object> values = new HashMap<>(content.values());
    values.put("command", Layout.HOLE);
    List<String> parts =
        template.parts(step.templates(), step.job(), values, new ShellQuoting(step.shell()));
    if (template.isReplacedIn(step.templates())) {
      return replaced(inner, content, parts, step);
    }
    LastCommand last = LastCommand.of(parts.get(0));
    List<String> calls =
        last.linesBefore()
            .lines()
            .filter(line -> !line.isEmpty())
            .flatMap(line -> LineWrap.continued(withinWidth(line)).stream())
            .toList();
    List<String> lines = last.lines().stream().flatMap(line -> withinWidth(line).stream()).toList();
    return inner.prefixed(content.words(), lines).plusTaskSetup(calls);
  }

  private static List<String> withinWidth(String line) {
    if (LineWrap.fits(line)) {
      return List.of(line);
    }
    List<String> lines = LineWrap.split(LastCommand.of(line).words());
    return line.startsWith(" ") ? LineWrap.indented(lines) : lines;
  }

  private Command replaced(Command inner, Content content, List<String> parts, StepContext step) {
    LastCommand last = LastCommand.of(parts.get(0));
    String joined = last.code().replace("\\\n", "");
    if (!checkEnding(parts, last, joined, step.report()) || !content.check().test(last.words())) {
      return inner.prefixed(content.words());
    }
    checkPreparation(last.linesBefore(), content.preparation(), step.report());
    boolean readsVariables = checkWords(joined, content.words(), step).matches("(?s).*[$`].*");
    // The user's lines may hold a here-document, so they stay in one piece and are not indented.
    String lines = (last.linesBefore() + parts.get(1).strip()).strip();
    return inner
        .prefixed(content.words(), List.of(String.join(" \\\n", last.lines())))
        .plusTaskSetup(
            !lines.isEmpty()
                ? List.of(lines)
                : readsVariables ? List.of(READS_VARIABLES) : List.of());
  }

  /** Redirections, {@code &} and a launcher are added later, so the last command must be simple. */
  private boolean checkEnding(List<String> parts, LastCommand last, String joined, Report report) {
    if (parts.size() != 2 || !isOnlyComments(parts.get(1)) || !joined.matches("(?s).*\\S[ \\t]+")) {
      report.error(
          CoreCode.TEMPLATE,
          template.field(),
          "the template does not end in one command whose last word is ${command}",
          "print ${command} once, at the end; continue a line with a backslash");
      return false;
    }
    if (!last.isSimple() || last.linesBefore().matches("(?s)(.*\n)?[^#\n]*(&&|\\|)\\s*")) {
      report.error(
          CoreCode.TEMPLATE,
          template.field(),
          "${command} is part of a list, a pipeline or an unclosed construct",
          "put other commands on lines of their own, above it");
      return false;
    }
    String program = joined.strip().split("\\s", 2)[0];
    if (NOT_A_PROGRAM.matcher(program).matches()) {
      report.error(
          CoreCode.TEMPLATE,
          template.field(),
          "the last command begins with " + Report.quote(program) + ", which is not a program",
          "begin it with a program, such as env; end each continued line with a backslash");
      return false;
    }
    return true;
  }

  /** Whether nothing but comments follows the command. */
  private static boolean isOnlyComments(String rest) {
    return rest.lines().allMatch(line -> line.isBlank() || line.stripLeading().startsWith("#"));
  }

  private void checkPreparation(String lines, List<String> required, Report report) {
    TemplateCheck check = new TemplateCheck(template, lines, report);
    List<String> printed = lines.lines().map(String::stripLeading).toList();
    for (String start : required) {
      String line =
          printed.contains(start)
              ? start
              : printed.stream()
                  .filter(each -> each.startsWith(start + " "))
                  .findFirst()
                  .orElse(start);
      check.requireCommand(Report.quote(start), line);
    }
  }

  /** Warns of each argument that is missing, and returns the code that the template has added. */
  private String checkWords(String code, List<Word> words, StepContext step) {
    StringBuilder rest = new StringBuilder(" ").append(code.replace('\t', ' '));
    for (int i = 0; i < words.size(); i++) {
      String word = step.shell().word(words.get(i));
      int at = rest.indexOf(" " + word.replace('\t', ' ') + " ");
      if (at >= 0) {
        rest.delete(at, at + word.length() + 1);
      } else if (i > 0) {
        step.report()
            .warning(
                CoreCode.TEMPLATE,
                template.field(),
                "the template leaves out " + Report.quote(word),
                "print all that the standard template prints, unless this is meant");
      }
    }
    return rest.toString();
  }
}
