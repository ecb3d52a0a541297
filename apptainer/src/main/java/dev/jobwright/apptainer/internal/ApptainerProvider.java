package dev.jobwright.apptainer.internal;

import dev.jobwright.apptainer.internal.image.DefinitionTemplates;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.CommandTemplate;
import dev.jobwright.core.internal.container.ContainerGpus;
import dev.jobwright.core.internal.container.ContainerProvider;
import dev.jobwright.core.internal.container.Images;
import dev.jobwright.core.internal.container.SharedPaths;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Apptainer and SingularityCE as layers of a step. A container is the task's child, and ends with
 * it.
 */
public final class ApptainerProvider implements ContainerProvider {

  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> ApptainerProvider.class.getResourceAsStream(file));

  private static final CommandTemplate STEP =
      new CommandTemplate(OutputTemplate.withBlocks(FILES, "apptainer.ftl"));

  private static final ShellFunction ANY_GPUS = ShellFunction.load(FILES, "add_gpu_libraries");

  private static final String BIND_TMPDIR = FILES.shell("bind-tmpdir.sh");

  private static final String UNPACK_IMAGE = FILES.shell("unpack-image.sh");

  /** Called by the service loader. */
  public ApptainerProvider() {}

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(DefinitionTemplates.DEFINITION);
  }

  @Override
  public boolean runs(ContainerSpec.Engine engine) {
    return engine == ContainerSpec.Engine.APPTAINER || engine == ContainerSpec.Engine.SINGULARITY;
  }

  @Override
  public Optional<ContainerSpec.Engine> claims(ImageReference image) {
    return Optional.of(ContainerSpec.Engine.APPTAINER)
        .filter(any -> image.isPath() || Images.needsApptainer(image));
  }

  @Override
  public boolean leavesToOthers(ImageReference image) {
    return false;
  }

  @Override
  public Layer layer(StepContainer container) {
    return inner -> safeFromSignal(around(inner, container), container);
  }

  private static Command safeFromSignal(Command command, StepContainer container) {
    return container
        .signalsEngine()
        .filter(any -> container.engine() == ContainerSpec.Engine.APPTAINER)
        .map(
            test ->
                command
                    .plusSetup(List.of(UNPACK_IMAGE.replace("SIGNALS_ENGINE", test.name())))
                    .plusHelpers(List.of(test)))
        .orElse(command);
  }

  private static Command around(Command inner, StepContainer container) {
    checkRankOptions(container);
    List<String> preparation =
        new ArrayList<>(
            container.mountCalls(
                mountsJobDirectory(container)
                    ? List.of(Mount.of(SharedPaths.CURRENT_DIRECTORY))
                    : List.of(),
                inner));
    List<ShellFunction> functions = new ArrayList<>();
    List<String> shared = sharedPaths(container);
    preparation.addAll(shared);
    if (!container.spec().env().containsKey("TMPDIR")) {
      preparation.add(BIND_TMPDIR);
    }
    if (!preparation.isEmpty()) {
      functions.add(StepContainer.BIND_PATH);
    }
    if (!shared.isEmpty()) {
      functions.add(SharedPaths.FUNCTION);
    }
    List<Word> options = new ArrayList<>();
    if (container.gpus().vendor().isPresent() && container.gpus().request().isPresent()) {
      options.add(
          Word.text(container.gpus().vendor().get() == GpuRequest.Vendor.AMD ? "--rocm" : "--nv"));
    } else if (container.gpus().request().isPresent()) {
      functions.addAll(List.of(ANY_GPUS, ContainerGpus.ARE_AMD));
      preparation.add(ANY_GPUS.call(List.of()));
    }
    if (!preparation.isEmpty()) {
      options.add(StepContainer.RUN_TIME_OPTIONS);
    }
    // Apptainer passes the node's variables in, but lets the image's own win over them.
    Map<String, Word> env = new LinkedHashMap<>();
    container.declaredVariables().forEach(name -> env.put(name, Word.env(name)));
    env.putAll(container.env(container.ranks().defaultEnv(true), inner));

    ExecLine line = new ExecLine(Dialect.of(container.engine()), container.call());
    ExecVariables variables = new ExecVariables(container, line, env);
    ExecWords words =
        line.words(
                container.variablesToHide(),
                variables.asArguments(),
                container.hasWindowsLineEnd(),
                options,
                variables.exportsAny())
            .withUnpacker(variables.unpacker());
    return variables.prepared(
        STEP.around(
            inner.withoutEnv().plusHelpers(functions),
            new CommandTemplate.Content(values(preparation, words), preparation, words.all()),
            container));
  }

  /**
   * Left to itself, Apptainer does not follow a link to the directory, and SingularityCE starts in
   * the home if the image lacks it. These options ask for less of the node.
   */
  private static boolean mountsJobDirectory(StepContainer container) {
    return container.startsInTaskDirectory()
        && !container
            .call()
            .hasOption("--contain", "-c", "--containall", "-C", "--no-home", "--no-mount");
  }

  private static List<String> sharedPaths(StepContainer container) {
    List<String> files = SharedPaths.files(container);
    return mountsJobDirectory(container) && container.startsInStepDirectory()
        ? Copies.plusAll(List.of(SharedPaths.existing(SharedPaths.JOB_DIRECTORY)), files)
        : files;
  }

  private static Map<String, Object> values(List<String> preparation, ExecWords words) {
    return Map.of(
        "preparation",
        Encoded.each(preparation),
        "engine",
        words.dialect().program(),
        "outerEnv",
        CommandTemplate.encoded(words.outerEnv(), Shell.BASH),
        "options",
        CommandTemplate.encoded(words.options(), Shell.BASH),
        "image",
        new Encoded(Shell.BASH.word(words.image())),
        "unpacker",
        CommandTemplate.encoded(words.unpacker(), Shell.BASH),
        "innerEnv",
        CommandTemplate.encoded(words.innerEnv(), Shell.BASH),
        "entrypoint",
        CommandTemplate.encoded(words.entrypoint().stream().toList(), Shell.BASH));
  }

  private static void checkRankOptions(StepContainer container) {
    Predicate<String> off = "false"::equals;
    String variables = "the launcher's variables, or each runs alone as rank 0";
    container.ranks().refuseOption(variables, off, "--cleanenv", "-e");
    container.ranks().refuseOption(variables, off, "--containall", "-C");
    container.ranks().refuseOption(variables, off, "--compat");
    container.ranks().refuseOption("the node's network", off, "--net", "-n");
    container.ranks().refuseOption("the node's shared memory", off, "--ipc", "-i");
    container.ranks().refuseOption("process ids that differ from each other", off, "--pid", "-p");
  }
}
