package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Binding;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeGroup;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reports what cannot go with torchrun. */
final class TorchrunChecks {
  private static final String IS_SET = "remove it: the rendezvous follows from the job's nodes";
  private static final String IN_COMMAND =
      "remove it, and write the command as in a shell, such as [python, -m, NAME]";

  /** The options that the step's own keys decide, each with its remedy. */
  private static final Map<String, String> TAKEN =
      Map.ofEntries(
          Map.entry("--nnodes", "ask for \"nodes\" in the resources"),
          Map.entry("--nproc-per-node", "use torchrun.workersPerNode"),
          Map.entry("--max-restarts", "use torchrun.maxRestarts"),
          Map.entry("--standalone", IS_SET),
          Map.entry("--node-rank", IS_SET),
          Map.entry("--master-addr", IS_SET),
          Map.entry("--master-port", IS_SET),
          Map.entry("--rdzv-backend", IS_SET),
          Map.entry("--rdzv-endpoint", IS_SET),
          Map.entry("--signals-to-handle", "remove it: the warning signal reaches the workers"),
          Map.entry("-m", IN_COMMAND),
          Map.entry("--module", IN_COMMAND),
          Map.entry("--no-python", IN_COMMAND),
          Map.entry("--run-path", IN_COMMAND),
          Map.entry("--", "remove it"));

  private static final String STARTS_WORKERS =
      "(?s)(\\S*/)?(torchrun|srun|mpirun|mpiexec|deepspeed|accelerate launch"
          + "|python[\\d.]* (-\\w )?-m torch\\.distributed\\.(run|launch))( .*)?";

  private static final String OWN_NETWORK =
      "(?s)(.* )?((--net(work)?|-n)(?![= ](host|false))|-p|-P|--publish(-all)?|--pod)([= ].*)?";

  private TorchrunChecks() {}

  /** For a step with another launcher. */
  static void checkUnused(StepContext context) {
    if (context.step().torchrun().isPresent()) {
      conflict(
          context,
          "launcher",
          "the step has settings for torchrun, but names another launcher",
          "remove \"launcher\" or \"torchrun\"");
    }
  }

  static void check(StepContext context, Launch agent) {
    Step step = context.step();
    if (context.runningMpi().isPresent() || step.pmi().isPresent()) {
      conflict(
          context,
          step.pmi().isPresent() ? "pmi" : step.mpi().isPresent() ? "mpi" : "translate",
          "torchrun's workers are no MPI ranks",
          "remove it, or the launcher");
    }
    if (step.debugger().filter(Jobs::isForge).isPresent()) {
      conflict(context, "debugger", "Forge cannot start torchrun's workers", "use gdb");
    }
    checkProgram(context);
    checkOptions(context);
    checkReadOnce(context);
    checkNodes(context, agent);
    if (agent.nodes().flatMap(NodeGroup::meeting).isPresent()) {
      context.container().ifPresent(container -> checkNetwork(context, container));
    }
    checkSignal(context);
  }

