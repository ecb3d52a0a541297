package dev.jobwright.apptainer.internal.image;

import dev.jobwright.core.image.Run;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.stage.ImagePlan;
import dev.jobwright.core.internal.stage.Stage;
import dev.jobwright.core.internal.stage.StageStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Writes an image's stages in order, with one more for each image that files are copied from. */
final class DefinitionStages {
  private final ImagePlan plan;
  private final Report report;
  private final List<EncodedStage> written = new ArrayList<>();
  private final Map<String, BuildState> ends = new HashMap<>();
  private final Map<String, String> imageStages = new HashMap<>();

  private DefinitionStages(ImagePlan plan, Report report) {
    this.plan = plan;
    this.report = report;
  }

  static List<EncodedStage> of(ImagePlan plan, Report report) {
    DefinitionStages stages = new DefinitionStages(plan, report);
    plan.stages().forEach(stages::add);
    return stages.written;
  }

  /** The ids of the secrets that any step reads. */
  static Set<String> secrets(ImagePlan plan) {
    Set<String> ids = new TreeSet<>();
    for (Stage stage : plan.stages()) {
      for (StageStep step : stage.groups().stream().flatMap(List::stream).toList()) {
        if (step instanceof StageStep.Plain plain && plain.instruction() instanceof Run run) {
          ids.addAll(run.secrets().keySet());
        }
      }
    }
    return ids;
  }

  private void add(Stage stage) {
    Header header = Header.of(stage, plan.args(), report);
    Sections sections = new Sections();
    BuildState parent = stage.onStage() ? ends.get(stage.base()) : null;
    if (parent != null) {
      // This also brings the variables, labels and runscript, which lie in /.singularity.d.
      sections.copyFrom(stage.base(), "/", "/");
    }
    BuildState state = parent == null ? new BuildState(header) : parent.continued();
    new StageWriter(stage, state, sections, this::stageOf, report)
        .write(plan.args(), secrets(plan));
    if (stage.name().isEmpty() && state.user.isPresent()) {
      report.note(
          CoreCode.IGNORED,
          "steps",
          "Apptainer runs the container as the user who starts it, not as the image's user",
          "make the files that a job needs readable by all");
    }
    stage.name().ifPresent(name -> ends.put(name, state));
    written.add(EncodedStage.of(header, stage.name(), sections));
  }

  private String stageOf(String field, String from) {
    if (ends.containsKey(from)) {
      return from;
    }
    if (!imageStages.containsKey(from)) {
      // A user's stages have no capital letters.
      String name = "Image" + (imageStages.size() + 1);
      imageStages.put(from, name);
      written.add(new EncodedStage(Header.of(field, from, report), Optional.of(name), Map.of()));
    }
    return Objects.requireNonNull(imageStages.get(from));
  }
}
