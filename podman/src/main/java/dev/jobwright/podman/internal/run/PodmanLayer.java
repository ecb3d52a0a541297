package dev.jobwright.podman.internal.run;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.CommandTemplate;
import dev.jobwright.core.internal.container.ContainerCall;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.launch.LoneColons;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.ContainerCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.PmiChannel;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a step's command with {@code podman run}, with what a cluster needs added. */
record PodmanLayer(StepContainer container, Dialect dialect) implements Layer {

  private static final Pattern EXPORT = Pattern.compile("\\bexport\\s++([A-Za-z_]\\w*+)");

  /** Native options that need a network of the container's own. */
  private static final String[] OWN_NETWORK_OPTIONS = {
    "--publish", "-p", "--publish-all", "-P", "--pod", "--ip", "--mac-address", "--network-alias"
  };

  @Override
  public Command around(Command inner) {
    if (modules().shareContainer()) {
      // It would parse the program's arguments as options of Podman, and fail on some.
      return run(LoneColons.marked(inner));
    }
    ContainerWatchdog watchdog = new ContainerWatchdog(dialect, container);
    Command engine = watchdog.around(watchdog.passingWarning(run(inner)));
    return EntrypointCheck.isNeeded(container)
        ? EntrypointCheck.around(engine, container.forwardedSignal())
        : engine;
  }

  private HpcModules modules() {
    return new HpcModules(container);
  }

  private Command run(Command inner) {
    ContainerCall call = container.call();
    check(call);
    modules().check();
    noteUnpassedExports(call);
    LostOutputs.check(container);
    RunLine line = new RunLine(dialect, call);
    Optional<RunRoot> runRoot = RunRoot.ifMaybeTooLong(dialect, call);
    List<Word> program = runRoot.map(RunRoot::program).orElseGet(line::program);
    List<Word> settings = options(line);
    RunVariables variables =
        new RunVariables(
            container, line, passedVariables(), container.env(defaultVariables(), inner));
    Word image = line.image();
    List<Word> options =
        Stream.of(
                settings,
                variables.options(),
                line.lastOptions(),
                variables.lastOptions(),
                dialect.endOfOptions())
            .flatMap(List::stream)
            .toList();
    Preparation preparation = Preparation.of(container, dialect, inner, image);

    // These values are API: see docs/templates.md.
    Map<String, Object> values = new HashMap<>();
    values.put("engine", Words.leadingText(program.get(0)));
    values.put(
        "globalOptions", CommandTemplate.encoded(program.subList(1, program.size()), Shell.BASH));
    values.put("mounts", Encoded.each(preparation.mounts()));
    values.put("gpus", new Encoded(preparation.gpus()));
    values.put("watchdog", new Encoded(preparation.watchdog()));
    values.put("pmiSocket", new Encoded(preparation.pmiSocket()));
    values.put("options", CommandTemplate.encoded(options, Shell.BASH));
    values.put("image", new Encoded(Shell.BASH.word(image)));

    List<Word> words = new ArrayList<>(program);
    words.addAll(Words.texts("run", "--rm", "--interactive"));
    words.addAll(options);
    RunTemplateCheck check =
        new RunTemplateCheck(
            Copies.plus(Copies.plusAll(words, variables.fileAsOptions()), image), call.report());
    words.add(image);
    Command engine =
        RunResources.STEP.around(
            variables
                .inside(inner)
                .withoutEnv()
                .plusHelpers(preparation.functions())
                .plusHelpers(runRoot.map(RunRoot::function).stream().toList()),
            new CommandTemplate.Content(values, preparation.lines(), words, check::accepts),
            container);
    return variables.prepared(engine);
  }

  /** The options that come before the variables and the container's native options. */
  private List<Word> options(RunLine line) {
    ContainerCall call = line.call();
    List<Word> words = new ArrayList<>(Words.texts(defaults(call)));
    if (keepsUserForPmix(call) && !call.hasOption("--user", "-u")) {
      words.add(RunLine.AS_SELF);
    }
    words.add(StepContainer.RUN_TIME_OPTIONS);
    words.addAll(line.settings(true));
    if (container.startsInTaskDirectory()) {
      words.add(Words.shell("--workdir=\"$PWD\""));
    }
    return words;
  }

  /** Notes exports of set-up that a program would get under Apptainer or with no container. */
  private void noteUnpassedExports(ContainerCall call) {
    Set<String> names = new LinkedHashSet<>();
    for (Setup setup : container.setupOutside()) {
      SetupAction action = SetupAction.from(setup);
      if (action.kind() == SetupAction.Kind.SHELL) {
        EXPORT
            .matcher(Words.leadingText(action.words().get(0)))
            .results()
            .forEach(found -> names.add(found.group(1)));
      }
    }
    names.removeAll(container.declaredVariables());
    names.removeAll(call.spec().env().keySet());
    names.removeIf(name -> name.endsWith("PATH") || container.passes(name));
    if (!names.isEmpty()) {
      call.report()
          .note(
              CoreCode.IGNORED,
              call.field("passEnv"),
              "set-up exports " + String.join(", ", names) + ", which the container does not get",
              "list in passEnv those that the program reads");
    }
  }

