package dev.jobwright.core.internal.nodes;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.launch.Mpirun;
import dev.jobwright.core.internal.launch.TorchrunShape;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The mpiexec of HPE's PALS, which starts Cray MPICH where there is no Slurm. It reads the
 * scheduler's list, reaches the nodes and passes on all variables by itself.
 */
final class Pals {
  private Pals() {}

  static Launch launch(ListedNodes nodes, StepPlacement placement) {
    StepContext step = placement.step();
    OptionalInt even =
        placement.isWhole() && nodes.tasks().isPresent()
            ? TorchrunShape.tasksPerNode(step.job().resources())
            : OptionalInt.empty();
    boolean listsHosts = even.isEmpty() && !Mpirun.namesHosts(step);
    List<Word> options = new ArrayList<>();
    if (listsHosts && step.tasks().isEmpty()) {
      options.addAll(List.of(Word.text("-n"), Word.env("node_ranks")));
    }
    if ((listsHosts || even.isPresent()) && !Mpirun.isGiven(step, Mpirun.PLACEMENT)) {
      options.add(Word.text("--ppn"));
      options.add(listsHosts ? Word.env("node_most") : Word.text("" + even.getAsInt()));
    }
    if (listsHosts) {
      options.addAll(List.of(Word.text("--hostfile"), Word.env("node_file")));
    }
    options.addAll(Words.texts(binding(step)));
    Launch launch = new Mpirun(step, true, Optional.of(options)).launch().and(Pals::ownNames);
    return listsHosts
        ? launch.and(
            mpiexec ->
                placement
                    .placed(mpiexec)
                    .plusSetup(List.of(NodeCode.PALS.name() + " || exit"))
                    .plusHelpers(List.of(NodeCode.PALS)))
        : launch;
  }

  /** A login profile may export the first node's name, which each rank's bash would then keep. */
  private static Command ownNames(Command mpiexec) {
    boolean read = mpiexec.setup().stream().anyMatch(line -> line.contains("HOSTNAME"));
    return read ? mpiexec.plusSetup(List.of("export -n HOSTNAME")) : mpiexec;
  }

  /** Unless it is told their depth, PALS leaves all of a rank's threads on one CPU. */
  private static List<String> binding(StepContext step) {
    int cpus = Bindings.cpusPerTask(step);
    Optional<Binding.Cpu> asked = step.step().binding().cpu();
    if (Mpirun.isGiven(step, Set.of("cpu-bind")) || (asked.isEmpty() && cpus == 1)) {
      return List.of();
    }
    return switch (asked.orElse(Binding.Cpu.CORES)) {
      case CORES, THREADS ->
          Mpirun.isGiven(step, Set.of("d", "depth"))
              ? List.of("--cpu-bind", "depth")
              : List.of("--depth", Integer.toString(cpus), "--cpu-bind", "depth");
      case SOCKETS -> List.of("--cpu-bind", "socket");
      case NONE -> List.of("--cpu-bind", "none");
    };
  }
}
