package dev.jobwright.podman.internal.image;

import dev.jobwright.core.internal.stage.RunStepCode;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes the code of {@code RUN}: in shell form if a builder passes that on unchanged, and else as
 * a JSON list.
 */
public final class RunInstruction {
  private static final List<String> DEFAULT_SHELL = List.of("/bin/sh", "-c");
  private static final String NEXT = " \\\n && ";
  private static final String MORE = " \\\n      ";
  private static final int WIDTH = 90;

  /** A lone command stays on its line if that has up to 120 columns. */
  private static final int LONGEST_ALONE = 120 - "RUN ".length();

  /**
   * One shell word with its quotes, or a run of operators. Wrong for code with {@link #NESTING}.
   */
  private static final Pattern WORD =
      Pattern.compile("(?:[^ '\"\\\\]++|\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\")++");

  private static final Pattern QUOTED =
      Pattern.compile("\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final Pattern NESTING = Pattern.compile("(?<!\\\\)(\\$[({']|`)|\\\\\\\\[$`]");

  private RunInstruction() {}

  /** Runs the commands in order, until one fails. */
  public static String of(List<String> given, Optional<List<String>> shell) {
    List<String> commands = given.stream().map(RunStepCode::withoutLastLineBreak).toList();
    if (shell.isEmpty() && commands.size() == 1 && fitsLine(commands.get(0))) {
      String code = commands.get(0);
      return code.length() > LONGEST_ALONE && fitsChain(code) ? wrapped(code) : code;
    }
    if (shell.isEmpty() && commands.stream().allMatch(RunInstruction::fitsChain)) {
      return commands.stream().map(RunInstruction::link).collect(Collectors.joining(NEXT));
    }
    return script(given, shell.orElse(DEFAULT_SHELL));
  }

  /**
   * Whether a builder would pass the line on as it is, and see no option, list or here-document.
   */
  private static boolean fitsLine(String code) {
    return code.chars().noneMatch(DockerfileSyntax::isInvisible)
        && !code.matches(" *(--|\\[ *[\"\\d\\]\\[{-]|#).*|.*\\\\ *")
        && !code.contains("<<");
  }

  /** Whether {@code &&} can follow the command: it has no comment, and ends in no operator. */
  private static boolean fitsChain(String code) {
    return fitsLine(code) && !unquoted(code).matches(".*#.*|.*[;&|] *");
  }

  /**
   * The command for an {@code &&} chain: in braces if it has other operators, and wrapped if long.
   */
  private static String link(String code) {
    return wrapped(
        unquoted(code).replace("&&", "").matches(".*(;|\\|\\||(?<![<>])&).*")
            ? "{ " + code + "; }"
            : code);
  }

  private static String wrapped(String code) {
    if (code.length() <= WIDTH || NESTING.matcher(code).find()) {
      return code;
    }
    StringBuilder out = new StringBuilder();
    int lineStart = 0;
    int end = 0;
    for (Matcher word = WORD.matcher(code); word.find(); end = word.end()) {
      String gap = code.substring(end, word.start());
      if (!gap.isBlank()) {
        return code;
      }
      if (end > 0 && word.end() - lineStart > WIDTH) {
        gap = MORE;
        lineStart = word.start() - MORE.length();
      }
      out.append(gap).append(word.group());
    }
    return out.append(code, end, code.length()).toString();
  }

  /** The code with its quoted parts masked. Code whose quotes may nest is returned whole. */
  private static String unquoted(String code) {
    return NESTING.matcher(code).find() ? code : QUOTED.matcher(code).replaceAll("_");
  }

  /** Here-documents would read better, but older releases of Podman lack them. */
  private static String script(List<String> commands, List<String> shell) {
    StringJoiner lines = new StringJoiner("\\n\\\n");
    for (String line : RunStepCode.script(commands, shell).split("\n", -1)) {
      // A builder drops a line that looks like a comment, even inside an instruction.
      lines.add(DockerfileSyntax.inJson(line).replaceFirst("^( *)#", "$1\\\\u0023"));
    }
    String start = DockerfileSyntax.json(shell);
    return start.substring(0, start.length() - 1) + ", \"" + lines + "\"]";
  }
}
