package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.ContainerStyle;
import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.GpuCatalog;
import dev.jobwright.core.GpuRequest;
import dev.jobwright.core.ImageReference;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.Images;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.CompositeWord;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A container that HTCondor itself starts, around the whole job.
 *
 * @param field where the job names it
 */
record JobContainerCommands(ContainerSpec spec, ContainerStyle style, String field) {
  /** Where Apptainer mounts the node's GPU libraries. */
  static final String GPU_LIBRARIES = "/.singularity.d/libs";

  private static final Set<ContainerSpec.Engine> OF_UNIVERSE =
      Set.of(ContainerSpec.Engine.APPTAINER, ContainerSpec.Engine.SINGULARITY);

  /** The job's container, unless it has none or the wrapper has to start it. */
  static Optional<JobContainerCommands> choose(SubmitContext context) {
    JobSpec job = context.job();
    Optional<ContainerSpec> own = job.steps().stream().findFirst().flatMap(Step::container);
    Optional<ContainerSpec> first = own.or(job::container);
    Optional<ContainerStyle> asked = context.options().containerStyle();
    if (job.steps().stream().anyMatch(Step::onHost)) {
      reportHostSteps(context);
      return Optional.empty();
    }
    if (first.isEmpty() || asked.equals(Optional.of(ContainerStyle.WRAPPER))) {
      return Optional.empty();
    }
    ContainerSpec spec = first.get();
    String field = own.isPresent() ? Jobs.stepField(0) + "container" : "container";
    if (!holdsWholeJob(spec, job)) {
      if (asked.isPresent()) {
        context
            .report()
            .error(
                CoreCode.CONFLICT,
                "condor.containerStyle",
                "HTCondor starts only a container that holds the whole job",
                "give the job one container with \"scope: job\"");
      }
      return Optional.empty();
    }
    Optional<ContainerStyle> chosen = asked.or(context.pool()::containerStyle);
    ContainerStyle style = chosen.orElseGet(() -> defaultStyle(spec));
    if (style == ContainerStyle.WRAPPER) {
      return Optional.empty();
    }
    List<String> unsupported = new ArrayList<>(unsupportedSettings(spec, style, job));
    // Site set-up needs the wrapper. But if a style is chosen, or with Docker, the node may have no
    // engine that the wrapper could call.
    if (!context.site().setup().isEmpty()
        && !job.steps().isEmpty()
        && chosen.isEmpty()
        && style != ContainerStyle.DOCKER_UNIVERSE) {
      unsupported.add("site set-up");
    }
    if (!Images.atSite(spec, context.site()).equals(spec)) {
      unsupported.add("image from the site's containers.images");
    }
    if (ScratchCommands.isMadeByWrapper(context)) {
      unsupported.add("scratch folder other than the sandbox");
    }
    if (unsupported.isEmpty()) {
      if (chosen.isEmpty() && style != ContainerStyle.DOCKER_UNIVERSE) {
        warnOfAmdGpus(context);
      }
      return Optional.of(new JobContainerCommands(spec, style, field));
    }
    String cause = "HTCondor's own containers take no " + String.join(", ", unsupported);
    if (chosen.isPresent()) {
      context
          .report()
          .error(
              CoreCode.UNSUPPORTED,
              field,
              cause,
              "do without, or set condor.containerStyle to wrapper");
    } else {
      context
          .report()
          .note(
              CoreCode.UNSUPPORTED,
              field,
              cause + ", so the wrapper starts this one",
              "check that jobs may call the container engine on the pool's nodes");
    }
    return Optional.empty();
  }

