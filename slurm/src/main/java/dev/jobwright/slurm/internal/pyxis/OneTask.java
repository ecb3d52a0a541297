package dev.jobwright.slurm.internal.pyxis;

import dev.jobwright.core.Binding;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.launch.Bindings;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Spelling;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The srun of a container that no launcher starts. It stands for the job's own shell. */
record OneTask(StepContainer container) implements Layer {
  @Override
  public Command around(Command inner) {
    checkSignal();
    StepContext step = container.step();
    List<Word> words = new ArrayList<>(Words.texts("env"));
    words.add(Words.shell("\"${without_request[@]}\""));
    words.addAll(Words.texts("srun", "--nodes=1", "--ntasks=1", "--ntasks-per-node=1"));
    words.add(Word.text("--nodelist=").append(Word.env("SLURMD_NODENAME")));
    words.addAll(Words.texts("--overlap", "--mem=0", "--mpi=none", "--export=ALL", "--quiet"));
    // An mpirun inside binds its own ranks.
    Optional<Binding.Cpu> cpus = Bindings.cpus(step).filter(any -> !startsMpirun(step));
    words.add(Word.text("--cpu-bind=" + cpus.map(cpu -> Spelling.of(cpu.name())).orElse("none")));
    cpus.ifPresent(any -> words.add(Word.text("--cpus-per-task=" + Bindings.cpusPerTask(step))));
    if (container.hasTerminal()) {
      words.add(Word.text("--pty"));
    }
    return inner
        .prefixed(words)
        .plusSetup(List.of(Functions.REQUEST_ONE_TASK.name()))
        .plusHelpers(List.of(Functions.REQUEST_ONE_TASK));
  }

  private boolean startsMpirun(StepContext step) {
    return step.launchesInContainer()
        && container.runsMpi()
        && step.step().launcher() != Launcher.NONE;
  }

  /** The script sends the signal to this srun, which answers most by killing its task. */
  private void checkSignal() {
    container
        .forwardedSignal()
        .filter(signal -> !signal.startsWith("USR"))
        .ifPresent(
            signal ->
                container
                    .call()
                    .report()
                    .error(
                        CoreCode.UNSUPPORTED,
                        container.call().field("engine"),
                        "the srun that starts this container for Pyxis would not pass "
                            + signal
                            + " on",
                        "warn with USR1 or USR2, or give the step \"launcher: srun\" and \"scope:"
                            + " rank\""));
  }
}
