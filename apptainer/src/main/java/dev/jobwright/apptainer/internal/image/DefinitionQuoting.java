package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.internal.output.Quoting;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.word.Shell;
import java.util.List;
import java.util.regex.Pattern;

/** Quotes a value for the section in which a template prints it. */
final class DefinitionQuoting implements Quoting {
  private static final Pattern SCRIPT =
      Pattern.compile(
          "(?isU)\\s*%(pre|setup|post|test|environment|runscript|startscript|app(install|env|run|start|test))\\b.*");

  private static final Pattern HARMLESS = Pattern.compile("[\\w./:=,+@-]+");

  @Override
  public String quote(String value, CharSequence before) {
    String line = Quoting.currentLine(before);
    String printed = line + value;
    if (value.contains("\n")
        || value.contains("\r")
        || (line.endsWith("{") ? "{" + value : value).contains("{{")) {
      throw refusal(value, "in a definition file, as it has a line break or {{");
    }
    if (DefinitionSyntax.beginsSection(printed) != DefinitionSyntax.beginsSection(line)
        || DefinitionSyntax.beginsStage(printed) != DefinitionSyntax.beginsStage(line)) {
      throw refusal(value, "at the start of a line, where it would begin a section or a stage");
    }
    if (HARMLESS.matcher(value).matches() && !Quoting.endsInVariable(before)) {
      return value;
    }
    List<String> lines = List.of(before.toString().split("\n", -1));
    int start = lines.size() - 1;
    while (start > 0
        && !DefinitionSyntax.beginsSection(lines.get(start))
        && !DefinitionSyntax.beginsStage(lines.get(start))) {
      start--;
    }
    String section = lines.get(start);
    if (start < lines.size() - 1 && SCRIPT.matcher(section).matches()) {
      return inScript(value, section, String.join("\n", lines.subList(start + 1, lines.size())));
    }
    boolean isText =
        line.strip().startsWith("#")
            || section.matches("(?i)\\s*%help\\s*")
            || (section.matches("(?i)\\s*%labels\\s*")
                && line.matches("\\s*\\S+ .*")
                && DefinitionSyntax.fitsLine(value));
    if (!isText) {
      throw refusal(value, "here, where a definition file has no quotes");
    }
    return value;
  }

  private static String inScript(String value, String section, String code) {
    // Apptainer's own shell reads the variables, and mistakes some backslashes.
    if (section.matches("(?i)\\s*%(environment|appenv).*") && value.matches("(?s).*['\\\\~].*")) {
      throw Quoting.refusal(
          value, "in %environment, as it has one of ' \\ ~", "set it in an \"env\" step");
    }
    return new ShellQuoting(Shell.POSIX).quote(value, code);
  }

  private static RefusedException refusal(String value, String place) {
    return Quoting.refusal(value, place, "put it into a step of the image");
  }
}
