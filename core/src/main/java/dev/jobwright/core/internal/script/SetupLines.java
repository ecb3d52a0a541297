package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.StrayReferences;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.word.LineWrap;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The code between a script's options and its first step: row, set-up, variables and directory. */
public final class SetupLines {
  private final RenderContext context;
  private final Shell shell;

  /** What setup.ftl lays out, in order. */
  private final List<Map<String, Object>> actions = new ArrayList<>();

  private final Set<ShellFunction> helpers = new LinkedHashSet<>();
  private boolean needsTopLevel;

  /** Whether a sourced file may have turned off {@code set -e}, or the user's code has done so. */
  private boolean fileChangesOptions;

  private boolean codeChangesOptions;

  private SetupLines(RenderContext context) {
    this.context = context;
    this.shell = context.shell();
  }

  public static SetupCode of(RenderContext context) {
    SetupLines setup = new SetupLines(context);
    Map<String, Object> values = setup.values();
    return values.isEmpty()
        ? SetupCode.NONE
        : new SetupCode(
            ScriptTemplates.SETUP.lines(values, context.shell()),
            List.copyOf(setup.helpers),
            setup.needsTopLevel);
  }

  /** The command, after a line that loads a module for it. */
  static Command loading(String module, Command command, Shell shell) {
    ShellFunction load = SetupHelpers.LOAD_MODULES;
    return command
        .plusSetup(List.of(load.name() + " " + shell.quote(module)))
        .plusHelpers(SetupHelpers.neededFor(load));
  }

  private Map<String, Object> values() {
    JobSpec job = context.job();
    Map<String, Object> values = new HashMap<>();
    if (!job.rows().isEmpty() && !context.rowIsSet()) {
      values.put("index", new Encoded(context.quote("rows", Word.arrayIndex())));
      values.put("rows", rows(job.rows()));
    }
    for (Setup setup : context.site().setup()) {
      add("site.setup", SetupAction.from(setup));
    }
    int enter = Jobs.hasRunTimeWorkdir(job) ? firstNeedingWorkdir(job) : -1;
    for (int i = 0; i < job.setup().size(); i++) {
      if (i == enter) {
        restoreOptionsAfterFile();
        add(
            "line",
            context.changeDirectory(
                "workdir", withDeclaredValues(job.workdir().orElseThrow(), job.env())));
      }
      add("setup[" + i + "]", SetupAction.from(job.setup().get(i)));
    }
    if (fileChangesOptions || codeChangesOptions) {
      add("options", "");
    }
    List<String> lines = context.exports("env", job.env());
    ScratchLines.of(context)
        .ifPresent(
            scratch -> {
              lines.addAll(0, scratch.naming());
              helpers.addAll(scratch.namingHelpers());
            });
    if (enter == job.setup().size()) {
      lines.add(context.changeDirectory("workdir", job.workdir().orElseThrow()));
    }
    lines.addAll(context.platform().afterSetup());
    if (!values.isEmpty() || !actions.isEmpty() || !lines.isEmpty()) {
      values.put("bash", shell == Shell.BASH);
      values.put("actions", actions);
      values.put("lines", Encoded.each(lines));
    }
    return values;
  }

  /**
   * The directory is entered as late as possible, since set-up may define the variables in its
   * name, but before the first set-up step that may use a relative path.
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
            case MODULE, MODULE_PURGE, SPACK, SPACK_UNLOAD -> false;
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
  static Word withDeclaredValues(Word word, Map<String, Word> env) {
    List<String> names = new ArrayList<>(env.keySet());
    Collections.reverse(names);
    Word expanded = word;
    for (String name : names) {
      expanded = Words.withValues(expanded, Map.of(name, Objects.requireNonNull(env.get(name))));
    }
    return expanded;
  }

  /** For each row, the lines of the command that exports it. */
  private List<List<Encoded>> rows(List<Map<String, String>> rows) {
    List<List<Encoded>> encoded = new ArrayList<>(rows.size());
    for (Map<String, String> row : rows) {
      List<String> words = new ArrayList<>(List.of("export"));
      String field = "rows[" + encoded.size() + "].";
      row.forEach(
          (column, text) ->
              words.add(
                  WordResolver.rowVariable(column)
                      + "="
                      + shell.quote(context.report().text(field + column, text))));
      encoded.add(Encoded.each(LineWrap.continued(LineWrap.split(words))));
    }
    return encoded;
  }

