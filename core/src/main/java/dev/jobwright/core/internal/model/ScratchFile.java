package dev.jobwright.core.internal.model;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Debugger;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.OutputFile;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A path that a job with scratch names, and what has to happen for it to work there.
 *
 * @param path from the job's directory
 * @param destination where an output goes, if not to its path
 */
public record ScratchFile(Role role, String field, Word path, Optional<Word> destination) {
  /** In the order in which a folder is filled. */
  public enum Role {
    /** A declared input. */
    IN,
    /** Copied in if it exists, since a step may make it instead. */
    USED,
    /** A declared output. */
    OUT,
    /** A step's log, which comes back undeclared. */
    LOG,
    /** Made empty, unless it has been copied. */
    FOLDER,
    /** An image or a mount, which is read in place. */
    LINK
  }

  /** References that each task has for itself, so that the job's script cannot name the file. */
  private static final Set<WordPart.Kind> OF_TASK =
      EnumSet.of(WordPart.Kind.TASK_RANK, WordPart.Kind.TASK_LOCAL_RANK, WordPart.Kind.NODE_RANK);

  private static final String INTERPRETER =
      "(.*/)?(python[\\d.]*|(ba|z)?sh|Rscript|perl|ruby|julia|node)";
  private static final String SCRIPT = "\\S+\\.(py|sh|[Rr]|pl|rb|jl|js)";

  /** All paths of a job, sorted by role. */
  public static List<ScratchFile> in(JobSpec job) {
    return new Collector(job).collect();
  }

  /**
   * Where the command has the script that it gives to an interpreter, as in {@code python a.py}.
   */
  public static Optional<Integer> scriptArgument(Step step) {
    List<String> words = step.command().stream().map(Word::toString).toList();
    return IntStream.range(1, words.size())
        .filter(at -> !words.get(at).startsWith("-"))
        .boxed()
        .findFirst()
        .filter(at -> words.get(0).matches(INTERPRETER) && words.get(at).matches(SCRIPT));
  }

  public boolean isOutput() {
    return role == Role.OUT || role == Role.LOG;
  }

  /** Whether it stands for a file of each task. */
  public boolean differsByTask() {
    return Words.parts(path).stream().anyMatch(part -> OF_TASK.contains(part.kind()));
  }

  private static final class Collector {
    private final JobSpec job;
    private final List<ScratchFile> files = new ArrayList<>();

    Collector(JobSpec job) {
      this.job = job;
    }

    List<ScratchFile> collect() {
      for (int i = 0; i < job.inputFiles().size(); i++) {
        add(Role.IN, "files.in[" + i + "]", job.inputFiles().get(i));
      }
      for (int i = 0; i < job.outputFiles().size(); i++) {
        OutputFile file = job.outputFiles().get(i);
        files.add(
            new ScratchFile(Role.OUT, "files.out[" + i + "]", file.path(), file.destination()));
      }
      for (int i = 0; i < job.setup().size() && Jobs.hasJobContainer(job); i++) {
        SetupAction action = SetupAction.from(job.setup().get(i));
        if (action.kind() == SetupAction.Kind.SOURCE) {
          addRelative(Role.USED, "setup[" + i + "]", action.words().get(0));
        }
      }
      for (int i = 0; i < job.steps().size(); i++) {
        addStep(i, job.steps().get(i));
      }
      return files.stream().sorted((a, b) -> a.role().compareTo(b.role())).toList();
    }

    private void addStep(int index, Step step) {
      String prefix = Jobs.stepField(index);
      Optional<ContainerSpec> container = Jobs.container(job, step);
      boolean ofJob = container.filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent();
      Optional<Word> workdir = step.workdir();
      container.ifPresent(
          spec ->
              addContainer(Jobs.containerField(step, index), spec, workdir.filter(any -> !ofJob)));
      boolean startsElsewhere = container.flatMap(ContainerSpec::workdir).isPresent();
      if (ofJob && startsElsewhere) {
        return;
      }
      workdir.ifPresent(folder -> addRelative(Role.FOLDER, prefix + "workdir", folder));
      step.command().stream()
          .limit(1)
          .filter(program -> isFile(program, step) && !startsElsewhere)
          .forEach(program -> addRelative(Role.USED, prefix + "command[0]", in(workdir, program)));
      scriptArgument(step)
          .filter(any -> !startsElsewhere)
          .ifPresent(
              at ->
                  addRelative(
                      Role.USED,
                      prefix + "command[" + at + "]",
                      in(workdir, step.command().get(at))));
      Jobs.wrapperFiles(step)
          .forEach(
              (field, program) -> addRelative(Role.USED, prefix + field, in(workdir, program)));
      step.debugger()
          .flatMap(Debugger::report)
          .ifPresent(report -> addLog(prefix + "debugger.report", in(workdir, report), false));
      step.stdin().ifPresent(file -> addRelative(Role.USED, prefix + "stdin", in(workdir, file)));
      boolean appends = step.append() || StepLogs.areContinued(job, step);
      step.stdout().ifPresent(log -> addLog(prefix + "stdout", in(workdir, log), appends));
      step.stderr().ifPresent(log -> addLog(prefix + "stderr", in(workdir, log), appends));
    }

