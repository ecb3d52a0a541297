package dev.jobwright.condor.internal.statement;

import dev.jobwright.condor.ClassAdExpr;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The commands that follow from a job's typed fields, encoded, in groups. */
public final class CommandList {
  /**
   * One line of the submit file.
   *
   * @param field the field that asks for it; empty for a default, which a native command replaces
   */
  public record Command(SubmitCommand.Group group, String field, String name, String value) {}

  private final List<Command> commands = new ArrayList<>();
  private final boolean defaults;
  private final Report report;
  private SubmitCommand.Group group = SubmitCommand.Group.PROGRAM;

  public CommandList(boolean defaults, Report report) {
    this.defaults = defaults;
    this.report = report;
  }

  public List<Command> all() {
    return Collections.unmodifiableList(commands);
  }

  /** Later commands belong to this group. */
  public void startGroup(SubmitCommand.Group next) {
    group = next;
  }

  /** Adds a value that is encoded already, or needs no encoding. */
  public void add(String field, String name, Object value) {
    commands.add(new Command(group, field, name, value.toString()));
  }

  /** Adds what the job did not ask for, unless it wants no defaults. */
  public void addDefault(String name, Object value) {
    if (defaults) {
      add("", name, value);
    }
  }

  /** Adds a word of text and macros. */
  public void addWord(String field, String name, Word value) {
    encode(field, value).ifPresent(encoded -> add(field, name, encoded));
  }

  public void addExpression(String field, String name, ClassAdExpr value) {
    addWord(field, name, Word.text(value.toString()));
  }

  /** The word as a value. Reports an error if a submit file cannot hold it. */
  public Optional<String> encode(String field, Word value) {
    String plain = Words.parts(value).stream().map(WordPart::value).collect(Collectors.joining());
    report.text(field, plain);
    Optional<String> encoded = SubmitText.value(value);
    if (encoded.isEmpty()) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "a submit file cannot hold " + Report.quote(plain) + ": it has " + SubmitText.LIMITS,
          "do without those characters here");
    }
    return encoded;
  }
}
