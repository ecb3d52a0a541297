package dev.jobwright.core.internal.importing;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The logs of an imported script, for schedulers that name them {@code NAME.oID} and {@code
 * NAME.eID} by default, and take a directory or a {@code HOST:} in place of a plain path.
 *
 * @param tokens what the scheduler replaces in a path
 */
public record ScriptLogs(PendingSettings settings, Map<String, Word> tokens, SourceFile file) {
  /**
   * Takes the option for one stream, and gives its path; empty if the script has no such option.
   *
   * @param stream the option's letter, {@code o} or {@code e}
   */
  public Optional<Word> take(String stream, String field) {
    List<Setting> uses = settings.all(stream);
    if (uses.isEmpty()) {
      return Optional.empty();
    }
    Setting last = uses.get(uses.size() - 1);
    settings.drop(stream);
    file.locate(field, last.line());
    String given = String.valueOf(last.value());
    String path = given.replaceFirst("^[\\w.-]*:", "");
    if (!path.equals(given) && !given.startsWith(":")) {
      warn(
          last,
          "names a host, but the imported job writes its log where it runs",
          "check that the nodes reach this path");
    }
    if (path.matches("(.*/)?\\.{0,2}")) {
      String directory = path.isEmpty() || path.endsWith("/") ? path : path + "/";
      return Optional.of(SettingValues.path(directory, tokens).append(byDefault(stream)));
    }
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (!path.startsWith("/dev/")
        && !name.contains(".")
        && tokens.keySet().stream().noneMatch(name::contains)) {
      warn(last, "is imported as a file", "if it is a directory, end it with a /");
    }
    return Optional.of(SettingValues.path(path, tokens));
  }

  /** The name that the scheduler gives the log of that stream. */
  public static Word byDefault(String stream) {
    return Word.jobName().append("." + stream).append(Word.jobId());
  }

  private void warn(Setting option, String message, String remedy) {
    file.warning(
        CoreCode.AMBIGUOUS_VALUE,
        option.line(),
        "-" + option.name() + " " + Report.quote(String.valueOf(option.value())) + " " + message,
        remedy);
  }
}
