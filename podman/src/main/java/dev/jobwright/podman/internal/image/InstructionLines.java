package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.HealthCheck;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.StageStep;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Writes the steps of a stage. */
final class InstructionLines {
  private final Report report;
  private final DockerfileSyntax syntax;
  private final CopyInstruction copies;

  InstructionLines(Report report) {
    this.report = report;
    this.syntax = new DockerfileSyntax(report);
    this.copies = new CopyInstruction(report);
  }

  List<String> of(StageStep step) {
    if (step instanceof StageStep.Installation installation) {
      return List.of("RUN " + installation.code());
    }
    List<String> lines = of((StageStep.Plain) step);
    lines.forEach(line -> syntax.checkLength(step.field(), line));
    return lines;
  }

  private List<String> of(StageStep.Plain step) {
    String field = step.field();
    if (step.instruction() instanceof Copy copy) {
      return List.of(copies.of(field, copy));
    }
    if (step.instruction() instanceof HealthCheck check) {
      return List.of(healthCheck(field, check));
    }
    if (step.instruction() instanceof Run run) {
      RunMounts mounts = new RunMounts(run, step.user());
      mounts.check(field, report);
      String line = "RUN " + mounts.options() + code(field, run.commands(), step.shell());
      return Copies.plus(mounts.preparation(), line);
    }
    return directive(field, (PlainInstruction) step.instruction(), step.shell());
  }

  private String code(String field, List<String> commands, Optional<List<String>> shell) {
    commands.forEach(code -> report.text(field, code));
    return RunInstruction.of(commands, shell);
  }

  private List<String> directive(
      String field, PlainInstruction directive, Optional<List<String>> shell) {
    List<Word> words = directive.words();
    return switch (directive.kind()) {
      case RUN -> List.of("RUN " + code(field, directive.texts(), shell));
      case EXEC -> List.of("RUN " + syntax.list(field, directive.texts()));
      case ENTRYPOINT -> List.of("ENTRYPOINT " + syntax.list(field, directive.texts()));
      case CMD -> List.of("CMD " + syntax.list(field, directive.texts()));
      case RUN_SHELL -> List.of("SHELL " + syntax.list(field, directive.texts()));
      case ENV -> assignments(field, "ENV", directive.values());
      case LABEL -> assignments(field, "LABEL", directive.values());
      case ARG ->
          Copies.plusAll(
              directive.texts().stream().map(name -> "ARG " + name).toList(),
              assignments(field, "ARG", directive.values()));
      case USER -> each(field, "USER", words);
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
  private List<String> assignments(String field, String keyword, Map<String, Word> values) {
    return values.entrySet().stream()
        .map(
            each ->
                syntax.assignment(
                    field + "." + each.getKey(), keyword, each.getKey(), each.getValue()))
        .toList();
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
}
