package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Writes the instructions of one stage, and keeps its state up to date. */
final class InstructionLines {
  private final StageState state;
  private final Report report;
  private final DockerfileSyntax syntax;
  private final CopyInstruction copies;

  InstructionLines(StageState state, Set<String> earlierStages, Report report) {
    this.state = state;
    this.report = report;
    this.syntax = new DockerfileSyntax(report);
    this.copies = new CopyInstruction(earlierStages, report);
  }

  static boolean runsCode(ImageStep step) {
    return step instanceof PlainInstruction directive
        && (directive.kind() == PlainInstruction.Kind.RUN
            || directive.kind() == PlainInstruction.Kind.EXEC);
  }

  /**
   * The lines of any instruction but {@link Packages}.
   *
   * @param written whether the user wrote it, so that its key is part of the field
   */
  List<String> of(String step, Instruction instruction, boolean written) {
    UnaryOperator<String> at = key -> written ? step + "." + key : step;
    if (instruction instanceof Copy copy) {
      String field = at.apply("copy");
      Copies.plus(copy.sources(), copy.destination()).forEach(word -> checkKnown(field, word));
      return fitting(field, List.of(copies.of(field, copy)));
    }
    if (instruction instanceof HealthCheck check) {
      String field = at.apply("healthCheck");
      return fitting(field, List.of(healthCheck(field, check)));
    }
    PlainInstruction directive = (PlainInstruction) instruction;
    String field = at.apply(directive.kind().key());
    directive.words().forEach(word -> checkKnown(field, word));
    return fitting(field, directive(field, directive));
  }

  /** Returns a function that writes an installation as the current user, given all its packages. */
  Function<Set<String>, List<String>> installation(String field) {
    PackageManager manager = state.base.packageManager(report);
    Optional<String> user = state.ordinaryUser().map(name -> "USER " + syntax.word(field, name));
    return names -> {
      String run = RunInstruction.installing(manager, names);
      return user.map(back -> List.of("USER root", run, back)).orElse(List.of(run));
    };
  }

  private List<String> directive(String field, PlainInstruction directive) {
    List<Word> words = directive.words();
    return switch (directive.kind()) {
      case RUN -> {
        directive.texts().forEach(code -> report.text(field, code));
        yield List.of(RunInstruction.of(directive.texts(), state.shell));
      }
      case EXEC -> List.of("RUN " + syntax.list(field, directive.texts()));
      case ENTRYPOINT -> List.of("ENTRYPOINT " + syntax.list(field, directive.texts()));
      case CMD -> List.of("CMD " + syntax.list(field, directive.texts()));
      case RUN_SHELL -> {
        state.shell = Optional.of(directive.texts());
        yield List.of("SHELL " + syntax.list(field, directive.texts()));
      }
      case ENV -> assignments(field, "ENV", directive.values(), state.variables);
      case LABEL -> assignments(field, "LABEL", directive.values(), new HashSet<>());
      case ARG -> {
        state.arguments.addAll(directive.texts());
        yield Copies.plusAll(
            directive.texts().stream().map(name -> "ARG " + name).toList(),
            assignments(field, "ARG", directive.values(), state.arguments));
      }
      case USER -> {
        state.user = Optional.of(words.get(0));
        yield each(field, "USER", words);
      }
      case WORKDIR -> each(field, "WORKDIR", words);
      case EXPOSE -> each(field, "EXPOSE", words);
      case STOP_SIGNAL -> each(field, "STOPSIGNAL", words);
      case VOLUME -> List.of("VOLUME " + syntax.paths(field, words));
      case COMMENT -> comment(field, words.get(0));
    };
  }

  private List<String> each(String field, String keyword, List<Word> words) {
    return words.stream().map(word -> keyword + " " + syntax.word(field, word)).toList();
  }

  /** One line each, since a line's values cannot read each other. They add no layer. */
  private List<String> assignments(
      String field, String keyword, Map<String, Word> values, Set<String> defined) {
    List<String> lines = new ArrayList<>();
    values.forEach(
        (name, value) -> {
          String place = field + "." + name;
          // A value may extend its own variable, which the base may set, so that draws no warning.
          defined.add(name);
          checkKnown(place, value);
          lines.add(syntax.assignment(place, keyword, name, value));
        });
    return lines;
  }

  private List<String> comment(String field, Word text) {
    return report
        .text(field, Words.leadingText(text))
        .lines()
        .map(line -> ("# " + line).stripTrailing())
        .toList();
  }

  private String healthCheck(String field, HealthCheck check) {
    if (check.command().isEmpty()) {
      return "HEALTHCHECK NONE";
    }
    report.note(
        CoreCode.IGNORED,
        field,
        "Podman leaves a health check out of an image in its default format",
        "build with --format docker");
    StringJoiner line = new StringJoiner(" ").add("HEALTHCHECK");
    check.interval().ifPresent(time -> line.add("--interval=" + time.toSeconds() + "s"));
    check.timeout().ifPresent(time -> line.add("--timeout=" + time.toSeconds() + "s"));
    check.startPeriod().ifPresent(time -> line.add("--start-period=" + time.toSeconds() + "s"));
    check.retries().ifPresent(retries -> line.add("--retries=" + retries));
    return line.add("CMD").add(syntax.list(field, check.command())).toString();
  }

  /** A builder silently reads an unset variable as empty. */
  private void checkKnown(String field, Word word) {
    for (WordPart part : Words.parts(word)) {
      if (part.kind() == WordPart.Kind.ENV
          && part.fallback() == null
          && !state.knows(part.value())) {
        report.warning(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "no earlier step sets " + part.value() + ", so it is empty unless the base sets it",
            "declare it with \"arg\" or \"env\", or give a fallback: ${"
                + part.value()
                + ":-text}");
      }
    }
  }

  private List<String> fitting(String field, List<String> lines) {
    lines.forEach(line -> syntax.checkLength(field, line));
    return lines;
  }
}
