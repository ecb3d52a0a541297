package dev.jobwright.condor.internal.submit;

import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.model.ShellCode;
import dev.jobwright.core.internal.util.Copies;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The submitter's variables that a job reads. HTCondor would start it with none of them. */
final class PassedVariables {
  /** The shell or the node sets these, so the submitter's values would be wrong. */
  private static final Pattern SET_ON_NODE =
      Pattern.compile(
          "PWD|OLDPWD|HOSTNAME|RANDOM|SECONDS|LINENO|E?UID|PPID|IFS|SHLVL|PIPESTATUS|TRUE|FALSE"
              + "|XDG_RUNTIME_DIR|OMP_NUM_THREADS|BASH\\w*|JOBWRIGHT_\\w+|SLURM_\\w+");

  /** What Slurm gives a job that inherits nothing. */
  private static final Set<String> LOGIN_VARIABLES =
      Set.of("HOME", "LOGNAME", "MODULEPATH", "PATH", "SHELL", "USER");

  private PassedVariables() {}

  /** The names for {@code getenv}, given those that the job's words read. */
  static Set<String> of(
      SubmitContext context, Optional<JobContainerCommands> jobContainer, Set<String> read) {
    JobSpec job = context.job();
    List<Setup> setup = Copies.plusAll(context.site().setup(), job.setup());
    Set<String> names = new TreeSet<>(read);
    job.steps().forEach(step -> ShellCode.of(step).forEach(code -> addFromShell(code, names)));
    if (context.options().defaults() && job.script().isPresent()) {
      // A whole script expects to find the submitter's programs.
      names.addAll(List.of("HOME", "PATH"));
      addFromShell(job.script().get().body(), names);
    }
    if (context.options().defaults() && jobContainer.isEmpty()) {
      // Only newer versions of HTCondor set it. A container gets it from its engine.
      names.add("HOME");
    }
    names.removeAll(declaredBeforeUse(job.env(), setup));
    for (Setup each : setup) {
      SetupAction action = SetupAction.from(each);
      switch (action.kind()) {
        case SHELL -> addFromShell(Words.leadingText(action.words().get(0)), names);
        case MODULE, MODULE_PURGE, MODULE_USE ->
            names.addAll(List.of("HOME", "MODULEPATH", "PATH"));
        case SPACK, SPACK_ENV -> names.addAll(List.of("HOME", "PATH", "SPACK_ROOT"));
        // Without its list of what is loaded, Spack would leave those packages on the PATH.
        case SPACK_UNLOAD ->
            names.addAll(List.of("HOME", "PATH", "SPACK_LOADED_HASHES", "SPACK_ROOT"));
        case CONDA -> names.addAll(List.of("CONDA_EXE", "HOME", "PATH"));
        case VENV, SOURCE -> names.addAll(List.of("HOME", "PATH"));
      }
    }
    if (job.steps().stream().anyMatch(step -> callsTool(step, job, jobContainer.isPresent()))) {
      names.addAll(List.of("HOME", "PATH"));
    }
    Stream.concat(
            job.container().stream(),
            job.steps().stream().flatMap(step -> step.container().stream()))
        .forEach(container -> names.addAll(container.passEnv()));
    if (jobContainer.isPresent()) {
      // The image has its own search paths.
      names.removeAll(List.of("PATH", "LD_LIBRARY_PATH", "MODULEPATH"));
    }
    names.removeIf(
        SET_ON_NODE.asMatchPredicate().or(EnvironmentCommands.SET_BY_STARTER.asMatchPredicate()));
    names.removeAll(job.secrets().keySet());
    if (!job.inheritEnv().orElse(true)) {
      names.retainAll(LOGIN_VARIABLES);
    }
    return names;
  }

  /** Launchers, engines and debuggers expect a login's variables: Open MPI stops without a home. */
  private static boolean callsTool(Step step, JobSpec job, boolean inJobContainer) {
    return ExecutableCommands.isLaunched(step)
        || step.translation().isPresent()
        || step.debugger().isPresent()
        || !step.wrappers().isEmpty()
        || (!inJobContainer && Jobs.container(job, step).isPresent());
  }

  private static void addFromShell(String code, Set<String> names) {
    names.addAll(ShellCode.variables(code));
  }

  /** The job's own variables, except those that it reads first, as in {@code PATH: bin:${PATH}}. */
  private static Set<String> declaredBeforeUse(Map<String, Word> env, List<Setup> setup) {
    Set<String> used = new HashSet<>();
    setup.forEach(each -> SetupAction.from(each).words().forEach(word -> addRead(word, used)));
    Set<String> declared = new HashSet<>();
    env.forEach(
        (name, value) -> {
          addRead(value, used);
          if (!used.contains(name)) {
            declared.add(name);
          }
        });
    return declared;
  }

  private static void addRead(Word word, Set<String> names) {
    Words.parts(word).stream()
        .filter(part -> part.kind() == WordPart.Kind.ENV)
        .forEach(part -> names.add(part.value()));
  }
}
