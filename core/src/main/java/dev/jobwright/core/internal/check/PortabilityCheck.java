package dev.jobwright.core.internal.check;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Setup;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.SetupAction;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lists what a job that was written for one scheduler loses on the other. */
public final class PortabilityCheck {
  private static final int MOST_NAMED = 12;

  /** What code can use under only one scheduler. */
  private record Habits(String scheduler, Pattern variables, Pattern commands, String remedy) {}

  private static final Habits SLURM =
      new Habits(
          "Slurm",
          Pattern.compile("(?<=[$'\"{])(?:SLURM|SLURMD)_\\w{1,64}(?!\\w|:?[-=])"),
          command("srun|sbatch|salloc|sbcast|scontrol|scancel|squeue|sacct|sstat"),
          "move the work into steps, with \"mpi\" in place of srun, and pass ${job.id} or"
              + " ${array.index} through env");

  private static final Habits CONDOR =
      new Habits(
          "HTCondor",
          Pattern.compile("(?<=[$'\"{])_CONDOR_\\w{1,64}(?!\\w|:?[-=])"),
          command("condor_[a-z_]{1,20}"),
          "use ${job.id}, ${array.index} or a path under the job's workdir");

  /** The other scheduler, by the target's name. */
  private static final Map<String, Habits> OTHER = Map.of("Slurm", CONDOR, "HTCondor", SLURM);

  /** A shell may well find a scheduler's commands, but only its jobs have its variables. */
  private static final Habits NO_SCHEDULER =
      new Habits(
          "a scheduler",
          Pattern.compile(SLURM.variables() + "|" + CONDOR.variables()),
          Pattern.compile("(?!)"),
          "move the work into steps, and pass ${job.id} or ${array.index} through env");

  private static final Map<Class<? extends JobSpec.Extension>, Losses> LOSSES =
      new ConcurrentHashMap<>();

  /** What a job loses on a target, named as in a sentence, that passes over one extension. */
  @FunctionalInterface
  public interface Losses {
    List<Diagnostic> on(JobSpec job, String target);
  }

  private PortabilityCheck() {}

  /** Called as an extension's class is set up, which keeps this out of its public methods. */
  public static void register(Class<? extends JobSpec.Extension> type, Losses losses) {
    LOSSES.put(type, losses);
  }

  /**
   * Warns of the other scheduler's settings, variables and commands. The settings of a job that has
   * some for this target too are taken to be meant for both, and are not listed.
   */
  public static void check(JobSpec job, String target, Set<Class<?>> understood, Report report) {
    Habits other = OTHER.getOrDefault(target, NO_SCHEDULER);
    if (OTHER.containsKey(target)
        && !job.extensions().isEmpty()
        && understood.stream()
            .noneMatch(type -> job.extensions().stream().anyMatch(type::isInstance))) {
      LOSSES.forEach(
          (type, losses) ->
              job.extension(type).ifPresent(any -> report.addAll(losses.on(job, target))));
    }
    BiConsumer<String, String> scan = (field, code) -> scan(field, code, other, target, report);
    job.script().ifPresent(script -> scan.accept("script.body", script.body()));
    scanVariables("env", job.env().values(), scan);
    for (Setup setup : job.setup()) {
      SetupAction action = SetupAction.from(setup);
      if (action.kind() == SetupAction.Kind.SHELL) {
        scan.accept("setup", Words.leadingText(action.words().get(0)));
      }
    }
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      if (step.shellCode().isPresent()) {
        scan.accept(Jobs.stepField(i) + "shell", step.shellCode().get());
      }
      scanVariables(Jobs.stepField(i) + "command", step.command(), scan);
      scanVariables(Jobs.stepField(i) + "env", step.env().values(), scan);
    }
  }

  /** A warning for each of these settings. */
  public static List<Diagnostic> lost(List<String> fields, String target) {
    return fields.stream()
        .map(
            field ->
                lost(
                    field,
                    "this setting does not carry over to " + target,
                    "if the job needs it, say it in "
                        + target
                        + "'s own terms, or with a key that both know"))
        .toList();
  }

  public static Diagnostic lost(String field, String message, String remedy) {
    return Finding.of(
        Diagnostic.Severity.WARNING, ImportCode.NOT_CARRIED_OVER, field, message, remedy);
  }

  private static void scanVariables(
      String field, Collection<Word> words, BiConsumer<String, String> scan) {
    for (Word word : words) {
      for (WordPart part : Words.parts(word)) {
        if (part.kind() == WordPart.Kind.ENV && part.fallback() == null) {
          scan.accept(field, "$" + part.value());
        }
      }
    }
  }

  /** Shell is not parsed: this looks for names outside comment lines. */
  private static void scan(String field, String code, Habits other, String target, Report report) {
    Set<String> used = new LinkedHashSet<>();
    code.lines()
        .filter(line -> !line.isEmpty() && !line.stripLeading().startsWith("#"))
        .takeWhile(line -> used.size() < MOST_NAMED)
        .forEach(
            line -> {
              other.variables().matcher(line).results().forEach(use -> used.add("$" + use.group()));
              other.commands().matcher(line).results().forEach(use -> used.add(use.group()));
            });
    if (!used.isEmpty()) {
      report.warning(
          ImportCode.NOT_CARRIED_OVER,
          field,
          "this uses "
              + used.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
              + ", which "
              + other.scheduler()
              + " provides and "
              + target
              + " does not",
          other.remedy());
    }
  }

  private static Pattern command(String names) {
    return Pattern.compile("(?<![\\w$.-])(?:" + names + ")(?![\\w./=-])");
  }
}
