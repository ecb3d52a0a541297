package dev.jobwright.gridengine.internal.render;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.batch.TaskNumbers;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.gridengine.GridEngineOptions;
import dev.jobwright.gridengine.internal.directive.DirectiveReader;
import dev.jobwright.gridengine.internal.directive.Names;
import dev.jobwright.gridengine.internal.directive.Option;
import dev.jobwright.gridengine.internal.site.Extensions;
import dev.jobwright.gridengine.internal.site.OptionList;
import java.util.List;
import java.util.Optional;

/** Adds a job's options, other than those for its resources. */
record JobOptions(JobSpec job, Site site, OptionList options, Report report) {
  void addNames() {
    String name = Names.job(job.name());
    options.add("name", "N", name);
    if (!name.equals(job.name())) {
      report.note(
          CoreCode.CANNOT_ENCODE,
          "name",
          "Grid Engine shows the job as " + name + "; ${job.name} stays as it is",
          "use only letters, digits, _, . and -, and begin with a letter");
    }
    if (!job.queues().stream().allMatch(Names::isWord)) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          "queue",
          "a queue's name has no blanks, quotes, commas or #",
          "give several queues as a list");
    } else if (!job.queues().isEmpty()) {
      options.add("queue", "q", String.join(",", job.queues()));
    }
    String account = Extensions.of(site).accountIsProject() ? "P" : "A";
    job.account().ifPresent(charged -> options.add("account", account, charged));
  }

  void addArray(TaskNumbers tasks) {
    String field = job.array().isPresent() ? "array" : "rows";
    options.add(field, "t", tasks.range());
    Jobs.array(job)
        .orElseThrow()
        .throttle()
        .ifPresent(running -> options.add(field, "tc", Integer.toString(running)));
  }

  /** All are always written, so that no sge_request file decides them. */
  void addSurroundings() {
    options.add("steps", "S", "/bin/bash");
    // -wd takes no relative path, and expands variables. The script enters the directory anyway.
    Jobs.fixedWorkdir(job)
        .filter(path -> path.matches("/[\\w/.+@=-]{0,1000}"))
        .ifPresentOrElse(
            path -> options.add("workdir", "wd", path), () -> options.add("workdir", "cwd"));
    options.add("stdout", "o", "/dev/null");
    options.add("stderr", "j", "y");
    if (new Notices(job).areTranslated()) {
      options.add("steps", "notify");
    }
    if (job.inheritEnv().orElse(false)) {
      options.add("inheritEnv", "V");
    }
    ScriptStart.variables(job, site).names().forEach(name -> options.add("inheritEnv", "v", name));
  }

  void addNative() {
    GridEngineOptions own = Extensions.of(job);
    own.project().ifPresent(project -> options.add("gridengine.project", "P", project));
    own.resources()
        .forEach(
            (name, value) -> options.add("gridengine.resources." + name, "l", name + "=" + value));
    for (int i = 0; i < own.options().size(); i++) {
      for (Option option : DirectiveReader.options(own.options().get(i))) {
        addNative("gridengine.options[" + i + "]", option);
      }
    }
  }

  private void addNative(String field, Option option) {
    Optional<String> remedy = inPlaceOf(option);
    if (remedy.isPresent()) {
      report.error(
          CoreCode.CONFLICT,
          field,
          option.text() + " would change what the script and the client rely on",
          remedy.get());
      return;
    }
    if (!DirectiveReader.isKnown(option.name())) {
      report.warning(
          CoreCode.UNKNOWN_OPTION,
          field,
          "qsub of Grid Engine 8.1 has no -" + option.name() + ", though a later one may",
          "check it against the site's \"man qsub\"");
    }
    options.add(field, option);
  }

  private Optional<String> inPlaceOf(Option option) {
    return Optional.ofNullable(
        switch (option.name()) {
          case "N" -> "set name";
          case "t", "tc" -> "set array, such as 1-100%10";
          case "pe" -> "set tasks or cpusPerTask, and gridengine.parallelEnvironment";
          case "o", "e", "j" -> "set stdout, and stderr if errors are to be apart";
          case "cwd", "wd" -> "set workdir; without it, the job runs where it is submitted";
          case "S", "shell", "b" -> "remove it; a whole script names its own interpreter";
          case "V" -> "set inheritEnv";
          case "C", "clear", "@" -> "remove it, and give each option here";
          case "sync", "terse", "verify", "help" ->
              "remove it; \"jobwright run\" waits, and \"submit --dry-run\" tests";
          case "w" ->
              List.of("v", "p").containsAll(option.values()) ? "use \"submit --dry-run\"" : null;
          default -> null;
        });
  }
}
