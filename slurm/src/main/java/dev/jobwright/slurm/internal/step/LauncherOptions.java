package dev.jobwright.slurm.internal.step;

import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import dev.jobwright.slurm.internal.option.AllocationCommand;
import dev.jobwright.slurm.internal.option.OptionList;
import dev.jobwright.slurm.internal.option.OptionTable;
import dev.jobwright.slurm.internal.option.RenderedOption;
import dev.jobwright.slurm.internal.option.VersionChecks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The options that a user gives a step's {@code srun}, read as {@code srun} would read them. */
final class LauncherOptions {
  /** A word that begins an option. Its entry is empty if {@code srun} has no such option. */
  private record Given(int index, String text, String name, Optional<OptionTable.Entry> entry) {}

  private final StepContext step;
  private final List<Given> options = new ArrayList<>();

  LauncherOptions(StepContext step) {
    this.step = step;
    // Those of a torchrun step are torchrun's.
    List<Word> words = TorchrunLayer.isUsedBy(step) ? List.of() : step.step().launcherOptions();
    int next = 0;
    while (next < words.size()) {
      String text = Words.leadingText(words.get(next));
      if (text.equals("--")) {
        return;
      }
      boolean takesNext = false;
      if (text.startsWith("-") ? text.length() > 1 : isWithoutDashes(text)) {
        Given given = read(next, text);
        options.add(given);
        takesNext = awaitsValue(given);
      } else if (!text.isEmpty() && followsWholeOption()) {
        // srun takes this for the program, and the rest for its arguments.
        return;
      }
      next += takesNext ? 2 : 1;
    }
  }

  /** Whether there is an option whose full name matches. */
  boolean has(String regex) {
    return options.stream()
        .flatMap(given -> given.entry().stream())
        .anyMatch(entry -> entry.name().matches(regex));
  }

  /** Reports what {@code srun} would refuse or misread, and what contradicts the typed options. */
  void check(OptionList typed) {
    for (Given given : options) {
      if (given.entry().isEmpty()) {
        warnOfUnknown(given);
      } else if (awaitsValue(given) && given.index() == step.step().launcherOptions().size() - 1) {
        step.report()
            .warning(
                CoreCode.MISSING_VALUE,
                field(given),
                given.text() + " needs a value, so srun takes the program's name for it",
                "write --" + given.entry().get().name() + "=VALUE");
      } else {
        VersionChecks.checkKnown(
            step.site(), given.entry().get().name(), field(given), step.report());
        typed
            .find(given.entry().get().name())
            .filter(clash -> !clash.argument().equals(given.text()))
            .ifPresent(clash -> refuse(given, clash));
      }
    }
  }

  private static Given read(int index, String text) {
    String name = text.replaceFirst("^--?", "").replaceFirst("(?s)=.*", "");
    if (text.startsWith("--")) {
      return new Given(index, text, name, OptionTable.findLong(name, AllocationCommand.SRUN));
    }
    if (!text.startsWith("-") || OptionTable.isName(name)) {
      return new Given(index, text, name, Optional.empty());
    }
    String letter = text.substring(1, 2);
    return new Given(index, text, letter, OptionTable.find(letter, AllocationCommand.SRUN));
  }

  private static boolean isWithoutDashes(String text) {
    return text.contains("=") && OptionTable.isName(text.substring(0, text.indexOf('=')));
  }

  /** An unknown option may be a plugin's, and have its value in the next word. */
  private boolean followsWholeOption() {
    return options.isEmpty() || options.get(options.size() - 1).entry().isPresent();
  }

  private boolean awaitsValue(Given given) {
    return given.entry().filter(entry -> entry.value() == OptionTable.Value.REQUIRED).isPresent()
        && given.text().endsWith("-" + given.name())
        && step.step().launcherOptions().get(given.index()).asText().isPresent();
  }

  private void warnOfUnknown(Given given) {
    step.report()
        .warning(
            CoreCode.UNKNOWN_OPTION,
            field(given),
            "srun has no option "
                + Report.quote(given.text().replaceFirst("(?s)=.*", ""))
                + ", and the step fails unless a plugin of the site adds it",
            remedy(given));
  }

  private static String remedy(Given given) {
    String name = given.name();
    if (name.contains(" ")) {
      return "join the option and its value with \"=\", and give each option its own item";
    }
    if (given.text().startsWith("--") && OptionTable.isName(name)) {
      return "it is an option of the job: move it to slurm.options";
    }
    return OptionTable.nearest(name, AllocationCommand.SRUN)
        .map(near -> "did you mean --" + near + "?")
        .orElse("check the name against the site's manual");
  }

  private void refuse(Given given, RenderedOption clash) {
    step.report()
        .error(
            CoreCode.CONFLICT,
            field(given),
            Report.quote(given.text()) + " contradicts " + clash.argument(),
            "say it through " + clash.field() + " instead");
  }

  private String field(Given given) {
    return step.field("launcherOptions[" + given.index() + "]");
  }
}
