package dev.jobwright.core.internal.stage;

import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Mpi;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Site;
import dev.jobwright.core.Word;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Services;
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

  private final Site site;
  private final Report report;
  private final List<Placed<ImageSpec>> ordered = new ArrayList<>();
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
    Optional<Placed<Mpi>> mpi =
        Optional.ofNullable(built.get(image.name())).flatMap(last -> last.mpi);
    mpi.ifPresent(
        held ->
            Services.schedulers()
                .forEach(
                    scheduler -> scheduler.checkImage(held.field(), held.value(), site, report)));
    return new ImagePlan(List.copyOf(args.values()), stages, mpi.map(Placed::value));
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
      ordered.add(new Placed<>("stages[" + ordered.size() + "].", stage));
    }
    ordered.add(new Placed<>("", image));
  }

  private void declareArgs(Placed<ImageSpec> stage) {
    stage
        .value()
        .args()
        .forEach(
            (name, value) -> {
              String field = stage.field() + "args." + name;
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

  private void expand(Placed<ImageSpec> stage) {
    ImageSpec spec = stage.value();
    Open own = open(stage.field() + "from", spec.from(), spec.packageManager());
    spec.platform().ifPresent(platform -> setPlatform(stage.field() + "platform", own, platform));
    Optional<String> name = stage.field().isEmpty() ? Optional.empty() : Optional.of(name(stage));
    own.steps().addWritten(stage.field() + "steps", spec.steps());
    if (spec.runtime().isEmpty()) {
      close(own, name, spec.name());
      return;
    }
    RuntimeStage runtime = spec.runtime().get();
    String field = stage.field() + "runtime";
    RuntimeSteps derived = new RuntimeSteps(field, runtime, own.state(), report);
    derived.endBuild(own.steps());
    String builder = unusedName(name.map(given -> given + "-build").orElse("build"));
    close(own, Optional.of(builder), builder);
    Open last = open(field + ".from", runtime.from(), runtime.packageManager());
    last.state().base = last.state().base.like(own.state().base);
    own.state().platform.ifPresent(platform -> setPlatform(field + ".from", last, platform));
    derived.fill(builder, last.state(), last.steps());
    close(last, name, spec.name());
  }

  /** A stage that still gets steps. */
  private record Open(
      String field, Word from, String base, boolean onStage, StageState state, StageSteps steps) {}

  private Open open(String field, Word from, Optional<PackageManager> manager) {
    String base = base(field, from);
    StageState parent = built.get(base);
    StageState state =
        parent == null ? new StageState(new BaseImage(base, manager, field)) : parent.continued();
    if (manager.isPresent()) {
      state.base = new BaseImage(state.base.name(), manager, field);
    }
    state.arguments.addAll(args.keySet());
    StageSteps steps = new StageSteps(state, Set.copyOf(built.keySet()), report);
    return new Open(field, from, base, parent != null, state, steps);
  }

  /** Builders silently ignore the platform of a stage that continues another. */
  private void setPlatform(String field, Open stage, String platform) {
    if (stage.onStage() && !stage.state().platform.equals(Optional.of(platform))) {
      report.error(
          CoreCode.CONFLICT,
          field,
          "a stage that builds on " + stage.base() + " has that stage's platform",
          "set \"platform\" on the stage that builds on an image");
    }
    stage.state().platform = Optional.of(platform);
  }

  private void close(Open stage, Optional<String> name, String key) {
    stages.add(
        new Stage(
            stage.field(),
            stage.from(),
            stage.base(),
            stage.onStage(),
            stage.onStage() ? Optional.empty() : stage.state().platform,
            name,
            stage.steps().finish()));
    built.put(key, stage.state());
  }

  private String unusedName(String wanted) {
    boolean taken =
        built.containsKey(wanted)
            || ordered.stream().anyMatch(stage -> stage.value().name().equals(wanted));
    return taken ? unusedName(wanted + "-stage") : wanted;
  }

  private String name(Placed<ImageSpec> stage) {
    String name = stage.value().name();
    String field = stage.field() + "name";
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
                      !later.field().isEmpty()
                          && !field.equals(later.field() + "from")
                          && later.value().name().equals(name))) {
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
