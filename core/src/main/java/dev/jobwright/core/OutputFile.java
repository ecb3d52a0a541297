package dev.jobwright.core;

import com.google.auto.value.AutoValue;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.word.Words;
import java.util.Optional;

/** A file or directory that a job makes, and where it ends up. */
@AutoValue
public abstract class OutputFile {
  OutputFile() {}

  /** Where the job writes it. */
  public abstract Word path();

  /** Where it is moved when the job has succeeded; if empty, it keeps its path. */
  public abstract Optional<Word> destination();

  /** A file that keeps its path. */
  public static OutputFile of(String path) {
    return of(Word.text(path));
  }

  /** A file that keeps its path. */
  public static OutputFile of(Word path) {
    return new AutoValue_OutputFile(Require.notEmpty("files.out", path), Optional.empty());
  }

  /** As {@link #withDestination(Word)}, for plain text. */
  public final OutputFile withDestination(String destination) {
    return withDestination(Word.text(destination));
  }

  /**
   * The same file, moved to this path at the end. A path that ends in a slash names the directory
   * to move it into, unless the file's own path ends so too.
   */
  public final OutputFile withDestination(Word destination) {
    boolean isDirectory = Require.notEmpty("files.out", destination).toString().endsWith("/");
    return new AutoValue_OutputFile(
        path(),
        Optional.of(isDirectory ? destination.append(Words.lastName(path())) : destination));
  }
}
