package dev.jobwright.core.internal.spi;

import dev.jobwright.core.Launcher;
import java.util.Optional;

/**
 * The launcher chosen for a step.
 *
 * @param launcher never {@link Launcher#AUTO}
 * @param pmi how the launcher wires up the ranks: the plugin of {@code srun}, or the name of the
 *     plugin that does it as this {@code mpirun} does
 */
public record Launch(Launcher launcher, Optional<String> pmi, Layer layer) {
  /** The program is started once, directly. */
  public static final Launch DIRECT = new Launch(Launcher.NONE, Optional.empty(), inner -> inner);

  /** The same launch, with further needs of the launcher itself. */
  public Launch and(Layer outer) {
    return new Launch(launcher, pmi, inner -> outer.around(layer.around(inner)));
  }
}
