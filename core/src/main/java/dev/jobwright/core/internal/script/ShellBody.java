package dev.jobwright.core.internal.script;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a script that is the same on every scheduler. It exits with the status of the step
 * that failed. A fixed working directory and the logs are the platform's business.
 *
 * @param opening shell options and helpers
 * @param closing what follows the steps
 */
public record ShellBody(
    List<String> opening, List<String> setup, List<String> steps, List<String> closing) {

  /** Steps that set variables in subshells do so on purpose. */
  private static final String SUBSHELL_VARIABLES = "# shellcheck disable=SC2030,SC2031";

  private static final class Template {
    static final Layout SCRIPT = Layout.load("script.ftl", ShellBody.class::getResourceAsStream);
  }

  /** Writes the body of a job, and reports what is wrong with its set-up and steps. */
  public static ShellBody of(RenderContext rendering) {
    JobSpec job = rendering.job();
    Platform platform = rendering.platform();
    Optional<JobContainer> container = JobContainer.of(rendering);
    ShellBody work = container.isPresent() ? container.get().body() : direct(rendering);
    if (platform.transfersAndRetries()) {
      return work;
    }
    List<String> moves = SharedFiles.moves(rendering);
    boolean mayLeave = !moves.isEmpty() && !job.setup().isEmpty() && !Jobs.hasRunTimeWorkdir(job);
    ShellBody body =
        mayLeave
            ? work.between(
                List.of("job_directory=$PWD"),
                Copies.plusAll(List.of("cd \"$job_directory\" # Set-up may have left it."), moves))
            : work.between(List.of(), moves);
    return job.retries() == 0 ? body : body.retried(rendering);
  }

  /** Set-up and steps, run by the shell that reads them. */
  static ShellBody direct(RenderContext rendering) {
    JobSpec job = rendering.job();
    List<String> setup = SetupLines.of(rendering);
    StepLines stepLines = new StepLines(rendering);
    List<String> steps = stepLines.build();
    if (!stepLines.mayUseTasks()
        && !steps.isEmpty()
        && !ResourceMath.isSingleTask(job.resources())) {
      rendering
          .report()
          .warning(
              CoreCode.UNUSED_TASKS,
              "resources",
              "the job asks for several tasks or nodes, but every step runs once, on the first"
                  + " node",
              "give the step \"mpi\", or \"launcher: srun\"; for threads ask for cpusPerTask;"
                  + " \"launcher: none\" says that it is meant");
    }
    return new ShellBody(opening(rendering, stepLines), setup, steps, List.of());
  }

  /** What has to come before these steps, once they are built. */
  static List<String> opening(RenderContext rendering, StepLines steps) {
    Optional<String> signal = rendering.platform().forwardedSignal();
    List<String> opening = new ArrayList<>(List.of(strictMode(rendering.shell())));
    if (signal.isPresent()) {
      opening.add(ImageShell.ownGroups(rendering.shell()));
      opening.add("trap : " + signal.get());
      opening.add(StepLines.WAIT_FUNCTION);
    }
    steps.helpers().forEach(definition -> opening.add("\n" + definition));
    return opening;
  }

  public static String strictMode(Shell shell) {
    return shell == Shell.BASH ? "set -eo pipefail" : "set -e";
  }

  /** The same body between further lines. Those before it run without {@code set -e}. */
  public ShellBody between(List<String> before, List<String> after) {
    return new ShellBody(
        Copies.plusAll(before, opening), setup, steps, Copies.plusAll(closing, after));
  }

  /** All lines as one text, for {@code bash -c}. */
  public String text() {
    return Stream.of(opening, setup, steps, closing)
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }

  /** A whole script, with the user's template blocks. */
  public String script(
      String interpreter,
      List<String> directives,
      Templates templates,
      JobSpec job,
      String target) {
    boolean subshellVariables = false;
    for (Step step : job.steps()) {
      subshellVariables |= !step.env().isEmpty();
    }
    List<String> first =
        subshellVariables ? Copies.plusAll(List.of(SUBSHELL_VARIABLES), opening) : opening;
    String name = job.name();
    return Template.SCRIPT.render(
        Map.of(
            "shebang",
                UserTemplates.block(
                    templates, Templates.Block.SHEBANG, List.of("#!" + interpreter), name, target),
            "directives",
                UserTemplates.block(
                    templates, Templates.Block.DIRECTIVES, directives, name, target),
            "opening", UserTemplates.joined(first),
            "setup", UserTemplates.block(templates, Templates.Block.SETUP, setup, name, target),
            "steps", UserTemplates.block(templates, Templates.Block.STEPS, steps, name, target),
            "closing", UserTemplates.joined(closing)));
  }

  private ShellBody retried(RenderContext rendering) {
    if (rendering.platform().forwardedSignal().isPresent()) {
      rendering
          .report()
          .error(
              CoreCode.CONFLICT,
              "retries",
              "attempts share one time limit, so a job that stops on its warning signal cannot be"
                  + " tried again",
              "remove the retries or the signal");
    }
    return between(
        List.of(
            "for ((retries_left = " + rendering.job().retries() + "; ; retries_left--)); do", "("),
        List.of(
            ")",
            "attempt_status=$?",
            "((attempt_status != 0 && retries_left > 0)) || exit \"$attempt_status\"",
            "echo \"The job failed with status $attempt_status; trying again.\" >&2",
            "done"));
  }
}
