package dev.jobwright.core.internal.output;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks that a user's script runs each piece of our code once, in order, and stops if it fails. It
 * reads only the template's own text, which must leave nothing open there but plain groups.
 */
public final class ScriptCheck {
  private static final Pattern COMMAND_LINE = Pattern.compile("(?m)^[ \t]*+[^#\\s]");

  private final String field;
  private final Report report;
  private final String text;
  private final ShellOutline outline;

  /** By identity, since two steps may have the same code. */
  private final IdentityHashMap<Encoded, List<Integer>> offsets = new IdentityHashMap<>();

  private int position;

  public ScriptCheck(OutputTemplate template, Printed printed, Report report) {
    this.field = template.field();
    this.report = report;
    this.text = printed.ownText().toString();
    this.outline = new ShellOutline(text);
    for (Printed.Place place : printed.places()) {
      offsets.computeIfAbsent(place.code(), code -> new ArrayList<>()).add(place.offset());
    }
  }

  /**
   * Reports an error unless the code comes next, as a command of its own.
   *
   * @param what its name in a message
   * @param standsAlone whether it still works in a subshell or a pipeline
   */
  public void require(String what, Encoded code, boolean standsAlone) {
    if (code.text().isEmpty()) {
      return;
    }
    String ownLine = "print it on a line of its own, in the order of the standard template";
    List<Integer> found = offsetsOf(code);
    if (found.size() != 1) {
      error(found.isEmpty() ? "leaves out " + what : "prints " + what + " more than once", ownLine);
      return;
    }
    int at = found.get(0);
    if (at < position || !isWholeLine(at)) {
      error("misplaces " + what, ownLine);
      return;
    }
    position = at;
    Optional<ShellOutline.Command> command = outline.at(at);
    if (command.isEmpty()) {
      error(
          "misplaces " + what + " within quotes, a here-document or another command",
          "close what is open above it, and end the line above without a backslash");
    } else if (!command.get().isSure()) {
      error(
          "misplaces " + what + " where it may not run or its failure would be hidden",
          "keep it out of if, case, loops and functions, and away from !, &&, ||, & and exit; act"
              + " on a failure in an EXIT trap: trap '[ $? -eq 0 ] || echo FAILED' EXIT");
    } else if (command.get().isInSubshell() && !standsAlone) {
      error(
          "misplaces " + what + " in a subshell or a pipeline, apart from the rest of the job",
          "use { and } with a redirection, such as } > >(tee log)");
    }
  }

  /** The prologue may open a loop that the epilogue closes, and the epilogue may exit. */
  public void checkFrame(Encoded prologue, Encoded epilogue) {
    if (!epilogue.text().isEmpty()
        && commandOf(prologue)
            .flatMap(first -> commandOf(epilogue).filter(last -> !last.isBeside(first)))
            .isPresent()) {
      error(
          "has ${prologue} and ${epilogue} in different groups",
          "put both between the same { and }, or neither");
    }
    if (offsetsOf(epilogue).stream()
        .anyMatch(
            at ->
                at >= position
                    && outline.hasCommandFrom(epilogue.text().isEmpty() ? at : at + 1))) {
      report.warning(
          CoreCode.TEMPLATE,
          field,
          "the template has commands after ${epilogue}, which a job with retries, an array or"
              + " rows may never reach",
          "run them in an EXIT trap, set above ${prologue}");
    }
  }

  /** Warns of the template's own lines with this prefix that the scheduler no longer reads. */
  public void checkDirectives(String prefix) {
    Matcher command = COMMAND_LINE.matcher(text);
    if (!command.find()) {
      return;
    }
    String syntax = ShellScanner.syntaxOf(text);
    // An option that is a printed value is one of the job's, which are checked by name.
    Pattern.compile("(?m)^" + Pattern.quote(prefix) + "[ \t]++((?!--x\\b)-[\\w-]+)")
        .matcher(text)
        .region(command.start(), text.length())
        .results()
        .filter(line -> syntax.charAt(line.start()) == '#')
        .forEach(
            line ->
                report.warning(
                    CoreCode.TEMPLATE,
                    field,
                    "the template has "
                        + prefix
                        + " "
                        + line.group(1)
                        + " below the first command, where it has no effect",
                    "move it above the first command"));
  }

  private List<Integer> offsetsOf(Encoded code) {
    return offsets.getOrDefault(code, List.of());
  }

  private Optional<ShellOutline.Command> commandOf(Encoded code) {
    return offsetsOf(code).stream().findFirst().flatMap(outline::at);
  }

  /** Other text on the first or last line of the code could disable or change it. */
  private boolean isWholeLine(int at) {
    return text.substring(text.lastIndexOf('\n', at - 1) + 1, at).isBlank()
        && (at + 1 == text.length() || text.charAt(at + 1) == '\n');
  }

  private void error(String problem, String remedy) {
    report.error(
        CoreCode.TEMPLATE,
        field,
        "the template " + problem + ", so the job would not run as written",
        remedy);
  }
}
