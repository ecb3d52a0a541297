package dev.jobwright.podman.internal.run;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks the engine's command line as a user's template printed it.
 *
 * @param words what the standard template prints, up to the image
 */
record RunTemplateCheck(List<Word> words, Report report) {
  private static final Map<String, String> LONG_NAMES =
      Map.of(
          "-w",
          "--workdir",
          "-u",
          "--user",
          "-e",
          "--env",
          "-h",
          "--hostname",
          "-m",
          "--memory",
          "--net",
          "--network");

  private static final Set<String> FLAGS =
      Set.of("--rm", "--interactive", "--tty", "--init", "--read-only", "--privileged");

  /** Options of which only one value applies; for {@code --env}, one for each variable. */
  private static final Set<String> SINGLE =
      Set.of(
          "--workdir",
          "--user",
          "--userns",
          "--network",
          "--ipc",
          "--pid",
          "--entrypoint",
          "--hostname",
          "--pull",
          "--platform",
          "--shm-size",
          "--memory",
          "--cpus",
          "--preserve-fds",
          "--env");

  private record Setting(String name, String value) {}

  /** Whether the printed words still run the image. */
  boolean accepts(List<String> printed) {
    List<String> standard = words.stream().map(Shell.BASH::word).toList();
    int run = printed.indexOf("run");
    int image = printed.lastIndexOf(standard.get(standard.size() - 1));
    if (run < 0) {
      return error("leaves out the subcommand run");
    }
    if (image <= run) {
      return error(image < 0 ? "leaves out ${image}" : "prints ${image} before run");
    }
    List<String> rest = printed.subList(image + 1, printed.size());
    if (!rest.isEmpty()
        && (unquoted(rest.get(0)).startsWith("-") || standard.contains(rest.get(0)))) {
      return error("has the option " + Report.quote(rest.get(0)) + " after ${image}");
    }
    List<Setting> ours = settings(standard);
    for (Setting setting : settings(printed.subList(run, image))) {
      if (!ours.contains(setting)
          && ours.stream().anyMatch(own -> own.name().equals(setting.name()))) {
        report.warning(
            CoreCode.TEMPLATE,
            RunResources.STEP.template().field(),
            "the template gives "
                + setting.name()
                + " the value "
                + Report.quote(setting.value())
                + ", and the job gives it another",
            "set it in the job's container instead, unless this is meant");
      }
    }
    return true;
  }

  private static List<Setting> settings(List<String> words) {
    List<Setting> settings = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String[] halves = unquoted(words.get(i)).split("=", 2);
      String name = LONG_NAMES.getOrDefault(halves[0], halves[0]);
      if (FLAGS.contains(name)) {
        settings.add(new Setting(name, halves.length > 1 ? halves[1] : "true"));
      } else if (SINGLE.contains(name) && (halves.length > 1 || i + 1 < words.size())) {
        String value = halves.length > 1 ? halves[1] : unquoted(words.get(i + 1));
        settings.add(
            new Setting(name.equals("--env") ? "--env " + value.split("=", 2)[0] : name, value));
      }
    }
    return settings;
  }

  private static String unquoted(String word) {
    return word.replaceAll("['\"]", "");
  }

  private boolean error(String problem) {
    report.error(
        CoreCode.TEMPLATE,
        RunResources.STEP.template().field(),
        "the template " + problem + ", so the step would not run as written",
        "print the engine, run, the options, ${image} and ${command}, in that order");
    return false;
  }
}
