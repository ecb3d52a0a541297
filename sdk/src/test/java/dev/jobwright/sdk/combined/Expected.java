package dev.jobwright.sdk.combined;

import dev.jobwright.core.ContainerSpec;
import dev.jobwright.core.ContainerSpec.Engine;
import dev.jobwright.core.ContainerSpec.Scope;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Launcher;
import dev.jobwright.core.Mount;
import dev.jobwright.core.Resources;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the manual promises one step, in one task of an array. It reads only the job, and shares no
 * code with the renderers.
 *
 * @param index the array's index, or the empty text for a job that is no array
 */
record Expected(JobSpec job, Step step, String index) {
  private static final Pattern REFERENCE =
      Pattern.compile("\\$\\$\\{|\\$\\{([\\w.]*)(?::-((?:\\\\.|[^\\\\}])*))?}", Pattern.DOTALL);

  /** The only words in generated shell code: one variable, or text in single quotes. */
  private static final Pattern SHELL_WORD = Pattern.compile("\"\\$(\\w+)\"|(?:'[^']*'|\\\\')+");

  int tasks() {
    boolean launched =
        switch (step.launcher()) {
          case NONE -> false;
          case AUTO -> step.mpi().isPresent() || !step.resources().equals(Resources.none());
          default -> true;
        };
    Resources all = job.resources();
    int tasksOfJob = all.tasks().orElse(all.nodes().orElse(1) * all.tasksPerNode().orElse(1));
    return launched ? step.resources().tasks().orElse(tasksOfJob) : 1;
  }

  /** The number of nodes, unless the scheduler may choose it. */
  OptionalInt nodes() {
    return hasShare() ? OptionalInt.empty() : job.resources().nodes();
  }

  /** Whether the step is to use only a part of the job's tasks. */
  boolean hasShare() {
    Step whole = step.toBuilder().resources(Resources.none()).launcher(Launcher.MPIRUN).build();
    return step.resources().tasks().isPresent()
        && tasks() < new Expected(job, whole, index).tasks();
  }

  Optional<ContainerSpec> container() {
    return step.container().or(job::container);
  }

  List<String> arguments(String rank) {
    Map<String, String> variables = variablesOfStep();
    variables.put("SLURM_PROCID", rank);
    if (step.shellCode().isEmpty()) {
      return step.command().stream().skip(1).map(word -> value(word, variables)).toList();
    }
    return SHELL_WORD
        .matcher(step.shellCode().orElseThrow())
        .results()
        .map(word -> word.group(1) != null ? variables.get(word.group(1)) : unquoted(word.group()))
        .toList();
  }

  /** The probe's variables. The submitter's is among them only where the manual says so. */
  Map<String, String> variables() {
    Map<String, String> variables = variablesOfStep();
    variables.keySet().removeIf(name -> !name.startsWith("PROBE_"));
    Optional<ContainerSpec> podman =
        container().filter(it -> it.engine().equals(Optional.of(Engine.PODMAN)));
    if (podman.isPresent() || !job.inheritEnv().orElse(false)) {
      variables.remove(Trial.FROM_SUBMITTER.getKey());
    }
    if (podman.filter(it -> it.scope() != Scope.JOB && it.passEnv().isEmpty()).isPresent()) {
      variables.remove(Trial.FROM_SET_UP.getKey());
    }
    return variables;
  }

  /** A path that the job names, relative to the directory that it is submitted from. */
  String inJobDirectory(Word path) {
    return job.workdir().map(folder -> value(folder) + "/").orElse("") + value(path);
  }

  /** The same for a path that the step names. */
  String inStepDirectory(Word path) {
    return inJobDirectory(
        step.workdir().map(folder -> folder.append("/").append(path)).orElse(path));
  }

  /** The same for a mount, which counts from where its container is started. */
  String sourceOf(Mount mount) {
    boolean holdsJob = container().orElseThrow().scope() == Scope.JOB;
    return holdsJob ? inJobDirectory(mount.source()) : inStepDirectory(mount.source());
  }

  String value(Word word) {
    return value(word, Map.of());
  }

  private Map<String, String> variablesOfStep() {
    Map<String, String> variables = new TreeMap<>();
    if (job.inheritEnv().orElse(true)) {
      variables.put(Trial.FROM_SUBMITTER.getKey(), Trial.FROM_SUBMITTER.getValue());
    }
    if (!job.setup().isEmpty()) {
      variables.put(Trial.FROM_SET_UP.getKey(), Trial.FROM_SET_UP.getValue());
    }
    for (Map<String, Word> env :
        List.of(job.env(), envOf(job.container()), step.env(), envOf(step.container()))) {
      env.forEach((name, word) -> variables.put(name, value(word, variables)));
    }
    return variables;
  }

  private static Map<String, Word> envOf(Optional<ContainerSpec> container) {
    return container.map(ContainerSpec::env).orElse(Map.of());
  }

  private String value(Word word, Map<String, String> variables) {
    return REFERENCE
        .matcher(word.toString())
        .replaceAll(found -> Matcher.quoteReplacement(valueOf(found, variables)));
  }

  private String valueOf(MatchResult reference, Map<String, String> variables) {
    String name = reference.group(1);
    if (name == null) {
      return "${";
    }
    if (name.startsWith("row.")) {
      return job.rows().get(Integer.parseInt(index)).get(name.substring("row.".length()));
    }
    return switch (name) {
      case "job.name" -> job.name();
      case "array.index" -> index;
      default ->
          variables.containsKey(name)
              ? variables.get(name)
              : reference.group(2).replaceAll("\\\\(.)", "$1");
    };
  }

  private static String unquoted(String word) {
    return word.substring(1, word.length() - 1).replace("'\\''", "'");
  }
}
