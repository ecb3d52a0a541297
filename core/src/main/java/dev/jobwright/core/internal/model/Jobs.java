package dev.jobwright.core.internal.model;

import dev.jobwright.core.ArraySpec;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Debugger;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Facts that are derived from a job, and hold on every target. */
public final class Jobs {
  private Jobs() {}

  /** The indices that run: the job's array, or one for each row. */
  public static Optional<ArraySpec> array(JobSpec job) {
    return job.array().isPresent() || job.rows().isEmpty()
        ? job.array()
        : Optional.of(ArraySpec.range(0, job.rows().size() - 1));
  }

  /** The job's directory, if it has one that is known before the job runs. */
  public static Optional<String> fixedWorkdir(JobSpec job) {
    return job.workdir().flatMap(directory -> Words.named(directory, job.name()).asText());
  }

  /** Whether the job's directory is known only when it runs. */
  public static boolean hasRunTimeWorkdir(JobSpec job) {
    return job.workdir().isPresent() && fixedWorkdir(job).isEmpty();
  }

  /**
   * The job's directory, if it is an absolute path that needs only the login's variables. A script
   * that opens its own logs enters it first.
   */
  public static Optional<Word> loginWorkdir(JobSpec job) {
    return job.workdir()
        .filter(path -> hasRunTimeWorkdir(job))
        .map(path -> Words.named(path, job.name()))
        .filter(
            path -> Words.leadingText(path).startsWith("/") || path.toString().startsWith("${HOME"))
        .filter(
            path ->
                Words.parts(path).stream()
                    .allMatch(part -> part.kind() == WordPart.Kind.TEXT || isOfLogin(part, job)));
  }

  /** Whether this is a variable that a job has from its start, and does not change. */
  public static boolean isOfLogin(WordPart part, JobSpec job) {
    return part.kind() == WordPart.Kind.ENV
        && part.value().matches("HOME|USER")
        && !job.env().containsKey(part.value());
  }

  /** Whether the path is named after the job's id, and so cannot exist before the job. */
  public static boolean isMadeByJob(Word path) {
    return Words.contains(path, WordPart.Kind.JOB_ID)
        || Words.contains(path, WordPart.Kind.ARRAY_ID);
  }

  /** Whether the job begins in a new, empty directory. */
  public static boolean makesWorkdir(JobSpec job) {
    return job.workdir().filter(Jobs::isMadeByJob).isPresent();
  }

  /** The container in which a step runs: its own, or else the job's. */
  public static Optional<ContainerSpec> container(JobSpec job, Step step) {
    return step.onHost() ? step.container() : step.container().or(job::container);
  }

  /** Whether a step runs in a container that also holds the job's set-up. */
  public static boolean hasJobContainer(JobSpec job) {
    return job.steps().stream()
        .flatMap(step -> container(job, step).stream())
        .anyMatch(spec -> spec.scope() == ContainerSpec.Scope.JOB);
  }

  /** Where the job's scratch folder is made, if the job or the site says. */
  public static Optional<Word> scratchParent(JobSpec job, Site site) {
    return job.scratch().flatMap(scratch -> scratch.parent().or(site::scratch));
  }

  /** The path of a field of the step with this index, up to and including the dot. */
  public static String stepField(int index) {
    return index == 0 ? "steps[0]." : "steps[" + index + "].";
  }

  /**
   * The directories of the logs, as far as they are known, relative to where the job is submitted.
   */
  public static List<String> logDirectories(JobSpec job, List<Word> logs) {
    List<String> directories = new ArrayList<>(2);
    for (Word log : logs) {
      if (!hasDirectory(job, log)
          || (hasRunTimeWorkdir(job) && Words.isRelative(Words.named(log, job.name())))) {
        continue;
      }
      String known = Words.leadingText(Words.named(log, job.name()));
      String directory = known.substring(0, Math.max(0, known.lastIndexOf('/')));
      if (!directory.isEmpty() && !directory.equals("/dev") && !directory.equals(".")) {
        String full =
            known.startsWith("/")
                ? directory
                : fixedWorkdir(job).map(base -> base + "/").orElse("") + directory;
        if (!directories.contains(full)) {
          directories.add(full);
        }
      }
    }
    return directories;
  }

  /** Whether the text of a path, with the job's name written in, holds a slash. */
  public static boolean hasDirectory(JobSpec job, Word path) {
    for (WordPart part : Words.parts(path)) {
      if ((part.kind() == WordPart.Kind.JOB_NAME ? job.name() : part.value()).indexOf('/') >= 0) {
        return true;
      }
    }
    return false;
  }

  /** A path's spelling without {@code ./}, for comparing it. */
  public static String plainPath(Word path) {
    return path.toString().replaceAll("(?<=^|/)(\\./+)++", "");
  }

  /** The job's logs: none, one or both. */
  public static List<Word> logs(JobSpec job) {
    List<Word> logs = new ArrayList<>(2);
    job.stdout().ifPresent(logs::add);
    job.stderr().ifPresent(logs::add);
    return logs;
  }

  /** The site as a container's shell sees it: with its extensions and no set-up. */
  public static Site withoutSetup(Site site) {
    Site.Builder copy = Site.builder(site.name());
    site.extensions().forEach(copy::with);
    return copy.build();
  }

  /** The path of the field that the container of the step at this index comes from. */
  public static String containerField(Step step, int index) {
    return step.container().isPresent() ? stepField(index) + "container" : "container";
  }

  /** The name of the field that holds the step's wrapper with this index. */
  public static String wrapperField(Step step, int index) {
    return step.wrappers().size() == 1 ? "wrap" : "wrap[" + index + "]";
  }

  /** The programs of the step's wrappers that are named by a path, by the names of their fields. */
  public static Map<String, Word> wrapperFiles(Step step) {
    Map<String, Word> files = new LinkedHashMap<>();
    for (int i = 0; i < step.wrappers().size(); i++) {
      Word program = step.wrappers().get(i).command().get(0);
      if (program.toString().contains("/")) {
        files.put(wrapperField(step, i) + "[0]", program);
      }
    }
    return files;
  }

  /** Whether this is one of Linaro Forge's tools, which start the launcher themselves. */
  public static boolean isForge(Debugger debugger) {
    return debugger.tool() == Debugger.Tool.DDT || debugger.tool() == Debugger.Tool.MAP;
  }
}
