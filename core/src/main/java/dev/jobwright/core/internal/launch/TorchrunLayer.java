package dev.jobwright.core.internal.launch;

import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Torchrun;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeGroup;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.ShellFunction;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * torchrun around a step's program. Unlike other launchers it runs inside the container, once on
 * each node. So the step's {@code Launch} is that of this agent: the scheduler's, or one that adds
 * nothing.
 */
public final class TorchrunLayer {
  private static final class Fixed {
    static final ShellFunction AGENT = agent();
  }

  /** What torchrun sets for each worker. */
  static final Set<String> WORKER_VARIABLES =
      Set.of(
          "RANK",
          "LOCAL_RANK",
          "GROUP_RANK",
          "WORLD_SIZE",
          "LOCAL_WORLD_SIZE",
          "GROUP_WORLD_SIZE",
          "MASTER_ADDR",
          "MASTER_PORT",
          "TORCHELASTIC_RESTART_COUNT");

  private TorchrunLayer() {}

  public static boolean isUsedBy(StepContext step) {
    return step.step().launcher() == Launcher.TORCHRUN;
  }

  /** The program as a worker runs it: a {@code .py} file gets torchrun's own Python. */
  public static List<Word> program(List<Word> words, StepContext step) {
    return runsPythonFile(step.step())
        ? Copies.plusAll(List.of(workerValue("python")), words)
        : words;
  }

  /** Whether the program is a file for Python, which need not be executable nor on the PATH. */
  public static boolean runsPythonFile(Step step) {
    if (step.launcher() != Launcher.TORCHRUN || step.command().isEmpty()) {
      return false;
    }
    List<WordPart> parts = Words.parts(step.command().get(0));
    return !parts.isEmpty()
        && parts.get(parts.size() - 1).kind() == WordPart.Kind.TEXT
        && parts.get(parts.size() - 1).value().endsWith(".py");
  }

  /** Runs the command in each worker, if the step asks for torchrun. */
  public static Command around(Command inner, StepContext step, Launch launch) {
    if (launch.nodes().isEmpty()) {
      return inner;
    }
    NodeGroup nodes = launch.nodes().get();
    Torchrun settings = TorchrunShape.settings(step);
    List<Word> words = new ArrayList<>(Words.texts("sh", "-c"));
    words.add(Words.shell("\"$(" + Fixed.AGENT.name() + ")\""));
    words.add(Word.text("torchrun"));
    words.add(pair("workers", TorchrunShape.workers(step, nodes)));
    words.add(pair("cpus", nodes.cpus()));
    nodes.meeting().ifPresent(meeting -> words.add(pair("peer", meeting.peer())));
    words.addAll(threadSettings(step));
    words.addAll(signalSettings(step));
    words.addAll(rendezvous(nodes.meeting(), settings.maxRestarts() > 0));
    if (settings.maxRestarts() > 0) {
      words.add(Word.text("--max-restarts=" + settings.maxRestarts()));
    }
    words.addAll(step.launcherOptions());
    words.add(Word.text("--"));

    Command worker = inner.withEnvDelivered();
    Command agent =
        worker
            .withWords(worker.words().stream().map(TorchrunLayer::readInWorker).toList())
            .prefixed(words)
            .plusHelpers(List.of(Fixed.AGENT));
    return nodes.meeting().map(meeting -> meeting.lookUp().around(agent)).orElse(agent);
  }

  /** The agent shares the node's CPUs among its workers, where the job gives no number. */
  private static List<Word> threadSettings(StepContext context) {
    Step step = context.step();
    Set<String> declared = new HashSet<>(step.env().keySet());
    step.container().ifPresent(own -> declared.addAll(own.env().keySet()));
    if (step.threads().isEmpty()) {
      declared.addAll(context.job().env().keySet());
      context.container().ifPresent(container -> declared.addAll(container.env().keySet()));
    }
    if (declared.contains(ThreadCounts.OPEN_MP)) {
      return List.of();
    }
    String libraries =
        ThreadCounts.VARIABLES.stream()
            .filter(name -> !declared.contains(name))
            .map(name -> name.replace("_NUM_THREADS", ""))
            .collect(Collectors.joining(" "));
    return Words.texts((step.threads().isPresent() ? "threads=" : "default-threads=") + libraries);
  }

  private static List<Word> signalSettings(StepContext step) {
    List<String> settings = new ArrayList<>();
    Optional<String> signal = step.platform().forwardedSignal();
    signal.ifPresent(name -> settings.add("signal=" + name));
    // In an image, the shell of a shell step passes the signal on itself.
    if (signal.isPresent() && step.step().shellCode().isPresent() && step.container().isEmpty()) {
      settings.add("signal-to=group");
    }
    step.job()
        .checkpoint()
        .ifPresent(
            checkpoint ->
                checkpoint.continueOn().ifPresent(code -> settings.add("continue-on=" + code)));
    return Words.texts(settings);
  }

  /**
   * The static rendezvous guesses nothing and keeps the scheduler's order of nodes, but cannot tell
   * the other nodes of a restart. c10d can, once it is told who hosts it and what each node is
   * called.
   */
  private static List<Word> rendezvous(Optional<NodeGroup.Meeting> several, boolean restarts) {
    if (several.isEmpty()) {
      // Port 0 is any free one. With --standalone, workers would look up the host name.
      return Words.texts(
          "--nnodes=1",
          "--rdzv-backend=c10d",
          "--rdzv-endpoint=127.0.0.1:0",
          "--local-addr=127.0.0.1");
    }
    NodeGroup.Meeting meeting = several.get();
    Word count = pair("--nnodes", meeting.count());
    if (!restarts) {
      return List.of(
          count,
          pair("--node-rank", meeting.rank()),
          pair("--master-addr", meeting.first()),
          pair("--master-port", meeting.port()));
    }
    Word isHost = Words.shell("\"$((" + Words.parts(meeting.rank()).get(0).value() + " == 0))\"");
    return List.of(
        count,
        Word.text("--rdzv-backend=c10d"),
        pair("--rdzv-endpoint", meeting.first().append(":").append(meeting.port())),
        // As long as the static rendezvous waits, since a node may have to fetch its image first.
        pair("--rdzv-conf", Word.text("read_timeout=600,is_host=").append(isHost)),
        pair("--local-addr", meeting.own()));
  }

  private static Word readInWorker(Word word) {
    return Words.replace(
        word,
        part ->
            part.kind() == WordPart.Kind.ENV
                    && (WORKER_VARIABLES.contains(part.value())
                        || part.value().equals(ThreadCounts.OPEN_MP))
                ? workerValue(part.value())
                : Words.of(part));
  }

  /** Text that torchrun-worker.py replaces. */
  private static Word workerValue(String name) {
    return Word.text("{jobwright.worker." + name + "}");
  }

  private static Word pair(String name, Word value) {
    return Word.text(name + "=").append(value);
  }

  private static ShellFunction agent() {
    ResourceFiles files = ResourceFiles.of(file -> TorchrunLayer.class.getResourceAsStream(file));
    String script =
        files.shell("torchrun-agent.sh").replace("WORKER_CODE", files.shell("torchrun-worker.py"));
    return new ShellFunction(
        "torchrun_agent",
        Layout.load(files, "torchrun-agent.ftl")
            .code(Map.of("script", new Encoded(script)), Shell.POSIX));
  }
}
