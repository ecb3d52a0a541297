package dev.jobwright.core.internal.stage;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Expands an image's stages in order, and checks the references between them. */
final class ImageStages {
  private static final int MOST_STAGES = 100;
  private static final Pattern STAGE_NAME = Pattern.compile("(?!scratch$)[a-z][a-z0-9_.-]*");

  /** An image or one of its stages, with the prefix of its fields in diagnostics. */
  private record Placed(ImageSpec spec, String prefix) {}

  private final Site site;
  private final Report report;
  private final List<Placed> ordered = new ArrayList<>();
  private final Map<String, ImagePlan.Argument> args = new LinkedHashMap<>();
  private final Map<String, StageState> built = new LinkedHashMap<>();
  private final List<Stage> stages = new ArrayList<>();

  ImageStages(Site site, Report report) {
    this.site = site;
    this.report = report;
  }

  ImagePlan plan(ImageSpec image) {
    collect(image);
    ordered.forEach(this::declareArgs);
    ordered.forEach(this::expand);
    return new ImagePlan(List.copyOf(args.values()), stages, Optional.empty());
  }

  private void collect(ImageSpec image) {
    if (image.stages().size() > MOST_STAGES) {
      report.error(
          CoreCode.UNSUPPORTED,
          "stages",
          "there are more than " + MOST_STAGES + " stages",
          "build some as images of their own");
      return;
    }
    for (ImageSpec stage : image.stages()) {
      ordered.add(new Placed(stage, "stages[" + ordered.size() + "]."));
    }
    ordered.add(new Placed(image, ""));
  }

  private void declareArgs(Placed stage) {
    stage
        .spec()
        .args()
        .forEach(
            (name, value) -> {
              String field = stage.prefix() + "args." + name;
              String earlier =
                  args.computeIfAbsent(name, key -> new ImagePlan.Argument(field, name, value))
                      .value();
              if (!earlier.equals(value)) {
                report.error(
                    CoreCode.CONFLICT,
                    field,
                    "another stage gives " + name + " the default " + Report.quote(earlier),
                    "keep one, or declare it in an \"arg\" step of each stage");
              }
            });
  }

  private void expand(Placed stage) {
    ImageSpec spec = stage.spec();
    String field = stage.prefix() + "from";
    String base = base(field, spec.from());
    StageState parent = built.get(base);
    BaseImage own = new BaseImage(base, spec.packageManager(), field);
    StageState state = parent == null ? new StageState(own) : parent.continued();
    if (spec.packageManager().isPresent()) {
      state.base = new BaseImage(state.base.name(), spec.packageManager(), field);
    }
    if (parent != null && spec.platform().isPresent()) {
      checkPlatform(stage, base);
    }
    boolean last = stage.prefix().isEmpty();
    Optional<String> name = last ? Optional.empty() : Optional.of(name(stage));
    state.arguments.addAll(args.keySet());
    List<List<StageStep>> groups =
        new StageSteps(state, Set.copyOf(built.keySet()), report)
            .expand(stage.prefix() + "steps", spec.steps());
    stages.add(new Stage(field, spec.from(), base, parent != null, spec.platform(), name, groups));
    built.put(spec.name(), state);
  }

  /** Builders silently ignore the platform of a stage that continues another. */
  private void checkPlatform(Placed stage, String parent) {
    Optional<String> inherited = platformOf(parent, stages.size());
    if (!inherited.equals(stage.spec().platform())) {
      report.error(
          CoreCode.CONFLICT,
          stage.prefix() + "platform",
          "a stage that builds on " + parent + " has that stage's platform",
          "set \"platform\" on the stage that builds on an image");
    }
  }

  private Optional<String> platformOf(String name, int before) {
    for (int i = before - 1; i >= 0; i--) {
      Stage earlier = stages.get(i);
      if (earlier.name().equals(Optional.of(name))) {
        return earlier.onStage() ? platformOf(earlier.base(), i) : earlier.platform();
      }
    }
    return Optional.empty();
  }

  private String name(Placed stage) {
    String name = stage.spec().name();
    String field = stage.prefix() + "name";
    if (!STAGE_NAME.matcher(name).matches()) {
      report.error(
          CoreCode.INVALID_VALUE,
          field,
          Report.quote(name) + " cannot name a stage",
          "use small letters, digits and _ . -, and begin with a letter");
    } else if (built.containsKey(name)) {
      report.error(CoreCode.CONFLICT, field, "two stages are named " + name, "rename one");
    }
    return name;
  }

  /** Checks the base, and gives its name with the build arguments at their defaults. */
  private String base(String field, Word from) {
    StepChecks.checkNoJob(field, from, report);
    String name = Words.leadingText(Words.replace(from, part -> atDefault(field, part)));
    boolean complete =
        Words.parts(from).stream().noneMatch(part -> atDefault(field, part).toString().isEmpty());
    if (!from.toString().matches("[\\w.:/@${}\\[\\]-]+")) {
      report.error(
          CoreCode.INVALID_VALUE,
          field,
          Report.quote(from) + " is not the name of an image",
          "write REGISTRY/NAME:TAG, or the name of an earlier stage");
    } else if (complete && !built.containsKey(name)) {
      checkReference(field, name);
    }
    return name.replaceFirst("^docker://", "");
  }

  private void checkReference(String field, String name) {
    try {
      if (ImageReference.parse(name).repository().isPresent()
          && ordered.stream()
              .anyMatch(
                  later ->
                      !later.prefix().isEmpty()
                          && !field.equals(later.prefix() + "from")
                          && later.spec().name().equals(name))) {
        report.error(
            CoreCode.UNKNOWN_REFERENCE,
            field,
            "the stage " + name + " comes only later",
            "move it before this one");
      }
    } catch (RefusedException e) {
      e.diagnostics().forEach(found -> report.add(Finding.from(found).about(field)));
    }
  }

  private Word atDefault(String field, WordPart part) {
    if (part.kind() == WordPart.Kind.TEXT) {
      return Words.of(part);
    }
    ImagePlan.Argument declared = args.get(part.value());
    String value = declared == null ? "" : declared.value();
    if (part.kind() == WordPart.Kind.ENV && declared == null) {
      report.error(
          CoreCode.UNKNOWN_REFERENCE,
          field,
          "${" + part.value() + "} is not one of the image's args",
          "declare it under \"args\", with a default");
    }
    return Word.text(value.isEmpty() && part.fallback() != null ? part.fallback() : value);
  }
}
