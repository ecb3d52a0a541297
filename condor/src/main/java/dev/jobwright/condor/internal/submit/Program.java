package dev.jobwright.condor.internal.submit;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what HTCondor starts: the job's one command, its whole script, or a generated wrapper. */
final class Program {
  /** The starter sets these over the job's own, so only a wrapper can give them. */
  static final Pattern SET_BY_STARTER =
      Pattern.compile(
          "TMP|TEMP|TMPDIR|BATCH_SYSTEM|GPU_DEVICE_ORDINAL|\\w+_VISIBLE_DEVICES"
              + "|(APPTAINER|SINGULARITY)_CACHEDIR|_CONDOR_\\w+|_CHIRP_\\w+");

  /** Apptainer sets these itself, or reads them as its own settings. */
  private static final Pattern SET_BY_APPTAINER =
      Pattern.compile("HOME|PWD|LD_LIBRARY_PATH|(APPTAINER|SINGULARITY)\\w*");

  /** Apptainer hands the values of variables to a shell. */
  private static final Pattern READ_BY_APPTAINER = Pattern.compile("[$`\"\\\\]");

  /** Commands that only a shell has, and names that {@code env} would not take for a program. */
  private static final Pattern NEEDS_SHELL =
      Pattern.compile(
          "(?s)\\.|cd|command|eval|exec|exit|export|module|ml|set|source|type|ulimit|umask"
              + "|[-%:].*|.*=.*|");

  private final SubmitContext submission;
  private final JobSpec job;
  private final CommandList commands;
  private final Optional<JobContainerCommands> container;

  Program(SubmitContext submission, Optional<JobContainerCommands> container) {
    this.submission = submission;
    this.job = submission.job();
    this.commands = submission.commands();
    this.container = container;
  }

  /** Whether something starts the step's program on several tasks. */
  static boolean isLaunched(Step step) {
    return step.launcher() == Launcher.AUTO
        ? step.mpi().isPresent() || step.translation().isPresent()
        : step.launcher() != Launcher.NONE;
  }

  /** Adds the commands, and gives the script that goes with the submit file, if one is needed. */
  Optional<Artifact> add(Templates templates) {
    Wrapper wrapper = new Wrapper(submission, container, templates);
    if (job.script().isPresent()) {
      Artifact script = wrapper.wholeScript();
      addScript("script", script);
      addDeclaredEnvironment(Wrapper.taskVariables(job, true));
      return Optional.of(script);
    }
    if (job.steps().isEmpty()) {
      refuseBesideNativeProgram();
      addDeclaredEnvironment(Map.of());
      return Optional.empty();
    }
    // The body is written in any case, since that is what checks the steps.
    Artifact script = wrapper.script();
    if (!wrapper.hasOwnBlocks() && isOneCommand() && addCommand(job.steps().get(0))) {
      return Optional.empty();
    }
    addScript("steps", script);
    addEnvironment(wrapper.variables(), wrapper.variablesRead());
    return Optional.of(script);
  }

  private boolean isOneCommand() {
    Step step = job.steps().get(0);
    return job.steps().size() == 1
        && job.setup().isEmpty()
        && submission.site().setup().isEmpty()
        && !Jobs.hasRunTimeWorkdir(job)
        && container.map(held -> held.spec().workdir().isEmpty()).orElse(!hasContainer(step))
        && step.shellCode().isEmpty()
        && !isLaunched(step)
        && step.debugger().isEmpty()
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
    step.command().forEach(word -> submission.queue().withMacros(word).ifPresent(words::add));
    Optional<String> name = Words.named(step.command().get(0), job.name()).asText();
    if (words.size() < step.command().size() || name.isEmpty()) {
      return false;
    }
    boolean searched = !name.get().contains("/");
    if (searched && NEEDS_SHELL.matcher(name.get()).matches()) {
      return false;
    }
    // As the executable it would arrive apart from the files beside it.
    if (!searched && isInTravellingFolder(name.get())) {
      return false;
    }
    // HTCondor searches no PATH. An image may lack /usr/bin/env, but hardly /bin/sh.
    if (searched) {
      words.addAll(
          0,
          container.isEmpty()
              ? Words.texts("/usr/bin/env")
              : Words.texts("/bin/sh", "-c", "exec \"$@\"", "sh"));
    }
    String program = Words.leadingText(words.remove(0));
    Optional<Boolean> travels = submission.options().transferExecutable().filter(any -> !searched);
    Optional<String> executable = SubmitText.value(Word.text(fromSubmitFolder(program, travels)));
    Optional<String> arguments = SubmitText.arguments(words);
    Optional<String> input =
        step.stdin().flatMap(submission.queue()::withMacros).flatMap(SubmitText::value);
    Map<String, Word> variables = declaredVariables();
    variables.putAll(step.env());
    container
        .filter(JobContainerCommands::belongsToStep)
        .ifPresent(held -> variables.putAll(held.spec().env()));
    if (executable.isEmpty()
        || arguments.isEmpty()
        || !variables.entrySet().stream().allMatch(this::arrivesIntact)
        || environment(variables).isEmpty()
        || input.isPresent() != step.stdin().isPresent()) {
      return false;
    }
    String field = Jobs.stepField(0) + "command";
    commands.add(field, "executable", executable.get());
    if (travels.isPresent() || searched) {
      commands.add(field, "transfer_executable", travels.orElse(false));
    } else if (program.startsWith("/")) {
      commands.addDefault("transfer_executable", false);
    }
    if (!words.isEmpty()) {
      commands.add(field, "arguments", arguments.get());
    }
    input.ifPresent(file -> commands.add(Jobs.stepField(0) + "stdin", "input", file));
    addEnvironment(variables, Set.of());
    return true;
  }

