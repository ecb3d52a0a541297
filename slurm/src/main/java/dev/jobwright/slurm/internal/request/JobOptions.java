package dev.jobwright.slurm.internal.request;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.TimeLimit;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.slurm.SlurmOptions;
import dev.jobwright.slurm.WarningSignal;
import dev.jobwright.slurm.internal.option.FilePattern;
import dev.jobwright.slurm.internal.option.NativeOptions;
import dev.jobwright.slurm.internal.option.OptionList;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Turns a job's settings, other than its resources, into Slurm's options. */
final class JobOptions {
  private JobOptions() {}

  /** Adds the options of the job as a whole: its array, directory, logs, environment and signal. */
  static void addGeneral(JobSpec job, SlurmOptions slurm, OptionList options) {
    Report report = options.report();
    options.addIfPresent("array", Jobs.array(job), job.rows().isEmpty() ? "array" : "rows");
    FilePattern.addDirectoryAndLogs(job, options);
    if (slurm.exportOnly().isEmpty()) {
      options.addIfPresent(
          "export",
          job.inheritEnv().map(inherit -> inherit ? "ALL" : onlySecrets(job)),
          "inheritEnv");
    } else if (job.inheritEnv().orElse(false)) {
      report.error(
          CoreCode.CONFLICT,
          "slurm.exportOnly",
          "inheritEnv already passes on every variable",
          "keep one of the two");
    }
    slurm.signal().ifPresent(signal -> addSignal(signal, job.resources().timeLimit(), options));
  }

  /** With a list of names, Slurm passes on those variables and otherwise acts as with NONE. */
  private static String onlySecrets(JobSpec job) {
    return Secrets.sources(job).isEmpty() ? "NONE" : String.join(",", Secrets.sources(job));
  }

  private static void addSignal(
      WarningSignal signal, Optional<TimeLimit> limit, OptionList options) {
    options.add("signal", "B:" + signal.name() + "@" + signal.before().toSeconds(), "slurm.signal");
    if (limit
        .flatMap(TimeLimit::duration)
        .filter(time -> time.compareTo(signal.before()) <= 0)
        .isPresent()) {
      options
          .report()
          .error(
              CoreCode.CONFLICT,
              "slurm.signal",
              "the signal is due before the job has started, since the time limit is "
                  + limit.orElseThrow(),
              "warn later, or raise the time limit");
    }
  }

  /** Adds the keys under {@code slurm}, of the job or of one component. */
  static void addSlurmKeys(Set<String> secretSources, SlurmOptions slurm, OptionList options) {
    options.addIfPresent("constraint", slurm.constraint(), "slurm.constraint");
    options.addIfPresent("reservation", slurm.reservation(), "slurm.reservation");
    options.addJoined("clusters", slurm.clusters(), "slurm.clusters");
    options.addIfPresent(
        "hint", slurm.hint().map(hint -> hint.name().toLowerCase(Locale.ROOT)), "slurm.hint");
    options.add("ntasks-per-core", slurm.tasksPerCore(), "slurm.tasksPerCore");
    options.addJoined("mail-type", slurm.mailOn(), "slurm.mailOn");
    options.addIfPresent("mail-user", slurm.mailTo(), "slurm.mailTo");
    slurm
        .requeue()
        .ifPresent(
            requeue ->
                options.add(requeue ? "requeue" : "no-requeue", (String) null, "slurm.requeue"));
    if (slurm.loginEnv()) {
      options.add("get-user-env", (String) null, "slurm.loginEnv");
    }
    if (!slurm.exportOnly().isEmpty()) {
      options.addJoined(
          "export", Copies.plusAll(slurm.exportOnly(), secretSources), "slurm.exportOnly");
    }
    options.addIfPresent(
        "wait-all-nodes", slurm.waitAllNodes().map(wait -> wait ? 1 : 0), "slurm.waitAllNodes");
    options.addIfPresent("dependency", slurm.dependency(), "slurm.dependency");
    NativeOptions.add(slurm.options(), options);
  }
}
