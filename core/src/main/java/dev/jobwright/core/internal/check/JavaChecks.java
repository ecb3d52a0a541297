package dev.jobwright.core.internal.check;

import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.Words;
import java.util.List;

/** The checks of a Java step. They read no file. */
final class JavaChecks {
  /** Linux takes 128 KiB in one argument. */
  private static final int LONGEST_CLASS_PATH = 120_000;

  private static final String NAMES_WHAT_RUNS =
      "(?s)-(cp|classpath|jar|m)|--(class-path|module|source)(=.*)?|-Djava\\.class\\.path=.*";

  /** An option whose value is the next word. */
  private static final String TAKES_VALUE = "-p|--[-\\w]+";

  private JavaChecks() {}

  static void check(JobSpec job, String prefix, Step step, JavaMain main, Report report) {
    checkClassPath(job, prefix + "java.classPath", step, main, report);
    checkOptions(prefix + "java.options", main.options(), report);
    if (step.launcher() == Launcher.TORCHRUN) {
      report.error(
          CoreCode.CONFLICT,
          prefix + "launcher",
          "torchrun starts PyTorch's workers, and no Java class",
          "use srun or mpirun");
    }
    if (step.debugger().isPresent()) {
      report.error(
          CoreCode.UNSUPPORTED,
          prefix + "debugger",
          "a debugger of native code would get the shell that starts the JVM",
          "put -agentlib:jdwp=... under java.options, or give the java line as a \"command\"");
    }
    if (job.checkpoint().filter(set -> set.signal().name().equals("USR2")).isPresent()) {
      report.warning(
          CoreCode.CONFLICT,
          "checkpoint.signal",
          "the JVM keeps USR2 for itself, so the class is not warned, and an older JVM may crash",
          "use TERM with a shutdown hook, or USR1");
    }
    if (JobChecks.hasEntrypoint(job, step)) {
      report.error(
          CoreCode.CONFLICT,
          prefix + "java",
          "the container's entrypoint is the program, and would get the JVM's line as arguments",
          "set entrypoint: \"\"");
    }
  }

  private static void checkClassPath(
      JobSpec job, String field, Step step, JavaMain main, Report report) {
    List<String> entries = main.classPath();
    if (entries.isEmpty() && main.nodeClassPath().isEmpty()) {
      report.warning(
          CoreCode.MISSING_VALUE,
          field,
          "no class path is given, so a rendered script has only the node's CLASSPATH",
          "list the jars and class folders, unless the JVM that submits the job has the class");
    }
    if (entries.stream().mapToLong(entry -> entry.length() + 1L).sum() > LONGEST_CLASS_PATH) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "the class path is longer than one argument may be on Linux",
          "merge its " + entries.size() + " entries into fewer jars");
    }
    boolean startsElsewhere =
        job.workdir().isPresent()
            || job.scratch().isPresent()
            || step.workdir().isPresent()
            || Jobs.container(job, step).filter(spec -> spec.workdir().isPresent()).isPresent();
    entries.stream()
        .filter(entry -> startsElsewhere && !entry.startsWith("/"))
        .findFirst()
        .ifPresent(
            entry ->
                report.warning(
                    CoreCode.NOT_ENFORCED,
                    field,
                    "a submission finds "
                        + Report.quote(entry)
                        + " from the submitter's directory, but a rendered script from the step's",
                    "give an absolute path, if the script is to be submitted by hand"));
  }

  private static void checkOptions(String field, List<Word> options, Report report) {
    for (int i = 0; i < options.size(); i++) {
      Word option = options.get(i);
      String start = Words.leadingText(option);
      boolean isValue = i > 0 && options.get(i - 1).toString().matches(TAKES_VALUE);
      if (start.matches(NAMES_WHAT_RUNS)) {
        report.error(
            CoreCode.CONFLICT,
            field + "[" + i + "]",
            Report.quote(option) + " would replace the step's class path or main class",
            "say that with java.main, java.classPath and java.nodeClassPath");
        return;
      }
      if (!isValue && (start.matches("(?s)[^-@].*") || Words.parts(option).isEmpty())) {
        report.error(
            CoreCode.INVALID_VALUE,
            field + "[" + i + "]",
            "the JVM would take " + Report.quote(option) + " for the main class",
            "begin an option with -, and give the program's own as its arguments");
      }
    }
  }
}
