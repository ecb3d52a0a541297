package dev.jobwright.core.internal.check;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.Secrets;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The checks that a job's secrets get on every target. */
final class SecretChecks {
  /** Shells and engines read or print these, and Open MPI makes arguments of its parameters. */
  private static final Pattern NOT_PRIVATE =
      Pattern.compile(
          "HOME|PATH|TMPDIR|PWD|OLDPWD|IFS|OPTIND|PS[0-4]|E?UID|PPID|GROUPS|LINENO|S?RANDOM|SECONDS"
              + "|SHELLOPTS|SHLVL|_|BASH(OPTS|PID|_\\w+)?|JOBWRIGHT_\\w+|[A-Z]+_MCA_\\w+");

  /** What is known when a script begins. */
  private static final Set<WordPart.Kind> IN_PATH =
      Set.of(
          WordPart.Kind.TEXT,
          WordPart.Kind.ENV,
          WordPart.Kind.JOB_ID,
          WordPart.Kind.ARRAY_ID,
          WordPart.Kind.ARRAY_INDEX,
          WordPart.Kind.NODE_NAME);

  private SecretChecks() {}

  static void check(JobSpec job, Report report) {
    if (job.script().isPresent()) {
      JobChecks.refuseBesideScript("secrets", report);
    }
    Map<String, Set<String>> others = otherVariables(job);
    for (String name : job.secrets().keySet()) {
      if (NOT_PRIVATE.matcher(name).matches()) {
        report.error(
            CoreCode.INVALID_VALUE,
            Secrets.field(name),
            "the job's shell, launcher or container engine uses " + name + ", and may show it",
            "use another name");
      }
      others.forEach(
          (field, names) -> {
            if (names.contains(name)) {
              report.error(
                  CoreCode.CONFLICT,
                  field + "." + name,
                  name + " is also a secret",
                  "remove it here: a secret reaches every step, also in a container");
            }
          });
    }
    Secrets.files(job).forEach((name, path) -> checkPath(job, Secrets.field(name), path, report));
    checkSources(job, report);
  }

  private static Map<String, Set<String>> otherVariables(JobSpec job) {
    Map<String, Set<String>> names = new LinkedHashMap<>();
    names.put("env", job.env().keySet());
    job.container().ifPresent(spec -> names.put("container.env", spec.env().keySet()));
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      String prefix = Jobs.stepField(i);
      names.put(prefix + "env", step.env().keySet());
      step.container().ifPresent(spec -> names.put(prefix + "container.env", spec.env().keySet()));
    }
    return names;
  }

  private static void checkPath(JobSpec job, String field, Word path, Report report) {
    for (WordPart part : Words.parts(path)) {
      if (!IN_PATH.contains(part.kind())) {
        report.error(
            CoreCode.RUN_TIME_VALUE,
            field,
            "secrets are read when the job starts, before " + Words.of(part) + " is known",
            "name the file without it; ${array.index} gives each task a file of its own");
      }
    }
    if (Words.isRelative(path) && Jobs.hasRunTimeWorkdir(job)) {
      report.error(
          CoreCode.RUN_TIME_VALUE,
          field,
          "the file counts from a workdir that is entered only after secrets are read",
          "give an absolute path, or begin it with ${HOME}");
    }
  }

  /** One secret must not overwrite the variable from which another is taken. */
  private static void checkSources(JobSpec job, Report report) {
    for (String source : Secrets.sources(job)) {
      if (job.secrets().containsKey(source)
          && job.secrets().get(source).variable().filter(source::equals).isEmpty()) {
        report.error(
            CoreCode.CONFLICT,
            Secrets.field(source),
            "another secret is taken from the submitter's " + source + ", which this one replaces",
            "give both the same source, or rename one");
      }
    }
  }
}
