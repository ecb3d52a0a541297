package dev.jobwright.core.internal.script;

import dev.jobwright.core.internal.model.ResourceMath;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The part of a script that is the same on every scheduler. It exits with the status of the step
 * that failed. A fixed working directory and the logs are left to the platform.
 *
 * @param prologue shell options, functions, and the start of any loop around the rest
 * @param epilogue what follows the steps
 */
public record ShellBody(
    List<String> prologue, String setup, List<StepCode> steps, List<String> epilogue) {
  /** For a job whose whole script is the user's. */
  public static final ShellBody EMPTY = new ShellBody(List.of(), "", List.of(), List.of());

  /** Writes the body of a job, and reports what is wrong with its set-up and steps. */
  public static ShellBody of(RenderContext context) {
    return of(context, false);
  }

  /**
   * The same, for a script that may go on after its last step.
   *
   * @param framed whether a user's template may add lines or traps, which no step must disturb
   */
  public static ShellBody of(RenderContext context, boolean framed) {
    return JobValues.above(attempts(context, framed), context);
  }

  private static ShellBody attempts(RenderContext context, boolean framed) {
    Optional<JobContainer> container = JobContainer.of(context);
    ShellBody work = container.isPresent() ? container.get().body(framed) : direct(context, framed);
    if (context.platform().transfersAndRetries()) {
      return Attempts.around(work, context);
    }
    ShellBody body = SharedFiles.withMoves(work, context);
    // The frame of a checkpoint has its own retries.
    boolean loops =
        context.job().retries() > 0
            && (context.job().checkpoint().isEmpty() || context.platform().restarts().isEmpty());
    return Attempts.around(loops ? body.retried(context) : body, context);
  }

  /** Set-up and steps, run by the shell that reads them. */
  static ShellBody direct(RenderContext context, boolean framed) {
    SetupCode setup = SetupLines.of(context);
    StepLines lines = new StepLines(context, framed);
    List<StepCode> steps = lines.build(0, context.job().steps().size());
    if (!lines.mayUseTasks() && !steps.isEmpty()) {
      warnOfUnusedTasks(context);
    }
    return lines.body(setup, steps);
  }

  /** For a job whose steps all run once. */
  static void warnOfUnusedTasks(RenderContext context) {
    if (!ResourceMath.isSingleTask(context.job().resources())) {
      context
          .report()
          .warning(
              CoreCode.UNUSED_TASKS,
              "resources",
              "the job asks for several tasks or nodes, but every step runs once, on the first"
                  + " node",
              "give the step \"mpi\""
                  + (context.platform().refusesSrun() ? "" : ", or \"launcher: srun\"")
                  + "; for threads ask for cpusPerTask; \"launcher: none\" says that it is meant");
    }
  }

  /** The same body between further lines. Those before it run without {@code set -e}. */
  public ShellBody between(List<String> before, List<String> after) {
    return new ShellBody(
        Copies.plusAll(before, prologue), setup, steps, Copies.plusAll(epilogue, after));
  }

  /** The same body within a template, in the place of its {@code ${body}}. */
  public ShellBody within(Layout frame, Map<String, ?> values, Shell shell) {
    Map<String, Object> all = new HashMap<>(values);
    all.put("body", Layout.HOLE);
    List<String> parts = frame.parts(all, shell);
    return between(unlessEmpty(parts.get(0)), unlessEmpty(parts.get(1)));
  }

  /** The same body for a POSIX shell that gets a cancel's signal in place of its programs. */
  public ShellBody forwardingTerm() {
    return within(ScriptTemplates.FORWARD_TERM, Map.of(), Shell.POSIX);
  }

  /** All lines as one text, for {@code bash -c}. */
  public String text() {
    return Stream.of(
            prologue, unlessEmpty(setup), steps.stream().map(StepCode::code).toList(), epilogue)
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }

  private static List<String> unlessEmpty(String code) {
    return code.isEmpty() ? List.of() : List.of(code);
  }

  private ShellBody retried(RenderContext context) {
    if (context.platform().forwardedSignal().isPresent()) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              "retries",
              "attempts share one time limit, so a job that stops on its warning signal cannot be"
                  + " tried again",
              "remove the retries, or use \"checkpoint\" in place of the signal");
    }
    boolean outlives = context.platform().endsWithScript() || StepPhases.areNeeded(context);
    return within(ScriptTemplates.RETRIES, Attempts.retryValues(context), context.shell())
        .between(outlives ? List.of(StepLines.OUTLIVE_PROGRAMS) : List.of(), List.of());
  }
}
