package dev.jobwright.core.internal.image;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An {@link Instruction} that is a keyword with words, or with named values. */
public record PlainInstruction(Kind kind, List<Word> words, Map<String, Word> values)
    implements Instruction {
  private static final Pattern PORTS =
      Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?(/(tcp|udp|sctp))?");
  private static final int HIGHEST_PORT = 65_535;

  /** What the words are for. */
  public enum Kind {
    RUN("run"),
    EXEC("exec"),
    ENV("env"),
    ARG("arg"),
    LABEL("label"),
    WORKDIR("workdir"),
    USER("user"),
    ENTRYPOINT("entrypoint"),
    CMD("cmd"),
    EXPOSE("expose"),
    VOLUME("volume"),
    STOP_SIGNAL("stopSignal"),
    RUN_SHELL("runShell"),
    COMMENT("comment");

    private final String key;

    Kind(String key) {
      this.key = key;
    }

    /** The name in files and in diagnostics. */
    public String key() {
      return key;
    }
  }

  public PlainInstruction {
    words = List.copyOf(words);
    values = Copies.ordered(values);
  }

  public static PlainInstruction of(Kind kind, List<Word> words) {
    if (words.isEmpty() && kind != Kind.ENTRYPOINT && kind != Kind.CMD) {
      throw empty(kind);
    }
    switch (kind) {
      case EXEC, ENTRYPOINT, CMD, RUN_SHELL -> checkCommand(kind.key, words);
      default -> words.forEach(word -> check(kind, Require.notEmpty(kind.key, word)));
    }
    if (kind == Kind.RUN_SHELL && words.size() < 2) {
      throw Require.invalid(
          kind.key, "the shell would take the code for a file's name", "add -c after the shell");
    }
    return new PlainInstruction(kind, words, Map.of());
  }

  public static PlainInstruction of(Kind kind, Map<String, Word> values) {
    if (values.isEmpty()) {
      throw empty(kind);
    }
    for (String name : values.keySet()) {
      if (kind != Kind.LABEL) {
        Require.variableName(kind.key, name);
      } else if (name.isBlank() || name.contains("=")) {
        throw Require.invalid(
            kind.key, Report.quote(name) + " is not a label's key", "give a name without =");
      }
    }
    return new PlainInstruction(kind, List.of(), values);
  }

  /** Refuses a command that has no program, or that reads a variable, which only a shell could. */
  public static List<Word> checkCommand(String field, List<Word> command) {
    for (Word word : command) {
      if (word.asText().isEmpty()) {
        throw Require.refusal(
            CoreCode.RUN_TIME_VALUE,
            field,
            "no shell stands before this command, so nothing would expand " + Report.quote(word),
            "write the value out, or start a shell: [sh, -c, 'exec program \"$NAME\"']");
      }
    }
    command.stream().limit(1).forEach(program -> Require.notEmpty(field, program));
    return command;
  }

  /** The order of the values counts, since they are written in it. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PlainInstruction that
        && kind == that.kind
        && words.equals(that.words)
        && List.copyOf(values.entrySet()).equals(List.copyOf(that.values.entrySet()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, words, values);
  }

  /** Values and shell code are left out, since they may hold a variable's value. */
  @Override
  public String toString() {
    return kind.key + (kind == Kind.RUN ? "" : " " + (values.isEmpty() ? words : values.keySet()));
  }

  /** The words, for a kind whose words are all text. */
  public List<String> texts() {
    return words.stream().map(Words::leadingText).toList();
  }

  private static void check(Kind kind, Word word) {
    String text = word.asText().orElse("");
    switch (kind) {
      case RUN -> Require.notBlank(kind.key, text);
      case ARG -> Require.variableName(kind.key, word.toString());
      case USER -> word.asText().ifPresent(user -> NameFormat.OWNER.check(kind.key, user));
      case STOP_SIGNAL ->
          word.asText().ifPresent(signal -> NameFormat.SIGNAL.check(kind.key, signal));
      case EXPOSE -> word.asText().ifPresent(PlainInstruction::checkPorts);
      case VOLUME -> {
        if (Words.isRelative(word) || !text.strip().equals(text)) {
          throw Require.invalid(
              kind.key,
              Report.quote(word) + " is not an absolute path, or ends in a blank",
              "write it as /data");
        }
      }
      default -> {}
    }
  }

  private static void checkPorts(String ports) {
    Matcher range = PORTS.matcher(ports);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first > 0 && first <= last && last <= HIGHEST_PORT) {
        return;
      }
    }
    throw Require.invalid(
        Kind.EXPOSE.key,
        Report.quote(ports) + " is not a port from 1 to " + HIGHEST_PORT,
        "write it as 8888, 53/udp or 7000-7010");
  }

  private static RefusedException empty(Kind kind) {
    return Require.invalid(kind.key, "the step is empty", "give a value, or remove the step");
  }
}
