package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that one rendering of one job's script works with. Layers get only a {@link StepContext}.
 *
 * @param whole the job as it was given; in and around its container, {@code job} is a part of it
 * @param rowIsSet whether the variables of the task's row are set before the body begins
 */
public record RenderContext(
    JobSpec job,
    JobSpec whole,
    Site site,
    Platform platform,
    Templates templates,
    WordResolver words,
    Report report,
    boolean rowIsSet) {
  /** Bash keeps these for itself: an assignment fails, or does not reach the program as given. */
  private static final Set<String> SHELL_VARIABLES =
      Set.of(
          "_",
          "BASHOPTS",
          "BASHPID",
          "BASH_ALIASES",
          "BASH_ARGC",
          "BASH_ARGV",
          "BASH_CMDS",
          "BASH_COMMAND",
          "BASH_LINENO",
          "BASH_SOURCE",
          "BASH_SUBSHELL",
          "BASH_VERSINFO",
          "DIRSTACK",
          "EPOCHREALTIME",
          "EPOCHSECONDS",
          "EUID",
          "FUNCNAME",
          "GROUPS",
          "HISTCMD",
          "LINENO",
          "OPTIND",
          "PIPESTATUS",
          "PPID",
          "RANDOM",
          "SECONDS",
          "SHELLOPTS",
          "SHLVL",
          "SRANDOM",
          "UID");

  public static RenderContext of(
      JobSpec job, Site site, Platform platform, Templates templates, Report report) {
    return new RenderContext(
        job,
        job,
        site,
        platform,
        templates,
        new WordResolver(job, platform, report),
        report,
        platform.providesRows());
  }

  /** The same, for a script that may have looked up its row in a {@link RowTable}. */
  public RenderContext withRowSet(boolean set) {
    return new RenderContext(job, whole, site, platform, templates, words, report, rowIsSet || set);
  }

  /** The same, for a job that stands for a part of this one. */
  RenderContext partOf(JobSpec given) {
    return new RenderContext(job, given, site, platform, templates, words, report, rowIsSet);
  }

  public Shell shell() {
    return platform.shell();
  }

  /** The step at this index. */
  public StepContext step(int index) {
    return new StepContext(job, index, site, platform, templates, words, report);
  }

  /** A word of the user's as shell code. */
  public String quote(String field, Word word) {
    return shell().word(words.resolve(field, word));
  }

  /** One {@code export} line for each variable, in order. */
  public List<String> exports(String field, Map<String, Word> env) {
    List<String> lines = new ArrayList<>(env.size());
    env.forEach(
        (name, value) -> {
          String path = field + "." + name;
          if (SHELL_VARIABLES.contains(name)) {
            report.error(
                CoreCode.CANNOT_ENCODE,
                path,
                "bash keeps " + name + " for itself",
                "use another name");
          }
          lines.add("export " + name + "=" + quote(path, value));
        });
    return lines;
  }

  /** The line that enters a directory. One that is named after the job's id is made first. */
  public String changeDirectory(String field, Word directory) {
    String path = shell().path(words.resolve(field, directory));
    return Jobs.isMadeByJob(directory)
        ? "mkdir -p -- " + path + "\ncd -- " + path
        : (Words.leadingText(directory).isEmpty() ? "cd -- " : "cd ") + path;
  }
}