  /** Only the wrapper can leave a container, so it has to start the job's. */
  private static void reportHostSteps(SubmitContext context) {
    JobSpec job = context.job();
    boolean isChosen =
        context
            .options()
            .containerStyle()
            .or(() -> context.pool().containerStyle().filter(any -> Jobs.hasJobContainer(job)))
            .filter(style -> style != ContainerStyle.WRAPPER)
            .isPresent();
    if (!isChosen && Jobs.hasJobContainer(job) && context.options().containerStyle().isEmpty()) {
      context
          .report()
          .note(
              CoreCode.UNSUPPORTED,
              "container",
              "no step can leave a container that HTCondor starts, so the wrapper starts this one",
              "check that jobs may call the container engine on the pool's nodes");
    }
    for (int i = 0; i < job.steps().size() && isChosen && job.container().isPresent(); i++) {
      if (job.steps().get(i).onHost()) {
        context
            .report()
            .error(
                CoreCode.UNSUPPORTED,
                Jobs.stepField(i) + "onHost",
                "no step can leave a container that HTCondor starts",
                "set condor.containerStyle to wrapper, or make the step a job of its own");
      }
    }
  }

  /** HTCondor 23.9 calls Apptainer with {@code --nv} and a /dev of its own, whatever the GPU. */
  private static void warnOfAmdGpus(SubmitContext context) {
    Optional<GpuRequest> gpus =
        context.job().resources().gpus().filter(request -> request.minCapability().isEmpty());
    if (gpus.isPresent()
        && !GpuCatalog.at(context.site())
            .vendorOf(gpus.get())
            .equals(Optional.of(GpuRequest.Vendor.NVIDIA))) {
      context
          .report()
          .warning(
              CoreCode.UNSUPPORTED,
              "gpus",
              "a container that HTCondor starts sees no AMD GPU, unless the pool is set up to pass"
                  + " them in",
              "set condor.containerStyle: wrapper, or the style that works in your pool; or ask for"
                  + " NVIDIA's");
    }
  }

  /** Whether it belongs to the job's only step, so that its variables overrule the step's. */
  boolean belongsToStep() {
    return spec.scope() != ContainerSpec.Scope.JOB && !field.equals("container");
  }

  /** Whether Apptainer may be what runs it. */
  boolean mayBeApptainer() {
    return style != ContainerStyle.DOCKER_UNIVERSE;
  }

  /**
   * Docker sees only the scratch directory, and an image that is not on the node must be
   * transferred.
   */
  boolean needsTransfer() {
    return style != ContainerStyle.SINGULARITY_IMAGE && !isOnNode(spec.image());
  }

  void addCommands(SubmitContext context) {
    CommandList commands = context.commands();
    ImageReference image = spec.image();
    String imageField = field + ".image";
    Word named =
        image.isPath() || image.transport().isPresent()
            ? image.word()
            : Word.text("docker://").append(image.word());
    switch (style) {
      case SINGULARITY_IMAGE ->
          context
              .withMacros(imageField, named)
              .flatMap(path -> quoted(imageField, path, context.report()))
              .ifPresent(path -> commands.addWord(imageField, "+SingularityImage", path));
      case CONTAINER_UNIVERSE -> {
        commands.addDefault("universe", "container");
        context.addWord(imageField, "container_image", named);
        if (isOnNode(image)) {
          commands.addDefault("transfer_container", false);
        }
      }
      case DOCKER_UNIVERSE -> {
        if (image.isPath() || !image.transport().orElse("docker").equals("docker")) {
          context
              .report()
              .error(
                  CoreCode.UNSUPPORTED,
                  imageField,
                  "the docker universe takes only images from a registry",
                  "use Apptainer for " + Report.quote(image));
          return;
        }
        commands.add(field, "universe", "docker");
        context.addWord(imageField, "docker_image", withoutTransport(named));
        spec.network()
            .ifPresent(
                network ->
                    commands.addWord(
                        field + ".network", "docker_network_type", Word.text(network)));
      }
      case WRAPPER -> throw new IllegalStateException("HTCondor does not hold this container");
    }
  }

  private static Word withoutTransport(Word named) {
    List<WordPart> parts = new ArrayList<>(Words.parts(named));
    parts.set(0, WordPart.text(parts.get(0).value().substring("docker://".length())));
    return new CompositeWord(parts);
  }

