package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.StrayReferences;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The lines between a script's options and its first step: directory, set-up and variables. */
public final class SetupLines {
  /**
   * A job that inherits no environment has no {@code module}, until a profile script defines it.
   */
  private static final String DEFINE_MODULE =
      """
      # shellcheck source=/dev/null
      command -v module >/dev/null || for init in /etc/profile.d/*mod*.sh; do . "$init" || true; done\
      """;

  private static final Pattern MAY_CHANGE_OPTIONS =
      Pattern.compile("set \\+|\\b(source|eval)\\b|(^|\\s)\\.\\s");

  private static final String SPACK_ROOT = "${SPACK_ROOT:-$(spack location --spack-root)}";
  private static final String CONDA_ROOT = "$(\"${CONDA_EXE:-conda}\" info --base)";

  private final RenderContext rendering;
  private final Shell shell;
  private final List<String> lines = new ArrayList<>();
  private boolean mayChangeOptions;

  private SetupLines(RenderContext rendering) {
    this.rendering = rendering;
    this.shell = rendering.shell();
  }

  public static List<String> of(RenderContext rendering) {
    return new SetupLines(rendering).build();
  }

  private List<String> build() {
    JobSpec job = rendering.job();
    if (!job.rows().isEmpty() && !rendering.platform().providesRows()) {
      addRows(job.rows());
    }
    for (Setup setup : rendering.site().setup()) {
      add("site.setup", SetupAction.from(setup));
    }
    int enter = Jobs.hasRunTimeWorkdir(job) ? firstNeedingWorkdir(job) : -1;
    for (int i = 0; i < job.setup().size(); i++) {
      if (i == enter) {
        lines.add(
            rendering.changeDirectory(
                "workdir", withDeclaredValues(job.workdir().orElseThrow(), job.env())));
      }
      add("setup[" + i + "]", SetupAction.from(job.setup().get(i)));
    }
    if (mayChangeOptions) {
      lines.add(ShellBody.strictMode(shell) + " # Set-up may have turned it off.");
    }
    lines.addAll(rendering.exports("env", job.env()));
    if (enter == job.setup().size()) {
      lines.add(rendering.changeDirectory("workdir", job.workdir().orElseThrow()));
    }
    lines.addAll(rendering.platform().afterSetup());
    return lines;
  }

  /**
   * The directory is entered as late as possible, since set-up may define the variables in its
   * name, but before the first set-up step that may count a path from it.
   */
  private static int firstNeedingWorkdir(JobSpec job) {
    int first = job.setup().size();
    for (int i = job.setup().size() - 1; i >= 0; i--) {
      SetupAction action = SetupAction.from(job.setup().get(i));
      if (action.kind() == SetupAction.Kind.SHELL
          && assignsPartOf(job.workdir().orElseThrow(), action)) {
        break;
      }
      boolean needsIt =
          switch (action.kind()) {
            case MODULE, MODULE_PURGE, SPACK -> false;
            case SHELL -> true;
            case MODULE_USE, VENV, SOURCE, SPACK_ENV -> Words.isRelative(action.words().get(0));
            case CONDA ->
                Words.isRelative(action.words().get(0))
                    && action.words().get(0).toString().contains("/");
          };
      first = needsIt ? i : first;
    }
    return first;
  }

  private static boolean assignsPartOf(Word directory, SetupAction shell) {
    String code = Words.leadingText(shell.words().get(0));
    return Words.parts(directory).stream()
        .anyMatch(part -> part.kind() == WordPart.Kind.ENV && code.contains(part.value() + "="));
  }

  /** The word with the job's own variables written out, for use before they are exported. */
  private static Word withDeclaredValues(Word word, Map<String, Word> env) {
    List<String> names = new ArrayList<>(env.keySet());
    Collections.reverse(names);
    Word expanded = word;
    for (String name : names) {
      expanded = Words.withValues(expanded, Map.of(name, Objects.requireNonNull(env.get(name))));
    }
    return expanded;
  }

  private void addRows(List<Map<String, String>> rows) {
    lines.add("case " + shell.word(rendering.resolve("rows", Word.arrayIndex())) + " in");
    for (int i = 0; i < rows.size(); i++) {
      StringBuilder line = new StringBuilder("  ").append(i).append(") export");
      for (Map.Entry<String, String> cell : rows.get(i).entrySet()) {
        String text = rendering.report().text("rows[" + i + "]." + cell.getKey(), cell.getValue());
        line.append(' ')
            .append(RenderContext.rowVariable(cell.getKey()))
            .append('=')
            .append(shell.quote(text));
      }
      lines.add(line.append(" ;;").toString());
    }
    lines.add("esac");
  }

  private void add(String field, SetupAction action) {
    List<Word> words = new ArrayList<>();
    if (action.kind() == SetupAction.Kind.SHELL) {
      words.addAll(action.words());
      String code = rendering.report().text(field, Words.leadingText(words.get(0)));
      StrayReferences.checkShellCode(field, code, rendering.report());
    } else {
      action.words().forEach(word -> words.add(rendering.resolve(field, word)));
    }
    mayChangeOptions |=
        action.kind() == SetupAction.Kind.SOURCE
            || (action.kind() == SetupAction.Kind.SHELL
                && MAY_CHANGE_OPTIONS.matcher(Words.leadingText(words.get(0))).find());
    switch (action.kind()) {
      case MODULE -> module("load " + shell.words(words));
      case MODULE_PURGE -> module("purge");
      case MODULE_USE -> module("use " + shell.path(words.get(0)));
      case SPACK -> spack("load " + shell.words(words));
      case SPACK_ENV -> spack("env activate " + shell.words(words));
      case CONDA -> {
        once(source('"' + CONDA_ROOT + "/etc/profile.d/conda.sh\""));
        lines.add("conda activate " + shell.words(words) + " || exit");
      }
      case VENV -> lines.add(source(shell.path(words.get(0).append("/bin/activate"))));
      case SOURCE -> lines.add(source(shell.path(words.get(0))));
      case SHELL -> addShell(Words.leadingText(words.get(0)));
    }
  }

  /**
   * {@code set -e} lets a failed {@code a && b} pass, so its status is checked. A test in front, as
   * in {@code [ -f x ] && . x}, is a condition and no failure.
   */
  private void addShell(String code) {
    String last = code.strip().substring(code.strip().lastIndexOf('\n') + 1);
    lines.add(StepLines.verbatim(code));
    if (last.contains("&&") && !last.startsWith("[") && !last.startsWith("test ")) {
      lines.add("(exit $?) || exit");
    }
  }

  private void module(String arguments) {
    once(DEFINE_MODULE);
    lines.add("module " + arguments);
  }

  private void spack(String arguments) {
    once(source('"' + SPACK_ROOT + "/share/spack/setup-env.sh\""));
    lines.add("spack " + arguments + " || exit");
  }

  /** Such files are not written for {@code set -e}, so only their last status counts. */
  private String source(String path) {
    return "# shellcheck source=/dev/null\n"
        + (shell == Shell.BASH ? "source " : ". ")
        + path
        + " || exit";
  }

  private void once(String line) {
    if (!lines.contains(line)) {
      lines.add(line);
    }
  }
}