    /** Any other name is searched for on the PATH. */
    private static boolean isFile(Word program, Step step) {
      return program.toString().contains("/")
          || (step.launcher() == Launcher.TORCHRUN && program.toString().endsWith(".py"));
    }

    private void addContainer(String field, ContainerSpec spec, Optional<Word> workdir) {
      imageFile(spec.image())
          .ifPresent(file -> addRelative(Role.LINK, field + ".image", in(workdir, file)));
      for (int i = 0; i < spec.mounts().size(); i++) {
        Word source = in(workdir, spec.mounts().get(i).source());
        // Through a link, an output would be written in place.
        boolean holdsOutput =
            job.outputFiles().stream()
                .anyMatch(file -> holds(source, file.path()) || holds(file.path(), source));
        if (!plain(source).matches("\\.?")) {
          addRelative(holdsOutput ? Role.USED : Role.LINK, field + ".mounts[" + i + "]", source);
        }
      }
    }

    private static Optional<Word> imageFile(ImageReference image) {
      if (image.transport().filter(name -> name.matches(".*-archive|oci|dir|sif")).isEmpty()) {
        return Optional.of(image.word()).filter(any -> image.isPath());
      }
      List<WordPart> parts = new ArrayList<>(Words.parts(image.word()));
      parts.set(0, WordPart.text(parts.get(0).value().split(":", -1)[1]));
      return Optional.of(new CompositeWord(parts));
    }

    private void addLog(String field, Word log, boolean append) {
      if (!mayBeRelative(log)) {
        return;
      }
      List<WordPart> parts = Words.parts(log);
      for (int i = parts.size() - 1; i >= 0; i--) {
        int slash = parts.get(i).value().lastIndexOf('/');
        if (parts.get(i).kind() == WordPart.Kind.TEXT && slash >= 0) {
          List<WordPart> folder = new ArrayList<>(parts.subList(0, i));
          folder.add(WordPart.text(parts.get(i).value().substring(0, slash)));
          add(Role.FOLDER, field, new CompositeWord(folder));
          break;
        }
      }
      if (append) {
        add(Role.USED, field, log);
      }
      if (job.outputFiles().stream().noneMatch(file -> holds(file.path(), log))) {
        add(Role.LOG, field, log);
      }
    }

    private void addRelative(Role role, String field, Word path) {
      if (mayBeRelative(path)) {
        add(role, field, path);
      }
    }

    private void add(Role role, String field, Word path) {
      if (files.stream().noneMatch(file -> file.role() == role && file.path().equals(path))) {
        files.add(new ScratchFile(role, field, path, Optional.empty()));
      }
    }

    /** A path that begins with a variable is taken for absolute, and one with a cell is not. */
    private static boolean mayBeRelative(Word path) {
      List<WordPart> parts = Words.parts(path);
      return !parts.isEmpty()
          && parts.get(0).kind() != WordPart.Kind.JOB_SCRATCH
          && (Words.isRelative(path) || parts.get(0).kind() == WordPart.Kind.ROW);
    }

    private static Word in(Optional<Word> directory, Word path) {
      return directory
          .filter(any -> mayBeRelative(path))
          .map(given -> given.append("/").append(path))
          .orElse(path);
    }

    private static boolean holds(Word folder, Word path) {
      return plain(folder).matches("\\.?") || (plain(path) + "/").startsWith(plain(folder) + "/");
    }

    private static String plain(Word path) {
      return Jobs.plainPath(path).replaceFirst("(?<=.)/+$", "");
    }
  }
}