  private static Optional<Word> quoted(String field, Word path, Report report) {
    if (Words.parts(path).stream().anyMatch(part -> part.value().matches("(?s).*[\"\\\\].*"))) {
      report.error(
          CoreCode.CANNOT_ENCODE,
          field,
          "the image's path has a double quote or a backslash",
          "link to the image under a plainer name");
      return Optional.empty();
    }
    return Optional.of(Word.text("\"").append(path).append("\""));
  }

  private static boolean isOnNode(ImageReference image) {
    return Words.leadingText(image.word()).startsWith("/");
  }

  private static boolean holdsWholeJob(ContainerSpec spec, JobSpec job) {
    if (job.steps().isEmpty()) {
      return true;
    }
    if (spec.scope() == ContainerSpec.Scope.JOB) {
      return job.steps().stream()
          .allMatch(step -> Jobs.container(job, step).equals(Optional.of(spec)));
    }
    return job.steps().size() == 1
        && job.setup().isEmpty()
        && (spec.scope() == ContainerSpec.Scope.STEP
            || !ExecutableCommands.isLaunched(job.steps().get(0)));
  }

  private static ContainerStyle defaultStyle(ContainerSpec spec) {
    ImageReference image = spec.image();
    if (spec.engine().equals(Optional.of(ContainerSpec.Engine.DOCKER))) {
      return ContainerStyle.DOCKER_UNIVERSE;
    }
    // HTCondor has no other engine than Docker and Apptainer, and cannot reach into an engine's own
    // store.
    if (spec.engine().filter(engine -> !OF_UNIVERSE.contains(engine)).isPresent()
        || (image.registry().equals(Optional.of("localhost")) && image.port().isEmpty())
        || !image.transport().orElse("docker").matches("docker|oras|https?")) {
      return ContainerStyle.WRAPPER;
    }
    return isOnNode(image) && !image.toString().endsWith(".sif")
        ? ContainerStyle.SINGULARITY_IMAGE
        : ContainerStyle.CONTAINER_UNIVERSE;
  }

  /** The container's settings that HTCondor has no command for. */
  private static List<String> unsupportedSettings(
      ContainerSpec spec, ContainerStyle style, JobSpec job) {
    Word image = spec.image().word();
    Map<String, Boolean> asked = new LinkedHashMap<>();
    asked.put(
        "image that is named on the node",
        Words.contains(image, WordPart.Kind.ENV) || Words.contains(image, WordPart.Kind.NODE_NAME));
    asked.put("mounts", !spec.mounts().isEmpty());
    asked.put(
        "network",
        style != ContainerStyle.DOCKER_UNIVERSE && !spec.network().orElse("host").equals("host"));
    asked.put("ipc", spec.ipc().isPresent());
    asked.put("pid", spec.pid().isPresent());
    asked.put("uts", spec.uts().isPresent());
    asked.put("user", spec.user().isPresent());
    asked.put("devices", !spec.devices().isEmpty());
    asked.put("privileged", spec.privileged());
    asked.put("shmSize", spec.shmSize().isPresent());
    asked.put("entrypoint", spec.entrypoint().isPresent());
    asked.put("storage", spec.storage().isPresent());
    asked.put("options", !spec.options().isEmpty());
    asked.put(
        "workdir apart from the step's own paths",
        spec.workdir().isPresent()
            && spec.scope() != ContainerSpec.Scope.JOB
            && job.steps().stream().anyMatch(JobContainerCommands::hasOwnPaths));
    asked.put(
        "MPI translation", job.steps().stream().anyMatch(step -> step.translation().isPresent()));
    asked.put(
        "wrapper around them",
        job.steps().stream()
            .flatMap(step -> step.wrappers().stream())
            .anyMatch(wrapper -> wrapper.layer() == dev.jobwright.core.Wrapper.Layer.CONTAINER));
    asked.values().removeIf(present -> !present);
    return List.copyOf(asked.keySet());
  }

  private static boolean hasOwnPaths(Step step) {
    return Stream.of(step.workdir(), step.stdin(), step.stdout(), step.stderr())
        .anyMatch(Optional::isPresent);
  }
}
