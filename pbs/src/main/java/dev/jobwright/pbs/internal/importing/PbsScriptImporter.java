package dev.jobwright.pbs.internal.importing;

import dev.jobwright.core.Imported;
import dev.jobwright.core.Script;
import dev.jobwright.core.internal.importing.FileImporter;
import dev.jobwright.core.internal.importing.NativeFallback;
import dev.jobwright.core.internal.importing.ScriptLines;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.pbs.Pbs;
import dev.jobwright.pbs.internal.directive.DirectiveReader;
import dev.jobwright.pbs.internal.directive.ParsedOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Takes a script apart into its options and its body. */
public final class PbsScriptImporter implements FileImporter {
  private static final Pattern DIRECTIVE = Pattern.compile("(?md)^[ \t]*+#PBS[ \t]++-");

  @Override
  public String description() {
    return "a script with #PBS directives";
  }

  @Override
  public Match match(String text) {
    return DIRECTIVE.matcher(text).find() ? Match.SHARED_DIRECTIVES : Match.NONE;
  }

  @Override
  public Imported parse(String fileName, String text) {
    SourceFile file = new SourceFile(fileName, text);
    ScriptLines lines = ScriptLines.read(file, "#PBS");
    DirectiveReader read = DirectiveReader.read(lines.text());
    check(read, file);
    file.stopOnErrors();
    if (!lines.text().contains("PBS_O_WORKDIR")) {
      lines.warnOfHomeDirectory("PBS");
    }
    Map<String, ParsedOption> options = read.effective();
    // PBS hands a script without a #! line to the job's shell.
    String shell =
        Optional.ofNullable(options.get("S"))
            .map(ParsedOption::value)
            .filter(path -> path.matches("[\\w/.+-]+"))
            .orElse("/bin/bash");
    Script script =
        lines.without(read.directiveLines()::contains, lines.interpreter().orElse(shell));
    return NativeFallback.importJob(
        file,
        "pbs.",
        keptNative -> new TypedJob(List.copyOf(options.values()), keptNative, file).with(script),
        Pbs.create()::check);
  }

  private static void check(DirectiveReader read, SourceFile file) {
    for (int line : read.brokenLines()) {
      file.error(
          ImportCode.SYNTAX,
          line,
          "the directive has an open quote or lacks a value, so qsub refuses the script",
          "complete it");
    }
    for (int line : read.lateLines()) {
      file.warning(
          CoreCode.IGNORED,
          line,
          "qsub ignores this directive, because it follows the first command, on line "
              + read.firstCommand(),
          "move it above that line, if it is meant for this job");
    }
    Map<String, ParsedOption> applied = read.effective();
    for (ParsedOption option : read.options()) {
      ParsedOption winner = applied.getOrDefault(option.name(), option);
      if (option.letter().isEmpty()) {
        file.error(
            ImportCode.SYNTAX,
            option.line(),
            Report.quote(option.value()) + " is no option, so qsub refuses the script",
            "quote a value that has blanks, and give a comment a line of its own");
      } else if (!winner.value().equals(option.value())) {
        file.warning(
            CoreCode.IGNORED,
            option.line(),
            "-" + option.name() + " is overruled on line " + winner.line(),
            "remove one of the two");
      } else {
        file.checkPlaceholder(option.line(), "-" + option.name(), option.value());
      }
    }
  }
}
