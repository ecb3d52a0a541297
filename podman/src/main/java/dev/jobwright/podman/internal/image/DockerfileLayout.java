package dev.jobwright.podman.internal.image;

import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.ImageTag;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills the Dockerfile's template. The values that it gives are API: see docs/templates.md. */
public final class DockerfileLayout {
  private DockerfileLayout() {}

  /** The Dockerfile's text, which is of no use if an error has been reported. */
  public static String render(ImageSpec image, Site site, Templates templates, Report report) {
    ImagePlan plan = ImagePlan.of(image, site, report);
    DockerfileSyntax syntax = new DockerfileSyntax(report);
    plan.args().forEach(arg -> syntax.checkArgument(arg.field(), arg.name(), arg.value()));
    List<EncodedStage> stages =
        plan.stages().stream().map(stage -> EncodedStage.of(stage, report)).toList();
    if (report.hasErrors()) {
      return "";
    }
    try {
      String text =
          ImageTemplates.DOCKERFILE.render(
              templates, values(image, plan.args(), stages), new DockerfileQuoting());
      if (ImageTemplates.DOCKERFILE.isReplacedIn(templates)) {
        DockerfileCheck.check(text, plan.args(), stages, report);
      }
      return text;
    } catch (RefusedException e) {
      report.addAll(e.diagnostics());
      return "";
    }
  }

  private static Map<String, Object> values(
      ImageSpec image, List<ImagePlan.Argument> args, List<EncodedStage> stages) {
    return Map.of(
        "name", image.name(),
        "tag", new Encoded(Shell.BASH.quote(ImageTag.of(image.name()))),
        "args", args.stream().map(arg -> Map.of("name", arg.name(), "value", arg.value())).toList(),
        "stages", stages.stream().map(DockerfileLayout::stage).toList());
  }

  private static Map<String, Object> stage(EncodedStage stage) {
    List<Map<String, Object>> instructions = new ArrayList<>();
    for (List<String> group : stage.groups()) {
      for (int i = 0; i < group.size(); i++) {
        String text = group.get(i);
        instructions.add(
            Map.of(
                "keyword",
                text.split(" ", 2)[0],
                "text",
                new Encoded(text),
                "startsGroup",
                i == 0));
      }
    }
    Map<String, Object> values = new HashMap<>();
    values.put("base", new Encoded(stage.base()));
    values.put("baseIsImage", stage.baseIsImage());
    stage.platform().ifPresent(platform -> values.put("platform", new Encoded(platform)));
    stage.name().ifPresent(name -> values.put("name", name));
    values.put("instructions", instructions);
    return values;
  }
}
