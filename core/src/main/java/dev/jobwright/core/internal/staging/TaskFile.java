package dev.jobwright.core.internal.staging;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.transfer.HostPath;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A file of one task, on the host and on this machine. Staging and fetching agree on the two names.
 *
 * @param folder on the host; {@code .} for its directory
 * @param name the path below that folder, and below the folder of this machine; empty for the
 *     folder itself
 * @param isOutside whether the job's own path is absolute or has {@code ..}
 */
public record TaskFile(String folder, String name, boolean isOutside) {
  /**
   * Places a job's path. Outside the host's directory, the name begins where the tasks' paths begin
   * to differ, or else with the relative path or the last name.
   *
   * @param values writes the task's own values into a word
   * @return empty if a value is not known
   */
  public static Optional<TaskFile> of(
      Optional<Word> workdir, Word path, UnaryOperator<Word> values) {
    Word directory = workdir.orElse(Word.text(".")).append("/");
    Optional<String> own = values.apply(path).asText();
    if (own.isPresent() && own.get().startsWith("/")) {
      return Optional.of(split(own.get(), Words.leadingText(path), true));
    }
    Optional<String> start = values.apply(directory).asText();
    if (own.isEmpty() || start.isEmpty()) {
      return Optional.empty();
    }
    String whole = start.get() + own.get();
    if (climbs(own.get())) {
      return Optional.of(split(whole, start.get() + Words.leadingText(path), true));
    }
    if (!whole.startsWith("/") && !climbs(whole)) {
      return Optional.of(new TaskFile(".", plain(whole), false));
    }
    TaskFile place =
        directory.asText().isPresent()
            ? new TaskFile(normal(start.get()), "", false)
            : split(start.get(), Words.leadingText(directory), false);
    return Optional.of(new TaskFile(place.folder(), plain(place.name() + "/" + own.get()), false));
  }

  /** Splits a path after the last folder of its fixed beginning, or else before its last name. */
  private static TaskFile split(String path, String fixed, boolean isOutside) {
    int slash = fixed.lastIndexOf('/');
    String name = plain(path.substring(slash + 1));
    if (slash >= 0 && !name.isEmpty() && !climbs(name)) {
      return new TaskFile(normal(path.substring(0, slash + 1)), name, isOutside);
    }
    String whole = normal(path);
    int last = whole.lastIndexOf('/') + 1;
    return whole.endsWith("/..") || last == 0
        ? new TaskFile(whole, "", isOutside)
        : new TaskFile(normal(whole.substring(0, last)), whole.substring(last), isOutside);
  }

  /** The path on the host, in normal form. */
  public String path() {
    return HostPath.normal(folder + "/" + name);
  }

  /** The path as a user would write it. */
  @Override
  public String toString() {
    return path().startsWith("./") ? path().substring(2) : path();
  }

  private static boolean climbs(String path) {
    return List.of(path.split("/", -1)).contains("..");
  }

  /** In a job, a leading {@code ~} is text. */
  private static String normal(String path) {
    return HostPath.normal(path.startsWith("/") ? path : "./" + path);
  }

  private static String plain(String path) {
    return HostPath.normal("/" + path).substring(1);
  }
}
