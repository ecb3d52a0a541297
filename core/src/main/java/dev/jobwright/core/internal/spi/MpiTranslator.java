package dev.jobwright.core.internal.spi;

import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import java.util.List;
import java.util.OptionalInt;

/** Wi4MPI, found as a service. */
public interface MpiTranslator extends TemplateOwner {
  /** The layer directly around the program. */
  Layer layer(MpiTranslation translation, StepContext step, Launch launch);

  /**
   * The translator's own launcher, for the form that has one.
   *
   * @param options for the target's launcher, which it calls
   */
  Layer launcher(
      MpiTranslation translation, StepContext step, OptionalInt ranks, List<Word> options);
}
