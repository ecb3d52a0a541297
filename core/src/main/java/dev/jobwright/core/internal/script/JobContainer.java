package dev.jobwright.core.internal.script;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.launch.Launches;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.spi.Command;
import dev.jobwright.core.internal.spi.Launch;
import dev.jobwright.core.internal.spi.Platform;
import dev.jobwright.core.internal.spi.RenderContext;
import dev.jobwright.core.internal.spi.StepContainer;
import dev.jobwright.core.internal.spi.StepContext;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One container around a job's set-up and all its steps. */
final class JobContainer {
  /** The node's values of these would point at what the image does not have. */
  private static final Set<String> OWN_VARIABLES = Set.of("HOME", "LD_LIBRARY_PATH", "PATH", "PWD");

  private static final String BODY = "job_body";

  private final RenderContext whole;
  private final ContainerSpec spec;
  private final String field;

  /** The job as the container's shell sees it. It collects what has to be done outside. */
  static final class Inside implements Platform {
    private final Platform outside;
    private final Set<String> variables = new LinkedHashSet<>();
    private Command needs = Command.of(List.of());

    private Inside(Platform outside) {
      this.outside = outside;
    }

    /** Moves a command's mounts, and the lines that check and compute them, to the node. */
    Command takeNeeds(Command command) {
      needs = needs.plusSetup(command.setup()).plusTaskSetup(command.taskSetup());
      command.mounts().forEach(mount -> needs = needs.plusMount(mount));
      for (Word word : Copies.plusAll(command.words(), command.env().values())) {
        Words.parts(word).stream()
            .filter(part -> part.kind() == WordPart.Kind.ENV)
            .forEach(part -> variables.add(part.value()));
      }
      return new Command(
          command.words(), command.env(), List.of(), List.of(), List.of(), List.of());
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
    public Shell shell() {
      return Shell.POSIX;
    }

    @Override
    public boolean hidesTaskCount() {
      return outside.hidesTaskCount();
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
    public boolean providesContainer() {
      return true;
    }

    @Override
    public boolean providesRows() {
      return true;
    }
  }

  private JobContainer(RenderContext whole, ContainerSpec spec, String field) {
    this.whole = whole;
    this.spec = spec;
    this.field = field;
  }

  /** The job's, if a step has a container of that scope, which all steps then have to share. */
  static Optional<JobContainer> of(RenderContext rendering) {
    if (rendering.platform().providesContainer()) {
      return Optional.empty();
    }
    for (int index = 0; index < rendering.job().steps().size(); index++) {
      StepContext step = new StepContext(rendering, index);
      if (step.container().filter(spec -> spec.scope() == ContainerSpec.Scope.JOB).isPresent()) {
        return Optional.of(ownedBy(step));
      }
    }
    return Optional.empty();
  }

  private static JobContainer ownedBy(StepContext owner) {
    RenderContext rendering = owner.rendering();
    for (int index = 0; index < rendering.job().steps().size(); index++) {
      StepContext step = new StepContext(rendering, index);
      if (!step.container().equals(owner.container())) {
        step.report()
            .error(
                CoreCode.CONFLICT,
                step.field("container"),
                owner.containerField() + " holds the whole job, so every step has to run in it",
                "give the job that container and the steps none, or use \"scope: step\"");
      }
    }
    return new JobContainer(rendering, owner.container().orElseThrow(), owner.containerField());
  }

  /** The site's set-up, the rows and the job's directory stay outside. All else goes in. */
  ShellBody body() {
    JobSpec job = whole.job();
    Inside platform = new Inside(whole.platform());
    JobSpec.Builder innerJob =
        sameShape().setup(job.setup().toArray(Setup[]::new)).steps(job.steps());
    envSetInside().forEach(innerJob::env);
    job.container().ifPresent(innerJob::container);
    RenderContext inner =
        new RenderContext(
            innerJob.build(), Jobs.withoutSetup(whole.site()), platform, whole.report());
    String text = ShellBody.direct(inner).text();

    JobSpec.Builder outerJob = sameShape().step(Step.of("sh"));
    job.workdir().ifPresent(outerJob::workdir);
    envReadOutside(platform.needs).forEach(outerJob::env);
    RenderContext outer =
        new RenderContext(outerJob.build(), whole.site(), whole.platform(), whole.report());
    List<String> setup = SetupLines.of(outer);
    StepContainer container =
        new StepContainer(
            passing(inner, platform.variables),
            field,
            new StepContext(outer, 0),
            Launch.DIRECT,
            job.steps());
    Command command =
        platform.needs.withWords(ImageShell.running(Words.shell("\"$" + BODY + "\"")));
    StepLines lines = new StepLines(outer);
    List<String> steps =
        Copies.plusAll(
            List.of(assignment(text)), lines.build(Layers.engine(container).around(command)));
    recordReads(inner);
    recordReads(outer);
    return new ShellBody(ShellBody.opening(outer, lines), setup, steps, List.of());
  }

  private JobSpec.Builder sameShape() {
    JobSpec job = whole.job();
    JobSpec.Builder copy = JobSpec.builder(job.name()).resources(job.resources());
    job.array().ifPresent(copy::array);
    return job.rows().isEmpty() ? copy : copy.rows(job.rows());
  }

  /**
   * The job's variables but those that the container sets. The rest still read the job's values.
   */
  private Map<String, Word> envSetInside() {
    Map<String, Word> overruled = new HashMap<>();
    Map<String, Word> env = new LinkedHashMap<>();
    for (Map.Entry<String, Word> variable : whole.job().env().entrySet()) {
      Word value = Words.withValues(variable.getValue(), overruled);
      (spec.env().containsKey(variable.getKey()) ? overruled : env).put(variable.getKey(), value);
    }
    return env;
  }

  /** Those of the job's variables that the container's own settings read, directly or not. */
  private Map<String, Word> envReadOutside(Command needs) {
    StringBuilder reads =
        new StringBuilder().append(spec).append(whole.job().workdir()).append(needs);
    List<Map.Entry<String, Word>> declared = new ArrayList<>(whole.job().env().entrySet());
    Collections.reverse(declared);
    Set<String> needed = new HashSet<>();
    for (Map.Entry<String, Word> variable : declared) {
      if (Pattern.compile("\\$\\{?" + variable.getKey() + "\\b").matcher(reads).find()) {
        needed.add(variable.getKey());
        reads.append(' ').append(variable.getValue());
      }
    }
    Map<String, Word> env = new LinkedHashMap<>(whole.job().env());
    env.keySet().retainAll(needed);
    return env;
  }

  /** The container, with the node's values of the variables that the body reads. */
  private ContainerSpec passing(RenderContext inner, Set<String> computed) {
    Set<String> names = new LinkedHashSet<>(inner.variablesRead());
    names.addAll(computed);
    Arrays.stream(WordPart.Kind.values())
        .filter(inner::hasRead)
        .forEach(kind -> names.add(whole.platform().variable(kind)));
    names.removeAll(OWN_VARIABLES);
    return spec.toBuilder().passEnv(names.toArray(String[]::new)).build();
  }

  /** A scheduler provides only what the job's own rendering is known to read. */
  private void recordReads(RenderContext part) {
    part.variablesRead().forEach(name -> whole.resolve(field, Word.env(name)));
    Arrays.stream(WordPart.Kind.values())
        .filter(part::hasRead)
        .forEach(kind -> whole.resolve(field, Words.of(WordPart.of(kind))));
  }

  /**
   * A POSIX shell has no escape for a carriage return, and sbatch refuses a script that holds one.
   */
  private static String assignment(String text) {
    String end = absentFrom(text, "END_OF_JOB");
    String carriageReturn = absentFrom(text, "CARRIAGE_RETURN") + ".";
    return "IFS= read -r -d '' "
        + BODY
        + " <<'"
        + end
        + "' || true\n"
        + text.replace("\r", carriageReturn)
        + "\n"
        + end
        + (text.contains("\r")
            ? "\n" + BODY + "=${" + BODY + "//" + carriageReturn + "/$'\\r'}"
            : "");
  }

  private static String absentFrom(String text, String start) {
    String mark = start;
    while (text.contains(mark)) {
      mark += "_";
    }
    return mark;
  }
}
