package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A last stage with only what is needed to run. It gets the directories that blocks installed into,
 * the packages of the libraries that their programs link, and the image's variables, user and
 * entrypoint. Its build fails, naming the library, if one of those programs cannot be linked.
 *
 * <pre>{@code
 * image.runtime(RuntimeStage.of("docker.io/library/debian:12-slim").withKeep("/srv/tables"))
 * }</pre>
 */
@AutoValue
public abstract class RuntimeStage {
  RuntimeStage() {}

  /** The base: an image, or the name of an earlier stage. */
  public abstract Word from();

  /** The base's package manager; if empty, it is inferred from its name or the build's base. */
  public abstract Optional<PackageManager> packageManager();

  /**
   * Further files and directories to copy into the stage. While this is empty, Jobwright warns
   * about each step whose result may not be copied. {@code withKeep()} with no paths turns that
   * warning off.
   */
  public abstract Optional<List<String>> keep();

  /** The further steps, which run as root before the programs are checked. */
  public abstract List<ImageStep> steps();

  /** A stage on this base. */
  public static RuntimeStage of(String from) {
    return of(Word.text(from));
  }

  /** A stage on a base whose name reads some of the image's build arguments. */
  public static RuntimeStage of(Word from) {
    return new AutoValue_RuntimeStage(
        Require.notEmpty("runtime.from", from), Optional.empty(), Optional.empty(), List.of());
  }

  /** The same stage, whose base has this package manager. */
  public final RuntimeStage withPackageManager(PackageManager manager) {
    Objects.requireNonNull(manager, "manager");
    return new AutoValue_RuntimeStage(from(), Optional.of(manager), keep(), steps());
  }

  /** The same stage, copying these absolute paths too. They replace any given earlier. */
  public final RuntimeStage withKeep(String... paths) {
    String[] trimmed =
        Stream.of(paths).map(path -> path.replaceFirst("(?<=.)/$", "")).toArray(String[]::new);
    List<String> checked = NameFormat.KEPT_PATH.checkAll("runtime.keep", trimmed);
    return new AutoValue_RuntimeStage(from(), packageManager(), Optional.of(checked), steps());
  }

  /** The same stage, with this step at the end. */
  public final RuntimeStage withStep(ImageStep step) {
    return new AutoValue_RuntimeStage(from(), packageManager(), keep(), Copies.plus(steps(), step));
  }
}