  private boolean isInTravellingFolder(String program) {
    String path = Jobs.plainPath(Word.text(program));
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    return submission.options().defaults()
        && submission.options().transferExecutable().isEmpty()
        && !folder.isEmpty()
        && !folder.startsWith("/")
        && job.inputFiles().stream()
            .map(input -> Jobs.plainPath(input).replaceFirst("/*$", "/"))
            .anyMatch(input -> input.startsWith(folder) || folder.startsWith(input));
  }

  /** An executable that travels counts from where the job is submitted, not from its directory. */
  private String fromSubmitFolder(String program, Optional<Boolean> travels) {
    if (program.startsWith("/") || !travels.orElse(true)) {
      return program;
    }
    return Jobs.fixedWorkdir(job).map(folder -> folder.replaceFirst("/?$", "/")).orElse("")
        + program.replaceFirst("^\\./+", "");
  }

  private void addScript(String field, Artifact script) {
    commands.add(field, "executable", "$Fp(SUBMIT_FILE)" + script.name());
    for (String command : List.of("arguments", "transfer_executable")) {
      if (field.equals("steps") && submission.natives().hasAny(command)) {
        submission
            .report()
            .error(
                CoreCode.CONFLICT,
                "condor.commands." + command,
                "the job runs in a wrapper, so this would not reach its program",
                "say it in the step's command, or with condor.transferExecutable");
      }
    }
  }

  private Map<String, Word> declaredVariables() {
    Map<String, Word> variables = new LinkedHashMap<>(job.env());
    container.ifPresent(held -> variables.putAll(held.spec().env()));
    return variables;
  }

  /** For a program to which no wrapper can be added. */
  private void addDeclaredEnvironment(Map<String, Word> more) {
    Map<String, Word> variables = new LinkedHashMap<>();
    declaredVariables()
        .forEach(
            (name, value) -> {
              String field = "env." + name;
              if (submission.withMacros(field, value).isEmpty()) {
                return;
              }
              if (arrivesIntact(Map.entry(name, value))
                  && environment(Map.of(name, value)).isPresent()) {
                variables.put(name, value);
              } else {
                submission
                    .report()
                    .error(
                        CoreCode.CANNOT_ENCODE,
                        field,
                        "only a wrapper can deliver this variable, and the job has none",
                        "set it in the program's script, or run that as a step");
              }
            });
    if (submission.queue().holdsAllRows()) {
      variables.putAll(more);
    } else if (job.script().isPresent()) {
      JobChecks.refuseBesideScript("rows", submission.report());
    }
    addEnvironment(variables, Set.of());
    if (container.isEmpty() && job.container().isPresent()) {
      JobChecks.refuseBesideScript("container", submission.report());
    } else if (container.flatMap(held -> held.spec().workdir()).isPresent()) {
      JobChecks.refuseBesideScript("container.workdir", submission.report());
    }
    JobChecks.noteSkippedSetup(submission.site(), submission.report());
  }

  private void refuseBesideNativeProgram() {
    if (!submission.natives().namesProgram()) {
      JobChecks.requireWork(job, submission.report());
    } else if (!job.setup().isEmpty() || Jobs.hasRunTimeWorkdir(job)) {
      submission
          .report()
          .error(
              CoreCode.CONFLICT,
              job.setup().isEmpty() ? "workdir" : "setup",
              "this needs a wrapper, and a native executable gets none",
              "give the program as the job's \"command\"");
    }
  }

  private boolean arrivesIntact(Map.Entry<String, Word> variable) {
    if (!submission.options().defaults()) {
      return true;
    }
    boolean isChangedByApptainer =
        SET_BY_APPTAINER.matcher(variable.getKey()).matches()
            || Words.parts(Words.named(variable.getValue(), job.name())).stream()
                .anyMatch(part -> READ_BY_APPTAINER.matcher(part.value()).find());
    return !SET_BY_STARTER.matcher(variable.getKey()).matches()
        && !(isChangedByApptainer
            && container.filter(JobContainerCommands::mayBeApptainer).isPresent());
  }

  private Optional<String> environment(Map<String, Word> variables) {
    Map<String, Word> written = new LinkedHashMap<>();
    variables.forEach(
        (name, value) ->
            submission.queue().withMacros(value).ifPresent(word -> written.put(name, word)));
    return written.size() == variables.size() ? SubmitText.environment(written) : Optional.empty();
  }

  /** {@code read}: the names in the wrapper's words. */
  private void addEnvironment(Map<String, Word> declared, Set<String> read) {
    Set<String> names = PassedVariables.of(submission, container, read);
    Map<String, Word> variables = new LinkedHashMap<>(declared);
    if (submission.options().defaults()
        && container.filter(JobContainerCommands::mayBeApptainer).isPresent()
        && !submission.natives().hasAny("environment", "env")
        && (job.inheritEnv().orElse(false)
            || names.stream().anyMatch(name -> !name.equals("HOME")))) {
      // Apptainer would hand the submitter's values to a shell.
      variables.put("APPTAINER_NO_EVAL", Word.text("1"));
    }
    if (!variables.isEmpty()) {
      commands.add(
          job.env().isEmpty() ? "steps" : "env",
          "environment",
          environment(variables).orElseThrow());
    }
    if (job.inheritEnv().orElse(false)) {
      commands.add("inheritEnv", "getenv", true);
    } else if (!names.isEmpty()) {
      commands.add("", "getenv", String.join(", ", names));
    } else if (job.inheritEnv().isPresent()) {
      commands.add("inheritEnv", "getenv", false);
    }
  }
}
