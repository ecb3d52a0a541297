package dev.jobwright.core.internal.image;

import dev.jobwright.core.Word;
import dev.jobwright.core.image.ImageSpec;
import dev.jobwright.core.image.ImageStep;
import dev.jobwright.core.image.PackageManager;
import dev.jobwright.core.image.RuntimeStage;
import dev.jobwright.core.internal.report.Origin;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link ImageSpec}. */
public record ImageValue(
    String name,
    Word from,
    Optional<PackageManager> packageManager,
    Optional<String> platform,
    Map<String, String> args,
    List<ImageSpec> stages,
    List<ImageStep> steps,
    Optional<RuntimeStage> runtime,
    Source source)
    implements ImageSpec {

  /** The file that an image came from, if any. All are equal, so that equals ignores it. */
  public record Source(Optional<Origin> origin) {
    public static final Source NONE = new Source(Optional.empty());

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Source;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  public ImageValue {
    args = Copies.ordered(args);
    stages = List.copyOf(stages);
    steps = List.copyOf(steps);
  }

  public static ImageValue of(ImageSpec image) {
    return (ImageValue) image;
  }

  @Override
  public String toString() {
    return Summary.of("ImageSpec")
        .add("name", name)
        .add("from", from)
        .add("platform", platform)
        .add("args", args.keySet())
        .add("stages", stages.stream().map(ImageSpec::name).toList())
        .addUnless("steps", steps.size(), 0)
        .add("runtime", runtime.isPresent())
        .toString();
  }

  /** The order of the arguments counts, since they are written in it. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImageValue that && compared().equals(that.compared());
  }

  @Override
  public int hashCode() {
    return compared().hashCode();
  }

  private List<Object> compared() {
    return List.of(
        name, from, packageManager, platform, List.copyOf(args.entrySet()), stages, steps, runtime);
  }

  /** The same image, remembering its file. */
  public ImageSpec at(Origin origin) {
    return new ImageValue(
        name,
        from,
        packageManager,
        platform,
        args,
        stages,
        steps,
        runtime,
        new Source(Optional.of(origin)));
  }
}
