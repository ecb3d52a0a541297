package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;

/**
 * A file or directory of the node that a container sees. Both paths may hold any character. A
 * relative source starts from the directory in which the container is started.
 */
@AutoValue
public abstract class Mount {
  private static final String FIELD = "container.mounts";

  Mount() {}

  /** The path on the node. */
  public abstract Word source();

  /** The path in the container. */
  public abstract Word target();

  /** Whether the container may only read it. */
  public abstract boolean readOnly();

  /** A mount that the container may write to, and that has the same path inside. */
  public static Mount of(String path) {
    return of(Word.text(path));
  }

  /** A mount that the container may write to, and that has the same path inside. */
  public static Mount of(Word path) {
    return of(path, path);
  }

  /** A mount that the container may write to. */
  public static Mount of(String source, String target) {
    return of(Word.text(source), Word.text(target));
  }

  /** A mount that the container may write to. */
  public static Mount of(Word source, Word target) {
    if (Words.isRelative(target) || target.toString().matches("/+")) {
      throw Require.invalid(
          FIELD,
          Report.quote(target) + " is not a path below the container's root",
          "give a target such as /data");
    }
    return new AutoValue_Mount(
        Require.notEmpty(FIELD, source), Require.notEmpty(FIELD, target), false);
  }

  /** The same mount, read-only. */
  public final Mount asReadOnly() {
    return new AutoValue_Mount(source(), target(), true);
  }
}
