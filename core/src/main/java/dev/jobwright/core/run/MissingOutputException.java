package dev.jobwright.core.run;

import java.nio.file.Path;
import java.util.List;

/** Thrown by {@link Scheduler#fetch} when an output is missing, after it has fetched the others. */
public final class MissingOutputException extends SchedulerException {
  private static final long serialVersionUID = 1L;

  private final String[] missing;
  private final String[] fetched;

  /**
   * For a scheduler or a test double of your own.
   *
   * @param missing the outputs that were not fetched, as paths on the host
   * @param fetched the files and folders that were fetched
   */
  public MissingOutputException(String message, List<String> missing, List<Path> fetched) {
    super(message, /* permanent= */ true);
    this.missing = missing.toArray(String[]::new);
    this.fetched = fetched.stream().map(Path::toString).toArray(String[]::new);
  }

  /** The paths on the host of the outputs that were not fetched. The message says why. */
  public List<String> missing() {
    return List.of(missing);
  }

  /** The files and folders that were fetched. */
  public List<Path> fetched() {
    return List.of(fetched).stream().map(Path::of).toList();
  }
}
