package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.Artifact;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Step;
import dev.jobwright.core.Templates;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The commands that say what HTCondor starts: the job's one command, its whole script, or a
 * generated wrapper.
 */
final class ExecutableCommands {

  /** Commands that only a shell has, and names that {@code env} would not take for a program. */
  private static final Pattern NEEDS_SHELL =
      Pattern.compile(
          "(?s)\\.|cd|command|eval|exec|exit|export|module|ml|set|source|type|ulimit|umask"
              + "|[-%:].*|.*=.*|");

  private final SubmitContext context;
  private final JobSpec job;
  private final CommandList commands;
  private final EnvironmentCommands environment;
  private final Optional<JobContainerCommands> container;

  ExecutableCommands(SubmitContext context, Optional<JobContainerCommands> container) {
    this.context = context;
    this.job = context.job();
    this.commands = context.commands();
    this.container = container;
    this.environment = new EnvironmentCommands(context, container);
  }

  /** Whether something starts the step's program on several tasks. */
  static boolean isLaunched(Step step) {
    return step.launcher() == Launcher.AUTO
        ? step.mpi().isPresent() || step.translation().isPresent()
        : step.launcher() != Launcher.NONE;
  }

  /** Adds the commands, and gives the script that goes with the submit file, if one is needed. */
  Optional<Artifact> add(Templates templates) {
    Wrapper wrapper = new Wrapper(context, container, templates);
    if (job.script().isPresent()) {
      Artifact script = wrapper.wholeScript();
      addScript("script", script);
      environment.addWithoutWrapper(Wrapper.taskVariables(job, true));
      return Optional.of(script);
    }
    if (job.steps().isEmpty()) {
      refuseBesideNativeProgram();
      environment.addWithoutWrapper(Map.of());
      return Optional.empty();
    }
    // Rendering the wrapper also checks the steps, so it is done even if no wrapper is needed.
    Artifact script = wrapper.script();
    if (!wrapper.hasUserBlocks() && isOneCommand() && addCommand(job.steps().get(0))) {
      return Optional.empty();
    }
    addScript("steps", script);
    environment.add(wrapper.variables(), wrapper.variablesRead());
    return Optional.of(script);
  }

  private boolean isOneCommand() {
    Step step = job.steps().get(0);
    return job.steps().size() == 1
        && job.setup().isEmpty()
        && job.scratch().isEmpty()
        && job.secrets().isEmpty()
        && !EndCommands.needWrapper(context)
        && context.site().setup().isEmpty()
        && !Jobs.hasRunTimeWorkdir(job)
        && container
            .map(jobContainer -> jobContainer.spec().workdir().isEmpty())
            .orElse(!hasContainer(step))
        && step.shellCode().isEmpty()
        && step.javaMain().isEmpty()
        && !isLaunched(step)
        && step.debugger().isEmpty()
        && step.threads().isEmpty()
        && step.binding().cpu().isEmpty()
        && step.wrappers().isEmpty()
        && step.translation().isEmpty()
        && step.workdir().isEmpty()
        && step.stdout().isEmpty()
        && step.stderr().isEmpty();
  }

  private boolean hasContainer(Step step) {
    return Jobs.container(job, step).isPresent();
  }

