package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JavaMain;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.TorchrunLayer;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ScratchFile;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A file that a wrapper opens by a relative path, so HTCondor does not know to transfer it.
 *
 * @param existsAlready true if no earlier set-up or step could make it
 */
record NeededFile(String field, String path, boolean existsAlready) {
  /**
   * The sourced files, images, programs and inputs.
   *
   * @param inJobContainer whether HTCondor starts the job's container
   */
  static List<NeededFile> in(SubmitContext context, boolean inJobContainer) {
    JobSpec job = context.job();
    List<NeededFile> files = new ArrayList<>();
    boolean nothingRan = true;
    for (int i = 0; i < job.setup().size(); i++) {
      SetupAction action = SetupAction.from(job.setup().get(i));
      if (action.kind() == SetupAction.Kind.SOURCE) {
        add("setup[" + i + "]", action.words().get(0), nothingRan, files);
      }
      nothingRan &= action.kind() != SetupAction.Kind.SHELL;
    }
    boolean startsAtOnce = nothingRan;
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      Optional<ContainerSpec> container = Jobs.container(job, step);
      startsAtOnce &= i == 0 || (step.parallel() && job.steps().get(i - 1).parallel());
      if (!inJobContainer
          && step.workdir().isEmpty()
          && container
              .map(ContainerSpec::image)
              .filter(image -> image.isPath() && !UrlImages.isUrl(image))
              .isPresent()) {
        add(
            Jobs.containerField(step, i) + ".image",
            container.get().image().word(),
            startsAtOnce,
            files);
      }
      if (step.workdir().isPresent() || container.flatMap(ContainerSpec::workdir).isPresent()) {
        continue;
      }
      // To an entrypoint, the command's first word may be anything.
      boolean isProgram = container.flatMap(ContainerSpec::entrypoint).isEmpty();
      if (!step.command().isEmpty()
          && (Words.leadingText(step.command().get(0)).contains("/")
              || TorchrunLayer.runsPythonFile(step))
          && context.options().transferExecutable().orElse(true)) {
        add(
            Jobs.stepField(i) + "command[0]",
            step.command().get(0),
            startsAtOnce && isProgram,
            files);
      }
      for (String entry : step.javaMain().map(JavaMain::classPath).orElse(List.of())) {
        Word path = Word.text(entry.replaceFirst("/\\*\\z", ""));
        if (!entry.matches("\\./?|(\\./)?\\*")) {
          add(Jobs.stepField(i) + "java.classPath", path, startsAtOnce, files);
        }
      }
      Optional<Integer> script = job.scratch().flatMap(any -> ScratchFile.scriptArgument(step));
      if (script.isPresent()) {
        add(
            Jobs.stepField(i) + "command[" + script.get() + "]",
            step.command().get(script.get()),
            startsAtOnce,
            files);
      }
      for (Map.Entry<String, Word> wrapper : Jobs.wrapperFiles(step).entrySet()) {
        add(Jobs.stepField(i) + wrapper.getKey(), wrapper.getValue(), startsAtOnce, files);
      }
      if (step.stdin().isPresent()) {
        add(Jobs.stepField(i) + "stdin", step.stdin().get(), startsAtOnce, files);
      }
    }
    return files;
  }

  private static void add(String field, Word file, boolean existsAlready, List<NeededFile> files) {
    file.asText()
        .filter(path -> Words.isRelative(file))
        .ifPresent(path -> files.add(new NeededFile(field, path, existsAlready)));
  }
}
