package dev.jobwright.pbs.internal.importing;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Script;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.importing.PendingSettings;
import dev.jobwright.core.internal.importing.ScriptLogs;
import dev.jobwright.core.internal.importing.Setting;
import dev.jobwright.core.internal.importing.SettingValues;
import dev.jobwright.core.internal.importing.SourceFile;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.internal.directive.ParsedOption;
import dev.jobwright.pbs.internal.directive.Qsub;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Builds a job from options. One gets a typed field only if rendering that field means the same.
 */
final class TypedJob {
  private final List<ParsedOption> all;
  private final PendingSettings options;
  private final SourceFile file;
  private final JobSpec.Builder job;
  private final Resources.Builder resources = Resources.builder();
  private final PbsOptions.Builder own = PbsOptions.builder();

  TypedJob(List<ParsedOption> all, Set<String> keptNative, SourceFile file) {
    this.all = all;
    this.options = new PendingSettings(all, "", keptNative, file);
    this.file = file;
    this.job = JobSpec.builder(file.baseName());
  }

  JobSpec with(Script script) {
    options.takeText("N", "name", job::name);
    options.takeText("q", "queue", job::queue);
    options.takeText("A", "account", job::account);
    if (options.all("V").isEmpty()) {
      // Otherwise the job would get the variables that its script names.
      job.inheritEnv(false);
    }
    options.take("V", "inheritEnv", flag -> Optional.of(true), job::inheritEnv);
    options.take(
        "r",
        "pbs.rerunnable",
        value -> Optional.ofNullable(Map.of("y", true, "n", false).get(value)),
        own::rerunnable);
    options.<TimeLimit>take(
        "l walltime", "resources.time", SettingValues::clock, resources::timeLimit);
    options.take("J", "array", TypedJob::array, job::array);
    options.offer("resources", this::takeChunks, "l select");
    takeLogs();
    takeDefaults();
    List<Setting> rest = options.keepRestAs("pbs.options");
    all.stream().filter(rest::contains).forEach(this::keep);
    PbsOptions kept = own.build();
    if (!kept.equals(PbsOptions.builder().build())) {
      job.with(kept);
    }
    return job.resources(resources.build()).script(script).build();
  }

  private static Optional<ArraySpec> array(String range) {
    return range.matches("\\d+-\\d+(:\\d+)?(%\\d+)?")
        ? Optional.of(ArraySpec.parse(range))
        : Optional.empty();
  }

  private boolean takeChunks(Setting select) {
    List<String> place = List.of(value("l place").split(":", -1));
    if (!TypedChunks.take(
        String.valueOf(select.value()), place.contains("scatter"), resources, own)) {
      return false;
    }
    if (Set.of("scatter", "exclhost").containsAll(place)) {
      resources.exclusive(place.contains("exclhost"));
      options.drop("l place");
    }
    return true;
  }

  private void takeLogs() {
    Word index = job.build().array().isPresent() ? Word.arrayIndex() : Word.text("^array_index^");
    ScriptLogs logs = new ScriptLogs(options, Map.of("^array_index^", index), file);
    String join = value("j");
    if (join.equals("eo")) {
      job.stdout(logs.take("e", "stdout").orElse(ScriptLogs.byDefault("e")));
    } else {
      logs.take("o", "stdout").ifPresent(job::stdout);
    }
    if (!join.matches("oe|eo")) {
      job.stderr(logs.take("e", "stderr").orElse(ScriptLogs.byDefault("e")));
    }
    options.drop("j", "o", "e");
  }

  /** Leaves out what every rendered script says, and states PBS's default where ours differs. */
  private void takeDefaults() {
    Map.of("S", "/bin/bash", "R", "e").forEach(this::dropIf);
    if (value("W umask").isEmpty()) {
      own.attribute("umask", "077");
    }
    dropIf("W umask", "022");
  }

  private void dropIf(String name, String usual) {
    if (value(name).equals(usual)) {
      options.drop(name);
    }
  }

  private void keep(ParsedOption option) {
    try {
      switch (option.letter()) {
        case "l" -> {
          own.resource(option.key(), option.value());
          file.locate("pbs.resources." + option.key(), option.line());
        }
        case "W" -> {
          own.attribute(option.key(), option.value());
          file.locate("pbs.attributes." + option.key(), option.line());
        }
        default ->
            own.option(option.letter(), Qsub.takesValue(option.letter()) ? option.value() : "true");
      }
    } catch (RefusedException refused) {
      file.refuse(option.line(), refused);
    }
  }

  private String value(String name) {
    return options.all(name).stream().findFirst().map(Setting::value).orElse("");
  }
}