  /** Adds the step as executable and arguments, unless the submit file cannot hold one of them. */
  private boolean addCommand(Step step) {
    List<Word> words = new ArrayList<>();
    step.command().forEach(word -> context.queue().withMacros(word).ifPresent(words::add));
    Optional<String> name = Words.named(step.command().get(0), job.name()).asText();
    if (words.size() < step.command().size() || name.isEmpty()) {
      return false;
    }
    boolean searched = !name.get().contains("/");
    if (searched && NEEDS_SHELL.matcher(name.get()).matches()) {
      return false;
    }
    // HTCondor would transfer it to the top of the scratch directory, away from its own directory.
    if (!searched && isInTransferredDirectory(name.get())) {
      return false;
    }
    // HTCondor searches no PATH. An image may lack /usr/bin/env, but nearly always has /bin/sh.
    if (searched) {
      words.addAll(
          0,
          container.isEmpty()
              ? Words.texts("/usr/bin/env")
              : Words.texts("/bin/sh", "-c", "exec \"$@\"", "sh"));
    }
    String program = Words.leadingText(words.remove(0));
    Optional<Boolean> transferred = context.options().transferExecutable().filter(any -> !searched);
    Optional<String> executable =
        SubmitText.value(Word.text(fromSubmitDirectory(program, transferred)));
    Optional<String> arguments = SubmitText.arguments(words);
    Optional<String> input =
        step.stdin().flatMap(context.queue()::withMacros).flatMap(SubmitText::value);
    Map<String, Word> variables = environment.declared();
    variables.putAll(step.env());
    container
        .filter(JobContainerCommands::belongsToStep)
        .ifPresent(jobContainer -> variables.putAll(jobContainer.spec().env()));
    if (executable.isEmpty()
        || arguments.isEmpty()
        || !environment.canHold(variables)
        || input.isPresent() != step.stdin().isPresent()) {
      return false;
    }
    String field = Jobs.stepField(0) + "command";
    commands.add(field, "executable", executable.get());
    if (transferred.isPresent() || searched) {
      commands.add(field, "transfer_executable", transferred.orElse(false));
    } else if (program.startsWith("/")) {
      commands.addDefault("transfer_executable", false);
    }
    if (!words.isEmpty()) {
      commands.add(field, "arguments", arguments.get());
    }
    input.ifPresent(file -> commands.add(Jobs.stepField(0) + "stdin", "input", file));
    environment.add(variables, Set.of());
    return true;
  }

  private boolean isInTransferredDirectory(String program) {
    String path = Jobs.plainPath(Word.text(program));
    String directory = path.substring(0, path.lastIndexOf('/') + 1);
    return context.options().defaults()
        && context.options().transferExecutable().isEmpty()
        && !directory.isEmpty()
        && !directory.startsWith("/")
        && job.inputFiles().stream()
            .map(input -> Jobs.plainPath(input).replaceFirst("/*$", "/"))
            .anyMatch(input -> input.startsWith(directory) || directory.startsWith(input));
  }

  /** A transferred executable's path is relative to the submit directory, not to the workdir. */
  private String fromSubmitDirectory(String program, Optional<Boolean> transferred) {
    if (program.startsWith("/") || !transferred.orElse(true)) {
      return program;
    }
    return Jobs.fixedWorkdir(job).map(directory -> directory.replaceFirst("/?$", "/")).orElse("")
        + program.replaceFirst("^\\./+", "");
  }

  private void addScript(String field, Artifact script) {
    commands.add(field, "executable", "$Fp(SUBMIT_FILE)" + script.name());
    for (String command : List.of("arguments", "transfer_executable")) {
      if (field.equals("steps") && context.natives().hasAny(command)) {
        context
            .report()
            .error(
                CoreCode.CONFLICT,
                "condor.commands." + command,
                "the job runs in a wrapper, so this would not reach its program",
                "say it in the step's command, or with condor.transferExecutable");
      }
    }
  }

  private void refuseBesideNativeProgram() {
    if (!context.natives().namesProgram()) {
      JobChecks.requireWork(job, context.report());
    } else if (!job.secrets().isEmpty()) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              "secrets",
              "a wrapper has to read them, and a native executable gets none",
              "give the program as the job's \"command\"");
    } else if (job.scratch().isPresent() || !job.setup().isEmpty() || Jobs.hasRunTimeWorkdir(job)) {
      context
          .report()
          .error(
              CoreCode.CONFLICT,
              job.scratch().isPresent() ? "scratch" : job.setup().isEmpty() ? "workdir" : "setup",
              "this needs a wrapper, and a native executable gets none",
              "give the program as the job's \"command\"");
    }
  }
}