  private void add(String field, SetupAction action) {
    if (action.kind() == SetupAction.Kind.SHELL) {
      addShell(field, Words.leadingText(action.words().get(0)));
      return;
    }
    List<Word> words = new ArrayList<>();
    action.words().forEach(word -> words.add(context.words().resolve(field, word)));
    switch (action.kind()) {
      case MODULE -> addModules(words);
      case MODULE_PURGE -> call(SetupHelpers.PURGE_MODULES, "");
      case MODULE_USE -> call(SetupHelpers.USE_MODULES, shell.path(words.get(0)));
      case SPACK -> addCommand(SetupHelpers.FIND_SPACK, "spack load", words);
      case SPACK_UNLOAD -> addCommand(SetupHelpers.FIND_SPACK, "spack unload --all", words);
      case SPACK_ENV -> addCommand(SetupHelpers.FIND_SPACK, "spack env activate", words);
      case CONDA -> call(SetupHelpers.ACTIVATE_CONDA, shell.words(words));
      case VENV -> call(SetupHelpers.ACTIVATE_VENV, shell.path(words.get(0)));
      default -> {
        needsTopLevel = true;
        fileChangesOptions = true;
        add("source", shell.path(words.get(0)));
      }
    }
  }

  /** Options, variants and a version such as {@code @1.2} belong to the word before them. */
  private void addModules(List<Word> words) {
    if (words.stream().anyMatch(word -> isModifier(Words.leadingText(word)))) {
      addCommand(SetupHelpers.FIND_MODULE, "module load", words);
    } else {
      helpers.addAll(SetupHelpers.neededFor(SetupHelpers.LOAD_MODULES));
      add("line", wrapped(SetupHelpers.LOAD_MODULES.name(), words));
    }
  }

  private static boolean isModifier(String text) {
    return text.contains("=") || (!text.isEmpty() && "-+~@".indexOf(text.charAt(0)) >= 0);
  }

  /** Adds a command of a tool's own, after the helper that finds the tool. */
  private void addCommand(ShellFunction find, String command, List<Word> arguments) {
    if (!helpers.contains(find)) {
      call(find, "");
    }
    add("checked", wrapped(command, arguments));
  }

  private String wrapped(String command, List<Word> arguments) {
    List<String> words = new ArrayList<>(List.of(command));
    arguments.forEach(argument -> words.add(shell.word(argument)));
    return String.join("\n", LineWrap.continued(LineWrap.split(words)));
  }

  private void call(ShellFunction helper, String arguments) {
    helpers.addAll(SetupHelpers.neededFor(helper));
    add("line", arguments.isEmpty() ? helper.name() : helper.name() + " " + arguments);
  }

  /** Lines that rely on {@code set -e} get it back, unless the user's code has had its own say. */
  private void restoreOptionsAfterFile() {
    if (fileChangesOptions && !codeChangesOptions) {
      add("options", "");
      fileChangesOptions = false;
    }
  }

  /** A last line like {@code [ -f x ] && . x} is a condition, so its status is no failure. */
  private void addShell(String field, String code) {
    StrayReferences.checkShellCode(field, context.report().text(field, code), context.report());
    restoreOptionsAfterFile();
    needsTopLevel |= ShellSteps.mayNeedTopLevel(code);
    codeChangesOptions |= ShellSteps.mayChangeOptions(code);
    String last = code.strip().substring(code.strip().lastIndexOf('\n') + 1);
    boolean chain = last.contains("&&") && !last.startsWith("[") && !last.startsWith("test ");
    add(chain ? "chain" : "line", ShellSteps.verbatim(code));
  }

  private void add(String kind, String code) {
    actions.add(Map.of("kind", kind, "code", new Encoded(code)));
  }
}
