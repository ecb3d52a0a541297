package dev.jobwright.core.internal.model;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;

/** Finds the run-time values that a job reads. */
public final class JobWords {
  private JobWords() {}

  /** Whether the job reads this value anywhere but in its own logs' names or its extensions. */
  public static boolean reads(JobSpec job, WordPart.Kind kind) {
    return of(job).stream().anyMatch(word -> Words.contains(word, kind));
  }

  /** All words of a job, but for those in its own logs' names and its extensions. */
  public static List<Word> of(JobSpec job) {
    List<Word> words = new ArrayList<>(job.env().values());
    job.workdir().ifPresent(words::add);
    words.addAll(job.inputFiles());
    job.outputFiles()
        .forEach(
            file -> {
              words.add(file.path());
              file.destination().ifPresent(words::add);
            });
    job.secrets().values().forEach(secret -> secret.file().ifPresent(words::add));
    job.scratch().flatMap(scratch -> scratch.parent()).ifPresent(words::add);
    job.setup().forEach(setup -> words.addAll(((SetupAction) setup).words()));
    job.container().ifPresent(container -> words.addAll(of(container)));
    job.steps().forEach(step -> add(step, words));
    return words;
  }

  private static void add(Step step, List<Word> words) {
    words.addAll(step.command());
    words.addAll(step.env().values());
    words.addAll(step.launcherOptions());
    List.of(step.workdir(), step.stdin(), step.stdout(), step.stderr())
        .forEach(path -> path.ifPresent(words::add));
    step.wrappers().forEach(wrapper -> words.addAll(wrapper.command()));
    step.javaMain().map(JavaMain::options).ifPresent(words::addAll);
    step.debugger()
        .ifPresent(
            debugger -> {
              words.addAll(debugger.options());
              debugger.report().ifPresent(words::add);
            });
    step.container().ifPresent(container -> words.addAll(of(container)));
  }

  /** All words of a container's own settings. */
  public static List<Word> of(ContainerSpec container) {
    List<Word> words = new ArrayList<>(container.env().values());
    words.add(container.image().word());
    words.addAll(container.options());
    container.workdir().ifPresent(words::add);
    container.storage().ifPresent(words::add);
    container.mounts().forEach(mount -> words.addAll(List.of(mount.source(), mount.target())));
    return words;
  }
}
