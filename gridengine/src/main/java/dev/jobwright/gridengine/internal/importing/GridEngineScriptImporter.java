package dev.jobwright.gridengine.internal.importing;

import dev.jobwright.core.Imported;
import dev.jobwright.core.Script;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.importing.NativeFallback;
import dev.jobwright.core.internal.importing.ScriptLines;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.GridEngine;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Option;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes a script apart into its options and its body. */
public final class GridEngineScriptImporter implements FileImporter {
  private static final Pattern DIRECTIVE = Pattern.compile("(?md)^#\\$[ \t]*+-\\w");

  /** An exit with a status that Grid Engine takes for an order, in a shell, Python, Perl or R. */
  private static final Pattern ORDER =
      Pattern.compile("\\b(?:exit|quit|q)[ \t(\"']++(?:status *= *)?(99|100)\\b");

  @Override
  public String description() {
    return "a script with Grid Engine's #$ directives";
  }

  @Override
  public Match match(String text) {
    return DIRECTIVE.matcher(text).find() ? Match.SHARED_DIRECTIVES : Match.NONE;
  }

  @Override
  public Imported parse(String fileName, String text) {
    SourceFile file = new SourceFile(fileName, text);
    ScriptLines lines = ScriptLines.read(file, DirectiveReader.PREFIX);
    int firstCommand = lines.firstCommand();
    Map<String, ReadOption> options = new LinkedHashMap<>();
    Set<Integer> header = new HashSet<>();
    for (DirectiveReader.Line line : DirectiveReader.read(lines.text())) {
      check(line, firstCommand, file);
      if (line.number() < firstCommand) {
        header.add(line.number());
      }
      line.options().stream()
          .flatMap(option -> option.items().stream())
          .forEach(option -> add(new ReadOption(option, line.number()), options, file));
    }
    file.stopOnErrors();
    if (!options.containsKey("-wd")) {
      lines.warnOfHomeDirectory("Grid Engine");
    }
    warnOfStatuses(lines.text(), file);
    Script script = lines.without(header::contains, interpreter(lines, options.remove("-S"), file));
    return NativeFallback.importJob(
        file,
        "gridengine.",
        keptNative -> new TypedJob(List.copyOf(options.values()), keptNative, file).with(script),
        GridEngine.create()::check);
  }

  private static void warnOfStatuses(String text, SourceFile file) {
    List<String> lines = List.of(text.split("\n", -1));
    for (int i = 0; i < lines.size(); i++) {
      Matcher exit = ORDER.matcher(lines.get(i).replaceFirst("(^|\\s)#.*", ""));
      if (exit.find()) {
        boolean again = exit.group(1).equals("99");
        file.warning(
            CoreCode.CONFLICT,
            i + 1,
            "after status %s Grid Engine %s, but the imported job just fails"
                .formatted(exit.group(1), again ? "runs a job again" : "holds a job in error"),
            again
                ? "move the body into a \"shell\" step, with retries or a checkpoint's continueOn"
                : "to keep later jobs from running, put them in a workflow");
      }
    }
  }

  private static void check(DirectiveReader.Line line, int firstCommand, SourceFile file) {
    if (!line.stray().isEmpty()) {
      file.error(
          ImportCode.SYNTAX,
          line.number(),
          Report.quote(line.stray().get(0))
              + " is no option with its values, so qsub refuses the script",
          "correct the line, or put a blank before #$ if it is no directive");
    } else if (line.number() > firstCommand && !line.options().isEmpty()) {
      // It may lie in a here-document, so the body keeps it.
      file.warning(
          CoreCode.CONFLICT,
          line.number(),
          "qsub obeys this directive although it follows the first command, so the job has it too",
          "remove its setting from the job, if it was meant for another script");
    }
  }

  private static void add(ReadOption read, Map<String, ReadOption> options, SourceFile file) {
    Option option = read.option();
    file.checkPlaceholder(read.line(), option.key(), option.value().orElse(""));
    ReadOption earlier = options.put(option.key(), read);
    if (earlier != null && !earlier.option().equals(option)) {
      file.warning(
          CoreCode.IGNORED,
          earlier.line(),
          Report.quote(earlier.option().text()) + " is overruled on line " + read.line(),
          "remove one of the two");
    }
  }

  /**
   * By default, Grid Engine runs a script with the shell of {@code -S}, whatever its first line.
   */
  private static String interpreter(
      ScriptLines lines, @Nullable ReadOption shell, SourceFile file) {
    Optional<String> named = lines.interpreter();
    if (shell == null) {
      if (named.isEmpty()) {
        file.warning(
            CoreCode.MISSING_VALUE,
            1,
            "the script names no shell, so it gets its queue's; /bin/bash is taken",
            "check script.interpreter");
      }
      return named.orElse("/bin/bash");
    }
    String path = String.valueOf(shell.value());
    String program = path.substring(path.lastIndexOf('/') + 1);
    if (!path.matches("[\\w/.+-]+")) {
      throw file.refusal(
          CoreCode.UNSUPPORTED,
          shell.line(),
          "-S " + Report.quote(path) + " is not the path of one shell",
          "name one shell for all hosts");
    }
    if (named.isEmpty() || List.of(named.get().split("[/\\s]", -1)).contains(program)) {
      return named.orElse(path);
    }
    file.warning(
        CoreCode.CONFLICT,
        shell.line(),
        "-S and the first line name different interpreters; that of -S is taken, as by default in"
            + " Grid Engine",
        "check script.interpreter");
    return path;
  }
}
