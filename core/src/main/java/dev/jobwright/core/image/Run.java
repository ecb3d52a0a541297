package dev.jobwright.core.image;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.image.NameFormat;
import dev.jobwright.core.internal.image.PlainInstruction;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.Summary;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * {@code RUN --mount}: shell code that sees caches and secrets, of which the image keeps nothing.
 *
 * <pre>{@code
 * Run.of("pip install -r requirements.txt").withCache("/root/.cache").withSecret("netrc", "/root/.netrc")
 * }</pre>
 */
@AutoValue
public abstract non-sealed class Run implements Instruction {
  Run() {}

  /** The code, as for {@link Instruction#run(String...)}. */
  public abstract List<String> commands();

  /** The directories that the builder keeps from one build to the next. */
  public abstract List<String> caches();

  /** The file at which each secret appears, by its id. */
  public abstract Map<String, String> secrets();

  /** Equal maps may differ in their order, and the mounts are written in it. */
  abstract List<String> secretOrder();

  /** This code, with nothing mounted yet. */
  public static Run of(String... commands) {
    List<String> checked =
        PlainInstruction.of(PlainInstruction.Kind.RUN, Words.texts(commands)).texts();
    return new AutoValue_Run(checked, List.of(), Map.of(), List.of());
  }

  /**
   * The same code, with a cache at this directory. A user other than root has caches of its own,
   * and must be known by its number.
   */
  public final Run withCache(String directory) {
    Objects.requireNonNull(directory, "directory");
    return new AutoValue_Run(
        commands(), Copies.plus(caches(), free("run.cache", directory)), secrets(), secretOrder());
  }

  /** The same code, with a secret that the step's user can read. The build fails without it. */
  public final Run withSecret(String id, String file) {
    Objects.requireNonNull(file, "file");
    Map<String, String> all =
        Copies.plus(
            secrets(), NameFormat.SECRET.check("run.secrets", id), free("run.secrets", file));
    return new AutoValue_Run(commands(), caches(), all, List.copyOf(all.keySet()));
  }

  @Override
  public final String toString() {
    return Summary.of("Run")
        .addCode("commands", Optional.of(String.join("\n", commands())))
        .add("caches", caches())
        .add("secrets", secretOrder())
        .toString();
  }

  private String free(String field, String path) {
    if (caches().contains(path) || secrets().containsValue(path)) {
      throw Require.refusal(
          CoreCode.CONFLICT, field, "two things are mounted at " + path, "keep one");
    }
    return NameFormat.MOUNT_POINT.check(field, path);
  }
}