  private static void checkSignal(StepContext context) {
    if (context.platform().forwardedSignal().equals(Optional.of("USR1"))
        && context.job().resources().gpus().isPresent()) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              context.field("launcher"),
              "some versions of NCCL take SIGUSR1 for themselves",
              "use USR2 as the warning signal");
    }
    context
        .platform()
        .forwardedSignal()
        .filter(Set.of("TERM", "INT", "HUP")::contains)
        .ifPresent(
            signal ->
                context
                    .report()
                    .warning(
                        CoreCode.NOT_ENFORCED,
                        context.field("launcher"),
                        "an older torchrun kills its workers 30 seconds after SIG" + signal,
                        "use USR2 as the warning signal"));
  }

  static void checkBinding(StepContext context) {
    String remedy = "remove it; a recent torchrun binds by --numa-binding in \"launcherOptions\"";
    if (Bindings.cpus(context).isPresent()) {
      Bindings.warn(context, "cpu", "torchrun's workers share the CPUs of their node", remedy);
    }
    if (context.step().binding().gpu().equals(Optional.of(Binding.Gpu.CLOSEST))) {
      Bindings.warn(context, "gpu", "each of torchrun's workers sees all its node's GPUs", remedy);
    }
  }

  /** The job's shell reads these fields, before there is any worker. */
  private static void checkReadOnce(StepContext context) {
    Step step = context.step();
    Set<String> unset = new HashSet<>(TorchrunLayer.WORKER_VARIABLES);
    if (step.threads().filter(threads -> threads.count().isEmpty()).isPresent()) {
      unset.addAll(ThreadCounts.VARIABLES);
    }
    unset.removeAll(context.job().env().keySet());
    Map<String, Word> fields = new LinkedHashMap<>();
    step.env().forEach((name, value) -> fields.put("env." + name, value));
    step.workdir().ifPresent(path -> fields.put("workdir", path));
    step.stdin().ifPresent(path -> fields.put("stdin", path));
    step.stdout().ifPresent(path -> fields.put("stdout", path));
    step.stderr().ifPresent(path -> fields.put("stderr", path));
    fields.forEach(
        (key, word) ->
            Words.parts(word).stream()
                .filter(part -> part.kind() == WordPart.Kind.ENV && unset.contains(part.value()))
                .findFirst()
                .ifPresent(
                    part ->
                        context
                            .report()
                            .warning(
                                CoreCode.RUN_TIME_VALUE,
                                context.field(key),
                                "this is read before torchrun sets " + part.value(),
                                "use ${task.rank}, ${task.localRank} or ${node.rank}, or read it"
                                    + " in the command")));
  }

  private static void checkProgram(StepContext context) {
    Step step = context.step();
    String line = step.command().stream().map(Word::toString).collect(Collectors.joining(" "));
    if (step.shellCode()
        .map(code -> code.lines().anyMatch(each -> each.matches(STARTS_WORKERS)))
        .orElseGet(() -> line.matches(STARTS_WORKERS))) {
      conflict(
          context,
          step.shellCode().isPresent() ? "shell" : "command",
          "torchrun would start this launcher once for each worker",
          "begin with the training program, and put torchrun's options in \"launcherOptions\"");
    }
  }

  private static void checkOptions(StepContext context) {
    List<Word> options = context.step().launcherOptions();
    for (int i = 0; i < options.size(); i++) {
      String name = Words.leadingText(options.get(i)).replaceFirst("(?s)=.*", "");
      String remedy = TAKEN.get(name.replace('_', '-'));
      if (remedy != null) {
        conflict(
            context,
            "launcherOptions[" + i + "]",
            "the step decides torchrun's " + Report.quote(name) + " itself",
            remedy);
      }
    }
  }

  private static void checkNodes(StepContext context, Launch agent) {
    Resources part = agent.nodes().map(NodeGroup::resources).orElse(Resources.none());
    int nodes = part.nodes().orElse(ResourceMath.nodes(part).orElse(0));
    if (agent.usesScheduler()) {
      return;
    }
    if (context.step().resources().gpus().isPresent()
        && !part.gpus().equals(context.job().resources().gpus())) {
      context
          .report()
          .warning(
              CoreCode.NOT_ENFORCED,
              context.field("gpus"),
              "only Slurm hands a step its own GPUs, so here the workers see all of the job's",
              "set CUDA_VISIBLE_DEVICES in the step's \"env\", if other steps use some");
    }
    if (nodes == 1 || agent.nodes().flatMap(NodeGroup::meeting).isPresent()) {
      return;
    }
    boolean inJobContainer =
        context.container().filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent();
    if (inJobContainer && context.platform().allocation().isPresent()) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              context.containerField() + ".scope",
              "a container around the whole job is on one node, and torchrun may need several",
              "remove the scope, which gives each node a container, or ask for \"nodes: 1\"");
    } else if (nodes > 1) {
      context
          .report()
          .warning(
              CoreCode.UNUSED_TASKS,
              context.field("launcher"),
              "here torchrun starts the workers of one node, not of " + nodes,
              "run the job on a batch scheduler such as Slurm, or ask for one node");
    }
  }

  private static void checkNetwork(StepContext context, ContainerSpec container) {
    boolean named = !container.network().orElse("host").equals("host");
    String options =
        container.options().stream().map(Word::toString).collect(Collectors.joining(" "));
    if (named || options.matches(OWN_NETWORK)) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              context.containerField() + (named ? ".network" : ".options"),
              "workers on several nodes need the node's network, and this gives them another",
              "remove the setting; on the node's network no port has to be published");
    }
  }

  private static void conflict(StepContext context, String key, String cause, String remedy) {
    context.report().error(CoreCode.CONFLICT, context.field(key), cause, remedy);
  }
}
