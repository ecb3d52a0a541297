package dev.jobwright.podman.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import java.util.List;
import java.util.function.Predicate;

/** Checks that a user's template has printed all of an image's instructions, in their order. */
final class DockerfileCheck {
  private final List<String> printed;
  private final Report report;
  private int next;

  private DockerfileCheck(String text, Report report) {
    this.printed = DockerfileScanner.instructionsOf(text);
    this.report = report;
  }

  static void check(
      String text, List<ImagePlan.Argument> args, List<EncodedStage> stages, Report report) {
    String field = ImageTemplates.DOCKERFILE.field();
    DockerfileSyntax syntax = new DockerfileSyntax(report);
    syntax.checkLength(field, text);
    DockerfileCheck check = new DockerfileCheck(text, report);
    args.forEach(
        arg -> check.require(syntax.assignment(field, "ARG", arg.name(), Word.text(arg.value()))));
    for (EncodedStage stage : stages) {
      check.requireFrom(stage);
      args.forEach(arg -> check.require("ARG " + arg.name()));
      stage.groups().forEach(group -> group.forEach(check::require));
    }
  }

  /** The template may add options such as {@code --platform}, or a mirror before the base. */
  private void requireFrom(EncodedStage stage) {
    String rest = stage.base() + stage.name().map(name -> " AS " + name).orElse("");
    String start = "FROM " + stage.platform().map(name -> "--platform=" + name + " ").orElse("");
    int from = next;
    require(
        start + rest,
        found ->
            found.startsWith(start) && (found.endsWith(" " + rest) || found.endsWith("/" + rest)));
    if (next > from && !stage.baseIsImage() && !printed.get(next - 1).endsWith(" " + rest)) {
      report.error(
          CoreCode.TEMPLATE,
          ImageTemplates.DOCKERFILE.field(),
          "the template puts a prefix before "
              + Report.quote(stage.base())
              + ", which is no image in a registry",
          "print the prefix within <#if stage.baseIsImage>");
    }
  }

  /** A comment is no instruction, so it may be left out. */
  private void require(String text) {
    DockerfileScanner.instructionsOf(text)
        .forEach(instruction -> require(instruction, instruction::equals));
  }

  private void require(String instruction, Predicate<String> matches) {
    for (int i = next; i < printed.size(); i++) {
      if (matches.test(printed.get(i))) {
        next = i + 1;
        return;
      }
    }
    report.error(
        CoreCode.TEMPLATE,
        ImageTemplates.DOCKERFILE.field(),
        "the template "
            + (printed.stream().anyMatch(matches) ? "misplaces " : "leaves out ")
            + Report.quote(instruction)
            + ", so the image would not be built as written",
        "print it as an instruction of its own, in the order of the standard template");
  }
}
