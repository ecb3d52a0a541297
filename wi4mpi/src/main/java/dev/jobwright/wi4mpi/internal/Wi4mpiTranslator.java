package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Layer;
import dev.jobwright.core.internal.spi.MpiTranslator;
import dev.jobwright.core.internal.spi.StepContext;
import java.util.List;
import java.util.OptionalInt;

/** Translates the steps of jobs. */
public final class Wi4mpiTranslator implements MpiTranslator {
  /** For the service loader. */
  public Wi4mpiTranslator() {}

  @Override
  public Layer layer(MpiTranslation translation, StepContext step, Launch launch) {
    Installation files = files(translation, step);
    TranslationRules rules =
        new TranslationRules(translation, files, step.field("translate."), step.report());
    rules.check();
    rules.checkIn(step, launch);
    return inner -> {
      Preflight preflight = new Preflight(step, files, translation.imageRoot().isEmpty());
      return preflight.addTo(Invocation.ofRank(files, preflight.libraryFolder()).before(inner));
    };
  }

  @Override
  public Layer launcher(
      MpiTranslation translation, StepContext step, OptionalInt ranks, List<Word> options) {
    Invocation mpirun = Invocation.ofLauncher(files(translation, step), ranks, options);
    return inner -> mpirun.withEnv(Tasks.forLauncher(inner, step).prefixed(mpirun.words()));
  }

  private static Installation files(MpiTranslation translation, StepContext step) {

    return Installation.of(
        translation,
        step.site(),
        (field, word) -> step.resolve(step.field("translate." + field), word));
  }
}
