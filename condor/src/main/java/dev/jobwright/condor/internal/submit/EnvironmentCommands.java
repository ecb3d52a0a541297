package dev.jobwright.condor.internal.submit;

import dev.jobwright.condor.internal.statement.CommandList;
import dev.jobwright.condor.internal.syntax.SubmitText;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.check.JobChecks;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The commands {@code environment} and {@code getenv}. */
final class EnvironmentCommands {
  /** HTCondor's starter overwrites these, so only a wrapper can set them. */
  static final Pattern SET_BY_STARTER =
      Pattern.compile(
          "TMP|TEMP|TMPDIR|BATCH_SYSTEM|GPU_DEVICE_ORDINAL|\\w+_VISIBLE_DEVICES"
              + "|(APPTAINER|SINGULARITY)_CACHEDIR|_CONDOR_\\w+|_CHIRP_\\w+");

  /** Apptainer sets these itself, or reads them as its own settings. */
  private static final Pattern SET_BY_APPTAINER =
      Pattern.compile("HOME|PWD|LD_LIBRARY_PATH|(APPTAINER|SINGULARITY)\\w*");

  /** Apptainer hands the values of variables to a shell. */
  private static final Pattern READ_BY_APPTAINER = Pattern.compile("[$`\"\\\\]");

  private final SubmitContext context;
  private final JobSpec job;
  private final CommandList commands;
  private final Optional<JobContainerCommands> container;

  EnvironmentCommands(SubmitContext context, Optional<JobContainerCommands> container) {
    this.context = context;
    this.job = context.job();
    this.commands = context.commands();
    this.container = container;
  }

  Map<String, Word> declared() {
    Map<String, Word> variables = new LinkedHashMap<>(job.env());
    container.ifPresent(jobContainer -> variables.putAll(jobContainer.spec().env()));
    return variables;
  }

  /** Adds the declared variables and these, for a program that cannot have a wrapper. */
  void addWithoutWrapper(Map<String, Word> more) {
    Map<String, Word> variables = new LinkedHashMap<>();
    declared()
        .forEach(
            (name, value) -> {
              String field = "env." + name;
              if (context.withMacros(field, value).isEmpty()) {
                return;
              }
              if (canHold(Map.of(name, value))) {
                variables.put(name, value);
              } else {
                context
                    .report()
                    .error(
                        CoreCode.CANNOT_ENCODE,
                        field,
                        "only a wrapper can deliver this variable, and the job has none",
                        "set it in the program's script, or run that as a step");
              }
            });
    if (context.queue().holdsAllRows()) {
      variables.putAll(more);
    } else if (job.script().isPresent()) {
      JobChecks.refuseBesideScript("rows", context.report());
    }
    add(variables, Set.of());
    if (container.isEmpty() && job.container().isPresent()) {
      JobChecks.refuseBesideScript("container", context.report());
    } else if (container.flatMap(jobContainer -> jobContainer.spec().workdir()).isPresent()) {
      JobChecks.refuseBesideScript("container.workdir", context.report());
    }
    JobChecks.noteSkippedSetup(context.site(), context.report());
  }

  /** Whether the submit file can deliver all these variables unchanged. */
  boolean canHold(Map<String, Word> variables) {
    return variables.entrySet().stream().allMatch(this::arrivesIntact)
        && encode(variables).isPresent();
  }

  private boolean arrivesIntact(Map.Entry<String, Word> variable) {
    if (!context.options().defaults()) {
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

  private Optional<String> encode(Map<String, Word> variables) {
    Map<String, Word> written = new LinkedHashMap<>();
    variables.forEach(
        (name, value) ->
            Optional.of(value)
                .filter(macro -> Words.contains(macro, WordPart.Kind.SHELL))
                .or(() -> context.queue().withMacros(value))
                .ifPresent(word -> written.put(name, word)));
    return written.size() == variables.size() ? SubmitText.environment(written) : Optional.empty();
  }

  /** A pattern must not copy a secret that the submitter has exported into the job's ad. */
  private String lessSecrets(Set<String> names) {
    List<String> list = new ArrayList<>(names);
    if (names.stream().anyMatch(name -> name.contains("*"))) {
      job.secrets().keySet().forEach(name -> list.add("!" + name));
    }
    return String.join(", ", list);
  }

  /** Sets these variables, and passes on those of the submitter's that the wrapper reads. */
  void add(Map<String, Word> declared, Set<String> read) {
    Set<String> names = PassedVariables.of(context, container, read);
    Map<String, Word> variables = new LinkedHashMap<>(declared);
    if (context.options().defaults()
        && container.filter(JobContainerCommands::mayBeApptainer).isPresent()
        && !context.natives().hasAny("environment", "env")
        && (job.inheritEnv().orElse(false)
            || names.stream().anyMatch(name -> !name.equals("HOME")))) {
      // Apptainer would hand the submitter's values to a shell.
      variables.put("APPTAINER_NO_EVAL", Word.text("1"));
    }
    if (!variables.isEmpty()) {
      commands.add(
          job.env().isEmpty() ? "steps" : "env", "environment", encode(variables).orElseThrow());
    }
    if (job.inheritEnv().orElse(false)) {
      commands.add(
          "inheritEnv", "getenv", job.secrets().isEmpty() ? "true" : lessSecrets(Set.of("*")));
    } else if (!names.isEmpty()) {
      commands.add("", "getenv", lessSecrets(names));
    } else if (job.inheritEnv().isPresent()) {
      commands.add("inheritEnv", "getenv", false);
    }
  }
}
