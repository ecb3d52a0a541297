package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.Artifact;
import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.output.Encoded;
import dev.jobwright.core.internal.output.Layout;
import dev.jobwright.core.internal.output.OutputTemplate;
import dev.jobwright.core.internal.output.ShellQuoting;
import dev.jobwright.core.internal.output.TextFile;
import dev.jobwright.core.internal.output.UserTemplates;
import dev.jobwright.core.internal.script.RenderContext;
import dev.jobwright.core.internal.script.ScriptLayout;
import dev.jobwright.core.internal.script.ShellBody;
import dev.jobwright.core.internal.spi.WordResolver;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.util.ResourceFiles;
import dev.jobwright.core.internal.word.Shell;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The script that HTCondor starts when a job is more than one command. */
final class Wrapper {
  private static final ResourceFiles FILES =
      ResourceFiles.of(file -> Wrapper.class.getResourceAsStream(file));
  private static final ScriptLayout LAYOUT =
      new ScriptLayout(OutputTemplate.withBlocks(FILES, "wrapper.ftl"), SubmitFile.TARGET);
  private static final Layout FRAME = Layout.load(FILES, "wrapper-frame.ftl");
  private static final Encoded PREFER_BASH = new Encoded(FILES.shell("prefer-bash.sh"));
  private static final String RESTORE_GPU_LIBRARIES = FILES.shell("restore-gpu-libraries.sh");
  private static final String LIBRARY_PATH = "LD_LIBRARY_PATH";

  private final SubmitContext context;
  private final Optional<JobContainerCommands> container;

  private final RenderContext scriptContext;
  private final List<String> afterSetup = new ArrayList<>();

  Wrapper(SubmitContext context, Optional<JobContainerCommands> container, Templates templates) {
    this.context = context;
    this.container = container;

    JobSpec job =
        container
            .filter(JobContainerCommands::belongsToStep)
            .map(jobContainer -> withEnvInStep(context.job(), jobContainer))
            .orElseGet(
                () -> container.isPresent() ? context.job() : UrlImages.fetched(context.job()));
    this.scriptContext =
        RenderContext.of(
            inApptainer() ? keepingGpuLibraries(job) : job,
            context.site(),
            new CondorPlatform(
                container.isPresent(),
                context.queue().holdsAllRows(),
                afterSetup,
                job.checkpoint().map(checkpoint -> checkpoint.signal().name()),
                ScratchCommands.sandbox(context)),
            templates,
            context.report());
  }

  /** The variables through which a task learns its index and, if asked, its row. */
  static Map<String, Word> taskVariables(JobSpec job, boolean withRow) {
    Map<String, Word> variables = new LinkedHashMap<>();
    if (Jobs.array(job).isPresent()) {
      variables.put(CondorPlatform.PLAIN.variable(WordPart.Kind.ARRAY_INDEX), Word.arrayIndex());
    }
    if (withRow && !job.rows().isEmpty()) {
      for (String column : job.rows().get(0).keySet()) {
        variables.put(WordResolver.rowVariable(column), Word.row(column));
      }
    }
    return variables;
  }

  /** Whether the user's templates change the script, so that there has to be one. */
  boolean hasUserBlocks() {
    return UserTemplates.of(scriptContext.templates()).blocks().keySet().stream()
        .anyMatch(block -> LAYOUT.template().passesToBlock(block, scriptContext.templates()));
  }

  Artifact script() {
    JobSpec job = scriptContext.job();
    boolean hasSetup = !job.setup().isEmpty();
    List<String> entering =
        container.map(jobContainer -> enter(jobContainer, hasSetup)).orElse(List.of());
    ShellBody work = ShellBody.of(scriptContext);
    // The frame of a checkpoint takes TERM itself.
    boolean passesTerm = job.checkpoint().isEmpty();
    ShellBody body = container.isPresent() && passesTerm ? work.forwardingTerm() : work;
    Map<String, Object> values = new HashMap<>();
    job.checkpoint()
        .ifPresent(any -> values.put("resume", new Encoded(CheckpointCommands.firstLines())));
    values.put(
        "secrets",
        Encoded.lines(new SecretFiles(context, container.isPresent()).lines(scriptContext)));
    values.put("earlierLogs", Encoded.each(EarlierLogs.toPrint(context, scriptContext)));
    if (container.isPresent()
        && (hasSetup || job.steps().stream().anyMatch(step -> step.shellCode().isPresent()))) {
      values.put("preferBash", PREFER_BASH);
    }
    if (scriptContext.words().hasRead(WordPart.Kind.NODE_NAME)) {
      values.put("nodeVariable", scriptContext.platform().variable(WordPart.Kind.NODE_NAME));
    }
    values.put(
        "containerSettings",
        Encoded.lines(Copies.plusAll(ScratchCommands.firstLines(context), entering)));
    values.put("callsEngine", callsEngine());
    values.put("signalsGroup", container.isEmpty() && passesTerm);
    return file(
        LAYOUT.render(
            scriptContext,
            body.within(FRAME, values, scriptContext.shell()),
            Map.of(),
            new ShellQuoting(scriptContext.shell())));
  }

