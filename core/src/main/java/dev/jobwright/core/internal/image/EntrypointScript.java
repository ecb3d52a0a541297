package dev.jobwright.core.internal.image;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.RefusedException;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Site;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.report.Require;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.SetupLines;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.List;
import java.util.Map;

/** An image's entrypoint: the set-up lines of a job's script, then the container's command. */
public final class EntrypointScript {
  /** An entrypoint belongs to no job, so it has no scheduler's variables and no launcher. */
  private static final Platform CONTAINER =
      new Platform() {
        @Override
        public String variable(WordPart.Kind kind) {
          throw noJob();
        }

        @Override
        public Launch launch(StepContext step) {
          throw noJob();
        }
      };

  private EntrypointScript() {}

  /** The script's text. */
  public static String of(List<Setup> setup) {
    JobSpec job = JobSpec.builder("entrypoint").setup(setup.toArray(Setup[]::new)).build();
    for (Setup action : setup) {
      for (Word word : SetupAction.from(action).words()) {
        if (Words.parts(word).stream()
            .anyMatch(
                part -> part.kind() != WordPart.Kind.TEXT && part.kind() != WordPart.Kind.ENV)) {
          throw noJob();
        }
      }
    }
    Report report = new Report();
    String code =
        SetupLines.of(
                RenderContext.of(job, Site.unknown(), CONTAINER, Templates.standard(), report))
            .withHelpers();
    report.orThrow();
    return BlockTemplates.ENTRYPOINT.render(
        Map.of("setup", new Encoded(code)), new ShellQuoting(Shell.BASH));
  }

  private static RefusedException noJob() {
    return Require.refusal(
        CoreCode.UNKNOWN_REFERENCE,
        "setup",
        "an entrypoint belongs to no job, so it cannot read a job's name, id, index or row",
        "pass the value to the container in a variable, and read that");
  }
}
