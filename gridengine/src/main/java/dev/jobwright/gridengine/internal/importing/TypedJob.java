package dev.jobwright.gridengine.internal.importing;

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
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.GridEngineOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Builds a job from options. One gets a typed field only if rendering that field means the same.
 */
final class TypedJob {
  private static final Map<String, Word> TOKENS =
      Map.of(
          "$JOB_NAME", Word.jobName(),
          "$JOB_ID", Word.jobId(),
          "$HOSTNAME", Word.nodeName(),
          "$HOME", Word.env("HOME"),
          "$USER", Word.env("USER"));

  /** The names that sites give to parallel environments on one node. */
  private static final Pattern FOR_THREADS =
      Pattern.compile("(?i).*(smp|shared|shm|thread|openmp|^omp|serial|local|node).*");

  private final List<ReadOption> all;
  private final PendingSettings options;
  private final SourceFile file;
  private final JobSpec.Builder job;
  private final Resources.Builder resources = Resources.builder();
  private final GridEngineOptions.Builder own = GridEngineOptions.builder();

  TypedJob(List<ReadOption> all, Set<String> keptNative, SourceFile file) {
    this.all = all;
    this.options = new PendingSettings(all, "", keptNative, file);
    this.file = file;
    this.job = JobSpec.builder(file.baseName());
  }

  JobSpec with(Script script) {
    options.takeText("N", "name", job::name);
    options.takeText("A", "account", job::account);
    options.takeText("P", "gridengine.project", own::project);
    options.offer("queue", last -> takeQueues(), "q");
    if (options.all("V").isEmpty()) {
      // Otherwise the job would get the variables that its script names.
      job.inheritEnv(false);
    }
    options.takeFlag("V", "inheritEnv", () -> job.inheritEnv(true));
    // Grid Engine reads 1:30 as an hour and a half, and refuses that form in most versions.
    options.<TimeLimit>take(
        "l h_rt",
        "resources.time",
        time -> time.matches("\\d+:\\d+") ? Optional.empty() : SettingValues.clock(time),
        resources::timeLimit);
    options.offer("resources", this::takeSlots, "pe");
    options.take("t", "array", this::array, job::array);
    options.<Word>take(
        "wd", "workdir", path -> Optional.of(SettingValues.path(path, TOKENS)), job::workdir);
    // The first is our default, and the second changes only what qsub prints.
    options.drop("cwd", "terse");
    takeLogs();
    keepRest();
    GridEngineOptions rest = own.build();
    if (!rest.equals(GridEngineOptions.builder().build())) {
      job.with(rest);
    }
    return job.resources(resources.build()).script(script).build();
  }

  private boolean takeQueues() {
    job.queue(options.all("q").stream().map(Setting::value).toArray(String[]::new));
    return true;
  }

  /** Either form renders as the same {@code -pe}. The choice matters on other schedulers. */
  private boolean takeSlots(Setting option) {
    String[] words = String.valueOf(option.value()).split(" ", 2);
    Optional<Integer> slots = SettingValues.count(words[1]);
    if (slots.isEmpty()) {
      file.error(
          CoreCode.UNSUPPORTED,
          option.line(),
          "a job has one number of slots, not " + Report.quote(words[1]),
          "give -pe a single number");
      return true;
    }
    boolean threads = FOR_THREADS.matcher(words[0]).matches();
    own.parallelEnvironment(words[0]);
    if (threads) {
      resources.cpusPerTask(slots.get());
    } else {
      resources.tasks(slots.get());
    }
    file.note(
        CoreCode.AMBIGUOUS_VALUE,
        option.line(),
        "by its name, the slots of "
            + words[0]
            + " are taken to be "
            + (threads ? "the CPUs of one task" : "tasks"),
        "if they are not, write resources."
            + (threads ? "tasks" : "cpusPerTask")
            + " in their place");
    return true;
  }

  private Optional<ArraySpec> array(String range) {
    if (!range.matches("[1-9]\\d*(-\\d+(:\\d+)?)?")) {
      return Optional.empty();
    }
    ArraySpec tasks = ArraySpec.parse(range.contains("-") ? range : range + "-" + range);
    Optional<Integer> throttle =
        options.all("tc").stream().findFirst().map(Setting::value).flatMap(SettingValues::count);
    throttle.ifPresent(taken -> options.drop("tc"));
    return Optional.of(throttle.filter(most -> most > 0).map(tasks::withThrottle).orElse(tasks));
  }

  private void takeLogs() {
    Map<String, Word> tokens = new HashMap<>(TOKENS);
    if (job.build().array().isPresent()) {
      tokens.putAll(Map.of("$JOB_ID", Word.arrayId(), "$TASK_ID", Word.arrayIndex()));
    } else {
      tokens.put("$TASK_ID", Word.text("undefined"));
    }
    ScriptLogs logs = new ScriptLogs(options, tokens, file);
    logs.take("o", "stdout").ifPresent(job::stdout);
    boolean joined =
        options.all("j").stream()
            .anyMatch(use -> String.valueOf(use.value()).matches("(?i)y(es)?"));
    if (!joined) {
      job.stderr(logs.take("e", "stderr").orElse(ScriptLogs.byDefault("e")));
    }
    options.drop("j", "e");
  }

  private void keepRest() {
    List<Setting> rest = options.keepRestAs("gridengine.options");
    int position = 0;
    for (ReadOption read : all.stream().filter(rest::contains).toList()) {
      try {
        if (read.isResource()) {
          own.resource(read.resource(), String.valueOf(read.value()));
          file.locate("gridengine.resources." + read.resource(), read.line());
          continue;
        }
      } catch (RefusedException notOneWord) {
        // It is kept as a whole option.
      }
      try {
        own.option(read.option().text());
        file.locate("gridengine.options[" + position++ + "]", read.line());
      } catch (RefusedException refused) {
        file.refuse(read.line(), refused);
      }
    }
  }
}