  Artifact wholeScript() {
    Script script = context.job().script().orElseThrow();
    return file(LAYOUT.render(scriptContext, script, Map.of(), new ShellQuoting(Shell.BASH)));
  }

  /** What the submit file must set for {@link #script}. */
  Map<String, Word> variables() {
    Map<String, Word> variables = new LinkedHashMap<>();
    boolean continues = context.job().checkpoint().isPresent();
    // An engine names its containers after the job, and a checkpoint its record.
    boolean needsId = continues || callsEngine();
    for (WordPart.Kind kind : List.of(WordPart.Kind.JOB_ID, WordPart.Kind.ARRAY_ID)) {
      if (scriptContext.words().hasRead(kind) || (kind == WordPart.Kind.JOB_ID && needsId)) {
        variables.put(scriptContext.platform().variable(kind), Words.of(WordPart.of(kind)));
      }
    }
    if (continues || scriptContext.words().hasRead(WordPart.Kind.JOB_ATTEMPT)) {
      variables.put(
          scriptContext.words().variable(WordPart.Kind.JOB_ATTEMPT),
          CheckpointCommands.attemptAtMatch(context.job()));
    }
    variables.putAll(taskVariables(context.job(), scriptContext.platform().providesRows()));
    return variables;
  }

  /** The environment variables that the words of {@link #script} read. */
  Set<String> variablesRead() {
    return scriptContext.words().variablesRead();
  }

  /**
   * Does what an engine's options would: the container's own variables and directory. Gives the
   * lines that come before set-up; those that depend on the job's own variables follow it.
   */
  private List<String> enter(JobContainerCommands jobContainer, boolean hasSetup) {
    ContainerSpec spec = jobContainer.spec();
    JobSpec job = scriptContext.job();
    List<String> first = new ArrayList<>();
    if (!jobContainer.belongsToStep()) {
      spec.env()
          .forEach(
              (name, value) -> {
                boolean late = job.env().containsKey(name) || readsJob(value);
                (late ? afterSetup : first)
                    .addAll(
                        scriptContext.exports(jobContainer.field() + ".env", Map.of(name, value)));
              });
    }
    spec.workdir()
        .ifPresent(
            directory -> {
              boolean late = Jobs.hasRunTimeWorkdir(job) || readsJob(directory);
              (late ? afterSetup : first)
                  .add(
                      scriptContext.changeDirectory(jobContainer.field() + ".workdir", directory)
                          + " || exit");
            });
    if (inApptainer()
        && (hasSetup
            || spec.env().containsKey(LIBRARY_PATH)
            || scriptContext.job().env().containsKey(LIBRARY_PATH))) {
      afterSetup.add(RESTORE_GPU_LIBRARIES);
    }
    return first;
  }

  private boolean readsJob(Word word) {
    return Words.parts(word).stream()
        .anyMatch(
            part ->
                part.kind() == WordPart.Kind.ROW
                    || (part.kind() == WordPart.Kind.ENV
                        && scriptContext.job().env().containsKey(part.value())));
  }

  private static JobSpec withEnvInStep(JobSpec job, JobContainerCommands jobContainer) {
    Step.Builder step = job.steps().get(0).toBuilder();
    jobContainer.spec().env().forEach(step::env);
    return job.toBuilder().steps(List.of(step.build())).build();
  }

  private boolean callsEngine() {
    JobSpec job = context.job();
    return container.isEmpty()
        && job.steps().stream().anyMatch(step -> Jobs.container(job, step).isPresent());
  }

  private boolean inApptainer() {
    return container.filter(JobContainerCommands::mayBeApptainer).isPresent();
  }

  /** Adds the GPU libraries to a step's own library path, which overrules the restored one. */
  private static JobSpec keepingGpuLibraries(JobSpec job) {
    List<Step> steps = new ArrayList<>();
    for (Step step : job.steps()) {
      Word path = step.env().get(LIBRARY_PATH);
      steps.add(
          path == null
              ? step
              : step.toBuilder()
                  .env(LIBRARY_PATH, path.append(":" + JobContainerCommands.GPU_LIBRARIES))
                  .build());
    }
    return job.toBuilder().steps(steps).build();
  }

  /** The suffix avoids a clash with a user's own {@code NAME.sh}. */
  private Artifact file(String text) {
    return new TextFile(context.stem() + ".condor.sh", text, true);
  }
}
