package dev.jobwright.core.internal.script;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.container.ContainerProvider;
import dev.jobwright.core.internal.container.Engines;
import dev.jobwright.core.internal.container.StepContainer;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.HereDocument;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One container around a job's set-up and all its steps. */
final class JobContainer {
  /** Never passed in, since the node's values name paths that the image does not have. */
  private static final Set<String> OWN_VARIABLES = Set.of("HOME", "LD_LIBRARY_PATH", "PATH", "PWD");

  private final RenderContext whole;
  private final ContainerSpec spec;
  private final String field;

  private JobContainer(RenderContext whole, ContainerSpec spec, String field) {
    this.whole = whole;
    this.spec = spec;
    this.field = field;
  }

  /** The container with {@code scope: job}, if a step has one. All steps must then share it. */
  static Optional<JobContainer> of(RenderContext context) {
    if (context.platform().providesContainer()) {
      return Optional.empty();
    }
    for (int index = 0; index < context.job().steps().size(); index++) {
      StepContext step = context.step(index);
      if (!step.step().onHost()
          && step.container().filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent()) {
        return Optional.of(ownedBy(step, context));
      }
    }
    return Optional.empty();
  }

  private static JobContainer ownedBy(StepContext owner, RenderContext context) {
    for (int index = 0; index < context.job().steps().size(); index++) {
      StepContext step = context.step(index);
      if (!step.step().onHost() && !step.container().equals(owner.container())) {
        step.report()
            .error(
                CoreCode.CONFLICT,
                step.field("container"),
                owner.containerField() + " holds the whole job, so every step has to run in it",
                "give the job that container and the steps none, add onHost, or use \"scope:"
                    + " step\"");
      }
    }
    return new JobContainer(context, owner.container().orElseThrow(), owner.containerField());
  }

  /**
   * The site's set-up, the rows, the job's directory and scratch, and the steps on the host stay
   * outside. All else goes in.
   */
  ShellBody body(boolean framed) {
    JobSpec job = whole.job();
    List<ContainerRun> runs = ContainerRun.in(job.steps());
    noteFurtherRuns(runs);
    List<Contents> contents = runs.stream().map(this::contents).toList();

    JobSpec.Builder outerJob = sameShape().steps(ContainerRun.outside(job, runs));
    job.workdir().ifPresent(outerJob::workdir);
    job.inputFiles().forEach(outerJob::inputFile);
    job.outputFiles().forEach(outerJob::outputFile);
    JobContainerEnv.outside(
            job, spec, contents.stream().map(inside -> inside.platform().needs()).toList())
        .forEach(outerJob::env);
    RenderContext outer =
        RenderContext.of(
                outerJob.build(), whole.site(), whole.platform(), whole.templates(), whole.report())
            .partOf(job)
            .withRowSet(whole.rowIsSet());
    SetupCode setup = SetupLines.of(outer);
    StepLines lines = new StepLines(outer, framed);
    List<StepCode> steps = new ArrayList<>();
    int next = 0;
    for (Contents inside : contents) {
      steps.addAll(lines.build(next, inside.run().from()));
      steps.addAll(starting(inside, outer, lines));
      next = inside.run().to();
      recordReads(inside.context());
    }
    steps.addAll(lines.build(next, job.steps().size()));
    if (!lines.mayUseTasks() && contents.stream().noneMatch(Contents::mayUseTasks)) {
      ShellBody.warnOfUnusedTasks(whole);
    }
    ShellBody body = lines.body(setup, steps);
    recordReads(outer);
    return body;
  }

  /** The script that one start of the container runs. */
  private record Contents(
      ContainerRun run,
      RenderContext context,
      InsideContainer platform,
      String text,
      boolean mayUseTasks) {}

  private Contents contents(ContainerRun run) {
    JobSpec job = whole.job();
    boolean forwardsTerm = signalsOnlyShell();
    InsideContainer platform =
        new InsideContainer(
            whole.platform(),
            forwardsTerm || whole.platform().endsWithScript() || StepPhases.areNeeded(whole));
    JobSpec.Builder innerJob =
        sameShape().setup(job.setup().toArray(Setup[]::new)).steps(run.inside());
    JobContainerEnv.inside(job, spec).forEach(innerJob::env);
    job.container().ifPresent(innerJob::container);
    RenderContext inner =
        RenderContext.of(
            innerJob.build(),
            Jobs.withoutSetup(whole.site()),
            platform,
            whole.templates(),
            whole.report());
    SetupCode setup = SetupLines.of(inner);
    StepLines lines = new StepLines(inner, false);
    ShellBody inside = lines.body(setup, lines.build(run.from(), run.to()));
    String text = (forwardsTerm ? inside.forwardingTerm() : inside).text();
    return new Contents(run, inner, platform, text, lines.mayUseTasks());
  }

