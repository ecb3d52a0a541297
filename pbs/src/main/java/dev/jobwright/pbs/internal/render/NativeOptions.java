package dev.jobwright.pbs.internal.render;

import static java.util.Map.entry;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.pbs.PbsOptions;
import dev.jobwright.pbs.internal.directive.Qsub;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the settings that a job has in PBS's own spelling, and adds their directives. */
final class NativeOptions {
  private static final String SELECT = "pbs.resources.select";

  /** The native fields that stand for a typed one, by a pattern of their paths. */
  static final Map<String, String> STAND_FOR =
      Map.ofEntries(
          entry("queue", "pbs.options.q"),
          entry("account", "pbs.options.[AP]"),
          entry("inheritEnv", "pbs.options.V"),
          entry("gpus", SELECT + "|pbs.(resources|chunkResources).ngpus"),
          entry("resources.nodes", SELECT),
          entry("resources.tasks", SELECT),
          entry("resources.tasksPerNode", SELECT + "|pbs.(resources|chunkResources).mpiprocs"),
          entry("resources.cpusPerTask", SELECT + "|pbs.resources.ncpus"),
          entry("resources.memory", SELECT + "|pbs.(resources|chunkResources).mem"),
          entry("resources.disk", SELECT),
          entry("resources.time", "pbs.resources.walltime"),
          entry("pbs.rerunnable", "pbs.options.r"));

  /** Options that a script must not have, with what to use in their place. */
  private static final Map<String, String> INSTEAD =
      Map.of(
          "l", "use pbs.resources",
          "W", "use pbs.attributes",
          "J", "use \"array\"",
          "o", "use \"stdout\"",
          "e", "use \"stderr\"",
          "j", "remove it; without \"stderr\", both streams go to \"stdout\"",
          "I", "remove it; only batch jobs are written for PBS",
          "X", "remove it; only batch jobs are written for PBS",
          "C", "remove it; qsub reads it only on its command line",
          "z", "remove it; the job's id is needed");

  private static final Map<String, String> FOR_TORQUES =
      Map.of("t", "use \"array\"", "d", "use \"workdir\"", "w", "use \"workdir\"");

  /** PBS refuses these as job-wide resources beside select or place. */
  private static final Set<String> OF_CHUNKS =
      Set.of("ncpus", "mem", "vmem", "mpiprocs", "ompthreads", "ngpus", "arch", "host", "vnode");

  private NativeOptions() {}

  /** The path of each native field that is set. */
  static List<String> fields(PbsOptions options) {
    return Stream.of(
            paths("resources", options.resources()),
            paths("chunkResources", options.chunkResources()),
            paths("attributes", options.attributes()),
            paths("options", options.options()),
            options.rerunnable().stream().map(any -> "pbs.rerunnable"))
        .flatMap(paths -> paths)
        .toList();
  }

  /** Whether a native setting gives what a site requires. */
  static boolean give(Site.Requirement field, JobSpec job) {
    String typed =
        switch (field) {
          case QUEUE -> "queue";
          case ACCOUNT -> "account";
          case QOS -> "qos";
          case NODES -> "resources.nodes";
          case TASKS -> "resources.tasksPerNode";
          case CPUS_PER_TASK -> "resources.cpusPerTask";
          case MEMORY -> "resources.memory";
          case DISK -> "resources.disk";
          case TIME -> "resources.time";
          case GPU_MODEL -> "gpus";
        };
    String pattern = STAND_FOR.getOrDefault(typed, "");
    return fields(PbsExtensions.options(job)).stream().anyMatch(path -> path.matches(pattern));
  }

  /** Call it after {@link Chunks}, which has written select and place. */
  static void add(PbsOptions options, Directives directives, Report report) {
    options.resources().forEach((name, value) -> addResource(name, value, directives, report));
    options
        .attributes()
        .forEach((name, value) -> directives.attribute(name, value, "pbs.attributes." + name));
    options.options().forEach((letter, value) -> addOption(letter, value, directives, report));
    if (options.chunkResources().containsKey("ppn")) {
      Torque.refuse("pbs.chunkResources.ppn", "ppn", "use resources.tasksPerNode", report);
    }
  }

  private static void addResource(String name, String value, Directives directives, Report report) {
    String field = "pbs.resources." + name;
    if (name.equals("nodes") || name.equals("procs")) {
      Torque.refuse(
          field, "-l " + name + "=" + value, "use resources.nodes and tasksPerNode", report);
    } else if (OF_CHUNKS.contains(name)
        && (directives.has("l select") || directives.has("l place"))) {
      report.error(
          CoreCode.CONFLICT,
          field,
          "PBS refuses a job-wide " + name + " beside select or place",
          "use a typed resource, or move it to pbs.chunkResources");
    } else if (!name.equals("select") && !name.equals("place")) {
      directives.resource(name, value, field);
    }
  }

  private static void addOption(String letter, String value, Directives directives, Report report) {
    String field = "pbs.options." + letter;
    if (Qsub.isTorques(letter)) {
      Torque.refuse(field, "-" + letter, FOR_TORQUES.getOrDefault(letter, "remove it"), report);
    } else if (!Qsub.isKnown(letter)) {
      report.error(CoreCode.UNKNOWN_OPTION, field, "qsub has no option -" + letter, "remove it");
    } else if (INSTEAD.containsKey(letter)) {
      report.error(
          CoreCode.UNSUPPORTED,
          field,
          "-" + letter + " cannot be given as a native option",
          INSTEAD.getOrDefault(letter, ""));
    } else if (Qsub.takesValue(letter)) {
      // JobDirectives has joined -v with the variables that the job reads.
      if (!letter.equals("v")) {
        directives.option(letter, value, field);
      }
    } else if (value.equals("true")) {
      directives.flag(letter, field);
    } else if (!value.equals("false")) {
      report.error(CoreCode.INVALID_VALUE, field, "-" + letter + " takes no value", "write true");
    }
  }

  private static Stream<String> paths(String key, Map<String, String> settings) {
    return settings.keySet().stream().map(name -> "pbs." + key + "." + name);
  }
}
