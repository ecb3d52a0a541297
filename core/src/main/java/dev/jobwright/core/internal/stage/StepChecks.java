package dev.jobwright.core.internal.stage;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.Copy;
import dev.jobwright.core.image.Instruction;
import dev.jobwright.core.image.Packages;
import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.image.ImageCode;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.image.StageContext;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Checks one stage's instructions by the rules of every format, and keeps its state up to date. */
final class StepChecks {
  private final StageState state;
  private final Set<String> earlierStages;
  private final Report report;

  StepChecks(StageState state, Set<String> earlierStages, Report report) {
    this.state = state;
    this.earlierStages = earlierStages;
    this.report = report;
  }

  /**
   * Checks any instruction but {@link Packages}.
   *
   * @param written whether the user wrote it, so that its key is part of the field
   */
  StageStep check(String step, Instruction instruction, boolean written) {
    String field = written ? step + "." + key(instruction) : step;
    StageStep planned = new StageStep.Plain(field, instruction, state.shell, state.userId());
    if (instruction instanceof Copy copy) {
      Copies.plus(copy.sources(), copy.destination()).forEach(word -> checkKnown(field, word));
      copy.from().ifPresent(from -> checkOrigin(field, from, copy));
      copy.sources().forEach(source -> checkSource(field, source, copy));
    } else if (instruction instanceof PlainInstruction plain) {
      plain.words().forEach(word -> checkKnown(field, word));
      follow(field, plain);
    }
    return planned;
  }

  static void checkNoJob(String field, Word word, Report report) {
    for (WordPart part : Words.parts(word)) {
      if (part.kind() != WordPart.Kind.TEXT && part.kind() != WordPart.Kind.ENV) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "an image belongs to no job, so it cannot read " + Words.of(part),
            "read a build argument, or set the value in the job");
      }
    }
  }

  private static String key(Instruction instruction) {
    if (instruction instanceof PlainInstruction plain) {
      return plain.kind().key();
    }
    if (instruction instanceof Run) {
      return "run";
    }
    return instruction instanceof Copy ? "copy" : "healthCheck";
  }

  private void follow(String field, PlainInstruction plain) {
    switch (plain.kind()) {
      case RUN_SHELL -> state.shell = Optional.of(plain.texts());
      case USER -> state.user = Optional.of(plain.words().get(0));
      case ENV -> define(field, plain.values(), state.variables);
      case LABEL -> define(field, plain.values(), new HashSet<>());
      case ARG -> {
        state.arguments.addAll(plain.texts());
        define(field, plain.values(), state.arguments);
      }
      default -> {}
    }
  }

  private void define(String field, Map<String, Word> values, Set<String> defined) {
    values.forEach(
        (name, value) -> {
          // A value may extend its own variable, which the base may set, so that draws no warning.
          defined.add(name);
          checkKnown(field + "." + name, value);
        });
  }

  /** A builder silently reads an unset variable as empty. */
  private void checkKnown(String field, Word word) {
    checkNoJob(field, word, report);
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

  private void checkOrigin(String field, String from, Copy copy) {
    if (copy.add()) {
      report.error(
          CoreCode.CONFLICT, field, "ADD cannot read a stage or an image", "leave out add or from");
    } else if (!earlierStages.contains(from) && !from.matches(".*[/:].*")) {
      // The builder would take a misspelt stage for an image, and try to pull it.
      report.error(
          CoreCode.UNKNOWN_REFERENCE,
          field,
          "no earlier stage is named " + from,
          Spelling.nearest(from, new TreeSet<>(earlierStages))
              .map(near -> "did you mean " + near + "?")
              .orElse("add the stage, or name an image with its registry or tag"));
    }
  }

  private void checkSource(String field, Word source, Copy copy) {
    String start = Words.leadingText(source);
    if (start.matches("(?s)https?://.*")) {
      if (!copy.add()) {
        report.error(CoreCode.INVALID_VALUE, field, "COPY cannot download", "set add to true");
      } else {
        report.warning(
            ImageCode.UNPINNED_DOWNLOAD,
            field,
            StageContext.unpinned(source.toString()),
            "fetch it in a build or cmake step with sha256, or put it into the build's folder");
      }
    } else if (copy.from().isEmpty() && start.matches("(?s)(\\./)*\\.\\.(/.*)?")) {
      report.error(
          CoreCode.INVALID_VALUE,
          field,
          Report.quote(source) + " lies outside the build's folder",
          "build in a folder that holds it");
    } else if (copy.from().isEmpty() && start.startsWith("/")) {
      report.warning(
          CoreCode.INVALID_VALUE,
          field,
          Report.quote(source) + " counts from the build's folder, not from the machine's root",
          "put the file into that folder, and leave out the first slash");
    }
  }
}
