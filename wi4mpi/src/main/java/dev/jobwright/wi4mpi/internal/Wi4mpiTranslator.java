package dev.jobwright.wi4mpi.internal;

import dev.jobwright.core.MpiTranslation;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Tasks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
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
      return preflight.addTo(onEachRank(inner, files, preflight.libraryDirectory(), step));
    };
  }

  @Override
  public Layer launcher(
      MpiTranslation translation, StepContext step, OptionalInt ranks, List<Word> options) {
    Invocation mpirun = Invocation.ofLauncher(files(translation, step), ranks, options);
    return inner -> mpirun.before(Tasks.forLauncher(inner, step), step);
  }

  @Override
  public List<OutputTemplate> replaceableTemplates() {
    return List.of(Wi4mpiResources.STEP.template());
  }

  private static Command onEachRank(
      Command inner, Installation files, Word libraries, StepContext step) {
    if (files.form() == MpiTranslation.Form.MPIRUN) {
      // The launcher does the translating.
      return inner;
    }
    Invocation rank = Invocation.ofRank(files, libraries);
    if (step.step().debugger().filter(debugger -> !Jobs.isForge(debugger)).isEmpty()) {
      return rank.before(inner, step);
    }
    OutputTemplate template = Wi4mpiResources.STEP.template();
    if (template.isReplacedIn(step.templates())) {
      step.report()
          .warning(
              CoreCode.TEMPLATE,
              step.field("debugger"),
              "gdb takes Wi4MPI's standard words as its exec-wrapper, so wi4mpi.ftl is not used for"
                  + " this step",
              "put what the template adds into the step's \"env\" or the job's \"setup\" while you"
                  + " debug");
    }
    return rank.before(inner);
  }

  private static Installation files(MpiTranslation translation, StepContext step) {
    return Installation.of(
        translation,
        step.site(),
        (field, word) -> step.resolve(step.field("translate." + field), word));
  }
}
