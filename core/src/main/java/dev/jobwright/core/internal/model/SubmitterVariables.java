package dev.jobwright.core.internal.model;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Site;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The submitter's variables that a job reads, for a scheduler that passes none unless told, and
 * shows other users those that it does pass.
 *
 * @param isGiven whether the scheduler, or an option of the job's for it, sets a variable
 */
public record SubmitterVariables(JobSpec job, Site site, Predicate<String> isGiven) {
  /** Those that any scheduler, the login on the node, the shell or a container engine sets. */
  private static final Pattern SET_ON_NODE =
      Pattern.compile(
          "JOBWRIGHT_.*|HOME|USER|LOGNAME|SHELL|PATH|HOSTNAME|TMPDIR|ENVIRONMENT|XDG_RUNTIME_DIR"
              + "|(CUDA|ROCR|HIP)_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL"
              + "|BASH.*|(OLD)?PWD|E?UID|GROUPS|PPID|S?RANDOM|SECONDS|EPOCH(SECONDS|REALTIME)|IFS"
              + "|LINENO|SHLVL|SHELLOPTS|PIPESTATUS|FUNCNAME|OPT(ARG|IND|ERR)|REPLY|MAPFILE|PS[0-4]"
              + "|DIRSTACK|(OS|HOST|MACH)TYPE|(APPTAINER|SINGULARITY)_(NAME|CONTAINER)");

  private static final Pattern LIKE_A_SECRET =
      Pattern.compile(
          ".*(PASSWORD|PASSWD|PASSPHRASE|SECRET|APIKEY).*|(.*_)?(TOKEN|CREDENTIALS?)|.*_(KEY|PASS|PAT)");

  /** A file's name is no secret. */
  private static final Pattern LIKE_A_PATH = Pattern.compile(".*_(FILE|DIR|PATH)");

  /** Their names, in order; none if the job says whether it inherits. */
  public List<String> names() {
    Set<String> names = new TreeSet<>();
    inWords().forEach(names::add);
    inCode().filter(name -> !looksSecret(name)).forEach(names::add);
    return List.copyOf(names);
  }

  /** Those of them that only shell code reads, and to which it gives no value or fallback. */
  public List<String> expectedByCode() {
    List<String> inWords = inWords().toList();
    String code = allCode();
    return names().stream()
        .filter(name -> !inWords.contains(name) && !ShellCode.assigns(code, name))
        .filter(name -> !Pattern.compile("\\{" + name + ":?[-=+]").matcher(code).find())
        .toList();
  }

  /** Warns of each variable that is kept from the job's code, since it may be a secret. */
  public void check(Report report) {
    List<String> passed = names();
    String code = allCode();
    inCode()
        .distinct()
        .filter(name -> !passed.contains(name) && !ShellCode.assigns(code, name))
        .forEach(name -> warnOfSecret(name, report));
  }

  private void warnOfSecret(String name, Report report) {
    boolean isWhole = job.script().isPresent();
    report.warning(
        CoreCode.IGNORED,
        isWhole ? "script.body" : "env",
        "the job does not get your "
            + name
            + ", which looks like a secret: other users can see the variables that are passed",
        isWhole
            ? "have the script read it from a file; inheritEnv: true passes all your variables"
            : "write secrets: {%s: {file: PATH}}, or if it is no secret, env: {%s: \"${%s}\"}"
                .formatted(name, name, name));
  }

  private static boolean looksSecret(String name) {
    return LIKE_A_SECRET.matcher(name).matches() && !LIKE_A_PATH.matcher(name).matches();
  }

  private Stream<String> inWords() {
    Stream<String> forContainers =
        Stream.concat(
                job.container().stream(),
                job.steps().stream().flatMap(step -> step.container().stream()))
            .flatMap(container -> container.passEnv().stream())
            .filter(name -> name.matches("\\w+"));
    return Stream.concat(
            JobWords.of(job).stream().flatMap(SubmitterVariables::readBy), forContainers)
        .filter(name -> isSubmitters(name) && !isSetByJob(name));
  }

  private Stream<String> inCode() {
    // The job's variables are set after its set-up.
    List<String> names = new ArrayList<>(ShellCode.variables(setupCode()));
    job.script().ifPresent(script -> names.addAll(ShellCode.variables(script.body())));
    for (Step step : job.steps()) {
      ShellCode.variables(String.join("\n", ShellCode.of(step))).stream()
          .filter(name -> !job.env().containsKey(name) && !step.env().containsKey(name))
          .forEach(names::add);
    }
    return names.stream().filter(this::isSubmitters);
  }

  private String setupCode() {
    List<String> code = new ArrayList<>(ShellCode.of(job.setup()));
    if (job.script().isEmpty()) {
      code.addAll(ShellCode.of(site.setup()));
    }
    return String.join("\n", code);
  }

  private String allCode() {
    List<String> code = new ArrayList<>(List.of(setupCode()));
    job.script().ifPresent(script -> code.add(script.body()));
    job.steps().forEach(step -> code.addAll(ShellCode.of(step)));
    return String.join("\n", code);
  }

  private boolean isSubmitters(String name) {
    return job.inheritEnv().isEmpty()
        && !SET_ON_NODE.matcher(name).matches()
        && !isGiven.test(name)
        && !Secrets.isHeldBy(name, job);
  }

  private boolean isSetByJob(String name) {
    Word value = job.env().get(name);
    return value != null && readBy(value).noneMatch(name::equals);
  }

  private static Stream<String> readBy(Word word) {
    return Words.parts(word).stream()
        .filter(part -> part.kind() == WordPart.Kind.ENV)
        .map(WordPart::value);
  }
}
