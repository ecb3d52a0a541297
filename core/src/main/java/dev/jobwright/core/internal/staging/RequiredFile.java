package dev.jobwright.core.internal.staging;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.model.TaskPaths;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A file that a job opens outside any image, and that a dry run can {@linkplain MissingFiles look
 * for}.
 *
 * @param path from the directory of the submission; it may hold run-time values
 * @param mayBeMadeEarlier whether code runs before it is opened, which could make it or change the
 *     directory
 */
public record RequiredFile(String field, Kind kind, Word path, boolean mayBeMadeEarlier) {
  /** What the job does with the file. */
  public enum Kind {
    PROGRAM,
    IMAGE,
    INPUT,
    SETUP,
    SECRET
  }

  /** The inputs, the files of set-up, and each step's image, mounts, program and standard input. */
  public static List<RequiredFile> in(JobSpec job, Site site, Templates templates) {
    Collector files = new Collector(job);
    files.codeHasRun =
        !templates.equals(Templates.standard())
            || site.setup().stream().anyMatch(RequiredFile::runsUsersCode);
    boolean setupInImage =
        job.container().filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent();
    for (int i = 0; i < job.setup().size() && !setupInImage; i++) {
      files.addSetup("setup[" + i + "]", job.setup().get(i));
    }
    for (int i = 0; i < job.inputFiles().size(); i++) {
      files.add("files.in[" + i + "]", Kind.INPUT, job.inputFiles().get(i));
    }
    if (setupInImage) {
      files.addContainer("container", job.container().orElseThrow());
      files.codeHasRun |= job.setup().stream().anyMatch(RequiredFile::runsUsersCode);
    }
    for (int i = 0; i < job.steps().size(); i++) {
      files.addStep(i);
    }
    return files.found.stream().distinct().toList();
  }

  /** The same file, for a job that starts only after others or at a later time. */
  public RequiredFile afterOtherJobs() {
    return new RequiredFile(field, kind, path, true);
  }

  private static boolean runsUsersCode(Setup setup) {
    SetupAction.Kind kind = SetupAction.from(setup).kind();
    return kind == SetupAction.Kind.SHELL || kind == SetupAction.Kind.SOURCE;
  }

  /** Goes through a job in the order in which it runs. */
  private static final class Collector {
    private final JobSpec job;
    private final List<RequiredFile> found = new ArrayList<>();
    private final Set<String> fields = new HashSet<>();
    private boolean codeHasRun;

    Collector(JobSpec job) {
      this.job = job;
    }

    void addSetup(String field, Setup setup) {
      SetupAction action = SetupAction.from(setup);
      if (action.kind() == SetupAction.Kind.VENV) {
        add(field, Kind.SETUP, action.words().get(0).append("/bin/activate"));
      } else if (action.kind() == SetupAction.Kind.SOURCE && hasSlash(action.words().get(0))) {
        add(field, Kind.SETUP, action.words().get(0));
      }
      codeHasRun |= runsUsersCode(setup);
    }

    void addContainer(String field, ContainerSpec container) {
      if (container.image().isPath()) {
        add(field + ".image", Kind.IMAGE, container.image().word());
      }
      for (int i = 0; i < container.mounts().size(); i++) {
        Word source = container.mounts().get(i).source();
        if (hasSlash(source)) { // Otherwise it may name a volume.
          add(field + ".mounts[" + i + "]", Kind.INPUT, source);
        }
      }
    }

    void addStep(int index) {
      Step step = job.steps().get(index);
      String prefix = Jobs.stepField(index);
      Optional<ContainerSpec> container = Jobs.container(job, step);
      if (step.workdir().isEmpty()) {
        container.ifPresent(spec -> addContainer(Jobs.containerField(step, index), spec));
      }
      codeHasRun |= step.parallel();
      step.command().stream()
          .limit(1)
          .filter(program -> hasSlash(program) && isOutsideImage(program, container))
          .forEach(
              program ->
                  add(
                      prefix + "command[0]",
                      Kind.PROGRAM,
                      TaskPaths.within(step.workdir(), program)));
      Jobs.wrapperFiles(step)
          .forEach(
              (field, program) -> {
                if (isOutsideImage(program, container)) {
                  add(prefix + field, Kind.PROGRAM, TaskPaths.within(step.workdir(), program));
                }
              });
      step.stdin()
          .filter(file -> isOutsideImage(file, container))
          .ifPresent(
              file -> add(prefix + "stdin", Kind.INPUT, TaskPaths.within(step.workdir(), file)));
      codeHasRun = true;
    }

    void add(String field, Kind kind, Word path) {
      if (!fields.add(field)) {
        return;
      }
      Word whole = Words.named(TaskPaths.within(job.workdir(), path), job.name());
      List<Integer> rows = TaskPaths.rowsFor(job, List.of(whole));
      if (rows.isEmpty()) {
        found.add(new RequiredFile(field, kind, whole, codeHasRun));
      }
      for (int row : rows) {
        // An empty cell may stand for "none".
        if (!Words.parts(TaskPaths.inRow(job, path, row)).isEmpty()) {
          Word file = TaskPaths.within(job, job.workdir(), path, row);
          found.add(new RequiredFile(field, kind, Words.named(file, job.name()), codeHasRun));
        }
      }
    }

    /** A container starts in the job's own directory, unless it is told otherwise. */
    private static boolean isOutsideImage(Word path, Optional<ContainerSpec> container) {
      return container
          .map(
              spec ->
                  Words.isRelative(path)
                      && !Words.leadingText(path).startsWith("..")
                      && spec.workdir().isEmpty()
                      && spec.entrypoint().isEmpty()
                      && spec.options().isEmpty())
          .orElse(true);
    }

    /** A name without one is searched for on the PATH. */
    private static boolean hasSlash(Word path) {
      return path.toString().contains("/");
    }
  }
}
