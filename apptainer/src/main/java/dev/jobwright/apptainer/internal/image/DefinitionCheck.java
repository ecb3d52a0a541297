package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks that a user's template has printed all of each stage, each command in its section. */
final class DefinitionCheck {
  private static final String HEADER = "";

  private DefinitionCheck() {}

  static void check(String text, List<EncodedStage> stages, Report report) {
    List<Map<String, StringBuilder>> printed = parse(text);
    int next = 0;
    for (EncodedStage stage : stages) {
      // The template may add stages, but the last one is the image.
      next = stage.name().isEmpty() ? Math.max(next, printed.size() - 1) : next;
      while (next < printed.size() && !hasHeader(printed.get(next), stage)) {
        next++;
      }
      if (next >= printed.size()) {
        leftOut(
            "the header of " + stage.name().map(name -> "stage " + name).orElse("the last stage"),
            report);
        return;
      }
      Map<String, StringBuilder> sections = printed.get(next++);
      stage
          .sections()
          .forEach((name, commands) -> require(name, commands, textOf(sections, name), report));
    }
  }

  /** The template may put a mirror before a registry's image. */
  private static boolean hasHeader(Map<String, StringBuilder> printed, EncodedStage stage) {
    String header = textOf(printed, HEADER);
    String mirror = stage.header().bootstrap().equals("docker") ? "(\\S+/)?" : "";
    return hasKey(header, "bootstrap", Pattern.quote(stage.header().bootstrap()))
        && stage.header().from().stream()
            .allMatch(from -> hasKey(header, "from", mirror + Pattern.quote(from)))
        && stage.name().stream().allMatch(name -> hasKey(header, "stage", Pattern.quote(name)));
  }

  private static boolean hasKey(String header, String key, String value) {
    return Pattern.compile("(?m)^\\s*(?i:" + key + ")\\s*:\\s*" + value + "\\s*(#.*)?$")
        .matcher(header)
        .find();
  }

  private static void require(
      String section, List<String> commands, String printed, Report report) {
    int from = 0;
    for (String command : commands) {
      String code = command.stripLeading();
      if (code.isEmpty() || (code.startsWith("#") && !code.contains("\n"))) {
        continue;
      }
      int at = printed.indexOf(code + "\n", from);
      while (at >= 0 && !printed.substring(printed.lastIndexOf('\n', at - 1) + 1, at).isBlank()) {
        at = printed.indexOf(code + "\n", at + 1);
      }
      if (at < 0) {
        leftOut(Report.quote(code) + " in %" + section, report);
        return;
      }
      from = at + code.length();
    }
  }

  /** The text of each stage's sections, as Apptainer joins them. */
  private static List<Map<String, StringBuilder>> parse(String text) {
    List<Map<String, StringBuilder>> stages = new ArrayList<>();
    Map<String, StringBuilder> sections = new HashMap<>();
    String section = HEADER;
    for (String line : text.split("\n", -1)) {
      if (DefinitionSyntax.beginsStage(line)) {
        sections = new HashMap<>();
        stages.add(sections);
        section = HEADER;
      }
      if (DefinitionSyntax.beginsSection(line)) {
        String title = line.strip().substring(1);
        section = title.startsWith("files") ? title : title.split(" ", 2)[0];
      } else {
        sections.computeIfAbsent(section, name -> new StringBuilder()).append(line).append('\n');
      }
    }
    return stages;
  }

  private static String textOf(Map<String, StringBuilder> sections, String name) {
    return sections.getOrDefault(name, new StringBuilder()).toString();
  }

  private static void leftOut(String what, Report report) {
    report.error(
        CoreCode.TEMPLATE,
        DefinitionTemplates.DEFINITION.field(),
        "the template leaves out or misplaces "
            + what
            + ", so the image would not be built as written",
        "print it on a line of its own, in the order of the standard template");
  }
}
