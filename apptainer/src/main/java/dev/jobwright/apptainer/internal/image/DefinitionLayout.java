package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills the definition's template. The values that it gives are API: see docs/templates.md. */
public final class DefinitionLayout {
  private DefinitionLayout() {}

  /** The definition's text, which is of no use if an error has been reported. */
  public static String render(ImageSpec image, Site site, Templates templates, Report report) {
    ImagePlan plan = ImagePlan.of(image, site, report);
    List<EncodedStage> stages = DefinitionStages.of(plan, report);
    Map<String, Object> values = new HashMap<>();
    values.put("name", image.name());
    values.put("stem", new Encoded(TextFile.stem(image.name())));
    Platforms.architecture(plan.stages(), report)
        .ifPresent(name -> values.put("arch", new Encoded(name)));
    values.put("secrets", Encoded.each(DefinitionStages.secrets(plan)));
    values.put("stages", stages.stream().map(DefinitionLayout::stage).toList());
    if (report.hasErrors()) {
      return "";
    }
    try {
      String text =
          DefinitionTemplates.DEFINITION.render(templates, values, new DefinitionQuoting());
      if (DefinitionTemplates.DEFINITION.isReplacedIn(templates)) {
        DefinitionCheck.check(text, stages, report);
      }
      return DefinitionSyntax.withShortSections(text, report);
    } catch (RefusedException e) {
      report.addAll(e.diagnostics());
      return "";
    }
  }

  private static Map<String, Object> stage(EncodedStage stage) {
    Map<String, Object> values = new HashMap<>();
    values.put("bootstrap", new Encoded(stage.header().bootstrap()));
    stage.header().from().ifPresent(from -> values.put("from", new Encoded(from)));
    stage.name().ifPresent(name -> values.put("name", name));
    for (String section : List.of("arguments", "setup", "post", "environment", "runscript")) {
      values.put(section, commands(stage.sections().getOrDefault(section, List.of())));
    }
    List<Map<String, Object>> files = new ArrayList<>();
    stage
        .sections()
        .forEach(
            (section, lines) -> {
              if (section.startsWith(EncodedStage.FILES_FROM)) {
                files.add(
                    Map.of(
                        "stage",
                        section.substring(EncodedStage.FILES_FROM.length()),
                        "lines",
                        commands(lines)));
              }
            });
    values.put("files", files);
    return values;
  }

  private static List<Map<String, Object>> commands(List<String> lines) {
    List<Map<String, Object>> commands = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty()) {
        commands.add(
            Map.of(
                "text",
                new Encoded(lines.get(i)),
                "startsGroup",
                i > 0 && lines.get(i - 1).isEmpty()));
      }
    }
    return commands;
  }
}
