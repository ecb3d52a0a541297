package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.spi.Allocation;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.JobExtent;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.NodeShare;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The platform of the script inside a {@link JobContainer}. It collects what has to be done
 * outside.
 */
final class InsideContainer implements Platform {
  private final Platform outside;
  private final Set<String> variables = new LinkedHashSet<>();
  private final boolean endsWithScript;
  private Command needs = Command.of(List.of());

  InsideContainer(Platform outside, boolean endsWithScript) {
    this.endsWithScript = endsWithScript;
    this.outside = outside;
  }

  /** Moves a command's mounts, and the lines that check and compute them, to the node. */
  Command takeNeeds(Command command) {
    needs =
        needs
            .plusSetup(command.setup())
            .plusTaskSetup(command.taskSetup())
            .plusHelpers(command.helpers());
    command.mounts().forEach(mount -> needs = needs.plusMount(mount));
    for (Word word : Copies.plusAll(command.words(), command.env().values())) {
      Words.parts(word).stream()
          .filter(part -> part.kind() == WordPart.Kind.ENV)
          .forEach(part -> variables.add(part.value()));
    }
    return command.withoutNeeds();
  }

  /** The mounts and lines that {@link #takeNeeds} has collected. */
  Command needs() {
    return needs;
  }

  /** The variables that those commands read. */
  Set<String> variables() {
    return variables;
  }

  @Override
  public String variable(WordPart.Kind kind) {
    return outside.variable(kind);
  }

  @Override
  public Launch launch(StepContext step) {
    return Launches.withoutScheduler(step);
  }

  @Override
  public Optional<Allocation> allocation() {
    return outside.allocation();
  }

  @Override
  public JobExtent extent(JobSpec job) {
    return outside.extent(job);
  }

  @Override
  public Shell shell() {
    return Shell.POSIX;
  }

  @Override
  public boolean hidesTaskCount() {
    return outside.hidesTaskCount();
  }

  @Override
  public NodeShare nodeShare() {
    return outside.nodeShare();
  }

  @Override
  public Optional<Word> movedInputs() {
    return outside.movedInputs();
  }

  @Override
  public boolean isInteractive() {
    return outside.isInteractive();
  }

  @Override
  public Optional<String> forwardedSignal() {
    return outside.forwardedSignal();
  }

  @Override
  public boolean endsWithScript() {
    return endsWithScript;
  }

  @Override
  public boolean providesContainer() {
    return true;
  }

  @Override
  public boolean providesRows() {
    return true;
  }
}