  private List<StepCode> starting(Contents inside, RenderContext outer, StepLines lines) {
    ContainerRun run = inside.run();
    StepContext place = outer.step(run.indexOutside());
    StepContainer container =
        new StepContainer(
            passing(inside.context(), inside.platform().variables()),
            field,
            place,
            Launch.DIRECT,
            run.own());
    String status =
        run.startsAfterFailure() ? StepPhases.EARLIER_STATUS + "=$" + StepPhases.STATUS + "; " : "";
    Command command =
        inside
            .platform()
            .needs()
            .withWords(ShellSteps.inImage(Words.shell("\"" + status + "$job_body\"")))
            .plusHelpers(ShellSteps.imageHelpers());
    List<String> code = lines.build(place, Layers.engine(container).around(command));
    StepCode start =
        new StepCode(
            spec.image().toString(),
            run.besideHost(),
            place.step().always(),
            Copies.plusAll(List.of(assignment(inside.text())), code));
    if (!run.startsAfterFailure() || run.own().stream().allMatch(Step::always)) {
      return List.of(start);
    }
    // The container learns from that status that a checkpoint is due, and skips its other steps.
    int ordinary = run.from();
    while (whole.job().steps().get(ordinary).always()) {
      ordinary++;
    }
    List<String> stop = CheckpointLines.before(whole.step(ordinary));
    return stop.isEmpty() ? List.of(start) : List.of(new StepCode("exit", false, stop), start);
  }

  private void noteFurtherRuns(List<ContainerRun> runs) {
    if (runs.size() > 1) {
      whole
          .report()
          .note(
              CoreCode.NOT_ENFORCED,
              field + ".scope",
              "steps on the host divide the job, so its container and set-up start "
                  + runs.size()
                  + " times, and only mounted files last from one to the next",
              "to start them once, put the steps with onHost first or last");
    }
  }

  private JobSpec.Builder sameShape() {
    JobSpec job = whole.job();
    JobSpec.Builder copy = JobSpec.builder(job.name()).resources(job.resources());
    job.array().ifPresent(copy::array);
    job.scratch().ifPresent(copy::scratch);
    job.secrets().forEach(copy::secret);
    job.checkpoint().ifPresent(copy::checkpoint);
    return job.rows().isEmpty() ? copy : copy.rows(job.rows());
  }

  /** The container, with the node's values of the variables that the body reads. */
  private ContainerSpec passing(RenderContext inner, Set<String> computed) {
    Set<String> names = new LinkedHashSet<>(inner.words().variablesRead());
    names.addAll(computed);
    Arrays.stream(WordPart.Kind.values())
        .filter(inner.words()::hasRead)
        .forEach(kind -> names.add(whole.words().variable(kind)));
    names.removeAll(OWN_VARIABLES);
    return spec.toBuilder().passEnv(names.toArray(String[]::new)).build();
  }

  /** Schedulers set only the variables that the whole job reads, so a part's reads count for it. */
  private void recordReads(RenderContext part) {
    part.words().variablesRead().forEach(name -> whole.words().resolve(field, Word.env(name)));
    Arrays.stream(WordPart.Kind.values())
        .filter(part.words()::hasRead)
        .forEach(kind -> whole.words().resolve(field, Words.of(WordPart.of(kind))));
  }

  private static String assignment(String text) {
    Map<String, Encoded> values = new HashMap<>();
    String marker = HereDocument.absentFrom(text, "CARRIAGE_RETURN") + ".";
    values.put("end", new Encoded(HereDocument.absentFrom(text, "END_OF_JOB")));
    values.put("body", new Encoded(text.replace("\r", marker)));
    if (text.contains("\r")) {
      values.put("marker", new Encoded(marker));
    }
    return ScriptTemplates.JOB_BODY.code(values, Shell.BASH);
  }

  /** Whether the body's shell has to pass a cancel on to its programs. */
  private boolean signalsOnlyShell() {
    return Engines.provider(Engines.of(spec, whole.site()))
            .filter(ContainerProvider::signalsOnlyFirstProcess)
            .isPresent()
        && !whole.platform().isInteractive()
        && whole.platform().forwardedSignal().isEmpty();
  }
}
