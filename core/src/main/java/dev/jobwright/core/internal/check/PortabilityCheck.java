package dev.jobwright.core.internal.check;

import dev.jobwright.core.Diagnostic;
import dev.jobwright.core.Extensible;
import dev.jobwright.core.JobSpec;
import dev.jobwright.core.Script;
import dev.jobwright.core.Step;
import dev.jobwright.core.Word;
import dev.jobwright.core.internal.model.Jobs;
import dev.jobwright.core.internal.model.ShellCode;
import dev.jobwright.core.internal.report.CoreCode;
import dev.jobwright.core.internal.report.Finding;
import dev.jobwright.core.internal.report.ImportCode;
import dev.jobwright.core.internal.report.Report;
import dev.jobwright.core.internal.word.WordPart;
import dev.jobwright.core.internal.word.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reports what a job that was written for one scheduler loses on another target. */
public final class PortabilityCheck {
  private static final int MOST_NAMED = 12;
  private static final String NO_SCHEDULER = "a shell";
  private static final Pattern LIKE_BASH = Pattern.compile("(?s).*[/ ](ba|da|a|k)?sh\\b.*");

  /** What code must not use on some target, and what to say if it does. */
  private record Foreign(
      String scheduler, List<Pattern> variables, List<Pattern> commands, String remedy) {}

  private final Portability target;
  private final String title;
  private final List<Portability> others;
  private final List<Foreign> foreign = new ArrayList<>();

  /** For one target, among all schedulers that are present. Thread-safe, and meant to be kept. */
  public PortabilityCheck(Portability target, List<Portability> all) {
    this.target = target;
    this.title = target.vocabulary().map(Vocabulary::title).orElse(NO_SCHEDULER);
    this.others =
        all.stream().filter(other -> !other.vocabulary().equals(target.vocabulary())).toList();
    Set<Vocabulary> vocabularies = new LinkedHashSet<>(KnownSchedulers.vocabularies());
    others.forEach(other -> other.vocabulary().ifPresent(vocabularies::add));
    if (target.vocabulary().isEmpty()) {
      // A shell may well find a scheduler's commands, but only its jobs have its variables.
      foreign.add(
          new Foreign(
              "a scheduler",
              vocabularies.stream().map(Vocabulary::variablePattern).toList(),
              List.of(),
              "set each variable in env, to a reference such as ${job.id} or ${array.index}"));
      return;
    }
    vocabularies.remove(target.vocabulary().get());
    for (Vocabulary other : vocabularies) {
      foreign.add(
          new Foreign(
              other.title(),
              List.of(other.variablePattern()),
              List.of(other.commandPattern()),
              other.remedy()));
    }
  }

  /** Reports other schedulers' extensions, settings, variables and commands. */
  public void check(JobSpec job, Report report) {
    noteExtensions("", job, report);
    warnOfSettings(job, report);
    Set<String> own = job.env().keySet();
    job.script()
        .ifPresent(script -> scan("script.body", script.body(), own, firstMove(script), report));
    Set<String> earlier = new HashSet<>();
    job.env()
        .forEach(
            (name, value) -> {
              scanVariables("env", List.of(value), earlier, report);
              earlier.add(name);
            });
    // The job's variables are set after its set-up.
    ShellCode.of(job.setup()).forEach(code -> scan("setup", code, Set.of(), "", report));
    for (int i = 0; i < job.steps().size(); i++) {
      Step step = job.steps().get(i);
      String prefix = Jobs.stepField(i);
      Set<String> set = new HashSet<>(own);
      set.addAll(step.env().keySet());
      step.shellCode().ifPresent(code -> scan(prefix + "shell", code, set, "", report));
      scanVariables(prefix + "command", step.command(), own, report);
      ShellCode.inCommand(step.command())
          .forEach(code -> scan(prefix + "command", code, set, "", report));
      scanVariables(prefix + "env", step.env().values(), own, report);
      noteExtensions(prefix, step, report);
    }
  }

  /** The start of a remedy that needs env or steps, which a whole script cannot have. */
  public static String firstMove(Script script) {
    return LIKE_BASH.matcher(script.interpreter()).matches()
        ? "move the script's body into \"shell\"; then "
        : "save the script as a file, and run that with \"command\"; then ";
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

  /** A job that also has settings for the target is taken to be written for both. */
  private void warnOfSettings(JobSpec job, Report report) {
    if (target.vocabulary().isEmpty()
        || job.extensions().isEmpty()
        || hasSettingsFor(target, job)) {
      return;
    }
    for (Portability other : others) {
      if (hasSettingsFor(other, job)) {
        report.addAll(other.settingsLostOn(title, job));
      }
    }
  }

  private static boolean hasSettingsFor(Portability scheduler, JobSpec job) {
    return job.extensions().stream().anyMatch(extension -> reads(scheduler, extension));
  }

  private static boolean reads(Portability scheduler, Object extension) {
    return scheduler.extensions().stream().anyMatch(type -> type.isInstance(extension));
  }

  private void noteExtensions(String prefix, Extensible<?> owner, Report report) {
    for (Object extension : owner.extensions()) {
      Class<?> type = extension.getClass();
      // A back end may mark a job for itself.
      if (!reads(target, extension)
          && !type.getName().matches("dev\\.jobwright\\.\\w+\\.internal\\..*")) {
        String module = type.getPackageName().substring(type.getPackageName().lastIndexOf('.') + 1);
        report.note(
            CoreCode.IGNORED,
            prefix + module,
            title
                + " ignores "
                + (type.getName().startsWith("dev.jobwright.")
                    ? "the key " + module
                    : type.getSimpleName().replace("AutoValue_", "")),
            "remove it, unless the job is also meant for another target");
      }
    }
  }

  private void scanVariables(String field, Collection<Word> words, Set<String> set, Report report) {
    for (Word word : words) {
      for (WordPart part : Words.parts(word)) {
        if (part.kind() == WordPart.Kind.ENV && part.fallback() == null) {
          scan(field, "$" + part.value(), set, "", report);
        }
      }
    }
  }

  /** Warns of what the code uses, but for the variables that the job has {@code set} for it. */
  private void scan(String field, String code, Set<String> set, String firstMove, Report report) {
    for (Foreign other : foreign) {
      Set<String> used = uses(code, other, set);
      if (!used.isEmpty()) {
        report.warning(
            ImportCode.NOT_CARRIED_OVER,
            field,
            "this uses "
                + used.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + ", which "
                + other.scheduler()
                + " provides and "
                + title
                + " does not",
            firstMove + other.remedy());
      }
    }
  }

  /** Shell is not parsed: this looks for names outside comment lines. */
  private static Set<String> uses(String code, Foreign other, Set<String> set) {
    Set<String> used = new LinkedHashSet<>();
    code.lines()
        .filter(line -> !line.isEmpty() && !line.stripLeading().startsWith("#"))
        .takeWhile(line -> used.size() < MOST_NAMED)
        .forEach(
            line -> {
              other
                  .variables()
                  .forEach(
                      names ->
                          names
                              .matcher(line)
                              .results()
                              .filter(use -> !set.contains(use.group()))
                              .forEach(use -> used.add("$" + use.group())));
              other
                  .commands()
                  .forEach(
                      names -> names.matcher(line).results().forEach(use -> used.add(use.group())));
            });
    return used;
  }
}