  /** The options that the job needs, where the container does not say otherwise. */
  private List<String> defaults(ContainerCall call) {
    List<String> options = new ArrayList<>();
    if (container.hasTerminal()) {
      options.add("--tty");
    }
    options.addAll(modules().implied());
    options.addAll(modules().setNamespaces() ? List.of() : namespaces(call));
    if (keepsUserForPmix(call)) {
      options.add("--userns=keep-id");
    }
    // podman-hpc passes the socket on itself.
    if (container.channel() == PmiChannel.SOCKET && dialect != Dialect.PODMAN_HPC) {
      options.add("--preserve-fds=1");
    }
    if (container.isDebugged()) {
      // The default seccomp filter keeps gdb from turning address randomization off.
      options.addAll(List.of("--cap-add=SYS_PTRACE", "--security-opt=seccomp=unconfined"));
    }
    return options;
  }

  private List<String> namespaces(ContainerCall call) {
    ContainerSpec spec = call.spec();
    boolean rank = container.channel() != PmiChannel.NONE;
    List<String> options = new ArrayList<>();
    // As process 1, a program would ignore every signal that it has no handler for.
    if (!rank
        && !spec.pid().equals(Optional.of(ContainerSpec.Namespace.HOST))
        && !call.hasOption("--pid", "--init")) {
      options.add("--init");
    }
    if (spec.network().isEmpty()
        && !call.hasOption("--network", "--net")
        && (rank || (container.hasPeers() && !call.hasOption(OWN_NETWORK_OPTIONS)))) {
      options.add("--network=host");
    }
    if (rank && spec.ipc().isEmpty() && !call.hasOption("--ipc")) {
      options.add("--ipc=host");
    }
    new SharedMemory(call).mountOption(rank).ifPresent(options::add);
    if (rank && spec.pid().isEmpty() && !call.hasOption("--pid")) {
      options.add("--pid=host");
    }
    return options;
  }

  private boolean keepsUserForPmix(ContainerCall call) {
    return container.channel() == PmiChannel.PMIX
        && call.spec().user().isEmpty()
        && !call.hasOption("--userns");
  }

  private List<String> passedVariables() {
    Set<String> names = container.variablesToPass(dialect.isPodman());
    if (container.spec().privileged() && container.gpus().request().isPresent()) {
      // A privileged container sees every GPU, so ROCm or CUDA must be told which are the job's.
      names.addAll(List.of("ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"));
    }
    if (dialect.isPodman() && container.runsTorchrun()) {
      // A site's modules tune its network through these.
      names.addAll(List.of("NCCL_*", "GLOO_*"));
    }
    names.addAll(container.declaredVariables());
    return List.copyOf(names);
  }

  private Map<String, String> defaultVariables() {
    boolean self = container.spec().user().equals(Optional.of(ContainerSpec.User.SELF));
    Map<String, String> env =
        container.ranks().defaultEnv(self || container.channel() == PmiChannel.PMIX);

    if (container.runsMpi() && container.mayHoldLauncher() && !self) {
      // Open MPI's mpirun refuses to run as root, though this root is an ordinary user outside.
      env.put("OMPI_ALLOW_RUN_AS_ROOT", "1");
      env.put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    }
    return env;
  }

  private void check(ContainerCall call) {
    Report report = call.report();
    if (dialect == Dialect.DOCKER && container.channel() != PmiChannel.NONE) {
      report.error(
          CoreCode.UNSUPPORTED,
          call.field("engine"),
          "Docker's daemon starts a container apart from the launcher, so each rank would run"
              + " alone",
          "use podman or apptainer, or run all ranks in one container with \"scope: step\"");
    }
    container.ranks().refuseOption("the node's network", "host"::equals, "--network", "--net");
    container.ranks().refuseOption("the node's shared memory", "host"::equals, "--ipc");
    container
        .ranks()
        .refuseOption("process ids that differ from each other", "host"::equals, "--pid");
    if (call.hasOption("--name", "--detach", "-d")) {
      report.error(
          CoreCode.CONFLICT,
          call.field("options"),
          "a step names its container and waits for it, so that none is left behind",
          "remove --name and --detach");
    }
    if (dialect == Dialect.PODMAN
        && call.storage().isPresent()
        && call.spec().image().registry().equals(Optional.of("localhost"))
        && call.spec().image().port().isEmpty()) {
      report.warning(
          ContainerCode.LOCAL_IMAGE,
          call.field("image"),
          "the image is in no registry, and the storage on a node does not hold what was built"
              + " elsewhere",
          "save it with podman save, and name it as docker-archive:PATH");
    }
  }
}
